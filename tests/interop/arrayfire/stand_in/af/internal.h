/* See ../arrayfire.h. */
#ifndef BLZ_TESTS_ARRAYFIRE_STAND_IN_INTERNAL_H
#define BLZ_TESTS_ARRAYFIRE_STAND_IN_INTERNAL_H

#include <arrayfire.h>

af_err af_is_linear(bool *result, af_array array);
af_err af_get_offset(dim_t *offset, af_array array);
af_err af_get_raw_ptr(void **memory, af_array array);

#endif
