/* movsum and its kin: their arguments, classes and shapes. */
#include "base/numbers.h"
#include "mlang/functions/reduction/windows.h"

#include <math.h>

/* The other variants are reductions. */
enum { VARIANCE = BLZ_ALL + 1, DEVIATION, MEDIAN };

static bool is_extreme(int statistic)
{
    return statistic == BLZ_MIN || statistic == BLZ_MAX;
}

/* Elements before and after the current one. An even width has one more before. */
static void read_reach(blz_m_call *call, const blz_m_value *value, int64_t reach[2])
{
    const int64_t count = blz_m_numel(value);

    if (count != 1 && count != 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the window must be a width or [before, after]");
    const double *numbers = blz_m_numbers(call, value, "the window");
    if (!numbers)
        return;

    const double sides[] = {count == 1 ? floor(numbers[0] / 2) : floor(numbers[0]),
                            count == 1 ? ceil(numbers[0] / 2) - 1 : floor(numbers[1])};
    for (int i = 0; i < 2; i++) {
        if (sides[i] >= 0 && isfinite(sides[i]))
            reach[i] = blz_m_whole(call, sides[i], "the window");
        else
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the window must be finite and hold its element");
    }
}

static blz_m_windows read_windows(blz_m_call *call, const blz_m_value *ends, int64_t length)
{
    enum { SHRINK, DISCARD, FILL, SAME, PERIODIC };
    static const char *const names[] = {"shrink", "discard", "fill", "same", "periodic", NULL};
    static const blz_m_padding paddings[] = {BLZ_M_PAD_NOTHING, BLZ_M_PAD_NEAREST, BLZ_M_PAD_NUMBER,
                                             BLZ_M_PAD_NEAREST, BLZ_M_PAD_PERIODIC};
    const bool is_number = ends && ends->kind != BLZ_M_TEXT;
    int rule = is_number ? FILL : blz_m_read_choice(call, ends, "'Endpoints'", names);
    int64_t reach[2] = {0, 0};

    /* An extreme is filled with the infinity that never wins. */
    if (rule == FILL && !is_number && is_extreme(call->function->variant))
        rule = SHRINK;
    read_reach(call, &call->args[1], reach);
    for (int i = 0; i < 2 && rule == SHRINK; i++)
        reach[i] = blz_min(reach[i], blz_max(length - 1, 0));

    const int64_t width = reach[0] + reach[1] + 1;
    return (blz_m_windows){.before = rule == DISCARD ? 0 : reach[0],
                           .width = width,
                           .count = rule == DISCARD ? blz_max(length - width + 1, 0) : length,
                           .padding = paddings[rule],
                           .pad = is_number ? blz_m_number(call, ends, "'Endpoints'") : NAN};
}

static blz_array *statistic_of(blz_m_call *call, const blz_m_windows *windows, bool is_biased)
{
    const int statistic = call->function->variant;

    if (statistic == MEDIAN)
        return blz_m_window_medians(call, windows);
    if (statistic == VARIANCE)
        return blz_m_window_variances(call, windows, is_biased);
    if (statistic == DEVIATION)
        return blz_m_unary(call, "sqrt", blz_m_window_variances(call, windows, is_biased));
    return blz_m_window_totals(call, windows, (blz_reduction)statistic);
}

static void moving(blz_m_call *call)
{
    enum { ENDPOINTS, DIMENSION, NAN_RULE };
    static const char *const names[] = {"Endpoints", "dim", "nancond", NULL};
    static const char *const nan_rules[] = {"includenan", "omitnan", NULL};
    const blz_m_value *values[3] = {NULL, NULL, NULL};
    const int statistic = call->function->variant;
    const bool has_weight = statistic == VARIANCE || statistic == DEVIATION;
    const bool is_biased = has_weight && blz_m_read_switch(call, 2, "the weight", false);
    const int first = has_weight ? blz_m_after_parameter(call, 2) : 2;
    const int end = blz_m_read_pairs(call, first, names, values);
    const unsigned takes = BLZ_M_TAKES_NAN_FLAG | (is_extreme(statistic) ? BLZ_M_OMITS_NAN : 0);
    blz_array *x = call->args[0].array;
    const blz_m_options along = blz_m_read_options(call, x, first, end, takes);
    const int dimension =
        values[DIMENSION] ? blz_m_dimension(call, blz_m_number(call, values[DIMENSION], "'dim'"))
                          : along.dimension;
    const blz_shape folded = blz_m_fold_shape(x, dimension);
    blz_m_windows windows = read_windows(call, values[ENDPOINTS], folded.dims[1]);

    const bool pads_with_nan = windows.padding == BLZ_M_PAD_NUMBER && isnan(windows.pad);
    if (pads_with_nan || (!is_extreme(statistic) && statistic != MEDIAN))
        x = blz_m_floating(call, x);
    const int64_t dims[] = {folded.dims[0], folded.dims[1], 1, folded.dims[2]};
    windows.lines = blz_m_reshape(call, x, 4, dims);
    windows.omit_nan = values[NAN_RULE]
                           ? blz_m_choice(call, values[NAN_RULE], nan_rules, "'nancond'") == 1
                           : along.omit_nan;

    blz_array *results = windows.count == 0 || blz_m_count_of(x) == 0
                             ? blz_m_slice(call, windows.lines, 1, 0, 1, windows.count)
                             : statistic_of(call, &windows, is_biased);
    blz_m_return_array(call, blz_m_unfold(call, results, x, dimension, windows.count));
}

/* clang-format off */
#define FORMS(name, weight, nan_flag)                                                              \
    "Y = " name " (X, WIDTH | [BEFORE, AFTER])\nY = " name " (X, WINDOW, " weight "DIM)\n"         \
    "Y = " name " (..., '" nan_flag "')\n"                                                         \
    "Y = " name " (..., 'Endpoints', 'shrink' | 'discard' | 'fill' | 'same' | 'periodic' | PAD)"

const blz_m_function blz_m_moving_functions[] = {
    {"movsum",    moving, BLZ_M_METHOD, 2, 9, 1, 1, BLZ_SUM,     FORMS("movsum", "", "omitnan")},
    {"movmean",   moving, BLZ_M_METHOD, 2, 9, 1, 1, BLZ_MEAN,    FORMS("movmean", "", "omitnan")},
    {"movprod",   moving, BLZ_M_METHOD, 2, 9, 1, 1, BLZ_PRODUCT, FORMS("movprod", "", "omitnan")},
    {"movmin",    moving, BLZ_M_METHOD, 2, 9, 1, 1, BLZ_MIN,     FORMS("movmin", "", "includenan")},
    {"movmax",    moving, BLZ_M_METHOD, 2, 9, 1, 1, BLZ_MAX,     FORMS("movmax", "", "includenan")},
    {"movvar",    moving, BLZ_M_METHOD, 2, 9, 1, 1, VARIANCE,    FORMS("movvar", "W, ", "omitnan")},
    {"movstd",    moving, BLZ_M_METHOD, 2, 9, 1, 1, DEVIATION,   FORMS("movstd", "W, ", "omitnan")},
    {"movmedian", moving, BLZ_M_METHOD, 2, 9, 1, 1, MEDIAN,      FORMS("movmedian", "", "omitnan")},
    {0}};
/* clang-format on */
