/* Steps that the functions of linear algebra share. */
#ifndef BLZ_MLANG_FUNCTIONS_LINALG_STEPS_H
#define BLZ_MLANG_FUNCTIONS_LINALG_STEPS_H

#include "blazer/linalg.h"
#include "mlang/functions/elementwise/steps.h"

/* Of each page. */
blz_array *blz_m_transposed(blz_m_call *call, blz_array *x);
blz_array *blz_m_adjoint(blz_m_call *call, blz_array *x);
blz_array *blz_m_product(blz_m_call *call, blz_array *a, blz_array *b);
/* Keeps the elements whose row is "le" or "ge" their column, less `diagonal`. */
blz_array *blz_m_triangle(blz_m_call *call, blz_array *x, const char *comparison, double diagonal);
/* Each page of `values` is a column, which becomes the diagonal of a matrix of this size. */
blz_array *blz_m_on_diagonal(blz_m_call *call, blz_array *values, int64_t rows, int64_t columns);

/* Takes over the results of a public call, each of which may be NULL. */
void blz_m_keep_all(blz_m_call *call, blz_status status, int count, blz_array **made);
/* Returns as many of the results as are wanted. */
void blz_m_return_wanted(blz_m_call *call, int count, blz_array *const *results);

/* These three give what `rcond` points to, and if it is NULL the host's warning where one is due.
 */
blz_array *blz_m_solution(blz_m_call *call, blz_array *a, blz_array *b, double *rcond);
blz_array *blz_m_inverse(blz_m_call *call, blz_array *a, double *rcond);
void blz_m_warn_if_singular(blz_m_call *call, double rcond, blz_type type);
/* A number in the precision of x. */
blz_array *blz_m_measure(blz_m_call *call, double number, const blz_array *x);

/* 1, 2, Inf or 'fro', at this argument; 2 if there are not so many. */
blz_norm blz_m_read_norm(blz_m_call *call, int index);

/* fitting.c. x less its least-squares polynomial in the places along dimension 0 or 1. */
blz_array *blz_m_polynomial_residual(blz_m_call *call, blz_array *x, int dimension, int64_t degree);

/* factorisations.c. The variant says whether there may be pages. */
void blz_m_run_svd(blz_m_call *call);

#endif
