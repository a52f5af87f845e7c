/* What the host passes to the kernels of filters. Compiled for the host too. */
#ifndef BLZ_ALGORITHM_KERNELS_FILTER_ARGUMENTS_H
#define BLZ_ALGORITHM_KERNELS_FILTER_ARGUMENTS_H

enum {
    BLZ_MAX_WINDOW_AXES = 16,
    BLZ_RUN_TAPS = 16,      /* the most that a thread slides over with its values in registers */
    BLZ_PIECE_RUNS = 16,    /* that share one loading of a tile */
    BLZ_MAX_HELD_ORDER = 16 /* of a recurrence whose history a thread keeps in registers */
};

/* Whose zeros give no term, even where the other factor is Inf or NaN. */
enum blz_ignored_zeros { BLZ_NO_ZEROS, BLZ_ZERO_WEIGHTS, BLZ_ZERO_VALUES };

/* Output i meets the values from i + first on, and the weights from the last back. */
struct blz_window_axis {
    int64_t length, taps, outputs, first;
};

/* The weights are cut into pieces, which are flat beyond the first two axes. Each split of the
 * output has the result of its share of them. */
struct blz_convolution_arguments {
    int64_t rank, tap_count, output_count, splits, ignored;
    int64_t piece_taps[2], pieces_along[2], piece_count, split_pieces;
    struct blz_window_axis axes[BLZ_MAX_WINDOW_AXES];
};

struct blz_recurrence_arguments {
    int64_t inner, length, lines, order;
    int64_t chunk, chunks; /* a line's parts: their length, and their number */
};

#endif
