/* Gustavson's product of two sparse matrices: each row is gathered in a thread's own dense row. One
 * pass counts the rows' entries, and a second fills them in. */
#include "algorithm/cpu/place_list.h"
#include "algorithm/sparse.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/stats.h"
#include "base/threads.h"

#include <stdlib.h>

enum { MOST_TASKS = 1024, SHORT_ROW = 32 };

typedef struct {
    const blz_compressed_rows *a, *b;
    int64_t rows, task_rows;
    int parts;
    int64_t *starts, *places; /* `places` is NULL while counting */
    double *values;
    int64_t *marks; /* for each thread and column: the last row and pass to have it */
    double *sums;   /* likewise */
} product;

static int compare_places(const void *a, const void *b)
{
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;

    return (first > second) - (first < second);
}

static void sort_places(int64_t *places, int64_t count)
{
    if (count > SHORT_ROW) {
        qsort(places, (size_t)count, sizeof *places, compare_places);
        return;
    }
    for (int64_t done = 1; done < count; done++) {
        const int64_t place = places[done];
        int64_t at = done;
        for (; at > 0 && places[at - 1] > place; at--)
            places[at] = places[at - 1];
        places[at] = place;
    }
}

static inline void add_term(double *sum, const double *a, const double *b, int parts)
{
    if (parts == 1) {
        sum[0] += a[0] * b[0];
    } else {
        sum[0] += a[0] * b[0] - a[1] * b[1];
        sum[1] += a[0] * b[1] + a[1] * b[0];
    }
}

/* Gives the number of its entries. With `places`, notes them there, and adds to the sums. */
static inline int64_t gather_row(const product *p, int64_t row, int64_t *marks, int64_t *places,
                                 double *sums)
{
    const place_list a_starts = places_of(&p->a->starts), a_places = places_of(&p->a->places);
    const place_list b_starts = places_of(&p->b->starts), b_places = places_of(&p->b->places);
    const double *a_values = p->a->values.memory;
    const double *b_values = p->b->values.memory;
    const int64_t mark = places ? -(row + 1) : row + 1;
    const int64_t a_end = place_at(a_starts, row + 1);
    const int parts = p->parts;
    int64_t count = 0;

    for (int64_t in_a = place_at(a_starts, row); in_a < a_end; in_a++) {
        const int64_t b_row = place_at(a_places, in_a);
        const int64_t b_end = place_at(b_starts, b_row + 1);

        for (int64_t in_b = place_at(b_starts, b_row); in_b < b_end; in_b++) {
            const int64_t column = place_at(b_places, in_b);
            if (marks[column] != mark && places)
                places[count] = column;
            count += marks[column] != mark;
            marks[column] = mark;
            if (places)
                add_term(sums + column * parts, a_values + in_a * parts, b_values + in_b * parts,
                         parts);
        }
    }
    return count;
}

/* Leaves the sums zero. */
static void fill_row(const product *p, int64_t row, int64_t *marks, double *sums)
{
    int64_t *places = p->places + p->starts[row];
    double *values = p->values + p->starts[row] * p->parts;
    const int64_t count = gather_row(p, row, marks, places, sums);

    sort_places(places, count);
    for (int64_t i = 0; i < count; i++) {
        double *sum = sums + places[i] * p->parts;
        for (int part = 0; part < p->parts; part++) {
            *values++ = sum[part];
            sum[part] = 0;
        }
    }
}

static void take_rows(void *context, int worker, int64_t task)
{
    const product *p = context;
    const int64_t own = worker * p->b->columns;
    const int64_t end = blz_min((task + 1) * p->task_rows, p->rows);

    for (int64_t row = task * p->task_rows; row < end; row++) {
        if (p->places)
            fill_row(p, row, p->marks + own, p->sums + own * p->parts);
        else
            p->starts[row + 1] = gather_row(p, row, p->marks + own, NULL, NULL);
    }
}

static blz_status multiply(blz_device *device, product *p, blz_sparse_product *out)
{
    const int64_t tasks = blz_divide_up(p->rows, p->task_rows);
    const int64_t place_size = sizeof(int64_t);

    BLZ_TRY(blz_buffer_create(device, (p->rows + 1) * place_size, &out->starts));
    p->starts = out->starts->block.memory;
    blz_parallel_for(tasks, take_rows, p);
    out->count = sum_lengths(p->starts, p->rows);

    BLZ_TRY(blz_buffer_create(device, out->count * place_size, &out->places));
    BLZ_TRY(
        blz_buffer_create(device, out->count * p->parts * (int64_t)sizeof(double), &out->values));
    p->places = out->places->block.memory;
    p->values = out->values->block.memory;
    blz_parallel_for(tasks, take_rows, p);
    return BLZ_OK;
}

blz_status blz_cpu_multiply_sparse(blz_device *device, const blz_compressed_rows factors[2],
                                   blz_sparse_product *out)
{
    const size_t room = (size_t)blz_thread_count() * (size_t)factors[1].columns;
    product p = {.a = &factors[0],
                 .b = &factors[1],
                 .rows = factors[0].starts.numel - 1,
                 .parts = blz_part_count(factors[0].values.type)};

    *out = (blz_sparse_product){.place_type = BLZ_INT64};
    p.task_rows = blz_divide_up(p.rows, MOST_TASKS);
    p.marks = calloc(room, sizeof *p.marks);
    p.sums = calloc(room * (size_t)p.parts, sizeof *p.sums);
    blz_stat_add(BLZ_STAT_LAUNCHES, 1);

    const blz_status status =
        p.marks && p.sums ? multiply(device, &p, out) : blz_fail_host_memory();
    free(p.marks);
    free(p.sums);
    return status;
}
