/* Other means, measures of a signal's level, and measures of error. */
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/reduction/steps.h"

enum { LIKE_MEAN = BLZ_M_SUMMARY | BLZ_M_TAKES_NAN_FLAG };

static void geometric_mean(blz_m_call *call)
{
    blz_array *x = blz_m_real_operand(call, 0, "X");
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, LIKE_MEAN);
    blz_array *mean = blz_m_total(call, BLZ_MEAN, blz_m_unary(call, "reallog", x), &along);

    blz_m_return_array(call, blz_m_unary(call, "exp", mean));
}

static void harmonic_mean(blz_m_call *call)
{
    blz_array *x = blz_m_float_operand(call, 0);
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, LIKE_MEAN);
    blz_array *one = blz_m_scalar(call, 1);

    blz_m_return_array(call,
                       over(call, one, blz_m_total(call, BLZ_MEAN, over(call, one, x), &along)));
}

static void peak_to_peak(blz_m_call *call)
{
    blz_array *x = blz_m_operand(call, 0);
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, BLZ_M_TAKES_DIMENSIONS);
    blz_array *greatest = blz_m_reduce(call, BLZ_MAX, x, along.dimensions);

    blz_m_return_array(call,
                       minus(call, greatest, blz_m_reduce(call, BLZ_MIN, x, along.dimensions)));
}

static blz_array *mean_square(blz_m_call *call, blz_array *x, uint32_t dimensions)
{
    return blz_m_reduce(call, BLZ_MEAN, blz_m_squared_magnitude(call, x), dimensions);
}

static void peak_to_rms(blz_m_call *call)
{
    blz_array *x = blz_m_float_operand(call, 0);
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, BLZ_M_TAKES_DIMENSIONS);
    blz_array *peak = blz_m_reduce(call, BLZ_MAX, blz_m_unary(call, "abs", x), along.dimensions);
    blz_array *level = blz_m_unary(call, "sqrt", mean_square(call, x, along.dimensions));

    blz_m_return_array(call, over(call, peak, level));
}

static void root_sum_of_squares(blz_m_call *call)
{
    blz_array *x = blz_m_float_operand(call, 0);
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, BLZ_M_SUMMARY);
    blz_array *sum = blz_m_total(call, BLZ_SUM, blz_m_squared_magnitude(call, x), &along);

    blz_m_return_array(call, blz_m_unary(call, "sqrt", sum));
}

/* The mean of the errors, by the options after the call's two arrays. */
static blz_array *mean_error(blz_m_call *call, blz_array *errors)
{
    static const char *const names[] = {"Weights", NULL};
    const blz_m_value *given = NULL;
    const int end = blz_m_read_pairs(call, 2, names, &given);
    const blz_m_options along = blz_m_read_options(call, errors, 2, end, LIKE_MEAN);

    if (!given)
        return blz_m_total(call, BLZ_MEAN, errors, &along);

    const blz_shape shape = blz_m_shape_of(errors);
    blz_array *weights = blz_m_floating(call, blz_m_real_data(call, given));
    if (blz_m_is_vector(given) && blz_m_numel(given) == blz_m_size_of(errors, along.dimension))
        weights = blz_m_lay_along(call, weights, along.dimension);
    weights = blz_m_expand(call, only_if(call, weights, "ge", 0), &shape);
    if (along.omit_nan)
        weights = except(call, weights, blz_m_unary(call, "isnan", errors), NAN);
    return over(call, blz_m_total(call, BLZ_SUM, times(call, weights, errors), &along),
                blz_m_total(call, BLZ_SUM, weights, &along));
}

static blz_array *differences(blz_m_call *call)
{
    blz_array *first = blz_m_float_operand(call, 0);

    return minus(call, first, blz_m_float_operand(call, 1));
}

static void root_mean_squared_error(blz_m_call *call)
{
    blz_array *squares = blz_m_squared_magnitude(call, differences(call));

    blz_m_return_array(call, blz_m_unary(call, "sqrt", mean_error(call, squares)));
}

static void mean_percentage_error(blz_m_call *call)
{
    blz_array *shares = over(call, differences(call), blz_m_float_operand(call, 1));

    blz_m_return_array(call, scaled(call, mean_error(call, blz_m_unary(call, "abs", shares)), 100));
}

