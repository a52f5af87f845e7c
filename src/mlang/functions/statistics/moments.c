/* Variance and the higher moments. Each takes the mean first, and then the deviations from it. */
#include "mlang/functions/statistics/statistics.h"

#include <math.h>

/* Flags of a row's variant. */
enum { ROOT = 1, OF_NUMBERS = 2, OF_ALL = 4 };

blz_array *blz_m_centred(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    x = blz_m_floating(call, x);
    return blz_m_binary(call, "minus", x, blz_m_total(call, BLZ_MEAN, x, along));
}

/* Only the NaN of the data is omitted, and not one that an infinity leads to. */
static blz_array *sum_over(blz_m_call *call, blz_array *x, blz_array *terms,
                           const blz_m_options *along)
{
    if (along->omit_nan)
        terms = blz_m_replace(call, terms, blz_m_unary(call, "isnan", x), 0);
    return blz_m_reduce(call, BLZ_SUM, terms, along->dimensions);
}

static blz_array *variance_of(blz_m_call *call, blz_array *x, const blz_m_options *along,
                              bool is_biased)
{
    blz_array *squares = blz_m_squared_magnitude(call, blz_m_centred(call, x, along));

    return blz_m_variance_from(call, sum_over(call, x, squares, along),
                               blz_m_sample_size(call, x, along), is_biased);
}

blz_array *blz_m_standard_deviation(blz_m_call *call, blz_array *x, const blz_m_options *along,
                                    bool is_biased)
{
    return blz_m_unary(call, "sqrt", variance_of(call, x, along, is_biased));
}

static blz_array *read_weights(blz_m_call *call, const blz_array *x, const blz_m_options *along)
{
    blz_array *weights = blz_m_floating(call, blz_m_real_data(call, &call->args[1]));
    blz_shape shape = blz_m_shape_of(x);

    for (int d = 0; d < shape.rank; d++) {
        if (!(along->dimensions & BLZ_DIMENSION(d)))
            shape.dims[d] = 1;
    }
    if (blz_m_count_of(weights) != blz_shape_numel(&shape))
        blz_m_fail(call, BLZ_ERR_SIZE, "there must be a weight for each observation");

    const double *numbers = blz_m_numbers(call, &call->args[1], "the weights");
    for (int64_t i = 0; numbers && i < blz_m_count_of(weights); i++) {
        if (numbers[i] < 0)
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the weights must not be negative");
    }
    return blz_m_reshape(call, weights, shape.rank, shape.dims);
}

static blz_array *weighted_mean(blz_m_call *call, blz_array *x, blz_array *terms,
                                blz_array *weights, const blz_m_options *along)
{
    blz_array *sum = sum_over(call, x, blz_m_binary(call, "times", terms, weights), along);

    return blz_m_binary(call, "rdivide", sum, sum_over(call, x, weights, along));
}

static void spread(blz_m_call *call)
{
    const int variant = call->function->variant;
    const unsigned takes =
        BLZ_M_SUMMARY | (variant & OF_NUMBERS ? BLZ_M_OMITS_NAN : BLZ_M_TAKES_NAN_FLAG);
    const blz_m_value *weight = blz_m_parameter(call, 1);
    blz_array *x = blz_m_floating(call, blz_m_array(call, &call->args[0]));
    blz_m_options along =
        blz_m_read_options(call, x, blz_m_after_parameter(call, 1), call->count, takes);
    blz_array *variance;
    blz_array *mean;

    if (variant & OF_ALL)
        along.dimensions = BLZ_EVERY_DIMENSION;
    if (weight && blz_m_numel(weight) != 1) {
        blz_array *weights = read_weights(call, x, &along);
        mean = weighted_mean(call, x, x, weights, &along);
        blz_array *squares = blz_m_squared_magnitude(call, blz_m_binary(call, "minus", x, mean));
        variance = weighted_mean(call, x, squares, weights, &along);
    } else {
        mean = blz_m_total(call, BLZ_MEAN, x, &along);
        variance = variance_of(call, x, &along, blz_m_read_switch(call, 1, "the weight", false));
    }
    blz_m_return_array(call, variant & ROOT ? blz_m_unary(call, "sqrt", variance) : variance);
    if (call->wanted > 1)
        blz_m_return_array(call, mean);
}

static blz_array *power_of(blz_m_call *call, blz_array *x, double order)
{
    if (order == 4)
        return blz_m_with(call, "power", blz_m_with(call, "power", x, 2), 2);
    return order == 1 ? x : blz_m_with(call, "power", x, order);
}

static blz_array *central_moment(blz_m_call *call, blz_array *x, double order,
                                 const blz_m_options *along)
{
    blz_array *powers = power_of(call, blz_m_centred(call, x, along), order);

    return blz_m_binary(call, "rdivide", sum_over(call, x, powers, along),
                        blz_m_sample_size(call, x, along));
}

/* (n - a) (n - b) */
static blz_array *falling(blz_m_call *call, blz_array *n, double a, double b)
{
    return blz_m_binary(call, "times", blz_m_with(call, "minus", n, a),
                        blz_m_with(call, "minus", n, b));
}

static blz_array *unbiased_skewness(blz_m_call *call, blz_array *skewness, blz_array *n)
{
    blz_array *factor =
        blz_m_binary(call, "rdivide", blz_m_unary(call, "sqrt", falling(call, n, 0, 1)),
                     blz_m_with(call, "minus", n, 2));

    return blz_m_binary(call, "times", skewness, factor);
}

