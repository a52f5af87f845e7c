/* The loops of sparse.c. Read once for each type, with T, TYPED(name) and PARTS defined. */
#include "algorithm/kernels/sparse_numbers.h"

/* The sum of some entries' values times x at their places. */
static inline TYPED(number) TYPED(weighted_sum)(place_list places, const TYPED(number) * values,
                                                const TYPED(number) * x, int64_t from, int64_t to)
{
    TYPED(number) sum = {{0}};

    for (int64_t at = from; at < to; at++)
        sum = TYPED(plus)(sum, TYPED(times)(values[at], x[place_at(places, at)]));
    return sum;
}

static void TYPED(sum_lines)(const blz_job *job, int64_t first, int64_t end, int64_t column)
{
    const struct blz_line_sum_arguments *p = job->detail;
    const place_list starts = places_of(&job->inputs[BLZ_SUM_STARTS]);
    const place_list places = {job->inputs[BLZ_SUM_PLACES].memory, starts.is_wide};
    const TYPED(number) *values = job->inputs[BLZ_SUM_VALUES].memory;
    const TYPED(number) *x = (TYPED(number) *)job->inputs[BLZ_SUM_X].memory + column * p->length;
    TYPED(number) *out = (TYPED(number) *)job->output.memory + column * p->lines;

    for (int64_t line = first; values && line < end; line++)
        out[line] = TYPED(weighted_sum)(places, values, x, place_at(starts, line),
                                        place_at(starts, line + 1));
    for (int64_t line = first; !values && line < end; line++) {
        TYPED(number) sum = {{0}};
        for (int64_t at = place_at(starts, line); at < place_at(starts, line + 1); at++)
            sum = TYPED(plus)(sum, x[at]);
        out[line] = sum;
    }
}

static void TYPED(substitute)(void *context, int worker, int64_t column)
{
    const blz_job *job = context;
    const blz_substitution_detail *p = job->detail;
    const place_list starts = places_of(&job->inputs[BLZ_TRIANGLE_STARTS]);
    const place_list places = places_of(&job->inputs[BLZ_TRIANGLE_PLACES]);
    const TYPED(number) *values = job->inputs[BLZ_TRIANGLE_VALUES].memory;
    const TYPED(number) *b = (TYPED(number) *)job->inputs[BLZ_TRIANGLE_B].memory + column * p->size;
    TYPED(number) *x = (TYPED(number) *)job->output.memory + column * p->size;

    (void)worker;
    for (int64_t done = 0; done < p->size; done++) {
        const int64_t row = p->is_upper ? p->size - 1 - done : done;
        const int64_t from = place_at(starts, row) + p->is_upper;
        const int64_t to = place_at(starts, row + 1) - !p->is_upper;
        const TYPED(number) known = TYPED(weighted_sum)(places, values, x, from, to);
        x[row] = TYPED(over)(TYPED(minus)(b[row], known), values[p->is_upper ? from - 1 : to]);
    }
}

static const sparse_loops TYPED(loops) = {TYPED(sum_lines), TYPED(substitute)};

#undef T
#undef PARTS
#undef TYPED
