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

#ifdef __cplusplus
}
#endif

#endif