static blz_array *unbiased_kurtosis(blz_m_call *call, blz_array *kurtosis, blz_array *n)
{
    blz_array *scaled = blz_m_binary(call, "times", kurtosis, falling(call, n, -1, 1));
    blz_array *normal = blz_m_with(call, "times", falling(call, n, 1, 1), 3);
    blz_array *excess = blz_m_binary(call, "minus", scaled, normal);

    return blz_m_with(call, "plus", blz_m_binary(call, "rdivide", excess, falling(call, n, 2, 3)),
                      3);
}

/* The variant is the moment's order. */
static void standardised_moment(blz_m_call *call)
{
    const int order = call->function->variant;
    blz_array *x = blz_m_floating(call, call->args[0].array);
    const blz_m_options along = blz_m_read_options(call, x, blz_m_after_parameter(call, 1),
                                                   call->count, BLZ_M_SUMMARY | BLZ_M_OMITS_NAN);
    blz_array *scale = blz_m_with(call, "power", central_moment(call, x, 2, &along), order / 2.0);
    blz_array *result =
        blz_m_binary(call, "rdivide", central_moment(call, x, order, &along), scale);

    if (!blz_m_read_switch(call, 1, "the flag", true)) {
        blz_array *n = blz_m_sample_size(call, x, &along);
        result =
            order == 3 ? unbiased_skewness(call, result, n) : unbiased_kurtosis(call, result, n);
        result = blz_m_replace(call, result, blz_m_with(call, "lt", n, order), NAN);
    }
    blz_m_return_array(call, result);
}

static bool is_kind_of_moment(const blz_m_value *value)
{
    return value->kind == BLZ_M_TEXT && !blz_m_is_text(value, "all");
}

static void moment(blz_m_call *call)
{
    enum { CENTRAL, RAW, ABSOLUTE, ABSOLUTE_CENTRAL, ABSOLUTE_RAW };
    static const char *const kinds[] = {"c", "r", "a", "ac", "ar", NULL};
    const blz_m_value *given = NULL;
    int first = 2;
    int end = call->count;

    if (first < end && is_kind_of_moment(&call->args[first]))
        given = &call->args[first++];
    else if (first < end && is_kind_of_moment(&call->args[end - 1]))
        given = &call->args[--end];

    const int kind = blz_m_read_choice(call, given, "the kind of moment", kinds);
    const double order = blz_m_number(call, &call->args[1], "the order");
    blz_array *x = blz_m_floating(call, call->args[0].array);
    const blz_m_options along = blz_m_read_options(call, x, first, end, BLZ_M_SUMMARY);
    if (kind != RAW && kind != ABSOLUTE_RAW)
        x = blz_m_centred(call, x, &along);
    if (kind >= ABSOLUTE)
        x = blz_m_unary(call, "abs", x);
    blz_m_return_array(call, blz_m_total(call, BLZ_MEAN, power_of(call, x, order), &along));
}

/* clang-format off */
const blz_m_function blz_m_moment_functions[] = {
    {"var", spread, BLZ_M_METHOD, 1, 4, 2, 2, 0,
     "[V, MEAN] = var (X)\n[V, MEAN] = var (X, 0 | 1 | WEIGHTS)\n"
     "[V, MEAN] = var (X, W, DIMS | 'all')\n[V, MEAN] = var (..., 'omitnan')"},
    {"std", spread, BLZ_M_METHOD, 1, 4, 2, 2, ROOT,
     "[S, MEAN] = std (X)\n[S, MEAN] = std (X, 0 | 1 | WEIGHTS)\n"
     "[S, MEAN] = std (X, W, DIMS | 'all')\n[S, MEAN] = std (..., 'omitnan')"},
    {"nanvar", spread, BLZ_M_METHOD, 1, 3, 1, 2, OF_NUMBERS,
     "V = nanvar (X)\nV = nanvar (X, W, DIMS | 'all')\n\n"
     "The variance of the values that are not NaN. W is as for var."},
    {"nanstd", spread, BLZ_M_METHOD, 1, 3, 1, 2, OF_NUMBERS | ROOT,
     "S = nanstd (X)\nS = nanstd (X, W, DIMS | 'all')\n\n"
     "The standard deviation of the values that are not NaN. W is as for std."},
    {"std2", spread, BLZ_M_METHOD, 1, 1, 1, 1, OF_ALL | ROOT,
     "S = std2 (X)\n\nThe standard deviation of all elements."},
    {"skewness", standardised_moment, BLZ_M_METHOD, 1, 3, 1, 1, 3,
     "S = skewness (X)\nS = skewness (X, FLAG)\nS = skewness (X, FLAG, DIMS | 'all')"},
    {"kurtosis", standardised_moment, BLZ_M_METHOD, 1, 3, 1, 1, 4,
     "K = kurtosis (X)\nK = kurtosis (X, FLAG)\nK = kurtosis (X, FLAG, DIMS | 'all')"},
    {"moment", moment, BLZ_M_METHOD, 2, 4, 1, 1, 0,
     "M = moment (X, ORDER)\nM = moment (X, ORDER, DIMS | 'all')\n"
     "M = moment (..., 'c' | 'ac' | 'r' | 'ar')"},
    {0}};
/* clang-format on */
