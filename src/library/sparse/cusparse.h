/* The jobs that cuSPARSE does sooner than Blazer's own kernels, which serve where it is missing:
 * triangular solves, and products of two sparse matrices. Both have the same bits on every run. */
#ifndef BLZ_LIBRARY_SPARSE_CUSPARSE_H
#define BLZ_LIBRARY_SPARSE_CUSPARSE_H

#include "algorithm/sparse.h"

/* Opens it, on the first call for a CUDA device. */
bool blz_cusparse_serves(const blz_device *device);

/* ---- triangle.c ---- */

typedef struct blz_cusparse_triangle blz_cusparse_triangle;

/* The matrix must outlive the triangle, as must a workspace of the size that this gives. Release
 * *out even after a failure. */
blz_status blz_cusparse_describe(blz_device *device, const blz_compressed_rows *matrix,
                                 bool is_upper, blz_cusparse_triangle **out,
                                 int64_t *workspace_bytes);
blz_status blz_cusparse_analyse(blz_cusparse_triangle *triangle, void *workspace);
/* Accepts NULL, and needs no lock. */
void blz_cusparse_release(void *triangle);

/* Solves for each column of its input. Its detail is the triangle itself, so it is never lazy. */
extern const blz_procedure blz_cusparse_substitution;

/* ---- product.c ---- */

/* It counts in 32 bits, and with far more terms has been known to give zeros. */
enum { BLZ_CUSPARSE_MOST_TERMS = 1 << 27 };

/* For int32 places, one type of value, and one term at least. */
blz_status blz_cusparse_multiply(blz_device *device, const blz_compressed_rows factors[2],
                                 blz_sparse_product *out);

#endif
