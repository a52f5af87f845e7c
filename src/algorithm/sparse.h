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

blz_procedure_version blz_cpu_line_sums, blz_gpu_line_sums;
blz_procedure_version blz_cpu_substitute, blz_gpu_substitute;

#endif
