/* The slopes at the points of piecewise cubic curves. */
#include "ops/filter/formulas.h"

/* A line of `count` points, and so of one cell fewer. */
typedef struct {
    int dimension;
    int64_t count;
    blz_array *places;         /* of the points */
    blz_array *widths, *rises; /* of the cells; a rise is the slope of a chord */
} line;

/* For each point, two of the cells. */
typedef struct {
    blz_array *width[2], *rise[2];
} cells;

/* A place beyond the end stands for the end. */
static blz_array *at(blz_scope *s, const line *l, blz_array *x, blz_array *places)
{
    if (s->status != BLZ_OK || blz_node_dim(x, l->dimension) == 1)
        return x;
    return blz_make_taken(s, x, l->dimension,
                          clamped(s, places, 0, blz_node_dim(x, l->dimension) - 1));
}

static blz_array *moved(blz_scope *s, const line *l, int64_t distance)
{
    return with(s, BLZ_OP_WRAPPING_ADD, l->places, (double)distance);
}

static cells cells_at(blz_scope *s, const line *l, blz_array *first, blz_array *second)
{
    return (cells){{at(s, l, l->widths, first), at(s, l, l->widths, second)},
                   {at(s, l, l->rises, first), at(s, l, l->rises, second)}};
}

static cells adjoining_cells(blz_scope *s, const line *l)
{
    return cells_at(s, l, moved(s, l, -1), l->places);
}

/* The place that is `inward` from the nearer end of `count`. */
static blz_array *from_end(blz_scope *s, const line *l, int64_t count, int64_t inward)
{
    blz_array *is_early = with(s, BLZ_OP_LESS, l->places, (double)(l->count >> 1));

    return blz_make_select(s, is_early, blz_make_integer(s, inward),
                           blz_make_integer(s, count - 1 - inward));
}

static cells outer_cells(blz_scope *s, const line *l)
{
    return cells_at(s, l, from_end(s, l, l->count - 1, 0), from_end(s, l, l->count - 1, 1));
}

static blz_array *is_from_end(blz_scope *s, const line *l, int64_t inward)
{
    return blz_make_op(s, BLZ_OP_EQUAL, l->places, from_end(s, l, l->count, inward));
}

static blz_array *span_of(blz_scope *s, const cells *c)
{
    return plus(s, c->width[0], c->width[1]);
}

/* Of the parabola through two cells' points: between them, or at the far end of the first. */
static blz_array *parabola_slope(blz_scope *s, const cells *c, bool at_end)
{
    blz_array *change = minus(s, c->rise[1], c->rise[0]);
    blz_array *bend = times(s, change, over(s, c->width[0], span_of(s, c)));

    return (at_end ? minus : plus)(s, c->rise[0], bend);
}

static blz_array *signs_differ(blz_scope *s, blz_array *a, blz_array *b)
{
    return with(s, BLZ_OP_AT_MOST, times(s, unary(s, BLZ_OP_SIGN, a), b), 0);
}

/* Fritsch and Butland's harmonic mean; at an end, the parabola's slope within monotonic bounds. */
static blz_array *shape_keeping_slopes(blz_scope *s, const line *l)
{
    const cells inner = adjoining_cells(s, l);
    const cells outer = outer_cells(s, l);
    blz_array *span = span_of(s, &inner);
    blz_array *left = over(s, plus(s, span, inner.width[1]), inner.rise[0]);
    blz_array *right = over(s, plus(s, span, inner.width[0]), inner.rise[1]);
    blz_array *mean = over(s, with(s, BLZ_OP_MULTIPLY, span, 3), plus(s, left, right));

    blz_array *end = parabola_slope(s, &outer, true);
    blz_array *bound = with(s, BLZ_OP_MULTIPLY, outer.rise[0], 3);
    blz_array *is_steep =
        blz_make_op(s, BLZ_OP_GREATER, unary(s, BLZ_OP_ABS, end), unary(s, BLZ_OP_ABS, bound));
    blz_array *is_flat = signs_differ(s, end, outer.rise[0]);
    return blz_make_select(s, is_from_end(s, l, 0),
                           except(s, blz_make_select(s, is_steep, bound, end), is_flat, 0),
                           except(s, mean, signs_differ(s, inner.rise[0], inner.rise[1]), 0));
}

/* The rises of the cells `distance` from the points, continued in a straight line at the ends. */
static blz_array *continued_rises(blz_scope *s, const line *l, const cells *outer, int64_t distance)
{
    blz_array *places = moved(s, l, distance);
    blz_array *beyond = unary(s, BLZ_OP_ABS, minus(s, places, clamped(s, places, 0, l->count - 2)));
    blz_array *steps = blz_make_cast(s, beyond, l->rises->type);
    blz_array *change = times(s, steps, minus(s, outer->rise[0], outer->rise[1]));

    return plus(s, at(s, l, l->rises, places),
                except(s, change, with(s, BLZ_OP_EQUAL, steps, 0), 0));
}

static blz_array *akima_weight(blz_scope *s, blz_array *a, blz_array *b)
{
    blz_array *mean = with(s, BLZ_OP_MULTIPLY, plus(s, a, b), 0.5);

    return plus(s, unary(s, BLZ_OP_ABS, minus(s, a, b)), unary(s, BLZ_OP_ABS, mean));
}

