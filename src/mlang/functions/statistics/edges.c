/* Chooses the edges of a histogram's bins from a summary of the data. */
#include "base/numbers.h"
#include "mlang/functions/statistics/statistics.h"

#include <float.h>
#include <math.h>

enum { MOST_CHOSEN_BINS = 65536, WIDEST_INTEGER_RANGE = 50 };

typedef enum { AUTOMATIC, SCOTT, FREEDMAN_DIACONIS, INTEGERS, STURGES, SQUARE_ROOT } method;

/* Of the finite values within any limits. */
typedef struct {
    double low, high; /* the limits, or else the least and the greatest value */
    double count;
    double spread; /* the standard deviation or the interquartile range, as the method needs */
    bool is_whole;
    bool has_limits;
    double precision;
} summary;

/* Edge i is start + i * width, but for the outer two. */
typedef struct {
    double start, width, count;
    double first, last;
} bins;

blz_array *blz_m_finite_values(blz_m_call *call, blz_array *x)
{
    x = blz_m_floating(call, x);
    return blz_m_replace(call, x, blz_m_unary(call, "isinf", x), NAN);
}

int64_t blz_m_read_bin_count(blz_m_call *call, const blz_m_value *value)
{
    const char *what = "the number of bins";
    const int64_t count = blz_m_whole(call, blz_m_number(call, value, what), what);

    if (count < 1 || count >= BLZ_MAX_ELEMENTS)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "%s must be positive and finite", what);
    return blz_m_ok(call) ? count : 1;
}

static void read_limits(blz_m_call *call, const blz_m_value *value, summary *out)
{
    if (blz_m_numel(value) != 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "'BinLimits' must have two elements");

    const double *limits = blz_m_numbers(call, value, "'BinLimits'");
    if (!limits)
        return;
    if (!(limits[0] <= limits[1]) || !isfinite(limits[1] - limits[0]))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "'BinLimits' must be finite and in rising order");
    out->low = limits[0];
    out->high = limits[1];
    out->has_limits = true;
}

static blz_array *spread_of(blz_m_call *call, blz_array *x, const blz_m_options *all, method rule)
{
    if (rule == FREEDMAN_DIACONIS)
        return blz_m_interquartile_range(call, x, all);
    return rule <= SCOTT ? blz_m_standard_deviation(call, x, all, false) : blz_m_scalar(call, 0);
}

enum { LEAST, GREATEST, COUNT, SPREAD, FRACTION, FIGURE_COUNT };

static blz_array *figures_of(blz_m_call *call, blz_array *x, method rule, const summary *data)
{
    const blz_m_options all = {.dimensions = BLZ_EVERY_DIMENSION, .omit_nan = true};

    x = blz_m_convert(call, blz_m_finite_values(call, x), BLZ_DOUBLE);
    if (data->has_limits) {
        x = blz_m_replace(call, x, blz_m_with(call, "lt", x, data->low), NAN);
        x = blz_m_replace(call, x, blz_m_with(call, "gt", x, data->high), NAN);
    }

    blz_array *fractions = blz_m_binary(call, "minus", x, blz_m_unary(call, "floor", x));
    blz_array *parts[FIGURE_COUNT] = {
        blz_m_total(call, BLZ_MIN, x, &all), blz_m_total(call, BLZ_MAX, x, &all),
        blz_m_sample_size(call, x, &all), spread_of(call, x, &all, rule),
        blz_m_total(call, BLZ_MAX, fractions, &all)};
    return blz_m_join(call, 0, FIGURE_COUNT, parts);
}

static void summarise(blz_m_call *call, blz_array *x, method rule, summary *out)
{
    if (blz_m_count_of(x) == 0)
        return;

    blz_m_call part = blz_m_open_part(call);
    blz_array *joined = figures_of(&part, x, rule, out);
    blz_m_close_part(call, &part, 1, &joined);
    const blz_m_value described = blz_m_argument(joined);
    const double *figures = blz_m_numbers(call, &described, "the data");
    if (!figures || figures[COUNT] == 0)
        return;
    out->count = figures[COUNT];
    out->spread = figures[SPREAD];
    out->is_whole = figures[FRACTION] == 0;
    if (!out->has_limits) {
        out->low = figures[LEAST];
        out->high = figures[GREATEST];
    }
}

static double power_of_ten_below(double x)
{
    return pow(10, floor(log10(x)));
}

static bins even_bins(double first, double last, double count)
{
    return (bins){first, (last - first) / count, count, first, last};
}

/* Rounding must not leave a value outside. */
static bins covering(const summary *data, double start, double width, double count)
{
    return (bins){start, width, count, fmin(start, data->low),
                  fmax(start + count * width, data->high)};
}

static bool is_constant(const summary *data)
{
    const double size = fmax(fabs(data->low), fabs(data->high));

    return data->high - data->low <= fmax(4 * data->precision * size, DBL_MIN);
}

/* Whole or half numbers on both sides. */
static bins around_a_value(const summary *data, double count)
{
    if (data->count == 0)
        return even_bins(0, count, count);

    const double margin = fmax(1, ceil(count * data->precision * fabs(data->high))) / 4;
    return even_bins(floor(2 * (data->low - margin)) / 2, ceil(2 * (data->high + margin)) / 2,
                     count);
}

