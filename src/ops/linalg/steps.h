/* Steps on matrices, and on each page of an array. See scope.h for how they fail. */
#ifndef BLZ_OPS_LINALG_STEPS_H
#define BLZ_OPS_LINALG_STEPS_H

#include "base/numbers.h"
#include "blazer/linalg.h"
#include "ops/procedures.h"

static inline int64_t blz_rows(const blz_array *x)
{
    return x ? x->dims[0] : 0;
}

static inline int64_t blz_columns(const blz_array *x)
{
    return x ? x->dims[1] : 0;
}

int64_t blz_pages(const blz_array *x);
/* The shape of x, with pages of another size. */
blz_shape blz_page_shape(const blz_array *x, int64_t rows, int64_t columns);
/* Likewise for the pages of both arrays, where a dimension of 1 expands. */
bool blz_pair_pages(blz_scope *s, const char *function, const blz_array *a, const blz_array *b,
                    int64_t rows, int64_t columns, blz_shape *out);
/* x with a page for each of the shape's. */
blz_array *blz_make_paired(blz_scope *s, blz_array *x, const blz_shape *shape);
blz_array *blz_fail_nonconformant(blz_scope *s, const char *function, const blz_array *a,
                                  const blz_array *b);

blz_array *blz_make_transposed(blz_scope *s, blz_array *x);
blz_array *blz_make_adjoint(blz_scope *s, blz_array *x);
/* Compares each element's row with its column, as by BLZ_OP_AT_MOST for an upper triangle. */
blz_array *blz_make_band_mask(blz_scope *s, blz_op comparison, int64_t rows, int64_t columns);
/* The Hermitian matrix that has x's upper triangle. */
blz_array *blz_make_mirrored(blz_scope *s, blz_array *x);

/* product.c. The factors conform, and are of floating-point types of one precision. */
blz_array *blz_make_product(blz_scope *s, blz_array *a, blz_array *b);

#endif
