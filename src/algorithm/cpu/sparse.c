/* Sums along the lines of sparse matrices, shared among threads by tiles; and triangular solves,
 * shared by columns. */
#include "algorithm/sparse.h"
#include "algorithm/cpu/place_list.h"
#include "base/numbers.h"
#include "base/threads.h"

#include <tgmath.h>

enum { TASK_TILES = 32 };

typedef struct {
    void (*sum_lines)(const blz_job *job, int64_t first, int64_t end, int64_t column);
    blz_task *substitute;
} sparse_loops;

#define FUNCTION static inline

#define T double
#define PARTS 1
#define TYPED(name) name##_double
#include "algorithm/cpu/sparse_loops.h"

#define T float
#define PARTS 1
#define TYPED(name) name##_single
#include "algorithm/cpu/sparse_loops.h" /* NOLINT(readability-duplicate-include) */

#define T double
#define PARTS 2
#define TYPED(name) name##_complex_double
#include "algorithm/cpu/sparse_loops.h" /* NOLINT(readability-duplicate-include) */

#define T float
#define PARTS 2
#define TYPED(name) name##_complex_single
#include "algorithm/cpu/sparse_loops.h" /* NOLINT(readability-duplicate-include) */

static const sparse_loops *const loops_by_type[] = {[BLZ_DOUBLE] = &loops_double,
                                                    [BLZ_SINGLE] = &loops_single,
                                                    [BLZ_COMPLEX_DOUBLE] = &loops_complex_double,
                                                    [BLZ_COMPLEX_SINGLE] = &loops_complex_single};

/* A task's entries stay in the cache for its columns. */
static void sum_tiles(void *context, int worker, int64_t task)
{
    const blz_job *job = context;
    const struct blz_line_sum_arguments *p = job->detail;
    const int64_t *tiles = job->inputs[BLZ_SUM_TILES].memory;
    const int64_t tasks_a_column = blz_divide_up(p->tiles, TASK_TILES);
    const int64_t first_tile = task % tasks_a_column * TASK_TILES;
    const int64_t end_tile = blz_min(first_tile + TASK_TILES, p->tiles);
    const int64_t first_column = task / tasks_a_column * BLZ_TILE_COLUMNS;
    const int64_t end_column = blz_min(first_column + BLZ_TILE_COLUMNS, p->columns);

    (void)worker;
    for (int64_t column = first_column; column < end_column; column++)
        loops_by_type[job->output.type]->sum_lines(job, tiles[first_tile], tiles[end_tile], column);
}

blz_status blz_cpu_line_sums(const blz_job *job)
{
    const struct blz_line_sum_arguments *p = job->detail;
    const int64_t tasks =
        blz_divide_up(p->tiles, TASK_TILES) * blz_divide_up(p->columns, BLZ_TILE_COLUMNS);

    blz_parallel_for(tasks, sum_tiles, (void *)job);
    return BLZ_OK;
}

blz_status blz_cpu_substitute(const blz_job *job)
{
    const blz_substitution_detail *p = job->detail;

    blz_parallel_for(p->columns, loops_by_type[job->output.type]->substitute, (void *)job);
    return BLZ_OK;
}
