/* A few neighbours go through a sorting network, of which only what leads to the answer is kept.
 * Among more, the range of values is halved until one is left. */
#include "ops/filter/rank.h"

#include "ops/algorithms.h"
#include "ops/filter/writer.h"

#include <math.h>

enum { MOST_SORTED = 49 };

typedef struct {
    blz_writer writer;
    blz_type type, index_type; /* of the values as they are compared, and of positions */
    bool has_nan;
    int values, offsets; /* tables */
    blz_step corner, count, rank;
} selection;

/* NaN is read as Inf, and `numbers` counts the rest. */
static blz_step write_neighbour(selection *n, blz_step offset, blz_step *numbers)
{
    blz_writer *w = &n->writer;
    const blz_step position = blz_write_op(w, BLZ_OP_WRAPPING_ADD, n->corner, offset);
    const blz_step value = blz_write_cast(w, blz_write_look_up(w, n->values, position), n->type);

    if (!n->has_nan || !numbers)
        return value;

    const blz_step is_nan = blz_write_op(w, BLZ_OP_IS_NAN, value, BLZ_NO_STEP);
    *numbers =
        blz_write_select(w, is_nan, *numbers, blz_write_with(w, BLZ_OP_WRAPPING_ADD, *numbers, 1));
    return blz_write_select(w, is_nan, blz_write_constant(w, n->type, INFINITY), value);
}

static blz_step write_answer(selection *n, blz_step value, blz_step numbers)
{
    blz_writer *w = &n->writer;

    if (!n->has_nan)
        return value;
    return blz_write_select(w, blz_write_op(w, BLZ_OP_GREATER, numbers, n->rank), value,
                            blz_write_constant(w, n->type, NAN));
}

static void write_exchange(blz_writer *w, blz_step *low, blz_step *high)
{
    const blz_step swaps = blz_write_op(w, BLZ_OP_LESS, *high, *low);
    const blz_step least = blz_write_select(w, swaps, *high, *low);

    *high = blz_write_select(w, swaps, *low, *high);
    *low = least;
}

/* Batcher's merges of odd and even places. */
static void write_sort(blz_writer *w, blz_step *values, int count)
{
    for (int run = 1; run < count; run *= 2) {
        for (int gap = run; gap > 0; gap /= 2) {
            for (int i = gap % run; i + gap < count; i++) {
                const bool leads = (i - gap % run) / gap % 2 == 0;

                if (leads && i / (2 * run) == (i + gap) / (2 * run))
                    write_exchange(w, &values[i], &values[i + gap]);
            }
        }
    }
}

static blz_step write_by_network(selection *n, int count, const int64_t *offsets, int64_t rank)
{
    blz_writer *w = &n->writer;
    blz_step numbers = blz_write_constant(w, n->index_type, 0);
    blz_step values[MOST_SORTED];

    for (int i = 0; i < count; i++) {
        blz_array *offset = blz_make_scalar(w->scope, n->index_type, (double)offsets[i]);
        values[i] = write_neighbour(n, blz_write_argument(w, offset), &numbers);
    }
    write_sort(w, values, count);
    return write_answer(n, values[rank], numbers);
}

/* What one pass finds of the neighbours that are at most a pivot, and of those above it. */
typedef struct {
    blz_step count, greatest_below, least_above;
} division;

/* NaN is on neither side. With no pivot, every number is on both. */
static division write_pass(selection *n, blz_step pivot)
{
    blz_writer *w = &n->writer;
    const blz_step zero = blz_write_constant(w, n->index_type, 0);
    const blz_step bottom = blz_write_constant(w, n->type, -INFINITY);
    const blz_step top = blz_write_constant(w, n->type, INFINITY);
    const blz_step loop = blz_write_loop(w, blz_write_op(w, BLZ_OP_LESS, zero, n->count));
    const blz_step turn = blz_write_variable(w, loop, zero);
    const blz_step count = blz_write_variable(w, loop, zero);
    const blz_step below = blz_write_variable(w, loop, bottom);
    const blz_step above = blz_write_variable(w, loop, top);

    const blz_step value = write_neighbour(n, blz_write_look_up(w, n->offsets, turn), NULL);
    const bool divides = pivot != BLZ_NO_STEP;
    const blz_step is_below = blz_write_op(w, BLZ_OP_AT_MOST, value, divides ? pivot : top);
    const blz_step counted = blz_write_with(w, BLZ_OP_WRAPPING_ADD, count, 1);
    const blz_step next_count = blz_write_select(w, is_below, counted, count);
    const blz_step higher = blz_write_op(w, BLZ_OP_MAX, below, value);
    const blz_step next_below = blz_write_select(w, is_below, higher, below);
    const blz_step lower = blz_write_op(w, BLZ_OP_MIN, above, value);
    const blz_step next_above = divides ? blz_write_select(w, is_below, above, lower) : lower;
    const blz_step next_turn = blz_write_with(w, BLZ_OP_WRAPPING_ADD, turn, 1);
    const blz_step again = blz_write_op(w, BLZ_OP_LESS, next_turn, n->count);

    blz_write_next(w, turn, next_turn);
    blz_write_next(w, count, next_count);
    blz_write_next(w, below, next_below);
    blz_write_next(w, above, next_above);
    blz_write_repeat(w, loop, again);
    return (division){count, below, above};
}

