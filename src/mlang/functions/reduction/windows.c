/* Narrow windows are a stencil over the padded line. For a wide one the line is cut into
 * blocks of its width, so that each window is the tail of one block and the head of the next; both
 * come from scans. Either way a result is made of its own window's elements alone. */
#include "mlang/functions/reduction/windows.h"

#include "base/numbers.h"
#include "mlang/algorithms.h"

#include <math.h>

enum { ALONG = 1, ACROSS = 2, WIDEST_STENCIL = 20, WIDEST_SORTED = 32 };

typedef struct {
    blz_array *values;
    blz_array *absent; /* where a value does not count; it may be smaller than the values */
} samples;

/* `steps` count from the start of the first window. */
static samples sample(blz_m_call *call, const blz_m_windows *windows, blz_array *steps)
{
    const double length = (double)blz_m_size_of(windows->lines, ALONG);
    blz_array *places = blz_m_with(call, "minus", steps, (double)windows->before);
    blz_array *inside = blz_m_with(call, "min", blz_m_with(call, "max", places, 0), length - 1);
    blz_array *outside = blz_m_binary(call, "ne", places, inside);

    if (windows->padding == BLZ_M_PAD_PERIODIC)
        inside = blz_m_with(call, "mod", places, length);
    samples out = {blz_m_take(call, windows->lines, ALONG, inside), outside};
    if (windows->padding == BLZ_M_PAD_NUMBER)
        out.values = blz_m_replace(call, out.values, outside, windows->pad);
    if (windows->padding != BLZ_M_PAD_NOTHING) {
        const blz_shape shape = blz_m_shape_of(steps);
        out.absent = blz_m_filled(call, BLZ_LOGICAL, &shape, 0);
    }
    if (windows->omit_nan && blz_is_float(blz_m_type_of(out.values)))
        out.absent = blz_m_binary(call, "or", out.absent, blz_m_unary(call, "isnan", out.values));
    return out;
}

static samples padded_lines(blz_m_call *call, const blz_m_windows *windows)
{
    return sample(call, windows, blz_m_places(call, ALONG, windows->count + windows->width - 1));
}

/* One element of each window, from padded lines. */
static blz_array *tap(blz_m_call *call, const blz_m_windows *windows, blz_array *padded,
                      int64_t step)
{
    return blz_m_slice(call, padded, ALONG, step, 1, windows->count);
}

typedef enum { TAILS, HEADS } side;

/* Each block lies along, from its boundary outwards. A head starts with no elements. */
static samples block_parts(blz_m_call *call, const blz_m_windows *windows, side which)
{
    const double width = (double)windows->width;
    blz_array *last =
        blz_m_range(call, width - 1, width, blz_divide_up(windows->count, windows->width));
    blz_array *steps = blz_m_places(call, ALONG, windows->width);
    blz_array *places = blz_m_binary(call, which == HEADS ? "plus" : "minus",
                                     blz_m_lay_along(call, last, ACROSS), steps);
    samples out = sample(call, windows, places);

    if (which == HEADS)
        out.absent = blz_m_binary(call, "or", out.absent, blz_m_with(call, "eq", steps, 0));
    return out;
}

/* From results for the parts of blocks to one for each window. */
static blz_array *by_window(blz_m_call *call, const blz_m_windows *windows, blz_array *parts,
                            side which)
{
    blz_shape shape = blz_m_shape_of(parts);

    if (which == TAILS)
        parts = blz_m_reversed(call, parts, ALONG);
    if (shape.rank > ACROSS) {
        shape.dims[ALONG] *= shape.dims[ACROSS];
        shape.dims[ACROSS] = 1;
    }
    parts = blz_m_reshape(call, parts, shape.rank, shape.dims);
    return blz_m_slice(call, parts, ALONG, 0, 1, windows->count);
}

static blz_array *terms_of(blz_m_call *call, samples given, blz_reduction reduction)
{
    double neutral = reduction == BLZ_PRODUCT;

    if (reduction == BLZ_MIN || reduction == BLZ_MAX) {
        const blz_type type = blz_m_type_of(given.values);
        const bool is_least = reduction == BLZ_MIN;
        neutral = blz_is_float(type)    ? NAN
                  : type == BLZ_LOGICAL ? (double)is_least
                  : is_least            ? INFINITY
                                        : -INFINITY;
    }
    return blz_m_replace(call, given.values, given.absent, neutral);
}

