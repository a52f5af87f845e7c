/* Factorisations, by LAPACK or cuSOLVER. These procedures are run at once, have a
 * blz_solver_detail, and work in place on their first output. OpenCL has none of them. */
#ifndef BLZ_LIBRARY_DENSE_SOLVER_H
#define BLZ_LIBRARY_DENSE_SOLVER_H

#include "device/procedure.h"

#include "algorithm/kernels/dense_arguments.h"

typedef struct {
    int rows, columns; /* of the matrix, and `rows` is its leading dimension */
    int width;         /* the columns of a right-hand side, or of a Q or a U */
    enum blz_orientation orientation;
    bool is_upper, is_unit;
    int64_t pages;
    int *info; /* on the host, for what LAPACK would return */
} blz_solver_detail;

/* Loads the device's library, or names it. */
blz_status blz_solver_prepare(const blz_device *device);
/* Likewise, for a library that has blz_eigen_procedure too. */
blz_status blz_solver_prepare_eigen(const blz_device *device);

/* cuSOLVER's LU, here and in the solver of pages, turns a NaN into a number.
 * Outputs: the factors, and for each step the row that is swapped in, as int64 from 1. */
extern const blz_procedure blz_lu_procedure;
/* Of the lower triangle. Sets `info`. */
extern const blz_procedure blz_cholesky_procedure;
/* Input: a matrix whose first `columns` rows hold a triangle. Output: the right-hand side. */
extern const blz_procedure blz_substitution_procedure;
/* Outputs: square pages, which become their LU factors, and their right-hand sides. */
extern const blz_procedure blz_page_solver_procedure;

/* Outputs: R over the reflectors, and the reflectors' scales. */
extern const blz_procedure blz_qr_procedure;
/* Likewise, and the order of the columns, as int32 from 1. */
extern const blz_procedure blz_pivoted_qr_procedure;
/* Inputs: those first two. Output: `width` columns of Q, not in place. */
extern const blz_procedure blz_form_q_procedure;

/* The rest need finite matrices, destroy them, and set `info` if they do not converge. */

/* Of pages with no more columns than rows. Outputs: those, S, and unless `width` is 0, U and V'. */
extern const blz_procedure blz_svd_procedure;
/* Outputs: the matrix, which becomes the vectors unless `width` is 0, and the values. */
extern const blz_procedure blz_hermitian_eigen_procedure;
/* Outputs: the matrix, the values, and unless `width` is 0 the vectors. For a real matrix, the
 * values are a column of real parts and one of imaginary parts, and two conjugate vectors are the
 * real and the imaginary part of the first. */
extern const blz_procedure blz_eigen_procedure;

#endif
