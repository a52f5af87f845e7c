/* Distributions that rest on the gamma and beta functions. */
#include "mlang/functions/elementwise/distributions.h"

/* From here on, five terms of Stirling's series are exact in double. */
enum { LARGE_POWER = 15 };
/* With more degrees of freedom than this, Student's distribution is taken as normal. */
#define NORMAL_FREEDOM 1e7

/* log (k!) - k log (k) + k */
static blz_array *stirling_rest(blz_m_call *call, blz_array *k)
{
    static const double terms[] = {1.0 / 1188, -1.0 / 1680, 1.0 / 1260, -1.0 / 360, 1.0 / 12};
    blz_array *inverse_square = over(call, blz_m_scalar(call, 1), times(call, k, k));
    blz_array *series = blz_m_scalar(call, terms[0]);

    for (int i = 1; i < 5; i++)
        series = shifted(call, times(call, series, inverse_square), terms[i]);
    blz_array *width = scaled(call, blz_m_unary(call, "log", scaled(call, k, 2 * M_PI)), 0.5);
    return plus(call, over(call, series, k), width);
}

/* The logarithm of t^k exp (-t) / k!, where k is shape - 1. For a large k the plain formula's
 * terms would cancel, so it is written in the distance of t from k. Neither input is negative. */
static blz_array *log_gamma_density(blz_m_call *call, blz_array *t, blz_array *shape)
{
    blz_array *power = shifted(call, shape, -1);
    blz_array *plain = times(call, power, blz_m_unary(call, "log", t));

    plain = except(call, plain, blz_m_with(call, "eq", power, 0), 0);
    plain = minus(call, minus(call, plain, t), blz_m_unary(call, "gammaln", shape));

    blz_array *k = blz_m_with(call, "max", power, LARGE_POWER);
    blz_array *gap = minus(call, t, k);
    blz_array *excess = over(call, gap, k);
    blz_array *log_ratio = blz_m_select(call, blz_m_with(call, "lt", excess, -0.5),
                                        blz_m_unary(call, "log", over(call, t, k)),
                                        blz_m_unary(call, "log1p", excess));
    blz_array *large = minus(call, times(call, k, log_ratio), gap);
    large = minus(call, large, stirling_rest(call, k));

    blz_array *y = blz_m_select(call, blz_m_with(call, "gt", power, LARGE_POWER), large, plain);
    return except(call, y, blz_m_unary(call, "isinf", t), -INFINITY);
}

/* The logarithm of x^(a-1) (1-x)^(b-1) / beta (a, b), as a ratio of gamma densities. */
static blz_array *log_beta_density(blz_m_call *call, blz_array *x, blz_array *a, blz_array *b)
{
    blz_array *sum = plus(call, a, b);
    blz_array *left = log_gamma_density(call, times(call, sum, x), a);
    blz_array *right = log_gamma_density(call, times(call, sum, one_minus(call, x)), b);
    blz_array *whole =
        minus(call, log_gamma_density(call, sum, sum), blz_m_unary(call, "log", sum));

    return minus(call, plus(call, left, right), whole);
}

static blz_array *gamma_tail(blz_m_call *call, blz_array *t, blz_array *shape, bool upper)
{
    return blz_m_operate(call, BLZ_OP_GAMMAINC, t, shape, blz_m_scalar(call, upper));
}

static blz_array *beta_tail(blz_m_call *call, blz_array *x, blz_array *a, blz_array *b, bool upper)
{
    return blz_m_operate(call, upper ? BLZ_OP_BETAINC_UPPER : BLZ_OP_BETAINC, x, a, b);
}

static blz_array *only_positive_and_finite(blz_m_call *call, blz_array *x)
{
    return only_if(call, only_if(call, x, "gt", 0), "lt", INFINITY);
}

static void answer_for_gamma(blz_m_call *call, blz_m_query q)
{
    q.a = only_if(call, q.a, "ge", 0);
    q.b = only_if(call, q.b, "gt", 0);

    blz_array *t = over(call, blz_m_with(call, "max", q.x, 0), q.b);
    blz_array *y;
    if (q.question == BLZ_M_CUMULATIVE) {
        y = gamma_tail(call, t, q.a, q.upper);
    } else {
        y = over(call, blz_m_unary(call, "exp", log_gamma_density(call, t, q.a)), q.b);
        y = except(call, y,
                   both(call, blz_m_with(call, "eq", t, 0), blz_m_with(call, "eq", q.a, 0)),
                   INFINITY);
    }
    blz_m_answer(call, &q, except(call, y, blz_m_with(call, "lt", q.x, 0), q.upper));
}

