/* The procedures for sparse matrices. Starts and places have one type, int32 or int64, and all
 * numbers one floating-point type. */
#ifndef BLZ_ALGORITHM_SPARSE_H
#define BLZ_ALGORITHM_SPARSE_H

#include "device/procedure.h"

#include "algorithm/kernels/sparse_arguments.h"

/* For each line and each column of x, the sum of the line's values times x at their places; with no
 * places and values, the sum of x along the line. No line is longer than BLZ_LONGEST_LINE. The
 * tiles are int64: each one's first line, and then the number of lines. Detail: struct
 * blz_line_sum_arguments. */
extern const blz_procedure blz_line_sums;
enum { BLZ_SUM_STARTS, BLZ_SUM_TILES, BLZ_SUM_X, BLZ_SUM_PLACES, BLZ_SUM_VALUES };

typedef struct {
    int64_t columns;
    blz_operand starts, places, values;
} blz_compressed_rows;

/* Compressed by rows, with zeros where terms cancel. Release the buffers even after a failure. */
typedef struct {
    blz_type place_type;
    int64_t count;
    blz_buffer *starts, *places, *values;
} blz_sparse_product;

/* For one type of value, of double precision, and one term at least. */
blz_status blz_cpu_multiply_sparse(blz_device *device, const blz_compressed_rows factors[2],
                                   blz_sparse_product *out);

/* The int64 pattern that holds two others, and each matrix's values on it. */
typedef struct {
    int64_t count;
    blz_buffer *starts, *places, *values[2];
} blz_sparse_merge;

/* Zero *out first, and release its buffers even after a failure. */
blz_status blz_cpu_merge_sparse(blz_device *device, const blz_compressed_rows matrices[2],
                                blz_sparse_merge *out);

/* One launch: each of `blocks` takes `steps` in turn. The next goes on from where it ends. */
typedef struct {
    int64_t blocks, steps;
} blz_sweep;

typedef struct {
    int64_t size, columns;
    bool is_upper;
    const blz_sweep *sweeps; /* on a GPU */
    int64_t sweep_count;
} blz_substitution_detail;

/* Solves a triangular matrix, compressed by rows and with a whole diagonal, for each column of b.
 * A GPU needs the rows in an order, and where each step starts in that; see kernels/substitute.h.
 */
extern const blz_procedure blz_substitution;
enum {
    BLZ_TRIANGLE_STARTS,
    BLZ_TRIANGLE_PLACES,
    BLZ_TRIANGLE_VALUES,
    BLZ_TRIANGLE_B,
    BLZ_TRIANGLE_ORDER,
    BLZ_TRIANGLE_STEPS
};

/* The rows of a triangular matrix, in steps for a GPU. Each list has room for size + 1. */
typedef struct {
    int64_t *order, *step_starts;
    blz_sweep *sweeps;
    int64_t step_count, sweep_count;
} blz_row_schedule;

/* On the host. A step has `step_rows` rows at most. */
blz_status blz_schedule_rows(int64_t size, const int64_t *starts, const int64_t *places,
                             bool is_upper, int64_t step_rows, blz_row_schedule *out);

blz_procedure_version blz_cpu_line_sums, blz_gpu_line_sums;
blz_procedure_version blz_cpu_substitute, blz_gpu_substitute;

#endif