static blz_array *akima_slopes(blz_scope *s, const line *l)
{
    const cells outer = outer_cells(s, l);
    blz_array *rises[4];

    for (int i = 0; i < 4; i++)
        rises[i] = continued_rises(s, l, &outer, i - 2);

    blz_array *left = akima_weight(s, rises[2], rises[3]);
    blz_array *right = akima_weight(s, rises[0], rises[1]);
    blz_array *total = plus(s, left, right);
    blz_array *sum = plus(s, times(s, left, rises[1]), times(s, right, rises[2]));
    return except(s, over(s, sum, total), with(s, BLZ_OP_EQUAL, total, 0), 0);
}

/* Solves before * y[i-1] + y[i] + after * y[i+1] = sums by cyclic reduction. The two factors add up
 * to a half, and each step squares that, so six steps are exact at any length. */
static blz_array *solved(blz_scope *s, const line *l, blz_array *before, blz_array *after,
                         blz_array *sums)
{
    enum { WIDEST_GAP = 32 };

    for (int64_t gap = 1; gap < l->count && gap <= WIDEST_GAP; gap *= 2) {
        blz_array *back = moved(s, l, -gap);
        blz_array *on = moved(s, l, gap);
        blz_array *returned =
            plus(s, times(s, before, at(s, l, after, back)), times(s, after, at(s, l, before, on)));
        blz_array *scale = with(s, BLZ_OP_SUBTRACT, returned, 1);
        blz_array *borrowed =
            plus(s, times(s, before, at(s, l, sums, back)), times(s, after, at(s, l, sums, on)));

        sums = over(s, minus(s, borrowed, sums), scale);
        before = over(s, times(s, before, at(s, l, before, back)), scale);
        after = over(s, times(s, after, at(s, l, after, on)), scale);
    }
    return sums;
}

/* That the two outer cells share one cubic is the equation
 *     width[1] * (the end's slope) + span * (the next slope) = this. */
static blz_array *not_a_knot(blz_scope *s, const cells *outer)
{
    blz_array *share = over(s, outer->width[0], span_of(s, outer));
    blz_array *own = times(s, with(s, BLZ_OP_ADD, share, 2), outer->width[1]);

    return plus(s, times(s, own, outer->rise[0]),
                times(s, times(s, share, outer->width[0]), outer->rise[1]));
}

/* Each end's equation is taken from its neighbour's, and gives the end's slope afterwards. */
static blz_array *spline_slopes(blz_scope *s, const line *l)
{
    const cells inner = adjoining_cells(s, l);
    const cells outer = outer_cells(s, l);
    blz_array *is_end = is_from_end(s, l, 0);

    if (l->count == 3)
        return blz_make_select(s, is_end, parabola_slope(s, &outer, true),
                               parabola_slope(s, &inner, false));

    blz_array *is_next = is_from_end(s, l, 1);
    blz_array *span = span_of(s, &inner);
    blz_array *pivot = blz_make_select(s, is_next, span, plus(s, span, span));
    blz_array *end_sum = not_a_knot(s, &outer);
    blz_array *sums = times(s, with(s, BLZ_OP_MULTIPLY, span, 3), parabola_slope(s, &inner, false));
    sums = blz_make_select(s, is_next, minus(s, sums, end_sum), sums);

    blz_array *starts = with(s, BLZ_OP_AT_MOST, l->places, 1);
    blz_array *stops = with(s, BLZ_OP_AT_LEAST, l->places, (double)(l->count - 2));
    blz_array *before = except(s, except(s, over(s, inner.width[1], pivot), starts, 0), is_end, 0);
    blz_array *after = except(s, except(s, over(s, inner.width[0], pivot), stops, 0), is_end, 0);
    blz_array *slopes = solved(s, l, before, after, over(s, sums, pivot));

    blz_array *next = times(s, span_of(s, &outer), at(s, l, slopes, from_end(s, l, l->count, 1)));
    return blz_make_select(s, is_end, over(s, minus(s, end_sum, next), outer.width[1]), slopes);
}

static blz_array *make_slopes(blz_scope *s, line l, blz_interpolation method)
{
    blz_array *rises = l.rises;

    if (s->status != BLZ_OK || l.count == 2)
        return rises;
    if (method == BLZ_INTERPOLATE_SPLINE)
        return spline_slopes(s, &l);
    if (!blz_is_complex(rises->type))
        return (method == BLZ_INTERPOLATE_PCHIP ? shape_keeping_slopes : akima_slopes)(s, &l);

    l.rises = unary(s, BLZ_OP_REAL_PART, rises);
    blz_array *real = make_slopes(s, l, method);
    l.rises = unary(s, BLZ_OP_IMAG_PART, rises);
    return blz_make_op(s, BLZ_OP_COMPLEX, real, make_slopes(s, l, method));
}

blz_array *blz_make_with_slopes(blz_scope *s, blz_array *x, int dimension, blz_array *widths,
                                blz_interpolation method)
{
    if (s->status != BLZ_OK)
        return NULL;

    const int64_t count = blz_node_dim(x, dimension);
    line l = {dimension, count, places_from(s, dimension, 0, count), widths, NULL};
    blz_array *lows = blz_make_taken(s, x, dimension, places_from(s, dimension, 0, count - 1));
    blz_array *highs = blz_make_taken(s, x, dimension, places_from(s, dimension, 1, count - 1));
    l.rises = over(s, minus(s, highs, lows), widths);

    blz_array *slopes = make_slopes(s, l, method);
    l.places = places_from(s, dimension, 0, 2 * count);
    return blz_make_select(s, with(s, BLZ_OP_LESS, l.places, (double)count), at(s, &l, x, l.places),
                           at(s, &l, slopes, moved(s, &l, -count)));
}
