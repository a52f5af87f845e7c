/* Sums, products, means and tests of whole lines. */
#include "mlang/functions/reduction/steps.h"

static blz_m_options read_options(blz_m_call *call, unsigned takes)
{
    return blz_m_read_options(call, call->args[0].array, 1, call->count, BLZ_M_SUMMARY | takes);
}

/* Adding a large number and taking it away splits each term into a coarse part, whose sum is exact,
 * and a small rest. */
static blz_array *extra_precise_sum(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    blz_array *sizes = blz_m_total(call, BLZ_SUM, blz_m_unary(call, "abs", x), along);
    blz_array *large = blz_m_with(call, "times", sizes, 4);

    if (blz_is_complex(blz_m_type_of(x)))
        large = blz_m_binary(call, "complex", large, large);
    blz_array *coarse = blz_m_binary(call, "minus", blz_m_binary(call, "plus", x, large), large);
    blz_array *rest = blz_m_total(call, BLZ_SUM, blz_m_binary(call, "minus", x, coarse), along);
    blz_array *sum = blz_m_binary(call, "plus", blz_m_total(call, BLZ_SUM, coarse, along), rest);
    return blz_m_select(call, blz_m_unary(call, "isfinite", large), sum,
                        blz_m_total(call, BLZ_SUM, x, along));
}

static blz_array *product(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    blz_array *factors = along->omit_nan ? blz_m_replace_nan(call, x, 1) : x;
    blz_array *marks =
        blz_m_reduce(call, BLZ_SUM, blz_m_zero_marks(call, factors), along->dimensions);

    return blz_m_heed_zeros(call, blz_m_total(call, BLZ_PRODUCT, x, along), marks);
}

static blz_array *geometric_mean(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    blz_array *logarithms = blz_m_unary(call, "log", blz_m_floating(call, x));

    return blz_m_unary(call, "exp", blz_m_total(call, BLZ_MEAN, logarithms, along));
}

static blz_array *harmonic_mean(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    blz_array *reciprocals = blz_m_with(call, "power", blz_m_floating(call, x), -1);

    return blz_m_with(call, "power", blz_m_total(call, BLZ_MEAN, reciprocals, along), -1);
}

/* Doubles cannot hold 64-bit integers, so their mean is corrected by that of their distances from
 * it. A distance that would saturate is taken in doubles. */
static blz_array *wide_integer_mean(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    blz_array *rough = blz_m_total(call, BLZ_MEAN, x, along);
    blz_array *origin = blz_m_convert(call, rough, blz_m_type_of(x));
    blz_array *above = blz_m_binary(call, "minus", blz_m_binary(call, "max", x, origin), origin);
    blz_array *below = blz_m_binary(call, "minus", origin, blz_m_binary(call, "min", x, origin));
    blz_array *near =
        blz_m_binary(call, "minus", blz_m_floating(call, above), blz_m_floating(call, below));
    blz_array *far = blz_m_binary(call, "minus", blz_m_floating(call, x), rough);
    blz_array *is_far = blz_m_with(call, "gt", blz_m_unary(call, "abs", far), 0x1p62);
    blz_array *correction =
        blz_m_total(call, BLZ_MEAN, blz_m_select(call, is_far, far, near), along);

    return blz_m_binary(call, "plus", origin, correction);
}

static void total(blz_m_call *call)
{
    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const unsigned own = (reduction == BLZ_SUM ? BLZ_M_TAKES_EXTRA : 0) |
                         (reduction == BLZ_MEAN ? BLZ_M_TAKES_KIND_OF_MEAN : 0);
    const blz_m_options wanted = read_options(call, BLZ_M_TAKES_NAN_FLAG | BLZ_M_TAKES_CLASS | own);
    const blz_type type = call->args[0].type;
    blz_array *x = call->args[0].array;
    blz_array *result;

    if (wanted.in_double || wanted.extra)
        x = blz_m_convert(call, x, BLZ_DOUBLE);
    if (wanted.geometric)
        result = geometric_mean(call, x, &wanted);
    else if (wanted.harmonic)
        result = harmonic_mean(call, x, &wanted);
    else if (wanted.extra && blz_real_type(type) == BLZ_DOUBLE)
        result = extra_precise_sum(call, x, &wanted);
    else if (wanted.native && reduction == BLZ_MEAN && blz_is_wide_integer(blz_m_type_of(x)))
        result = wide_integer_mean(call, x, &wanted);
    else if (reduction == BLZ_PRODUCT)
        result = product(call, x, &wanted);
    else
        result = blz_m_total(call, reduction, x, &wanted);
    if (wanted.native && (type != BLZ_LOGICAL || reduction != BLZ_MEAN))
        result = blz_m_convert(call, result, type);
    blz_m_return_array(call, result);
}

