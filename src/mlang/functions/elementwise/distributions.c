/* Distributions with elementary formulas. */
#include "mlang/functions/elementwise/distributions.h"

blz_m_query blz_m_read_query(blz_m_call *call, int needed, int count, double a, double b)
{
    static const char *const tails[] = {"upper", NULL};
    blz_m_query query = {.question = (blz_m_question)call->function->variant};
    const blz_m_value *last = &call->args[call->count - 1];

    query.upper = query.question == BLZ_M_CUMULATIVE && last->kind == BLZ_M_TEXT;
    if (query.upper)
        blz_m_choice(call, last, tails, "the tail");

    const int given = call->count - 1 - query.upper;
    if (given < needed || given > count)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "there are too %s parameters",
                   given < needed ? "few" : "many");
    for (int i = 0; i <= given; i++) {
        if (call->args[i].kind == BLZ_M_TEXT)
            blz_m_fail(call, BLZ_ERR_TYPE, "input %d must be numeric", i + 1);
    }
    query.x = blz_m_real_operand(call, 0, "X");
    query.a = given > 0 ? blz_m_real_operand(call, 1, "a parameter") : blz_m_scalar(call, a);
    query.b = given > 1 ? blz_m_real_operand(call, 2, "a parameter") : blz_m_scalar(call, b);
    if (query.question == BLZ_M_QUANTILE)
        query.x = only_within(call, query.x, 0, 1);
    return query;
}

void blz_m_answer(blz_m_call *call, const blz_m_query *query, blz_array *y)
{
    blz_array *is_bad =
        either(call, blz_m_unary(call, "isnan", query->a), blz_m_unary(call, "isnan", query->b));

    is_bad = either(call, is_bad, blz_m_unary(call, "isnan", query->x));
    blz_m_return_array(call, except(call, y, is_bad, NAN));
}

/* For a distribution whose upper tail is exp (-hazard). */
static blz_array *tail_from(blz_m_call *call, blz_array *hazard, bool upper)
{
    blz_array *exponent = blz_m_unary(call, "uminus", hazard);

    if (upper)
        return blz_m_unary(call, "exp", exponent);
    return blz_m_unary(call, "abs", blz_m_unary(call, "expm1", exponent));
}

static void exponential(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 0, 1, 1, 0);
    blz_array *y;

    q.a = only_if(call, q.a, "gt", 0);
    if (q.question == BLZ_M_QUANTILE) {
        blz_array *logarithm = blz_m_unary(call, "log1p", blz_m_unary(call, "uminus", q.x));
        y = times(call, blz_m_unary(call, "abs", logarithm), q.a);
    } else if (q.question == BLZ_M_CUMULATIVE) {
        y = tail_from(call, over(call, blz_m_with(call, "max", q.x, 0), q.a), q.upper);
    } else {
        y = over(call, tail_from(call, over(call, q.x, q.a), true), q.a);
        y = except(call, y, blz_m_with(call, "lt", q.x, 0), 0);
    }
    blz_m_answer(call, &q, y);
}

static void uniform(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 0, 2, 0, 1);
    blz_array *y;

    q.a = only_where(call, q.a, blz_m_binary(call, "lt", q.a, q.b));
    blz_array *width = minus(call, q.b, q.a);
    if (q.question == BLZ_M_QUANTILE) {
        y = plus(call, q.a, times(call, q.x, width));
    } else if (q.question == BLZ_M_CUMULATIVE) {
        y = over(call, q.upper ? minus(call, q.b, q.x) : minus(call, q.x, q.a), width);
        y = blz_m_with(call, "min", blz_m_with(call, "max", y, 0), 1);
    } else {
        blz_array *is_inside =
            both(call, blz_m_binary(call, "ge", q.x, q.a), blz_m_binary(call, "le", q.x, q.b));
        y = over(call, blz_m_convert(call, is_inside, blz_m_type_of(q.x)), width);
    }
    blz_m_answer(call, &q, y);
}

