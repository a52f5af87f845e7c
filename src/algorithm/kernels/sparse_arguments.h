/* What the host passes to the kernels for sparse matrices; compiled for the host too. */
#ifndef BLZ_ALGORITHM_KERNELS_SPARSE_ARGUMENTS_H
#define BLZ_ALGORITHM_KERNELS_SPARSE_ARGUMENTS_H

enum {
    BLZ_TILE_WORK = 1024, /* a tile's lines start within so many lines and entries */
    BLZ_LONGEST_LINE = 256,
    BLZ_TILE_COLUMNS = 8, /* that a block takes, for one reading of its entries */
    BLZ_MOST_LANES = 16   /* threads that share a line */
};

struct blz_line_sum_arguments {
    int64_t lines, tiles;
    int64_t length, columns; /* of the dense operand */
};

struct blz_substitution_arguments {
    int64_t size, is_upper;
    int64_t first_step, blocks, steps; /* for each column; a block takes `steps` in turn */
};

#endif
