/* Sorting values into bins, and counting them. Bins are numbered from 1; 0 stands for none. */
#include "base/numbers.h"
#include "mlang/algorithms.h"
#include "mlang/functions/statistics/statistics.h"

#include <float.h>
#include <math.h>

/* A row, whose order is checked. */
static blz_array *read_edges(blz_m_call *call, const blz_m_value *value, int64_t least)
{
    const int64_t count = blz_m_numel(value);

    if (count < least)
        blz_m_fail(call, BLZ_ERR_SIZE, "there are too few edges");
    if (value->kind == BLZ_M_RANGE && value->step < 0 && count > 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the edges must be in rising order");

    const double *edges =
        value->kind == BLZ_M_RANGE ? NULL : blz_m_numbers(call, value, "the edges");
    for (int64_t i = 0; edges && i < count; i++) {
        if (!(edges[i] >= edges[blz_max(i - 1, 0)]))
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the edges must be in rising order, with no NaN");
    }
    return blz_m_lay_along(call, blz_m_array(call, value), 1);
}

/* As in M's comparisons, a double that meets a single is rounded. */
static blz_type comparison_type(const blz_array *x, const blz_array *edges)
{
    const blz_type a = blz_m_type_of(x);
    const blz_type b = blz_m_type_of(edges);

    if (a == b && a != BLZ_LOGICAL)
        return a;
    return blz_is_float(a) && blz_is_float(b) ? BLZ_SINGLE : BLZ_DOUBLE;
}

/* x in that type. A 64-bit integer that no double equals is rounded in the given direction, so
 * that it stays on its side of every double. */
static blz_array *rounded_to(blz_m_call *call, blz_array *x, blz_type type, bool upwards)
{
    const double just_below_one = 1 - DBL_EPSILON / 2;
    blz_array *nearest = blz_m_convert(call, x, type);

    if (type != BLZ_DOUBLE || !blz_is_wide_integer(blz_m_type_of(x)))
        return nearest;
    blz_array *inner = blz_m_with(call, "times", nearest, just_below_one);
    blz_array *outer = blz_m_with(call, "rdivide", nearest, just_below_one);
    blz_array *neighbour = blz_m_binary(call, upwards ? "max" : "min", inner, outer);
    blz_array *is_wrong_side = blz_m_binary(call, upwards ? "lt" : "gt", nearest, x);
    return blz_m_select(call, is_wrong_side, neighbour, nearest);
}

typedef enum { LEFT_EDGES, RIGHT_EDGES, LAST_EDGE_IS_A_BIN } closure;

/* The outer edges belong to their bins on either side. */
static blz_array *bins_of(blz_m_call *call, blz_array *x, blz_array *edges, closure rule)
{
    const blz_type type = comparison_type(x, edges);
    const int64_t count = blz_m_count_of(edges);

    const bool holds_left = rule != RIGHT_EDGES;
    blz_array *bins = blz_m_search(call, rounded_to(call, edges, type, holds_left),
                                   rounded_to(call, x, type, !holds_left), holds_left);
    if (rule == LEFT_EDGES)
        bins = blz_m_with(call, "min", bins, (double)count - 1);
    if (rule == RIGHT_EDGES)
        bins = blz_m_with(call, "max", bins, 1);

    blz_array *above = blz_m_binary(call, "ge", x, blz_m_slice(call, edges, 1, 0, 1, 1));
    blz_array *below = blz_m_binary(call, "le", x, blz_m_slice(call, edges, 1, count - 1, 1, 1));
    return blz_m_binary(call, "times", bins, blz_m_binary(call, "and", above, below));
}

/* Each line gives a line of counts. */
static blz_array *count_lines(blz_m_call *call, blz_array *bins, int dimension, int64_t length)
{
    const blz_shape folded = blz_m_fold_shape(bins, dimension);
    blz_shape counts = {3, {folded.dims[0], length, folded.dims[2]}};

    if (!blz_m_ok(call) || !blz_m_check(call, blz_shape_make(3, counts.dims, &counts)))
        return NULL;

    blz_array *places = blz_m_with(call, "minus", blz_m_reshape(call, bins, 3, folded.dims), 1);
    blz_array *positions = blz_m_line_positions(call, &folded, places, length);
    if (folded.dims[2] > 1)
        positions = blz_m_replace(call, positions, blz_m_with(call, "lt", places, 0), -1);
    blz_array *tally = blz_m_tally(call, blz_m_flatten(call, positions), blz_shape_numel(&counts));
    return blz_m_unfold(call, tally, bins, dimension, length);
}

static void count_by_edges(blz_m_call *call)
{
    blz_array *x = blz_m_real_data(call, &call->args[0]);
    const blz_m_options along = blz_m_read_options(call, x, 2, call->count, 0);
    const int dimension = !along.has_dimensions && blz_m_count_of(x) == 1 ? 1 : along.dimension;
    blz_array *edges = read_edges(call, &call->args[1], 1);
    blz_array *bins = bins_of(call, x, edges, LAST_EDGE_IS_A_BIN);

    blz_m_return_array(call, count_lines(call, bins, dimension, blz_m_count_of(edges)));
    if (call->wanted > 1)
        blz_m_return_array(call, bins);
}

static blz_array *normalized(blz_m_call *call, blz_array *counts, blz_array *edges,
                             const blz_m_value *kind)
{
    enum { COUNT, COUNT_DENSITY, RUNNING_COUNT, PROBABILITY, PERCENTAGE, DENSITY, DISTRIBUTION };
    static const char *const kinds[] = {"count",      "countdensity", "cumcount", "probability",
                                        "percentage", "pdf",          "cdf",      NULL};
    const int choice = blz_m_read_choice(call, kind, "'Normalization'", kinds);

    if (choice == RUNNING_COUNT || choice == DISTRIBUTION)
        counts = blz_m_scan(call, BLZ_SUM, counts, 1);
    if (choice == PERCENTAGE)
        counts = blz_m_with(call, "times", counts, 100);
    if (choice >= PROBABILITY)
        counts = blz_m_with(call, "rdivide", counts, (double)blz_m_numel(&call->args[0]));
    if (choice != COUNT_DENSITY && choice != DENSITY)
        return counts;
    blz_array *widths = blz_m_differences(call, blz_m_convert(call, edges, BLZ_DOUBLE), 1);
    return blz_m_binary(call, "rdivide", counts, widths);
}

static void count_in_bins(blz_m_call *call)
{
    enum { COUNT, WIDTH, LIMITS, METHOD, EDGES, NORMALIZATION, OPTION_COUNT };
    static const char *const names[] = {"NumBins",  "BinWidth",      "BinLimits", "BinMethod",
                                        "BinEdges", "Normalization", NULL};
    const blz_m_value *given[OPTION_COUNT] = {NULL};
    const int first = blz_m_after_parameter(call, 1);

    if (first == 2)
        given[blz_m_numel(&call->args[1]) == 1 ? COUNT : EDGES] = &call->args[1];
    if (blz_m_read_pairs(call, first, names, given) != first)
        blz_m_choice(call, &call->args[first], names, "an option");

    const blz_m_binning wanted = {given[COUNT], given[WIDTH], given[LIMITS], given[METHOD]};
    blz_array *x = blz_m_real_data(call, &call->args[0]);
    blz_array *edges =
        given[EDGES] ? read_edges(call, given[EDGES], 2) : blz_m_choose_edges(call, x, &wanted);
    blz_array *bins = bins_of(call, x, edges, LEFT_EDGES);
    blz_array *counts =
        count_lines(call, blz_m_lay_along(call, bins, 1), 1, blz_m_count_of(edges) - 1);

    blz_m_return_array(call, normalized(call, counts, edges, given[NORMALIZATION]));
    if (call->wanted > 1)
        blz_m_return_array(call, edges);
    if (call->wanted > 2)
        blz_m_return_array(call, bins);
}

static void discretize(blz_m_call *call)
{
    static const char *const names[] = {"IncludedEdge", NULL};
    static const char *const sides[] = {"left", "right", NULL};
    const blz_m_value *side = NULL;
    const int end = blz_m_read_pairs(call, 2, names, &side);
    blz_array *x = blz_m_real_data(call, &call->args[0]);
    blz_array *edges = blz_m_numel(&call->args[1]) == 1
                           ? blz_m_choose_edges(call, x, &(blz_m_binning){.count = &call->args[1]})
                           : read_edges(call, &call->args[1], 2);
    blz_array *bins =
        bins_of(call, x, edges, (closure)blz_m_read_choice(call, side, "'IncludedEdge'", sides));
    blz_array *result = bins;

    if (end > 3 || (end == 3 && !blz_m_is_numeric(&call->args[2])))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "only numeric values and 'IncludedEdge' may follow");
    if (end == 3) {
        blz_array *values = blz_m_array(call, &call->args[2]);
        if (blz_m_count_of(values) != blz_m_count_of(edges) - 1)
            blz_m_fail(call, BLZ_ERR_SIZE, "there must be a value for each bin");
        result = blz_m_gather(call, values, blz_m_with(call, "minus", bins, 1));
    }
    blz_m_return_array(call, blz_m_replace(call, result, blz_m_with(call, "eq", bins, 0), NAN));
    if (call->wanted > 1)
        blz_m_return_array(call, edges);
}

