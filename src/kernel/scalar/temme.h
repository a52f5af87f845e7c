/* Bessel functions at two neighbouring orders. An order is a whole count above mu, which is within
 * a half of 0. Temme's methods serve at mu and mu + 1, and the recurrence climbs from there. */

/* Values at two neighbouring orders, times 2^exponent. */
typedef struct {
    T low, high;
    int exponent;
} TYPED(blz_orders);

typedef struct {
    T re, im;
} TYPED(blz_parts);

/* Temme's series, for x up to 2: K for a `sign` of 1, and Y for -1. */
LARGE_FUNCTION TYPED(blz_orders) TYPED(blz_temme_series)(T mu, T x, T sign)
{
    const T rising = TYPED(blz_log_factorial)(mu);
    const T falling = TYPED(blz_log_factorial)(-mu);
    const T power = pow(x, mu) * exp2(-mu);
    const T unit = sign > 0 ? (T)0.5 : -1 / BLZ_PI;
    const bool is_whole = fabs(mu) < EPSILON * EPSILON;
    const T drift = is_whole ? (T)-0.57721566490153286061 : (rising - falling) / (2 * mu);
    const T logarithm = 2 * (drift + (T)0.69314718055994530942 - log(x));
    const T sine = TYPED(blz_sin_pi)(mu / 2);
    const T weight = sign > 0 || is_whole ? 0 : 2 * sine * sine / mu;
    T p = unit * exp(rising) / power;
    T q = unit * exp(falling) * power;
    T f = q * logarithm;
    T factor = 1;

    if (!is_whole)
        f = (fabs(mu * logarithm) > 1 ? p - q : q * expm1(mu * logarithm)) / mu;
    TYPED(blz_orders) sums = {f + weight * q, p, 0};
    for (int i = 1; i < 16; i++) {
        const T k = (T)i;
        f = (k * f + p + q) / (k * k - mu * mu);
        p /= k - mu;
        q /= k + mu;
        factor *= sign * x * x / (4 * k);
        sums.low += factor * (f + weight * q);
        sums.high += factor * (p - k * (f + weight * q));
    }
    sums.high = 2 * sums.high / x;
    return sums;
}

FUNCTION TYPED(blz_parts) TYPED(blz_parts_over)(TYPED(blz_parts) a, TYPED(blz_parts) b)
{
    const T size = b.re * b.re + b.im * b.im;
    const TYPED(blz_parts)
        quotient = {(a.re * b.re + a.im * b.im) / size, (a.im * b.re - a.re * b.im) / size};

    return quotient;
}

/* Temme's backward recurrence of U(mu + 1/2 + n, 2 mu + 1, 2 z), for a z that is real or imaginary
 * and above 2 in size. Gives K(mu, z) exp(z) sqrt(2 z / pi), and z K(mu + 1, z) / K(mu, z). */
FUNCTION TYPED(blz_parts) TYPED(blz_temme_recurrence)(T mu, T re, T im, TYPED(blz_parts) * ratio)
{
    const T size = re + fabs(im);
    const T reach = (T)((sizeof(T) == 4 ? 40 : 180) * (im == 0 ? 1 : 2));
    TYPED(blz_parts) next = {0, 0};
    TYPED(blz_parts) term = {1, 0};
    TYPED(blz_parts) sum = {1, 0};

    for (int i = (int)(reach / size) + 10; i > 0; i--) {
        const T n = (T)i;
        const T scale = 1 / (n / 2 + size); /* keeps the terms in range */
        const T along = (n + re) * scale;
        const T across = im * scale;
        const T back = ((n + (T)0.5) * (n + (T)0.5) - mu * mu) * scale / 2;
        const T weight = ((n - (T)0.5) * (n - (T)0.5) - mu * mu) / n * scale / 2;
        const TYPED(blz_parts) last = term;

        term.re = along * last.re - (across * last.im + back * next.re);
        term.im = along * last.im + (across * last.re - back * next.im);
        next.re = last.re * scale / 2;
        next.im = last.im * scale / 2;
        sum.re = term.re + weight * sum.re;
        sum.im = term.im + weight * sum.im;
    }
    next = TYPED(blz_parts_over)(next, term);
    ratio->re = re + (mu + (T)0.5 + (mu * mu - (T)0.25) * next.re);
    ratio->im = im + (mu * mu - (T)0.25) * next.im;
    return TYPED(blz_parts_over)(term, sum);
}

/* From orders mu and mu + 1 to `order` and the next: K for a `sign` of 1, and J or Y for -1. */
FUNCTION TYPED(blz_orders) TYPED(blz_climb)(TYPED(blz_orders) at, T order, T x, T sign)
{
    const T count = rint(order);

    for (int i = 1; i <= (int)count; i++) {
        if (fabs(at.high) > (T)0x1p20F) {
            if (isinf(at.high)) {
                at.low = at.high;
                break;
            }
            const int shift = ilogb(at.high);
            at.low = ldexp(at.low, -shift);
            at.high = ldexp(at.high, -shift);
            at.exponent += shift;
        }
        const T next = 2 * (order - count + (T)i) / x * at.high + sign * at.low;
        at.low = at.high;
        at.high = next;
    }
    return at;
}

/* Y, or for x above 2 also J: the parts of Hankel's function, which is K on the imaginary axis. */
LARGE_FUNCTION TYPED(blz_orders) TYPED(blz_oscillating)(T order, T x, bool wants_j)
{
    const T mu = order - rint(order);
    TYPED(blz_parts) ratio;

    if (x <= 2)
        return TYPED(blz_climb)(TYPED(blz_temme_series)(mu, x, -1), order, x, -1);

    const TYPED(blz_parts) slow = TYPED(blz_temme_recurrence)(mu, 0, -x, &ratio);
    const T lag = mu / 2 + (wants_j ? (T)0.25 : (T)0.75);
    const T size = (T)0.79788456080286535588 / sqrt(x); /* sqrt(2 / pi) */
    const T lag_cosine = size * TYPED(blz_cos_pi)(lag);
    const T lag_sine = size * TYPED(blz_sin_pi)(lag);
    const T x_cosine = cos(x);
    const T x_sine = sin(x);
    const T cosine = x_cosine * lag_cosine + x_sine * lag_sine;
    const T sine = x_sine * lag_cosine - x_cosine * lag_sine;
    const T re = slow.re * cosine - slow.im * sine;
    const T im = slow.re * sine + slow.im * cosine;
    const TYPED(blz_orders) first = {re, re * (ratio.re / x) - im * (ratio.im / x), 0};

    return TYPED(blz_climb)(first, order, x, -1);
}

/* K times exp(x). */
LARGE_FUNCTION TYPED(blz_orders) TYPED(blz_decaying)(T order, T x)
{
    const T mu = order - rint(order);
    TYPED(blz_orders) first = {0, 0, 0};
    TYPED(blz_parts) ratio;

    if (x <= 2) {
        first = TYPED(blz_temme_series)(mu, x, 1);
        first.low *= exp(x);
        first.high *= exp(x);
    } else {
        const T size = (T)1.25331413731550025121 / sqrt(x); /* sqrt(pi / 2) */
        first.low = size * TYPED(blz_temme_recurrence)(mu, x, 0, &ratio).re;
        first.high = first.low * (ratio.re / x);
    }
    return TYPED(blz_climb)(first, order, x, 1);
}
