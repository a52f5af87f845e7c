/* Sparse matrices.
 *
 * A sparse matrix is a blz_array with two dimensions, of a floating-point type or logical, for
 * which blz_array_is_sparse is true. It stores no zeros, so a call that makes one computes it at
 * once, waits to know its count, and reports any domain error itself.
 *
 * The calls that hold, describe, evaluate or move an array take one. Other calls outside this
 * header fail with BLZ_ERR_UNSUPPORTED, unless they say otherwise. */
#ifndef BLAZER_SPARSE_H
#define BLAZER_SPARSE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- To and from the host, as compressed columns ----
 * Column j holds the entries from starts[j] to starts[j + 1] - 1, so there are columns + 1 starts,
 * and the first is 0. Rows count from 0, and rise within each column. */

/* Copies host memory, and checks it. Zeros among the values are dropped. */
BLZ_API blz_status blz_sparse_upload(blz_device *device, blz_type type, int64_t rows,
                                     int64_t columns, const int64_t *starts,
                                     const int64_t *entry_rows, const void *values,
                                     blz_array **out);
/* The number of nonzero elements; computes nothing. -1 for NULL or a dense array. */
BLZ_API int64_t blz_sparse_count(const blz_array *a);
/* `count`, the room in `entry_rows` and in `values`, must be blz_sparse_count(a). */
BLZ_API blz_status blz_sparse_download(blz_array *a, int64_t count, int64_t *starts,
                                       int64_t *entry_rows, void *values);

/* ---- To and from dense arrays ---- */

/* A sparse matrix is handed back as it is. */
BLZ_API blz_status blz_sparse_from_dense(blz_array *x, blz_array **out);
/* Lazy. A dense array is handed back as it is. */
BLZ_API blz_status blz_sparse_to_dense(blz_array *a, blz_array **out);
/* Has values(k) at row i(k) and column j(k). The three have one number of elements, but any may be
 * a scalar. `origin`, 0 or 1, is the first subscript. Values for one place are summed; of logical
 * ones, any that is true counts. */
BLZ_API blz_status blz_sparse_from_triplets(int64_t rows, int64_t columns, int origin, blz_array *i,
                                            blz_array *j, blz_array *values, blz_array **out);
/* The nonzero elements, column by column, as dense columns. Subscripts are int64, from 0. Any of
 * the three results may be NULL, if it is not wanted. */
BLZ_API blz_status blz_sparse_find(blz_array *a, blz_array **i, blz_array **j, blz_array **values);

/* ---- Arithmetic ---- */

/* The first transposition sorts the entries. `a` keeps what it found, so later ones are free. */
BLZ_API blz_status blz_sparse_transpose(blz_array *a, bool conjugate, blz_array **out);
/* As blz_cast, to a floating-point type or logical. */
BLZ_API blz_status blz_sparse_cast(blz_array *a, blz_type type, blz_array **out);

/* The next two give the values of blz_unary and blz_binary, as a sparse matrix. If the function
 * does not keep zeros zero, as "cos" does not, the dense result must fit on the device. */
BLZ_API blz_status blz_sparse_unary(const char *function, blz_array *a, blz_array **out);
/* One of the two may be dense; "plus" and "minus" then give a dense array. */
BLZ_API blz_status blz_sparse_binary(const char *function, blz_array *a, blz_array *b,
                                     blz_array **out);

/* The sums along dimension 0 or 1, as a dense row or column. Lazy. */
BLZ_API blz_status blz_sparse_sum(blz_array *a, int dimension, blz_array **out);
/* The matrix product. One of the two may be dense; the result is then dense, and lazy. Only stored
 * elements are multiplied, so an Inf or a NaN does not spread through zeros. */
BLZ_API blz_status blz_sparse_multiply(blz_array *a, blz_array *b, blz_array **out);
/* Solves A X = B for a dense B, by substitution. A matrix that is not square and triangular is
 * BLZ_ERR_UNSUPPORTED, and one with a zero on its diagonal BLZ_ERR_DOMAIN. The first solve analyses
 * the matrix, which keeps the analysis. */
BLZ_API blz_status blz_sparse_solve_triangular(blz_array *a, blz_array *b, blz_array **out);

/* ---- Iterative solvers, for sparse and dense matrices and for functions ---- */

typedef enum {
    BLZ_PCG, /* for a Hermitian positive definite matrix, and preconditioner */
    BLZ_BICG,
    BLZ_CGS,
    BLZ_BICGSTAB,
    BLZ_GMRES, /* its residuals are those after the preconditioner */
    BLZ_LSQR   /* least squares; the only one for a matrix that is not square */
} blz_iterative_method;

/* Hands back a linear map of the dense column x, which it borrows, as a column on that device. Only
 * BLZ_BICG and BLZ_LSQR ask for the `adjoint`. It may call Blazer. Its failure ends the solve. */
typedef blz_status blz_operator_function(void *context, blz_array *x, bool adjoint,
                                         blz_array **out);

/* A matrix or else a function; with neither, the identity. */
typedef struct {
    blz_array *matrix;
    blz_operator_function *function;
    void *context;
} blz_operator;

typedef struct {
    blz_operator a;
    blz_array *b;     /* a dense column */
    blz_array *guess; /* likewise; NULL for zeros */
    /* The preconditioner is their product. A function gives the solution of M y = x. A matrix that
     * is not sparse and triangular is inverted as a dense one; if it is sparse and has more than
     * 8192 rows, that is BLZ_ERR_UNSUPPORTED. */
    blz_operator preconditioners[2];
    double tolerance; /* for the norm of the residual, over that of b */
    /* For BLZ_GMRES, the iterations in a cycle; 0 for a single cycle. */
    int64_t restart;
    /* Counts cycles if there are restarts. If negative, 20 and for BLZ_GMRES 10, or the size. */
    int64_t most_iterations;
} blz_iterative_problem;

/* These are the flags of MATLAB's solvers. */
typedef enum {
    BLZ_CONVERGED,
    BLZ_OUT_OF_ITERATIONS,
    BLZ_SINGULAR_PRECONDITIONER,
    BLZ_STAGNATED,
    BLZ_BROKE_DOWN /* a divisor was 0 or not finite; for BLZ_PCG, A is not positive definite */
} blz_iterative_outcome;

typedef struct {
    blz_array *x; /* unless it has converged, the iterate with the least residual */
    blz_iterative_outcome outcome;
    double iteration;         /* of x, over all cycles; BLZ_BICGSTAB counts in halves */
    double relative_residual; /* of x, computed afresh */
    int64_t step_count;       /* iterations or half iterations done */
    double *residuals;        /* their norms: of the guess, and then after each step */
    /* For BLZ_LSQR, after each step: an estimate of |A' r| / (|A| |r|). It has converged, too, when
     * this is within the tolerance. */
    double *normal_residuals;
} blz_iterative_result;

/* Works in single precision if any array is single. Vectors stay on the device; a few numbers are
 * read in each step. Not to converge is no error. On failure *out is zeroed. */
BLZ_API blz_status blz_solve_iteratively(blz_iterative_method method,
                                         const blz_iterative_problem *problem,
                                         blz_iterative_result *out);
/* Releases x and frees the lists. Accepts NULL, and a zeroed result. */
BLZ_API void blz_free_iterative_result(blz_iterative_result *result);

#ifdef __cplusplus
}
#endif

#endif