static void total_of_numbers(blz_m_call *call)
{
    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const blz_m_options wanted = read_options(call, BLZ_M_OMITS_NAN);

    blz_m_return_array(call, blz_m_total(call, reduction, call->args[0].array, &wanted));
}

static void mean_of_all(blz_m_call *call)
{
    blz_array *x = blz_m_convert(call, call->args[0].array, BLZ_DOUBLE);
    blz_array *mean = blz_m_reduce(call, BLZ_MEAN, x, BLZ_EVERY_DIMENSION);

    if (blz_is_float(call->args[0].type))
        mean = blz_m_convert(call, mean, call->args[0].type);
    blz_m_return_array(call, mean);
}

static void any_or_all(blz_m_call *call)
{
    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const uint32_t dimensions = read_options(call, 0).dimensions;

    blz_m_return_array(call, blz_m_reduce(call, reduction, call->args[0].array, dimensions));
}

static blz_array *total_of_squares(blz_m_call *call)
{
    const blz_m_options wanted = read_options(call, BLZ_M_TAKES_NAN_FLAG);
    blz_array *squares = blz_m_squared_magnitude(call, blz_m_floating(call, call->args[0].array));

    return blz_m_total(call, (blz_reduction)call->function->variant, squares, &wanted);
}

static void squares(blz_m_call *call)
{
    blz_m_return_array(call, total_of_squares(call));
}

static void root_of_squares(blz_m_call *call)
{
    blz_m_return_array(call, blz_m_unary(call, "sqrt", total_of_squares(call)));
}

static void count_nonzeros(blz_m_call *call)
{
    blz_array *x = call->args[0].array;

    if (call->args[0].type != BLZ_LOGICAL)
        x = blz_m_with(call, "ne", x, 0);
    blz_m_return_array(call, blz_m_reduce(call, BLZ_SUM, x, BLZ_EVERY_DIMENSION));
}

/* clang-format off */
const blz_m_function blz_m_total_functions[] = {
    /* name, run, dispatch, least and most inputs, results, data, variant, help */
    {"sum", total, BLZ_M_METHOD, 1, 4, 1, 1, BLZ_SUM,
     "S = sum (X)\nS = sum (X, DIMS)\nS = sum (X, 'all')\nS = sum (..., 'omitnan')\n"
     "S = sum (..., 'native' | 'double' | 'extra')"},
    {"prod", total, BLZ_M_METHOD, 1, 4, 1, 1, BLZ_PRODUCT,
     "P = prod (X)\nP = prod (X, DIMS)\nP = prod (X, 'all')\nP = prod (..., 'omitnan')\n"
     "P = prod (..., 'native' | 'double')"},
    {"mean", total, BLZ_M_METHOD, 1, 5, 1, 1, BLZ_MEAN,
     "M = mean (X)\nM = mean (X, DIMS)\nM = mean (X, 'all')\nM = mean (..., 'omitnan')\n"
     "M = mean (..., 'native' | 'double')\nM = mean (..., 'a' | 'g' | 'h')"},
    {"nansum", total_of_numbers, BLZ_M_METHOD, 1, 2, 1, 1, BLZ_SUM,
     "S = nansum (X)\nS = nansum (X, DIMS | 'all')\n\nThe sum of the values that are not NaN."},
    {"nanmean", total_of_numbers, BLZ_M_METHOD, 1, 2, 1, 1, BLZ_MEAN,
     "M = nanmean (X)\nM = nanmean (X, DIMS | 'all')\n\nThe mean of the values that are not NaN."},
    {"mean2", mean_of_all, BLZ_M_METHOD, 1, 1, 1, 1, 0,
     "M = mean2 (X)\n\nThe mean of all elements."},
    {"any", any_or_all, BLZ_M_METHOD, 1, 2, 1, 1, BLZ_ANY,
     "T = any (X)\nT = any (X, DIMS | 'all')"},
    {"all", any_or_all, BLZ_M_METHOD, 1, 2, 1, 1, BLZ_ALL,
     "T = all (X)\nT = all (X, DIMS | 'all')"},
    {"sumsq", squares, BLZ_M_METHOD, 1, 3, 1, 1, BLZ_SUM,
     "S = sumsq (X)\nS = sumsq (X, DIMS | 'all')"},
    {"meansq", squares, BLZ_M_METHOD, 1, 3, 1, 1, BLZ_MEAN,
     "M = meansq (X)\nM = meansq (X, DIMS | 'all')"},
    {"rms", root_of_squares, BLZ_M_METHOD, 1, 3, 1, 1, BLZ_MEAN,
     "R = rms (X)\nR = rms (X, DIMS | 'all')\nR = rms (..., 'omitnan')\n\n"
     "The root of the mean squared magnitude."},
    {"nnz", count_nonzeros, BLZ_M_METHOD, 1, 1, 1, 1, 0, "N = nnz (X)"},
    {0}};
/* clang-format on */