static bins of_width(const summary *data, double width)
{
    width = fmax(width, (data->high - data->low) / MOST_CHOSEN_BINS);

    const double start = data->has_limits ? data->low : width * floor(data->low / width);
    bins out = covering(data, start, width, fmax(1, ceil((data->high - start) / width)));
    if (data->has_limits)
        out.last = data->high;
    return out;
}

/* A round start, and the roundest width with which the last bin holds the greatest value. */
static bins of_count(const summary *data, double count)
{
    if (data->has_limits)
        return even_bins(data->low, data->high, count);
    if (is_constant(data))
        return around_a_value(data, count);

    const double rough = (data->high - data->low) / count;
    const double unit = power_of_ten_below(rough);
    const double grid = unit * floor(rough / unit);
    const double start = fmin(grid * floor(data->low / grid), data->low);
    const double least = (data->high - start) / count;
    const double step = count > 1 ? power_of_ten_below(least / (count - 1)) : unit;
    return covering(data, start, step * ceil(least / step), count);
}

/* The nearest of 1, 2, 3, 5 and 10 times a power of ten. */
static bins near_width(const summary *data, double rough)
{
    static const double multiples[] = {1, 2, 3, 5, 10};
    const double range = data->high - data->low;
    int choice = 0;

    if (!(rough > 0 && isfinite(rough)))
        rough = range;
    if (data->has_limits)
        return of_count(data, fmin(fmax(ceil(range / rough), 1), MOST_CHOSEN_BINS));
    if (is_constant(data))
        return around_a_value(data, 1);

    const double unit = power_of_ten_below(rough);
    while (choice + 1 < BLZ_COUNT_OF(multiples) &&
           rough / unit >= (multiples[choice] + multiples[choice + 1]) / 2)
        choice++;
    return of_width(data, unit * multiples[choice]);
}

/* A bin for each integer, or for each power of ten of them where they are too many. */
static bins of_integers(const summary *data)
{
    const double range = data->high - data->low;
    const double width =
        range > MOST_CHOSEN_BINS ? pow(10, ceil(log10(range / MOST_CHOSEN_BINS))) : 1;
    const double first = data->has_limits ? ceil(data->low / width) : round(data->low / width);
    const double last = data->has_limits ? floor(data->high / width) : round(data->high / width);
    bins out = covering(data, (first - 0.5) * width, width, fmax(last - first + 1, 1));

    if (data->has_limits) {
        out.first = data->low;
        out.last = data->high;
    }
    return out;
}

static bins by_method(const summary *data, method rule)
{
    const double range = data->high - data->low;
    const double n = fmax(data->count, 1);

    if (rule == INTEGERS || (rule == AUTOMATIC && data->is_whole && range <= WIDEST_INTEGER_RANGE))
        return of_integers(data);
    if (rule == FREEDMAN_DIACONIS)
        return near_width(data, 2 * fmax(data->spread, range / 10) / cbrt(n));
    if (rule == STURGES)
        return near_width(data, range / ceil(1 + log2(n)));
    if (rule == SQUARE_ROOT)
        return near_width(data, range / ceil(sqrt(n)));
    return near_width(data, 3.5 * data->spread / cbrt(n));
}

static blz_array *edges_of(blz_m_call *call, bins chosen)
{
    if (!isfinite(chosen.width * chosen.count))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the data's range is too wide for bins; give the edges");
    if (!blz_m_ok(call))
        return NULL;

    blz_array *parts[] = {
        blz_m_scalar(call, chosen.first),
        blz_m_slice(call, blz_m_range(call, chosen.start, chosen.width, (int64_t)chosen.count), 1,
                    1, 1, (int64_t)chosen.count - 1),
        blz_m_scalar(call, chosen.last)};
    return blz_m_join(call, 1, BLZ_COUNT_OF(parts), parts);
}

blz_array *blz_m_choose_edges(blz_m_call *call, blz_array *x, const blz_m_binning *wanted)
{
    static const char *const methods[] = {"auto",    "scott", "fd", "integers",
                                          "sturges", "sqrt",  NULL};
    const method rule = (method)blz_m_read_choice(call, wanted->method, "'BinMethod'", methods);
    const bool is_single = blz_m_type_of(x) == BLZ_SINGLE;
    summary data = {.precision = is_single ? FLT_EPSILON : DBL_EPSILON};
    bins chosen;

    if (wanted->limits)
        read_limits(call, wanted->limits, &data);
    if (!wanted->count && !wanted->width)
        summarise(call, x, rule, &data);
    else if (!wanted->limits)
        summarise(call, x, INTEGERS, &data); /* a method that needs no spread */

    if (wanted->width) {
        const double width = blz_m_number(call, wanted->width, "'BinWidth'");
        if (!(width > 0 && isfinite(width)))
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "'BinWidth' must be positive and finite");
        chosen = of_width(&data, width);
    } else if (wanted->count) {
        chosen = of_count(&data, (double)blz_m_read_bin_count(call, wanted->count));
    } else {
        chosen = by_method(&data, rule);
    }
    return blz_m_convert(call, edges_of(call, chosen), is_single ? BLZ_SINGLE : BLZ_DOUBLE);
}