/* Of equal bins over the finite values; constant data get bins of width 1. */
static blz_array *centres_for(blz_m_call *call, blz_array *x, int64_t count)
{
    if (blz_m_count_of(x) == 0)
        return blz_m_range(call, 1, 1, count);

    blz_array *finite = blz_m_finite_values(call, x);
    blz_array *low = blz_m_reduce(call, BLZ_MIN, finite, BLZ_EVERY_DIMENSION);
    blz_array *high = blz_m_reduce(call, BLZ_MAX, finite, BLZ_EVERY_DIMENSION);
    blz_array *width =
        blz_m_with(call, "rdivide", blz_m_binary(call, "minus", high, low), (double)count);
    blz_array *spread = blz_m_binary(call, "times", width, blz_m_range(call, 0.5, 1, count));
    blz_array *units = blz_m_range(call, -floor((double)count / 2), 1, count);
    blz_array *offsets = blz_m_select(call, blz_m_binary(call, "lt", low, high), spread, units);
    return blz_m_binary(call, "plus", blz_m_replace_nan(call, low, 0), offsets);
}

static blz_array *nearest_centres(blz_m_call *call, blz_array *x, blz_array *centres)
{
    const int64_t cuts = blz_m_count_of(centres) - 1;
    blz_array *between = blz_m_midpoint(call, blz_m_slice(call, centres, 1, 0, 1, cuts),
                                        blz_m_slice(call, centres, 1, cuts > 0, 1, cuts));
    const blz_type type = comparison_type(x, between);
    blz_array *places =
        blz_m_search(call, blz_m_convert(call, between, type), blz_m_convert(call, x, type), false);

    return blz_m_replace(call, blz_m_with(call, "plus", places, 1), blz_m_binary(call, "ne", x, x),
                         0);
}

