/* Special functions that are formulas over simpler ones. */
#include "mlang/functions/elementwise/formulas.h"

/* A negative N is reflected. Then the beta function gives the value, with a sine where the
 * product N (N - 1) ... reaches or passes zero. */
static blz_array *choices_of(blz_m_call *call, blz_array *n, blz_array *k)
{
    blz_array *is_negative = blz_m_with(call, "lt", n, 0);
    blz_array *sign =
        blz_m_select(call, is_negative, blz_m_unary(call, "cospi", k), blz_m_scalar(call, 1));
    blz_array *top = blz_m_select(call, is_negative, minus(call, shifted(call, k, -1), n), n);
    blz_array *last = shifted(call, minus(call, top, k), 1);
    blz_array *after = shifted(call, top, 1);
    blz_array *is_plain = blz_m_with(call, "gt", last, 0);

    blz_array *a = blz_m_select(call, is_plain, last, after);
    blz_array *b = blz_m_select(call, is_plain, shifted(call, k, 1), minus(call, k, top));
    blz_array *beta = blz_m_binary(call, "beta", a, b);
    blz_array *plain = over(call, sign, times(call, after, beta));
    blz_array *sine = scaled(call, blz_m_unary(call, "sinpi", last), M_1_PI);
    return blz_m_select(call, is_plain, plain, shifted(call, times(call, sine, beta), 0));
}

static void binomial_coefficient(blz_m_call *call)
{
    blz_array *n = blz_m_real_operand(call, 0, "N");
    blz_array *k = blz_m_real_operand(call, 1, "K");
    const bool is_single = blz_m_type_of(n) == BLZ_SINGLE || blz_m_type_of(k) == BLZ_SINGLE;

    n = blz_m_convert(call, n, BLZ_DOUBLE);
    k = only_if(call, blz_m_convert(call, k, BLZ_DOUBLE), "ge", 0);
    k = only_where(call, k, is_whole(call, k));

    blz_array *y = choices_of(call, n, k);
    y = blz_m_select(call, is_whole(call, n), blz_m_unary(call, "round", y), y);
    y = except(call, y, both(call, blz_m_with(call, "eq", k, 0), blz_m_binary(call, "eq", n, n)),
               1);
    blz_m_return_array(call, blz_m_convert(call, y, is_single ? BLZ_SINGLE : BLZ_DOUBLE));
}

/* The value at -x, from J and Y at x. */
static blz_array *reflected_hankel(blz_m_call *call, blz_array *order, blz_array *j, blz_array *y,
                                   int64_t kind)
{
    blz_array *cosine = blz_m_unary(call, "cospi", order);
    blz_array *sine = blz_m_unary(call, "sinpi", order);
    blz_array *first = minus(call, times(call, sine, y), times(call, cosine, j));
    blz_array *second = plus(call, times(call, sine, j), times(call, cosine, y));

    if (kind == 2) { /* the two kinds add up to twice J */
        first = minus(call, scaled(call, times(call, cosine, j), 2), first);
        second = minus(call, scaled(call, times(call, sine, j), 2), second);
    }
    return blz_m_binary(call, "complex", first, second);
}

static void hankel(blz_m_call *call)
{
    const int64_t kind = call->count > 2 ? blz_m_whole_at(call, 1, 1, "the kind") : 1;
    const int64_t is_scaled = blz_m_whole_at(call, 3, 0, "the scale option");
    const double direction = kind == 1 ? 1 : -1;
    blz_array *x = blz_m_float_operand(call, call->count > 2 ? 2 : 1);

    if (is_scaled != 0 && is_scaled != 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the scale option must be 0 or 1");
    if (kind != 1 && kind != 2)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the kind must be 1 or 2");
    if (blz_is_complex(blz_m_type_of(x)))
        blz_m_unsupported(call, "for a complex X");

    const blz_m_value args[] = {call->args[0], blz_m_argument(blz_m_unary(call, "abs", x))};
    blz_array *j = blz_m_apply(call, "besselj", 2, args);
    blz_array *y = blz_m_apply(call, "bessely", 2, args);
    blz_array *reflected = reflected_hankel(call, blz_m_real_operand(call, 0, "NU"), j, y, kind);
    blz_array *h = blz_m_binary(call, "complex", j, scaled(call, y, direction));

    h = blz_m_select(call, blz_m_with(call, "lt", x, 0), reflected, h);
    if (is_scaled) {
        blz_array *sine = scaled(call, blz_m_unary(call, "sin", x), -direction);
        h = times(call, h, blz_m_binary(call, "complex", blz_m_unary(call, "cos", x), sine));
    }
    blz_m_return_array(call, h);
}

/* By the arithmetic-geometric mean, with steps enough for the most negative M of the class. */
static void elliptic_integrals(blz_m_call *call)
{
    blz_array *m = only_if(call, blz_m_real_operand(call, 0, "M"), "le", 1);
    const int steps = blz_m_type_of(m) == BLZ_SINGLE ? 9 : 13;
    blz_array *a = blz_m_scalar(call, 1);
    blz_array *b = blz_m_unary(call, "sqrt", one_minus(call, m));
    blz_array *ratio = one_minus(call, scaled(call, m, 0.5));

    if (call->count == 2 && (!blz_m_is_numeric(&call->args[1]) || blz_m_numel(&call->args[1]) != 1))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the tolerance must be a number");
    for (int step = 0; step < steps; step++) {
        blz_array *gap = scaled(call, minus(call, a, b), 0.5);
        blz_array *product = times(call, a, b);

        ratio = minus(call, ratio, scaled(call, times(call, gap, gap), ldexp(1, step)));
        a = scaled(call, plus(call, a, b), 0.5);
        b = blz_m_unary(call, "sqrt", product);
    }

    blz_array *k = over(call, blz_m_scalar(call, M_PI_2), a);
    blz_array *is_one = blz_m_with(call, "eq", m, 1);
    blz_m_return_array(call, except(call, k, is_one, INFINITY));
    if (call->wanted > 1) {
        blz_array *e = except(call, times(call, k, ratio), is_one, 1);
        blz_m_return_array(call, except(call, e, blz_m_unary(call, "isinf", m), INFINITY));
    }
}

/* clang-format off */
const blz_m_function blz_m_compound_functions[] = {
    {"bincoeff", binomial_coefficient, BLZ_M_METHOD, 2, 2, 1, 0, 0, "C = bincoeff (N, K)"},
    {"besselh", hankel, BLZ_M_METHOD, 2, 4, 1, 0, 0,
     "H = besselh (NU, X)\nH = besselh (NU, KIND, X)\nH = besselh (NU, KIND, X, SCALE)"},
    {"ellipke", elliptic_integrals, BLZ_M_METHOD, 1, 2, 2, 1, 0,
     "[K, E] = ellipke (M)\n[K, E] = ellipke (M, TOLERANCE)"},
    {0}};
/* clang-format on */
