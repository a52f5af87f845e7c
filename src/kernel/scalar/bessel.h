/* Bessel functions of real order and argument. Y and K are those of temme.h. J and I come from
 * their series, or else from those two by the Wronskian. */

/* The work grows with the order, so there is a greatest one: BLZ_BESSEL_ORDERS of op.h. */
#define BLZ_BESSEL_MOST_ORDER 10000

/* value * 2^exponent * exp(power), of which a part alone might overflow. */
FUNCTION T TYPED(blz_unscale)(T value, int exponent, T power)
{
    const T bounded = fmax(fmin(power, (T)1e5), (T)-1e5);
    const T count = rint(bounded * (T)1.44269504088896340736);
    const T rest = fma(-count, (T)0.693359375, bounded) + count * (T)2.12194440054690582768e-4;

    return ldexp(value * exp(rest), exponent + (int)count);
}

/* The power series of I for a `sign` of 1, and of J for -1. */
LARGE_FUNCTION T TYPED(blz_bessel_series)(T order, T x, T sign)
{
    const T count = rint(order);
    const T mu = order - count;
    T term = 1;
    T sum = 1;

    for (int k = 1; k < 60 && 4 * fabs(term) > EPSILON; k++) {
        term *= sign * x * x / (4 * (T)k * (order + (T)k));
        sum += term;
    }
    if (mu != 0)
        sum *= pow(x, mu) * exp2(-mu) * exp(-TYPED(blz_log_factorial)(mu));
    for (int k = 1; k <= (int)count && sum != 0; k++)
        sum *= x / (2 * (mu + (T)k));
    return sum;
}

/* The value at the next order over that at this one, of I for a `sign` of 1 and of J for -1. */
FUNCTION T TYPED(blz_order_ratio)(T order, T x, T sign, T depth)
{
    T ratio = 0;

    for (int i = (int)depth + 16; i > 0; i--)
        ratio = x / (2 * (order + (T)i) + sign * x * ratio);
    return ratio;
}

/* The next four take an order and an x that are not negative. */
LARGE_FUNCTION T TYPED(blz_plain_j)(T order, T x)
{
    if (isinf(x) || x == 0)
        return (T)(x == 0 && order == 0);
    if (x <= 25 && x * x <= 4 * (order + 1) + (T)0.01)
        return TYPED(blz_bessel_series)(order, x, -1);

    const TYPED(blz_orders) at = TYPED(blz_oscillating)(order, x, order <= x);
    if (order <= x)
        return at.low;
    const T ratio = TYPED(blz_order_ratio)(order, x, -1, 8 * cbrt(x));
    return ldexp(2 / (BLZ_PI * x) / (ratio * at.low - at.high), -at.exponent);
}

FUNCTION T TYPED(blz_plain_y)(T order, T x)
{
    if (isinf(x) || x == 0)
        return x == 0 ? -(T)INFINITY : 0;

    const TYPED(blz_orders) at = TYPED(blz_oscillating)(order, x, false);
    return ldexp(at.low, at.exponent);
}

LARGE_FUNCTION T TYPED(blz_plain_i)(T order, T x, bool scaled)
{
    const T power = scaled ? 0 : x;
    T term = 1;
    T sum = 1;

    if (isinf(x) || x == 0)
        return x == 0 ? (T)(order == 0) : power;
    if (x <= 25)
        return TYPED(blz_bessel_series)(order, x, 1) * (scaled ? exp(-x) : 1);
    if (x < order * order / 2) {
        const TYPED(blz_orders) k = TYPED(blz_decaying)(order, x);
        const T ratio = TYPED(blz_order_ratio)(order, x, 1, fmin(7 * sqrt(x), 20 * x / order));
        return TYPED(blz_unscale)(1 / (x * (k.high + ratio * k.low)), -k.exponent, power);
    }
    for (int k = 1; k < 40 && 4 * fabs(term) > EPSILON; k++) { /* the asymptotic series */
        const T half_odd = (T)k - (T)0.5;
        term *= (half_odd - order) * (half_odd + order) / (2 * (T)k) / x;
        sum += term;
    }
    return TYPED(blz_unscale)(sum * (T)0.39894228040143267794 / sqrt(x), 0, power);
}

/* Times exp(x + power). */
FUNCTION T TYPED(blz_plain_k)(T order, T x, T power)
{
    if (isinf(x) || x == 0)
        return x == 0 ? (T)INFINITY : 0;

    const TYPED(blz_orders) at = TYPED(blz_decaying)(order, x);
    return TYPED(blz_unscale)(at.low, at.exponent, power);
}

FUNCTION bool TYPED(blz_has_bessel)(T order, T x)
{
    return fabs(order) <= BLZ_BESSEL_MOST_ORDER && !isnan(x);
}

/* j J + y Y, leaving out a term whose factor is 0. */
LARGE_FUNCTION T TYPED(blz_cylinder)(T order, T x, T j, T y)
{
    const T first = j == 0 ? 0 : j * TYPED(blz_plain_j)(order, x);

    return y == 0 ? first : first + y * TYPED(blz_plain_y)(order, x);
}

LARGE_FUNCTION T TYPED(blz_besselj)(T order, T x)
{
    const T sign = x < 0 && TYPED(blz_is_odd)(order) ? -1 : 1;

    if (!TYPED(blz_has_bessel)(order, x))
        return (T)NAN;
    if (order >= 0)
        return sign * TYPED(blz_plain_j)(order, fabs(x));
    return sign *
           TYPED(blz_cylinder)(-order, fabs(x), TYPED(blz_cos_pi)(order), TYPED(blz_sin_pi)(order));
}

LARGE_FUNCTION T TYPED(blz_bessely)(T order, T x)
{
    if (!TYPED(blz_has_bessel)(order, x) || x < 0)
        return (T)NAN;
    if (order >= 0)
        return TYPED(blz_plain_y)(order, x);
    return TYPED(blz_cylinder)(-order, x, TYPED(blz_sin_pi)(-order), TYPED(blz_cos_pi)(order));
}

LARGE_FUNCTION T TYPED(blz_besseli)(T order, T x, bool scaled)
{
    const T sign = x < 0 && TYPED(blz_is_odd)(order) ? -1 : 1;

    if (!TYPED(blz_has_bessel)(order, x))
        return (T)NAN;

    const T value = sign * TYPED(blz_plain_i)(fabs(order), fabs(x), scaled);
    if (order >= 0 || order == floor(order))
        return value;
    const T weight = 2 / BLZ_PI * TYPED(blz_sin_pi)(-order);
    return value + weight * TYPED(blz_plain_k)(-order, fabs(x), scaled ? -2 * x : -x);
}

LARGE_FUNCTION T TYPED(blz_besselk)(T order, T x, bool scaled)
{
    if (!TYPED(blz_has_bessel)(order, x) || x < 0)
        return (T)NAN;
    return TYPED(blz_plain_k)(fabs(order), x, scaled ? 0 : -x);
}