/* Extremes skip NaN here. */
static blz_array *reduce_windows(blz_m_call *call, const blz_m_windows *windows,
                                 blz_reduction reduction)
{
    static const char *const operations[] = {
        [BLZ_SUM] = "plus", [BLZ_PRODUCT] = "times", [BLZ_MIN] = "min", [BLZ_MAX] = "max"};
    blz_array *parts[2];

    if (windows->width <= WIDEST_STENCIL) {
        blz_array *terms = terms_of(call, padded_lines(call, windows), reduction);
        blz_array *total = tap(call, windows, terms, 0);
        for (int64_t step = 1; step < windows->width; step++)
            total =
                blz_m_binary(call, operations[reduction], total, tap(call, windows, terms, step));
        return total;
    }
    for (side which = TAILS; which <= HEADS; which++) {
        blz_array *terms = terms_of(call, block_parts(call, windows, which), reduction);
        parts[which] = by_window(call, windows, blz_m_scan(call, reduction, terms, ALONG), which);
    }
    return blz_m_binary(call, operations[reduction], parts[TAILS], parts[HEADS]);
}

static blz_array *count_nans(blz_m_call *call, const blz_m_windows *windows)
{
    blz_m_windows marks = *windows;

    marks.lines = blz_m_floating(call, blz_m_unary(call, "isnan", windows->lines));
    marks.omit_nan = false;
    marks.pad = isnan(windows->pad) != 0;
    return reduce_windows(call, &marks, BLZ_SUM);
}

/* The sums of blz_m_zero_marks. */
static blz_array *count_zeros(blz_m_call *call, const blz_m_windows *windows)
{
    blz_m_windows marks = *windows;
    const bool skips_pad = windows->omit_nan && isnan(windows->pad);

    if (windows->omit_nan)
        marks.lines = blz_m_replace_nan(call, marks.lines, 1);
    marks.lines = blz_m_zero_marks(call, marks.lines);
    marks.omit_nan = false;
    marks.pad = isfinite(windows->pad) || skips_pad ? (double)(windows->pad == 0) : NAN;
    return reduce_windows(call, &marks, BLZ_SUM);
}

/* How many elements count in each window. */
static blz_array *sizes_of(blz_m_call *call, const blz_m_windows *windows)
{
    blz_array *sizes = blz_m_scalar(call, (double)windows->width);

    if (windows->padding == BLZ_M_PAD_NOTHING) {
        const double length = (double)blz_m_size_of(windows->lines, ALONG);
        blz_array *starts = blz_m_range(call, (double)-windows->before, 1, windows->count);
        blz_array *ends =
            blz_m_with(call, "min", blz_m_binary(call, "plus", starts, sizes), length);
        sizes = blz_m_binary(call, "minus", ends, blz_m_with(call, "max", starts, 0));
    }
    if (windows->omit_nan && blz_is_float(blz_m_type_of(windows->lines)))
        sizes = blz_m_binary(call, "minus", sizes, count_nans(call, windows));
    return sizes;
}

/* For results that have skipped NaN. */
static blz_array *heed_nan(blz_m_call *call, const blz_m_windows *windows, blz_array *results)
{
    if (windows->omit_nan || !blz_is_float(blz_m_type_of(results)))
        return results;
    return blz_m_replace(call, results, blz_m_with(call, "gt", count_nans(call, windows), 0), NAN);
}

blz_array *blz_m_window_totals(blz_m_call *call, const blz_m_windows *windows,
                               blz_reduction reduction)
{
    blz_array *totals = reduce_windows(call, windows, reduction == BLZ_MEAN ? BLZ_SUM : reduction);

    if (reduction == BLZ_PRODUCT && windows->width > WIDEST_STENCIL)
        return blz_m_heed_zeros(call, totals, count_zeros(call, windows));
    if (reduction == BLZ_MEAN)
        return blz_m_binary(call, "rdivide", totals, sizes_of(call, windows));
    return reduction == BLZ_MIN || reduction == BLZ_MAX ? heed_nan(call, windows, totals) : totals;
}

typedef struct {
    blz_array *count;
    blz_array *origin, *offset; /* their sum is the mean */
    blz_array *squares;         /* of the deviations from the mean */
} moments;

/* Sums are taken about the first value that counts, which every part that is not empty holds. So
 * cancellation is bounded by the width, however far the data are from zero. */
static moments moments_of(blz_m_call *call, const blz_m_windows *windows, side which)
{
    samples parts = block_parts(call, windows, which);
    blz_array *values = blz_m_convert(call, parts.values, BLZ_DOUBLE);
    const blz_shape shape = blz_m_shape_of(values);
    blz_array *present = blz_m_unary(call, "not", parts.absent);
    blz_array *first = blz_m_locate(call, BLZ_MAX, present, BLZ_DIMENSION(ALONG));
    blz_array *origin = blz_m_take(call, values, ALONG, first);

    parts.values = blz_m_binary(call, "minus", values, origin);
    blz_array *shifted = terms_of(call, parts, BLZ_SUM);
    blz_array *count = blz_m_scan(call, BLZ_SUM, present, ALONG);
    blz_array *offset = blz_m_binary(call, "rdivide", blz_m_scan(call, BLZ_SUM, shifted, ALONG),
                                     blz_m_with(call, "max", count, 1));
    blz_array *raw = blz_m_scan(call, BLZ_SUM, blz_m_squared_magnitude(call, shifted), ALONG);
    blz_array *excess = blz_m_binary(call, "times", count, blz_m_squared_magnitude(call, offset));

    return (moments){by_window(call, windows, count, which),
                     by_window(call, windows, blz_m_expand(call, origin, &shape), which),
                     by_window(call, windows, offset, which),
                     by_window(call, windows, blz_m_binary(call, "minus", raw, excess), which)};
}