static void gamma_family(blz_m_call *call)
{
    answer_for_gamma(call, blz_m_read_query(call, 1, 2, 0, 1));
}

static void chi_squared(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 1, 1, 0, 2);

    q.a = scaled(call, q.a, 0.5);
    answer_for_gamma(call, q);
}

static void beta_family(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 2, 2, 0, 0);
    blz_array *x = blz_m_with(call, "min", blz_m_with(call, "max", q.x, 0), 1);

    q.a = only_positive_and_finite(call, q.a);
    q.b = only_positive_and_finite(call, q.b);
    if (q.question == BLZ_M_CUMULATIVE) {
        blz_m_answer(call, &q, beta_tail(call, x, q.a, q.b, q.upper));
        return;
    }
    blz_array *y = blz_m_unary(call, "exp", log_beta_density(call, x, q.a, q.b));
    blz_m_answer(call, &q, except(call, y, blz_m_binary(call, "ne", x, q.x), 0));
}

static blz_array *student_density(blz_m_call *call, blz_array *x, blz_array *freedom)
{
    blz_array *half = scaled(call, freedom, 0.5);
    blz_array *base = blz_m_unary(call, "log1p", over(call, times(call, x, x), freedom));
    blz_array *decay = times(call, shifted(call, half, 0.5), base);
    blz_array *height = blz_m_unary(call, "exp", blz_m_unary(call, "uminus", decay));
    blz_array *area = blz_m_with(call, "beta", half, 0.5);

    return over(call, height, times(call, area, blz_m_unary(call, "sqrt", freedom)));
}

/* Of the beta function's two complementary arguments, the lesser has the more digits. */
static blz_array *student_tail(blz_m_call *call, blz_array *x, blz_array *freedom, bool upper)
{
    blz_array *one_half = blz_m_scalar(call, 0.5);
    blz_array *half = scaled(call, freedom, 0.5);
    blz_array *square = times(call, x, x);
    blz_array *share =
        over(call, blz_m_binary(call, "min", square, freedom), plus(call, square, freedom));
    blz_array *outside = blz_m_select(call, blz_m_binary(call, "lt", square, freedom),
                                      beta_tail(call, share, one_half, half, true),
                                      beta_tail(call, share, half, one_half, false));
    blz_array *tail = scaled(call, outside, 0.5);

    return blz_m_select(call, blz_m_with(call, upper ? "gt" : "lt", x, 0), tail,
                        one_minus(call, tail));
}

static void student(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 1, 1, 0, 0);
    const bool is_density = q.question == BLZ_M_DENSITY;
    const blz_m_value args[] = {blz_m_argument(q.x), blz_m_text_value(call, "upper")};
    blz_array *normal = blz_m_apply(call, is_density ? "normpdf" : "normcdf", 1 + q.upper, args);

    q.a = only_if(call, q.a, "gt", 0);
    blz_array *is_normal = blz_m_with(call, "gt", q.a, is_density ? 0x1p64 : NORMAL_FREEDOM);
    blz_array *freedom = except(call, q.a, is_normal, 1);
    blz_array *y = is_density ? student_density(call, q.x, freedom)
                              : student_tail(call, q.x, freedom, q.upper);
    blz_m_answer(call, &q, blz_m_select(call, is_normal, normal, y));
}

/* The greatest count that is at most x, or else 0. */
static blz_array *count_up_to(blz_m_call *call, blz_array *x)
{
    return blz_m_with(call, "max", blz_m_unary(call, "floor", x), 0);
}

static void poisson(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 1, 1, 0, 0);
    blz_array *is_endless = blz_m_with(call, "eq", q.x, INFINITY);
    blz_array *count = except(call, count_up_to(call, q.x), is_endless, 0);
    blz_array *shape = shifted(call, count, 1);
    blz_array *y;

    q.a = only_if(call, q.a, "ge", 0);
    if (q.question == BLZ_M_CUMULATIVE) {
        y = except(call, gamma_tail(call, q.a, shape, !q.upper), is_endless, !q.upper);
        y = except(call, y, blz_m_with(call, "lt", q.x, 0), q.upper);
    } else {
        y = blz_m_unary(call, "exp", log_gamma_density(call, q.a, shape));
        y = except(call, y, blz_m_binary(call, "ne", count, q.x), 0);
    }
    blz_m_answer(call, &q, y);
}

