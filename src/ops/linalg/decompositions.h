/* Factorisations and solvers, as steps. No matrix is empty unless a comment says so. */
#ifndef BLZ_OPS_LINALG_DECOMPOSITIONS_H
#define BLZ_OPS_LINALG_DECOMPOSITIONS_H

#include "ops/linalg/problem.h"

/* qr.c. The solution of least norm, and the estimate for R. */
blz_array *blz_make_least_squares(blz_scope *s, blz_array *a, blz_array *b, double *rcond);

/* svd.c */
typedef enum { BLZ_VALUES_ONLY, BLZ_THIN_VECTORS, BLZ_SQUARE_VECTORS } blz_svd_form;

typedef struct {
    blz_array *u, *s, *v;
} blz_svd_factors;

/* As blz_problem_need_solver, unless the pages of `a` suit Blazer's own kernel. */
bool blz_problem_need_svd(blz_problem *p, blz_svd_form form);
/* Of each page, empty ones too. One with Inf or NaN gives NaN. */
blz_svd_factors blz_make_svd(blz_scope *s, blz_array *a, blz_svd_form form);
/* The singular values up to this share of the largest are rounding errors to a solver. */
double blz_solver_tolerance(const blz_array *a);
/* pinv (A) * B for each page, with that tolerance. */
blz_array *blz_make_least_norm(blz_scope *s, blz_array *a, blz_array *b);
/* Fails for a matrix with Inf or NaN. */
bool blz_require_finite(blz_problem *p);

/* solve.c. These two take empty matrices too. */
blz_array *blz_make_solution(blz_scope *s, blz_array *a, blz_array *b, double *rcond);
blz_array *blz_make_inverse(blz_scope *s, blz_array *a, double *rcond);

#endif
