/* Chooses the shape of tile that wastes least; see kernels/convolve_tiles.h. */
#include "algorithm/gpu/filter_kernels.h"

#include <math.h>

enum {
    TILE_THREADS = BLZ_PIECE_RUNS * BLZ_RUN_TAPS,
    TILE_ROWS = 64,
    COLUMN_ITEMS = 9,
    LONGEST_STRIDE = 1 << 24, /* between the columns of a tile */
    LEAST_RANK = 3,           /* so that matrices and their pages share kernels */
    /* Costs, in terms. */
    SHARED_LOAD_COST = 4,
    TILE_LOAD_COST = 12,
    PLAIN_TERM_COST = 12,
    PLAIN_PIECE_COST = 200
};

typedef struct {
    int64_t rows, columns, items, taps;
    struct blz_convolution_arguments arguments;
} tiling;

static const struct blz_window_axis *axes_of(const blz_job *job)
{
    return ((const struct blz_convolution_arguments *)job->detail)->axes;
}

static tiling in_columns(const blz_job *job)
{
    const int64_t taps = blz_min(axes_of(job)[0].taps, BLZ_RUN_TAPS);

    return (tiling){(int64_t)TILE_THREADS * COLUMN_ITEMS, 1, COLUMN_ITEMS, taps,
                    blz_cut_into_pieces(job, taps * BLZ_PIECE_RUNS, 1)};
}

/* A tile of either type just fits the 32 KB that every OpenCL device has. */
static tiling in_rectangles(const blz_job *job)
{
    const int64_t items = job->output.type == BLZ_SINGLE ? 16 : 8;
    const int64_t all_taps = axes_of(job)[1].taps;
    const int64_t taps = blz_divide_up(all_taps, blz_divide_up(all_taps, BLZ_RUN_TAPS));

    return (tiling){TILE_ROWS, TILE_THREADS / TILE_ROWS * items, items, taps,
                    blz_cut_into_pieces(job, BLZ_PIECE_RUNS, taps)};
}

static int64_t tile_count(const tiling *t)
{
    const struct blz_window_axis *axes = t->arguments.axes;
    const int64_t planes = t->arguments.output_count / (axes[0].outputs * axes[1].outputs);

    return blz_divide_up(axes[0].outputs, t->rows) * blz_divide_up(axes[1].outputs, t->columns) *
           planes;
}

static double tiled_cost(const tiling *t)
{
    const struct blz_window_axis *down = t->arguments.axes;
    const double loads = (double)(t->items + t->taps) / (double)(t->items * t->taps);
    const double of_output = (double)t->arguments.tap_count * fmax(1, SHARED_LOAD_COST * loads) +
                             (double)t->arguments.piece_count * TILE_LOAD_COST;

    if (t->columns > 1 && blz_max(down->length, down->outputs) > LONGEST_STRIDE)
        return INFINITY;
    return of_output * (double)(tile_count(t) * t->rows * t->columns);
}

static double plain_cost(const struct blz_convolution_arguments *p)
{
    return (double)p->output_count *
           ((double)p->tap_count * PLAIN_TERM_COST + (double)p->piece_count * PLAIN_PIECE_COST);
}

static void define_tiling(blz_written_kernel *kernel, const tiling *t)
{
    blz_define_number(kernel, "ROWS", t->rows);
    blz_define_number(kernel, "COLUMNS", t->columns);
    blz_define_number(kernel, "ITEMS", t->items);
    blz_define_number(kernel, "TAPS", t->taps);
    blz_define_number(kernel, "ONE_PIECE", t->arguments.piece_count * t->arguments.splits == 1);
}

static blz_status run(const blz_job *job, bool dilates)
{
    const tiling choices[] = {in_columns(job), in_rectangles(job)};
    const tiling *best = &choices[tiled_cost(&choices[1]) < tiled_cost(&choices[0])];
    const struct blz_convolution_arguments plain =
        blz_cut_into_pieces(job, TILE_THREADS, BLZ_RUN_TAPS);
    void *memory[] = {job->inputs[0].memory, job->inputs[1].memory, job->output.memory};
    blz_sequence sequence = blz_sequence_start(job);
    const bool tiled = sequence.threads == TILE_THREADS && tiled_cost(best) < plain_cost(&plain);
    const int64_t blocks = tiled ? tile_count(best) * plain.splits
                                 : blz_divide_up(job->output.numel, sequence.threads);
    blz_written_kernel kernel =
        blz_filter_kernel(job, blz_convolve_pieces_source,
                          tiled ? blz_convolve_tiles_source : blz_convolve_plain_source);

    blz_define_number(&kernel, "RANK", blz_max(plain.rank, LEAST_RANK));
    blz_define_number(&kernel, "DILATES", dilates);
    if (tiled)
        define_tiling(&kernel, best);
    blz_sequence_launch(&sequence, &kernel, blocks, BLZ_COUNT_OF(memory), memory,
                        tiled ? &best->arguments : &plain, sizeof plain);
    return blz_sequence_end(&sequence);
}

blz_status blz_gpu_convolve(const blz_job *job)
{
    return run(job, false);
}

blz_status blz_gpu_dilate(const blz_job *job)
{
    return run(job, true);
}
