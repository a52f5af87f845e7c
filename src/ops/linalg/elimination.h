/* A square matrix as a product of triangles, and what they are used for. No matrix is empty. */
#ifndef BLZ_OPS_LINALG_ELIMINATION_H
#define BLZ_OPS_LINALG_ELIMINATION_H

#include "library/dense/solver.h"
#include "ops/linalg/survey.h"

typedef enum { BLZ_UPPER_FORM, BLZ_LOWER_FORM, BLZ_CHOLESKY_FORM, BLZ_LU_FORM } blz_triangles_form;

typedef struct {
    blz_triangles_form form;
    blz_array *matrix; /* an upper triangle may have rows beneath it; Cholesky's is the lower */
    blz_array *order;  /* of LU's rows: an int32 column */
    bool is_odd;       /* whether that is an odd permutation */
} blz_triangles;

/* Of any shape. A NaN spreads to every element. */
blz_triangles blz_make_lu(blz_scope *s, blz_array *a);
/* From the lower triangle. *definite gets the order of the leading block that is positive definite,
 * and the factor means nothing unless that is the whole. */
blz_triangles blz_make_cholesky(blz_scope *s, blz_array *a, int64_t *definite);

/* Overwrites a stored x with the triangles' inverse times x, or its adjoint's; `order` is unused.
 */
void blz_substitute(blz_scope *s, const blz_triangles *t, bool is_adjoint, blz_array *x);
/* A \ b */
blz_array *blz_make_substituted(blz_scope *s, const blz_triangles *t, blz_array *b);

/* estimate.c. The reciprocal condition number in the 1-norm, given the matrix's own norm. */
double blz_estimate_rcond(blz_scope *s, const blz_triangles *t, double norm);

#endif
