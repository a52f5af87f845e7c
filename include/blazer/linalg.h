/* Dense linear algebra. */
#ifndef BLAZER_LINALG_H
#define BLAZER_LINALG_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The matrix product of each page: dimensions beyond the second pair up, and those of size 1
 * expand. It is lazy, and copies no factor that is a transpose, an adjoint or a block of a stored
 * array. Types combine as in M; integers are multiplied as doubles, and then saturate. With a
 * sparse factor, it is blz_sparse_multiply. */
BLZ_API blz_status blz_matmul(blz_array *a, blz_array *b, blz_array **out);

#ifdef __cplusplus
}
#endif

#endif