/* From `low` up to, but not at, `high`: each pass then rules out one value at least. */
static blz_step write_pivot(blz_writer *w, blz_step low, blz_step high)
{
    const blz_step half_low = blz_write_with(w, BLZ_OP_MULTIPLY, low, 0.5);
    const blz_step half_high = blz_write_with(w, BLZ_OP_MULTIPLY, high, 0.5);
    const blz_step middle =
        blz_write_op(w, BLZ_OP_MAX, blz_write_op(w, BLZ_OP_ADD, half_low, half_high), low);

    return blz_write_select(w, blz_write_op(w, BLZ_OP_LESS, middle, high), middle, low);
}

static blz_step write_by_halving(selection *n)
{
    blz_writer *w = &n->writer;
    const division all = write_pass(n, BLZ_NO_STEP);
    const blz_step loop =
        blz_write_loop(w, blz_write_op(w, BLZ_OP_LESS, all.least_above, all.greatest_below));
    const blz_step low = blz_write_variable(w, loop, all.least_above);
    const blz_step high = blz_write_variable(w, loop, all.greatest_below);

    const division parts = write_pass(n, write_pivot(w, low, high));
    const blz_step is_below = blz_write_op(w, BLZ_OP_GREATER, parts.count, n->rank);
    const blz_step next_low = blz_write_select(w, is_below, low, parts.least_above);
    const blz_step next_high = blz_write_select(w, is_below, parts.greatest_below, high);
    const blz_step again = blz_write_op(w, BLZ_OP_LESS, next_low, next_high);

    blz_write_next(w, low, next_low);
    blz_write_next(w, high, next_high);
    blz_write_repeat(w, loop, again);
    return write_answer(n, low, all.count);
}

static blz_array *make_ranked(blz_scope *s, blz_array *x, blz_array *corners, int64_t count,
                              const int64_t *offsets, int64_t rank)
{
    selection n = {.writer = {.scope = s},
                   .type = x->type,
                   .index_type = blz_place_type(x->numel),
                   .has_nan = blz_is_float(x->type)};
    blz_writer *w = &n.writer;

    if (count > MOST_SORTED && blz_is_wide_integer(x->type))
        return blz_scope_fail(s, BLZ_ERR_UNSUPPORTED,
                              "a median of over %d 64-bit integers has no device version",
                              MOST_SORTED);
    n.values = blz_write_table(w, x);
    n.corner = blz_write_argument(w, blz_make_cast(s, corners, n.index_type));
    n.rank = blz_write_argument(w, blz_make_scalar(s, n.index_type, (double)rank));
    if (count <= MOST_SORTED)
        return blz_make_written(w, "median", write_by_network(&n, (int)count, offsets, rank));

    blz_array *table = blz_make_upload(s, BLZ_INT64, &(blz_shape){2, {count, 1}}, offsets);
    n.offsets = blz_write_table(w, blz_make_cast(s, table, n.index_type));
    n.count = blz_write_argument(w, blz_make_scalar(s, n.index_type, (double)count));
    if (blz_is_integer(x->type))
        n.type = blz_type_size(x->type) < sizeof(float) ? BLZ_SINGLE : BLZ_DOUBLE;
    return blz_make_written(w, "median", blz_write_cast(w, write_by_halving(&n), x->type));
}

blz_status blz_ranked_neighbour(blz_array *x, blz_array *corners, int64_t count,
                                const int64_t *offsets, int64_t rank, blz_array **out)
{
    blz_scope s;
    const bool open = blz_scope_open_on(&s, "median", 2, (blz_array *[]){x, corners});

    return blz_scope_close(&s, open ? make_ranked(&s, x, corners, count, offsets, rank) : NULL,
                           out);
}