static blz_array *wide_variances(blz_m_call *call, const blz_m_windows *windows, bool is_biased)
{
    const moments tail = moments_of(call, windows, TAILS);
    const moments head = moments_of(call, windows, HEADS);
    blz_array *count = blz_m_binary(call, "plus", tail.count, head.count);
    blz_array *pairs = blz_m_binary(call, "times", tail.count, head.count);
    blz_array *gap = blz_m_binary(call, "minus", tail.origin, head.origin);

    gap = blz_m_binary(call, "plus", gap, blz_m_binary(call, "minus", tail.offset, head.offset));
    blz_array *between = blz_m_binary(call, "times", blz_m_squared_magnitude(call, gap),
                                      blz_m_binary(call, "rdivide", pairs, count));
    between = blz_m_replace(call, between, blz_m_with(call, "eq", pairs, 0), 0);
    blz_array *within = blz_m_binary(call, "plus", tail.squares, head.squares);
    blz_array *squares = blz_m_binary(call, "plus", within, between);
    squares = blz_m_replace(call, squares, blz_m_with(call, "lt", squares, 0), 0);
    return blz_m_convert(call, blz_m_variance_from(call, squares, count, is_biased),
                         blz_real_type(blz_m_type_of(windows->lines)));
}

blz_array *blz_m_window_variances(blz_m_call *call, const blz_m_windows *windows, bool is_biased)
{
    if (windows->width > WIDEST_STENCIL)
        return wide_variances(call, windows, is_biased);

    const samples padded = padded_lines(call, windows);
    blz_array *terms = terms_of(call, padded, BLZ_SUM);
    blz_array *means = blz_m_window_totals(call, windows, BLZ_MEAN);
    blz_array *squares = blz_m_scalar(call, 0);
    for (int64_t step = 0; step < windows->width; step++) {
        blz_array *deviations = blz_m_binary(call, "minus", tap(call, windows, terms, step), means);
        deviations = blz_m_replace(call, deviations, tap(call, windows, padded.absent, step), 0);
        squares = blz_m_binary(call, "plus", squares, blz_m_squared_magnitude(call, deviations));
    }
    return blz_m_variance_from(call, squares, sizes_of(call, windows), is_biased);
}

/* The padded lines are laid end to end, and both middle elements are sought in each window. */
static blz_array *wide_medians(blz_m_call *call, const blz_m_windows *windows, blz_array *sizes)
{
    static const int swapped[] = {1, 0, 2, 3};
    const samples padded = padded_lines(call, windows);
    blz_array *lines = blz_m_permute(call, terms_of(call, padded, BLZ_MIN), 4, swapped);
    const blz_shape shape = blz_m_shape_of(lines);
    blz_array *positions = blz_m_range(call, 0, 1, blz_m_count_of(lines));

    positions = blz_m_reshape(call, positions, shape.rank, shape.dims);
    blz_array *starts =
        blz_m_slice(call, blz_m_permute(call, positions, 4, swapped), ALONG, 0, 1, windows->count);
    blz_array *ends = blz_m_with(call, "plus", starts, (double)windows->width);
    blz_array *last = blz_m_with(call, "max", blz_m_with(call, "minus", sizes, 1), 0);
    blz_array *doubled = blz_m_binary(call, "plus", last, blz_m_places(call, ACROSS, 2));
    blz_array *ranks = blz_m_unary(call, "floor", blz_m_with(call, "times", doubled, 0.5));
    blz_array *middles = blz_m_select_in_ranges(call, lines, starts, ends, ranks);
    return blz_m_middle(call, middles, ACROSS, blz_m_scalar(call, 2));
}

/* What does not count is made to sort last. */
blz_array *blz_m_window_medians(blz_m_call *call, const blz_m_windows *windows)
{
    blz_array *sizes = sizes_of(call, windows);

    if (windows->width > WIDEST_SORTED)
        return heed_nan(call, windows, wide_medians(call, windows, sizes));

    blz_array *steps = blz_m_binary(call, "plus", blz_m_places(call, ALONG, windows->count),
                                    blz_m_places(call, ACROSS, windows->width));
    blz_array *terms = terms_of(call, sample(call, windows, steps), BLZ_MIN);
    blz_array *sorted = blz_m_sorted(call, terms, ACROSS, false);
    return heed_nan(call, windows, blz_m_middle(call, sorted, ACROSS, sizes));
}