static void binomial(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 2, 2, 0, 0);

    q.a = only_if(call, only_if(call, q.a, "ge", 0), "lt", INFINITY);
    q.a = only_where(call, q.a, is_whole(call, q.a));
    q.b = only_within(call, q.b, 0, 1);

    blz_array *count = blz_m_binary(call, "min", count_up_to(call, q.x), q.a);
    blz_array *shape = shifted(call, count, 1);
    blz_array *failures = minus(call, q.a, count);
    blz_array *y;
    if (q.question == BLZ_M_CUMULATIVE) {
        y = beta_tail(call, q.b, shape, blz_m_with(call, "max", failures, 1), !q.upper);
        y = except(call, y, blz_m_with(call, "eq", failures, 0), !q.upper);
        y = except(call, y, blz_m_with(call, "lt", q.x, 0), q.upper);
    } else {
        y = blz_m_unary(call, "exp",
                        log_beta_density(call, q.b, shape, shifted(call, failures, 1)));
        y = over(call, y, shifted(call, q.a, 1));
        blz_array *is_certain =
            either(call, blz_m_with(call, "eq", q.b, 0), blz_m_with(call, "eq", q.b, 1));
        y = blz_m_select(call, is_certain, blz_m_unary(call, "round", y), y);
        y = except(call, y, blz_m_binary(call, "ne", count, q.x), 0);
    }
    blz_m_answer(call, &q, y);
}

/* clang-format off */
const blz_m_function blz_m_gamma_distribution_functions[] = {
    {"gampdf", gamma_family, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_M_DENSITY,
     "Y = gampdf (X, SHAPE)\nY = gampdf (X, SHAPE, SCALE)\n\n"
     "The density of the gamma distribution."},
    {"gamcdf", gamma_family, BLZ_M_METHOD, 2, 4, 1, 0, BLZ_M_CUMULATIVE,
     "P = gamcdf (X, SHAPE)\nP = gamcdf (X, SHAPE, SCALE)\nP = gamcdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see gampdf."},
    {"chi2pdf", chi_squared, BLZ_M_METHOD, 2, 2, 1, 0, BLZ_M_DENSITY,
     "Y = chi2pdf (X, NU)\n\n"
     "The density of the chi-squared distribution with NU degrees of freedom."},
    {"chi2cdf", chi_squared, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_M_CUMULATIVE,
     "P = chi2cdf (X, NU)\nP = chi2cdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see chi2pdf."},
    {"betapdf", beta_family, BLZ_M_METHOD, 3, 3, 1, 0, BLZ_M_DENSITY,
     "Y = betapdf (X, A, B)\n\nThe density of the beta distribution."},
    {"betacdf", beta_family, BLZ_M_METHOD, 3, 4, 1, 0, BLZ_M_CUMULATIVE,
     "P = betacdf (X, A, B)\nP = betacdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see betapdf."},
    {"tpdf", student, BLZ_M_METHOD, 2, 2, 1, 0, BLZ_M_DENSITY,
     "Y = tpdf (X, NU)\n\nThe density of Student's distribution with NU degrees of freedom."},
    {"tcdf", student, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_M_CUMULATIVE,
     "P = tcdf (X, NU)\nP = tcdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see tpdf."},
    {"poisspdf", poisson, BLZ_M_METHOD, 2, 2, 1, 0, BLZ_M_DENSITY,
     "Y = poisspdf (X, LAMBDA)\n\n"
     "The probabilities of Poisson's distribution with the mean LAMBDA."},
    {"poisscdf", poisson, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_M_CUMULATIVE,
     "P = poisscdf (X, LAMBDA)\nP = poisscdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see poisspdf."},
    {"binopdf", binomial, BLZ_M_METHOD, 3, 3, 1, 0, BLZ_M_DENSITY,
     "Y = binopdf (X, N, CHANCE)\n\nThe probabilities of X successes in N trials."},
    {"binocdf", binomial, BLZ_M_METHOD, 3, 4, 1, 0, BLZ_M_CUMULATIVE,
     "P = binocdf (X, N, CHANCE)\nP = binocdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see binopdf."},
    {0}};
/* clang-format on */
