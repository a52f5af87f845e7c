#include "ops/filter/blend.h"

#include "ops/filter/writer.h"

enum { MOST_TAPS = 4, MOST_LOOK_UP_BITS = 8 };

/* The values that one axis blends. The first two are the cell's own. */
typedef struct {
    int count;
    blz_step places[MOST_TAPS], weights[MOST_TAPS];
    blz_step is_at[2];
} stencil;

static blz_step sum(blz_writer *w, blz_step a, blz_step b)
{
    return blz_write_op(w, BLZ_OP_ADD, a, b);
}

static blz_step difference(blz_writer *w, blz_step a, blz_step b)
{
    return blz_write_op(w, BLZ_OP_SUBTRACT, a, b);
}

static blz_step product(blz_writer *w, blz_step a, blz_step b)
{
    return blz_write_op(w, BLZ_OP_MULTIPLY, a, b);
}

static blz_step moved(blz_writer *w, blz_step place, blz_step distance)
{
    return blz_write_op(w, BLZ_OP_WRAPPING_ADD, place, distance);
}

/* From linear weights to Hermite's: those of the values, and then those of slopes times `scale`. */
static void bend(blz_writer *w, stencil *taps, blz_step scale)
{
    const blz_step rest = taps->weights[0];
    const blz_step share = taps->weights[1];
    const blz_step bulge = product(w, share, rest);
    const blz_step skew = product(w, bulge, difference(w, rest, share));
    const blz_step scaled = product(w, bulge, scale);

    taps->count = 4;
    taps->weights[0] = sum(w, rest, skew);
    taps->weights[1] = difference(w, share, skew);
    taps->weights[2] = product(w, scaled, rest);
    taps->weights[3] = blz_write_op(w, BLZ_OP_NEGATE, product(w, scaled, share), BLZ_NO_STEP);
}

/* Where a neighbour is missing, the parabola through the three other values stands in for it. */
static void replace_missing(blz_writer *w, stencil *taps, int side, blz_step is_missing,
                            blz_type precision)
{
    blz_step *weights = taps->weights;
    const blz_step zero = blz_write_constant(w, precision, 0);
    const blz_step lost = blz_write_select(w, is_missing, weights[2 + side], zero);
    const blz_step thrice = blz_write_with(w, BLZ_OP_MULTIPLY, lost, 3);

    weights[side] = sum(w, weights[side], thrice);
    weights[1 - side] = difference(w, weights[1 - side], thrice);
    weights[3 - side] = sum(w, weights[3 - side], lost);
    weights[2 + side] = difference(w, weights[2 + side], lost);
    taps->places[2 + side] =
        blz_write_select(w, is_missing, taps->places[side], taps->places[2 + side]);
}

/* Keys's curve is Hermite's, with central differences as its slopes. */
static void add_neighbours(blz_writer *w, stencil *taps, blz_step count, blz_type precision)
{
    blz_step *weights = taps->weights;

    bend(w, taps, blz_write_constant(w, precision, 0.5));
    weights[0] = difference(w, weights[0], weights[3]);
    weights[1] = sum(w, weights[1], weights[2]);
    weights[2] = blz_write_op(w, BLZ_OP_NEGATE, weights[2], BLZ_NO_STEP);
    taps->places[2] = blz_write_with(w, BLZ_OP_WRAPPING_ADD, taps->places[0], -1);
    taps->places[3] = blz_write_with(w, BLZ_OP_WRAPPING_ADD, taps->places[0], 2);
    replace_missing(w, taps, 0, blz_write_with(w, BLZ_OP_LESS, taps->places[2], 0), precision);
    replace_missing(w, taps, 1, blz_write_op(w, BLZ_OP_AT_LEAST, taps->places[3], count),
                    precision);
}

static blz_step write_whole(blz_writer *w, const blz_location *where, int64_t value)
{
    return blz_write_argument(w, blz_make_scalar(w->scope, where->cell->type, (double)value));
}

static stencil write_stencil(blz_writer *w, const blz_location *where, int64_t stride,
                             blz_interpolation method)
{
    const blz_type precision = where->share->type;
    const blz_step cell = blz_write_argument(w, where->cell);
    const blz_step share = blz_write_argument(w, where->share);
    stencil taps = {.count = 2, .places = {cell}, .weights = {0, share}};

    taps.places[1] = blz_write_with(w, BLZ_OP_WRAPPING_ADD, cell, 1);
    taps.weights[0] = difference(w, blz_write_constant(w, precision, 1), share);
    for (int side = 0; side < 2; side++)
        taps.is_at[side] = blz_write_with(w, BLZ_OP_EQUAL, share, side);

    if (method == BLZ_INTERPOLATE_CUBIC && where->count > 2) {
        add_neighbours(w, &taps, write_whole(w, where, where->count), precision);
    } else if (method > BLZ_INTERPOLATE_CUBIC) {
        const blz_step count = write_whole(w, where, where->count);

        bend(w, &taps, blz_write_argument(w, where->width));
        taps.places[2] = moved(w, taps.places[0], count);
        taps.places[3] = moved(w, taps.places[1], count);
    }

    const blz_step step = stride > 1 ? write_whole(w, where, stride) : BLZ_NO_STEP;
    for (int i = 0; i < taps.count && stride > 1; i++)
        taps.places[i] = blz_write_op(w, BLZ_OP_WRAPPING_MULTIPLY, taps.places[i], step);
    return taps;
}

/* Blends along the first `rank` axes. */
static blz_step write_blend(blz_writer *w, int table, blz_type type, const stencil *stencils,
                            int rank, blz_step position)
{
    blz_step values[MOST_TAPS] = {0};
    blz_step total = BLZ_NO_STEP;

    if (rank == 0)
        return blz_write_cast(w, blz_write_look_up(w, table, position), type);

    const stencil *taps = &stencils[rank - 1];
    for (int i = 0; i < taps->count; i++) {
        values[i] =
            write_blend(w, table, type, stencils, rank - 1, moved(w, position, taps->places[i]));

        const blz_step term = product(w, taps->weights[i], values[i]);
        total = i == 0 ? term : sum(w, total, term);
    }
    for (int side = 0; side < 2; side++)
        total = blz_write_select(w, taps->is_at[side], values[side], total);
    return total;
}

blz_array *blz_make_blend(blz_scope *s, blz_array *table, blz_array *starts, int rank,
                          const blz_location *locations, blz_interpolation method)
{
    const int tap_bits = method == BLZ_INTERPOLATE_LINEAR ? 1 : 2;
    stencil stencils[BLZ_MAX_DIMS];
    blz_writer w = {.scope = s};
    int64_t stride = 1;

    if (rank * tap_bits > MOST_LOOK_UP_BITS)
        blz_scope_fail(s, BLZ_ERR_UNSUPPORTED,
                       "this interpolation has no device version in %d dimensions", rank);
    if (s->status != BLZ_OK)
        return NULL;

    const blz_type precision = locations[0].share->type;
    const blz_type type = blz_is_complex(table->type) ? blz_complex_type(precision) : precision;
    for (int d = 0; d < rank; d++) {
        stencils[d] = write_stencil(&w, &locations[d], stride, method);
        stride *= blz_node_dim(table, d);
    }

    const int slot = blz_write_table(&w, table);
    const blz_step start = blz_write_argument(&w, starts);
    return blz_make_written(&w, "interpolate", write_blend(&w, slot, type, stencils, rank, start));
}
