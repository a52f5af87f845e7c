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

/* Each page's block that starts at this row and column. */
blz_array *blz_make_block(blz_scope *s, blz_array *x, int64_t row, int64_t rows, int64_t column,
                          int64_t columns);
/* Each page's diagonal, as a column. */
blz_array *blz_make_diagonal(blz_scope *s, blz_array *x);
/* x where the mask of that comparison holds, and 0 elsewhere. */
blz_array *blz_make_triangle(blz_scope *s, blz_op comparison, blz_array *x);
blz_array *blz_make_identity(blz_scope *s, blz_type type, const blz_shape *shape);

static inline blz_type blz_type_of(const blz_array *x)
{
    return x ? x->type : BLZ_DOUBLE;
}

/* Of a floating-point type. */
double blz_epsilon(blz_type type);
/* x `op` a number of x's precision. */
blz_array *blz_make_with(blz_scope *s, blz_op op, blz_array *x, double number);
/* condition ? x : a number. */
blz_array *blz_make_or_else(blz_scope *s, blz_array *condition, blz_array *x, double number);
blz_array *blz_make_page_total(blz_scope *s, blz_reduction reduction, blz_array *x);
/* Whether each page is free of Inf and NaN. */
blz_array *blz_make_is_finite(blz_scope *s, blz_array *x);
/* Whether each page is free of NaN. */
blz_array *blz_make_is_number(blz_scope *s, blz_array *x);
/* Waits for a real array of one element; 0 after a failure. */
double blz_read_number(blz_scope *s, blz_array *x);

/* A kernel stores what the scope holds of its work. This gives up the nodes that were made since
 * the scope had `mark` of them, all but x. */
blz_array *blz_keep_since(blz_scope *s, int mark, blz_array *x);
/* Likewise, and gives a copy of x to write in. */
blz_array *blz_make_workspace(blz_scope *s, int mark, blz_array *x);

/* product.c. The factors conform, and are of floating-point types of one precision. */
blz_array *blz_make_product(blz_scope *s, blz_array *a, blz_array *b);

#endif
