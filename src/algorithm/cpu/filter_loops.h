/* The filters' loops. simd/filters.c is compiled once for each instruction set. */
#ifndef BLZ_ALGORITHM_CPU_FILTER_LOOPS_H
#define BLZ_ALGORITHM_CPU_FILTER_LOOPS_H

#include "algorithm/filter.h"
#include "base/threads.h"

enum {
    BLZ_CPU_PIECE_ROWS = 256,
    BLZ_CPU_PIECE_COLUMNS = 16,
    BLZ_CPU_TILE_ROWS = 4096,
    BLZ_CPU_TILE_COLUMNS = 12,
    BLZ_CPU_NEIGHBOUR_LINES = 256 /* of a recurrence, that advance together */
};

/* Its tasks are its tiles: down, across, through the splits, and then through the planes. */
typedef struct {
    const blz_job *job;
    struct blz_convolution_arguments p;
    int64_t tiles[2];
    bool has_gaps;       /* some weights give no term */
    bool spoils_padding; /* a weight is not finite */
} blz_cpu_convolution;

/* A task takes `share` groups of neighbouring lines. */
typedef struct {
    const blz_job *job;
    int64_t groups_across, groups, share;
} blz_cpu_recurrence;

/* By type. */
typedef struct {
    blz_task *convolve[BLZ_SINGLE + 1], *dilate[BLZ_SINGLE + 1];
    blz_task *recur[BLZ_COMPLEX_SINGLE + 1];
} blz_filter_loops;

extern const blz_filter_loops blz_loops_baseline_filters, blz_loops_avx2_filters,
    blz_loops_avx512_filters;

#endif