static void lognormal(blz_m_call *call)
{
    static const char *const normal[] = {"normpdf", "normcdf", "norminv"};
    blz_m_query q = blz_m_read_query(call, 0, 2, 0, 1);
    blz_array *x = q.x;

    q.b = only_if(call, q.b, q.question == BLZ_M_CUMULATIVE ? "ge" : "gt", 0);
    if (q.question != BLZ_M_QUANTILE)
        x = blz_m_unary(call, "log", blz_m_with(call, "max", x, 0));

    const blz_m_value args[] = {blz_m_argument(x), blz_m_argument(q.a), blz_m_argument(q.b),
                                blz_m_text_value(call, "upper")};
    blz_array *y = blz_m_apply(call, normal[q.question], 3 + q.upper, args);
    if (q.question == BLZ_M_QUANTILE)
        y = blz_m_unary(call, "exp", y);
    else if (q.question == BLZ_M_DENSITY)
        y = except(call, over(call, y, q.x), blz_m_with(call, "le", q.x, 0), 0);
    blz_m_answer(call, &q, y);
}

static void rayleigh(blz_m_call *call)
{
    blz_m_query q = blz_m_read_query(call, 0, 1, 1, 0);

    q.a = only_if(call, q.a, "gt", 0);
    blz_array *z = over(call, blz_m_with(call, "max", q.x, 0), q.a);
    blz_array *hazard = scaled(call, times(call, z, z), 0.5);
    blz_array *y = tail_from(call, hazard, q.upper || q.question == BLZ_M_DENSITY);
    if (q.question == BLZ_M_DENSITY)
        y = except(call, over(call, times(call, y, z), q.a), blz_m_unary(call, "isinf", z), 0);
    blz_m_answer(call, &q, y);
}

/* clang-format off */
const blz_m_function blz_m_distribution_functions[] = {
    {"exppdf", exponential, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_M_DENSITY,
     "Y = exppdf (X)\nY = exppdf (X, MU)\n\n"
     "The density of the exponential distribution with the mean MU."},
    {"expcdf", exponential, BLZ_M_METHOD, 1, 3, 1, 0, BLZ_M_CUMULATIVE,
     "P = expcdf (X)\nP = expcdf (X, MU)\nP = expcdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see exppdf."},
    {"expinv", exponential, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_M_QUANTILE,
     "X = expinv (P)\nX = expinv (P, MU)\n\nThe inverse of expcdf."},
    {"unifpdf", uniform, BLZ_M_METHOD, 1, 3, 1, 0, BLZ_M_DENSITY,
     "Y = unifpdf (X)\nY = unifpdf (X, A, B)\n\n"
     "The density of the uniform distribution from A to B."},
    {"unifcdf", uniform, BLZ_M_METHOD, 1, 4, 1, 0, BLZ_M_CUMULATIVE,
     "P = unifcdf (X)\nP = unifcdf (X, A, B)\nP = unifcdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see unifpdf."},
    {"unifinv", uniform, BLZ_M_METHOD, 1, 3, 1, 0, BLZ_M_QUANTILE,
     "X = unifinv (P)\nX = unifinv (P, A, B)\n\nThe inverse of unifcdf."},
    {"lognpdf", lognormal, BLZ_M_METHOD, 1, 3, 1, 0, BLZ_M_DENSITY,
     "Y = lognpdf (X)\nY = lognpdf (X, MU, SIGMA)\n\n"
     "The density of a value whose logarithm is normal."},
    {"logncdf", lognormal, BLZ_M_METHOD, 1, 4, 1, 0, BLZ_M_CUMULATIVE,
     "P = logncdf (X)\nP = logncdf (X, MU, SIGMA)\nP = logncdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see lognpdf."},
    {"logninv", lognormal, BLZ_M_METHOD, 1, 3, 1, 0, BLZ_M_QUANTILE,
     "X = logninv (P)\nX = logninv (P, MU, SIGMA)\n\nThe inverse of logncdf."},
    {"raylpdf", rayleigh, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_M_DENSITY,
     "Y = raylpdf (X)\nY = raylpdf (X, SCALE)\n\nThe density of Rayleigh's distribution."},
    {"raylcdf", rayleigh, BLZ_M_METHOD, 1, 3, 1, 0, BLZ_M_CUMULATIVE,
     "P = raylcdf (X)\nP = raylcdf (X, SCALE)\nP = raylcdf (..., 'upper')\n\n"
     "The probability of at most X, or with 'upper' of more; see raylpdf."},
    {0}};
/* clang-format on */
