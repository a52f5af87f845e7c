/* What decides how a matrix is factorised. These wait for the device, and need a matrix that is
 * not empty. */
#ifndef BLZ_OPS_LINALG_SURVEY_H
#define BLZ_OPS_LINALG_SURVEY_H

#include "ops/linalg/steps.h"

typedef struct {
    bool is_finite;
    bool is_upper, is_lower;
    bool is_hermitian, has_positive_diagonal;
    double norm; /* the 1-norm, of a finite matrix */
} blz_survey;

/* Of a square matrix. */
blz_survey blz_survey_matrix(blz_scope *s, blz_array *a);

/* A power of two to divide by, so that the squares of the elements are in range. It is 1 for most
 * matrices, and NaN for one that is not finite. */
double blz_read_scale(blz_scope *s, blz_array *a);
/* x `op` the scale, or x itself if that is 1 or NaN. */
blz_array *blz_make_rescaled(blz_scope *s, blz_op op, blz_array *x, double scale);

/* The largest magnitude in each page, apart from NaN. */
blz_array *blz_make_largest(blz_scope *s, blz_array *x);
/* The greatest sum of magnitudes along a dimension of each page, apart from NaN. */
blz_array *blz_make_greatest_sum(blz_scope *s, blz_array *x, int dimension);

#endif
