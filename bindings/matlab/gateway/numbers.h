/* The host's numeric classes and its layout of complex values, which the library interleaves. */
#ifndef BLZ_MATLAB_NUMBERS_H
#define BLZ_MATLAB_NUMBERS_H

#include "invocation.h"

/* False for a value that no device array can hold. */
bool find_type(const mxArray *value, blz_type *out);
/* Its first `count` stored elements, in the library's layout. */
const void *read_elements(const mxArray *value, blz_type type, size_t count);

/* The elements of both are left to be written. */
mxArray *create_full(blz_type type, int rank, const int64_t *dims);
mxArray *create_sparse(blz_type type, const int64_t *dims, size_t count);
/* Memory for `count` elements in the library's layout, which end_writing makes the value's. */
void *begin_writing(mxArray *value, blz_type type, size_t count);
void end_writing(mxArray *value, blz_type type, size_t count, void *elements);

#endif