/* [] for empty images. */
static blz_array *image_error(blz_m_call *call)
{
    blz_array *a = blz_m_float_operand(call, 0);
    blz_array *b = blz_m_float_operand(call, 1);

    if (blz_real_type(call->args[0].type) != blz_real_type(call->args[1].type))
        blz_m_fail(call, BLZ_ERR_TYPE, "the images must be of one class");
    blz_m_require_same_size(call, a, b);
    if (blz_m_count_of(a) == 0)
        return blz_m_filled(call, blz_real_type(blz_m_type_of(a)), &(blz_shape){2, {0, 0}}, 0);
    return mean_square(call, minus(call, a, b), BLZ_EVERY_DIMENSION);
}

static void mean_squared_error(blz_m_call *call)
{
    blz_m_return_array(call, image_error(call));
}

static blz_array *decibels(blz_m_call *call, blz_array *signal, blz_array *noise)
{
    return scaled(call, blz_m_unary(call, "log10", over(call, signal, noise)), 10);
}

static void peak_signal_to_noise(blz_m_call *call)
{
    const blz_type type = call->args[0].type;
    blz_array *noise = image_error(call);
    double span = 1;

    if (blz_is_integer(type))
        span = blz_integer_limit(type, INFINITY) - blz_integer_limit(type, -INFINITY);
    blz_array *peak = blz_m_real_operand_or(call, 2, "PEAK", span);
    if (blz_m_count_of(peak) != 1)
        blz_m_fail(call, BLZ_ERR_SIZE, "PEAK must be a scalar");
    blz_m_return_array(call, decibels(call, times(call, peak, peak), noise));
    if (call->wanted > 1) {
        blz_array *signal = mean_square(call, blz_m_float_operand(call, 1), BLZ_EVERY_DIMENSION);
        blz_m_return_array(call, decibels(call, signal, noise));
    }
}

/* clang-format off */
const blz_m_function blz_m_measure_functions[] = {
    {"geomean", geometric_mean, BLZ_M_METHOD, 1, 3, 1, 1, 0,
     "M = geomean (X)\nM = geomean (X, DIMS | 'all')\nM = geomean (..., 'omitnan')\n\n"
     "The geometric mean. No value may be negative."},
    {"harmmean", harmonic_mean, BLZ_M_METHOD, 1, 3, 1, 1, 0,
     "M = harmmean (X)\nM = harmmean (X, DIMS | 'all')\nM = harmmean (..., 'omitnan')\n\n"
     "The harmonic mean."},
    {"peak2peak", peak_to_peak, BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "Y = peak2peak (X)\nY = peak2peak (X, DIMS | 'all')\n\nThe greatest value less the least."},
    {"peak2rms", peak_to_rms, BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "Y = peak2rms (X)\nY = peak2rms (X, DIMS | 'all')\n\n"
     "The greatest magnitude over the root mean square."},
    {"rssq", root_sum_of_squares, BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "Y = rssq (X)\nY = rssq (X, DIMS | 'all')\n\nThe root of the sum of squared magnitudes."},
    {"rmse", root_mean_squared_error, BLZ_M_METHOD, 2, 6, 1, 0, 0,
     "E = rmse (F, A)\nE = rmse (F, A, DIMS | 'all')\nE = rmse (..., 'omitnan', 'Weights', W)\n\n"
     "The root mean square of F - A."},
    {"mape", mean_percentage_error, BLZ_M_METHOD, 2, 6, 1, 0, 0,
     "E = mape (F, A)\nE = mape (F, A, DIMS | 'all')\nE = mape (..., 'omitnan', 'Weights', W)\n\n"
     "The mean magnitude of F - A, in percent of A."},
    {"immse", mean_squared_error, BLZ_M_METHOD, 2, 2, 1, 0, 0,
     "E = immse (A, B)\n\nThe mean squared difference of two images of one size and class."},
    {"psnr", peak_signal_to_noise, BLZ_M_METHOD, 2, 3, 2, 0, 0,
     "[PEAK_SNR, SNR] = psnr (A, REFERENCE)\n[PEAK_SNR, SNR] = psnr (A, REFERENCE, PEAK)\n\n"
     "Ratios of signal to noise, in decibels. PEAK is by default the range of an integer\n"
     "class, and else 1."},
    {0}};
/* clang-format on */
