/* The library's values, as the host's. The caller owns them. After a failure they may be NULL. */
#ifndef BLZ_MATLAB_CREATE_H
#define BLZ_MATLAB_CREATE_H

#include "invocation.h"
#include "mlang/mlang.h"

mxArray *create(invocation *self, const blz_m_value *value);
/* A distributed array is refused unless `collects`, as all workers must then take part. */
mxArray *download(invocation *self, blz_array *array, bool collects);

#endif
