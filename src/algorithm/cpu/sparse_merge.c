/* Merges the rows of two sparse matrices. One pass counts the entries, and a second fills them in.
 */
#include "algorithm/cpu/place_list.h"
#include "algorithm/sparse.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/stats.h"
#include "base/threads.h"

#include <string.h>

enum { MOST_TASKS = 256 };

typedef struct {
    const blz_compressed_rows *matrices;
    int64_t rows, task_rows;
    int64_t *starts, *places; /* `places` is NULL while counting */
    char *values[2];
} merge;

/* Copies a value, or zero for a negative position. Real doubles are worth a case of their own. */
static inline void copy_value(char *to, int64_t at, const blz_operand *from, int64_t position)
{
    const size_t size = from->type == BLZ_DOUBLE ? sizeof(double) : blz_type_size(from->type);

    if (from->type == BLZ_DOUBLE)
        ((double *)to)[at] = position < 0 ? 0 : ((const double *)from->memory)[position];
    else if (position < 0)
        memset(to + (size_t)at * size, 0, size);
    else
        memcpy(to + (size_t)at * size, (const char *)from->memory + (size_t)position * size, size);
}

/* Gives the number of its entries. */
static int64_t merge_row(const merge *m, int64_t row)
{
    const blz_compressed_rows *a = &m->matrices[0];
    const blz_compressed_rows *b = &m->matrices[1];
    const int64_t a_end = place_at(places_of(&a->starts), row + 1);
    const int64_t b_end = place_at(places_of(&b->starts), row + 1);
    int64_t in_a = place_at(places_of(&a->starts), row);
    int64_t in_b = place_at(places_of(&b->starts), row);
    int64_t count = 0;

    for (; in_a < a_end || in_b < b_end; count++) {
        const int64_t a_place = in_a < a_end ? place_at(places_of(&a->places), in_a) : INT64_MAX;
        const int64_t b_place = in_b < b_end ? place_at(places_of(&b->places), in_b) : INT64_MAX;
        const int64_t place = blz_min(a_place, b_place);

        if (m->places) {
            const int64_t at = m->starts[row] + count;
            m->places[at] = place;
            copy_value(m->values[0], at, &a->values, a_place == place ? in_a : -1);
            copy_value(m->values[1], at, &b->values, b_place == place ? in_b : -1);
        }
        in_a += a_place == place;
        in_b += b_place == place;
    }
    return count;
}

static void merge_rows(void *context, int worker, int64_t task)
{
    const merge *m = context;
    const int64_t end = blz_min((task + 1) * m->task_rows, m->rows);

    (void)worker;
    for (int64_t row = task * m->task_rows; row < end; row++) {
        const int64_t count = merge_row(m, row);
        if (!m->places)
            m->starts[row + 1] = count;
    }
}

blz_status blz_cpu_merge_sparse(blz_device *device, const blz_compressed_rows matrices[2],
                                blz_sparse_merge *out)
{
    merge m = {.matrices = matrices, .rows = matrices[0].starts.numel - 1};

    m.task_rows = blz_divide_up(m.rows, MOST_TASKS);
    const int64_t tasks = blz_divide_up(m.rows, m.task_rows);
    BLZ_TRY(blz_buffer_create(device, (m.rows + 1) * (int64_t)sizeof(int64_t), &out->starts));
    m.starts = out->starts->block.memory;
    blz_parallel_for(tasks, merge_rows, &m);
    out->count = sum_lengths(m.starts, m.rows);

    BLZ_TRY(blz_buffer_create(device, out->count * (int64_t)sizeof(int64_t), &out->places));
    m.places = out->places->block.memory;
    for (int i = 0; i < 2; i++) {
        const int64_t size = (int64_t)blz_type_size(matrices[i].values.type);
        BLZ_TRY(blz_buffer_create(device, out->count * size, &out->values[i]));
        m.values[i] = out->values[i]->block.memory;
    }
    blz_parallel_for(tasks, merge_rows, &m);
    blz_stat_add(BLZ_STAT_LAUNCHES, 1);
    return BLZ_OK;
}