static void count_by_centres(blz_m_call *call)
{
    enum { USUAL_COUNT = 10 };
    const blz_m_value *given = blz_m_parameter(call, 1);

    if (call->wanted == 0) { /* it draws */
        call->outcome = BLZ_M_ON_HOST;
        return;
    }
    if (call->count > 3 || call->args[0].rank > 2 || call->args[call->count - 1].kind == BLZ_M_TEXT)
        blz_m_unsupported(call, "for these arguments");

    const bool is_one_set = blz_m_is_vector(&call->args[0]) || blz_m_is_placeholder(&call->args[0]);
    const int dimension = is_one_set;
    blz_array *x = blz_m_real_data(call, &call->args[0]);
    blz_array *centres =
        given && blz_m_numel(given) != 1
            ? blz_m_floating(call, read_edges(call, given, 1))
            : centres_for(call, x, given ? blz_m_read_bin_count(call, given) : USUAL_COUNT);
    blz_array *bins = nearest_centres(call, is_one_set ? blz_m_lay_along(call, x, 1) : x, centres);
    blz_array *counts = count_lines(call, bins, dimension, blz_m_count_of(centres));

    if (call->count == 3) {
        blz_array *sums = blz_m_lay_along(call, blz_m_real_data(call, &call->args[2]), 1);
        blz_array *total = blz_m_reduce(call, BLZ_SUM, counts, BLZ_DIMENSION(dimension));
        if (blz_m_count_of(sums) != 1 && blz_m_count_of(sums) != blz_m_count_of(total))
            blz_m_fail(call, BLZ_ERR_SIZE, "there must be one sum, or one for each column");
        counts = blz_m_binary(call, "rdivide", blz_m_binary(call, "times", counts, sums), total);
    }
    blz_m_return_array(call, counts);
    if (call->wanted > 1)
        blz_m_return_array(call, blz_m_lay_along(call, centres, dimension));
}

/* clang-format off */
const blz_m_function blz_m_histogram_functions[] = {
    {"histc", count_by_edges, BLZ_M_METHOD, 2, 3, 2, 2, 0,
     "[N, BIN] = histc (X, EDGES)\n[N, BIN] = histc (X, EDGES, DIM)"},
    {"histcounts", count_in_bins, BLZ_M_METHOD, 1, -1, 3, 0, 0,
     "[N, EDGES, BIN] = histcounts (X)\n[N, EDGES, BIN] = histcounts (X, COUNT | EDGES)\n"
     "[N, EDGES, BIN] = histcounts (..., 'BinWidth', WIDTH, 'BinLimits', [LOW, HIGH])\n"
     "[N, EDGES, BIN] = histcounts (..., 'BinMethod', METHOD)\n"
     "[N, EDGES, BIN] = histcounts (..., 'Normalization', KIND)\n\n"
     "Count the elements in bins. A bin holds its left edge, and the last its right edge too.\n"
     "METHOD is 'auto', 'scott', 'fd', 'integers', 'sturges' or 'sqrt'. KIND is 'count',\n"
     "'countdensity', 'cumcount', 'probability', 'percentage', 'pdf' or 'cdf'."},
    {"discretize", discretize, BLZ_M_METHOD, 2, 5, 2, 0, 0,
     "[BIN, EDGES] = discretize (X, EDGES | COUNT)\nY = discretize (X, EDGES, VALUES)\n"
     "Y = discretize (..., 'IncludedEdge', 'left' | 'right')\n\n"
     "The bin of each element, or that bin's value; NaN for an element outside the edges."},
    {"hist", count_by_centres, BLZ_M_METHOD, 1, -1, 2, 0, 0,
     "[N, CENTRES] = hist (X)\n[N, CENTRES] = hist (X, COUNT | CENTRES)\n"
     "[N, CENTRES] = hist (X, BINS, SUM)"},
    {0}};
/* clang-format on */
