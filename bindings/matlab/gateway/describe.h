/* The host's values, as the library takes them. A description lasts as long as its value, and at
 * most until the call ends. */
#ifndef BLZ_MATLAB_DESCRIBE_H
#define BLZ_MATLAB_DESCRIBE_H

#include "invocation.h"
#include "mlang/mlang.h"

blz_m_value describe(invocation *self, const mxArray *value);

/* The number of a reference, or 0 for a value that is none. */
uint64_t read_number(const mxArray *number);
/* Borrowed; NULL for a value that is no gpuArray, and after a failure. */
blz_array *device_array(invocation *self, const mxArray *value);

#endif
