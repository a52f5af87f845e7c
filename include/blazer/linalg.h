/* Dense linear algebra, real and complex, in single and double.
 *
 * Pages.   A page is a matrix in the first two dimensions. Only functions that speak of pages take
 *          arrays of more.
 * Types.   Integers and logicals become doubles, unless a function says otherwise.
 * Results. One that is marked optional may be NULL, and is then not computed.
 * Waiting. Products are lazy. Factorisations run at the call, and may wait for the device.
 * OpenCL.  Factorisations run on the host. That is a fallback: it is counted, and warns or fails
 *          with BLZ_ERR_UNSUPPORTED as BLAZER_FALLBACK says. Many small pages stay on the device.
 *
 * A missing library is BLZ_ERR_UNSUPPORTED, and the message names it. */
#ifndef BLAZER_LINALG_H
#define BLAZER_LINALG_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Products ---- */

/* The matrix product of each page: dimensions beyond the second pair up, and those of size 1
 * expand. It is lazy, and copies no factor that is a transpose, an adjoint or a block of a stored
 * array. Types combine as in M; integers are multiplied as doubles, and then saturate. With a
 * sparse factor, it is blz_sparse_multiply. */
BLZ_API blz_status blz_matmul(blz_array *a, blz_array *b, blz_array **out);
/* The Kronecker product, lazy and with the types of "times". */
BLZ_API blz_status blz_kronecker(blz_array *a, blz_array *b, blz_array **out);
/* A square matrix multiplied by itself. For a negative power, pass the inverse. */
BLZ_API blz_status blz_matrix_power(blz_array *a, uint64_t exponent, blz_array **out);
/* The matrix exponential. It needs only products. With Inf or NaN off the diagonal it is NaN. */
BLZ_API blz_status blz_matrix_exponential(blz_array *a, blz_array **out);

/* ---- Systems ----
 * `rcond` is optional. It gets the reciprocal condition number in the 1-norm: 0 for a matrix that
 * is singular or not finite, and infinity for an empty one. No such matrix is an error. */

/* Solves A X = B by substitution, Cholesky or LU, whichever A allows. If A is singular or not
 * square, X is the least-squares solution of least norm; `rcond` is then that of its R. */
BLZ_API blz_status blz_solve(blz_array *a, blz_array *b, blz_array **x, double *rcond);
/* The inverse of a singular matrix is all Inf. */
BLZ_API blz_status blz_inverse(blz_array *a, blz_array **out, double *rcond);
/* Singular values up to `tolerance` count as 0. A negative tolerance stands for the default: the
 * largest of them, times the longer side, times epsilon. With Inf or NaN in A, all is NaN. */
BLZ_API blz_status blz_pseudoinverse(blz_array *a, double tolerance, blz_array **out);
/* The least-squares polynomial through the points, as a row with the highest power first. x and y
 * have as many elements, in any shape. If they are too few, the highest coefficients are 0.
 * `rcond` is that of the powers, each scaled to at most 1. */
BLZ_API blz_status blz_polynomial_fit(blz_array *x, blz_array *y, int64_t degree,
                                      blz_array **coefficients, double *rcond);

/* ---- Factorisations. An order is an int32 row that counts from 0. ---- */

/* A(order, :) = L U, by partial pivoting. L has ones on its diagonal. `order` is optional.
 * A NaN in A spreads to all of both factors. */
BLZ_API blz_status blz_lu(blz_array *a, blz_array **l, blz_array **u, blz_array **order);
/* A = R' R, from A's upper triangle. A matrix that is not positive definite is BLZ_ERR_DOMAIN,
 * unless `definite` is given: that gets the order of the largest leading block that is, and R is
 * that block's factor. */
BLZ_API blz_status blz_cholesky(blz_array *a, blz_array **r, int64_t *definite);
/* A = Q R, where `q` is optional. With the optional `order`, columns are pivoted and
 * A(:, order) = Q R. With `economy`, Q has no more columns than A. */
BLZ_API blz_status blz_qr(blz_array *a, bool economy, blz_array **q, blz_array **r,
                          blz_array **order);
/* A = U diag(S) V', where S is a descending column, and `u` and `v` are optional. With `economy`
 * they have a column for each value; without, they are square. Inf or NaN is BLZ_ERR_DOMAIN. */
BLZ_API blz_status blz_svd(blz_array *a, bool economy, blz_array **u, blz_array **s, blz_array **v);
/* A V = V diag(values), where `vectors` is optional and its columns have length 1. If A is exactly
 * Hermitian, the values are real and ascend. Other results are complex only if they need to be.
 * Inf or NaN is BLZ_ERR_DOMAIN. */
BLZ_API blz_status blz_eigen(blz_array *a, blz_array **values, blz_array **vectors);
/* Likewise for A V = B V diag(values), with V' B V = I. It is BLZ_ERR_UNSUPPORTED unless both are
 * Hermitian and B is positive definite. */
BLZ_API blz_status blz_generalized_eigen(blz_array *a, blz_array *b, blz_array **values,
                                         blz_array **vectors);

/* ---- Measures: each is a 1x1 array but for the first ---- */

/* The estimate that blz_solve gives, of a square matrix. */
BLZ_API blz_status blz_reciprocal_condition(blz_array *a, double *rcond);
BLZ_API blz_status blz_determinant(blz_array *a, blz_array **out);
/* How many singular values exceed `tolerance`, as for blz_pseudoinverse; a double. */
BLZ_API blz_status blz_matrix_rank(blz_array *a, double tolerance, blz_array **out);

typedef enum { BLZ_NORM_1, BLZ_NORM_2, BLZ_NORM_INFINITY, BLZ_NORM_FROBENIUS } blz_norm;

/* The norm of A times that of its inverse. Only the 2-norm takes a matrix that is not square,
 * and only for it is Inf or NaN BLZ_ERR_DOMAIN. */
BLZ_API blz_status blz_condition(blz_array *a, blz_norm norm, blz_array **out);

/* ---- Pages. They pair up as for blz_matmul, and a bad one spoils no other. ---- */

/* A square page that is singular gives Inf or NaN. Any other shape is solved by least squares. */
BLZ_API blz_status blz_page_solve(blz_array *a, blz_array *b, blz_array **x);
/* The inverse of a singular page is all Inf. */
BLZ_API blz_status blz_page_inverse(blz_array *a, blz_array **out);
/* As blz_svd, but a page with Inf or NaN gives NaN. */
BLZ_API blz_status blz_page_svd(blz_array *a, bool economy, blz_array **u, blz_array **s,
                                blz_array **v);
/* The matrix norm of each page, even of a row or a column. */
BLZ_API blz_status blz_page_norm(blz_array *a, blz_norm norm, blz_array **out);

#ifdef __cplusplus
}
#endif

#endif
