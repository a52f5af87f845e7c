/* The incomplete gamma and beta functions, and the exponential integral. Each finds the tail that
 * lies away from the peak of its integrand, as a multiple of a Poisson term. */

/* From here on, series and fractions would need ever more terms, and a quadrature serves. */
#define BLZ_QUADRATURE_FROM 100
#define BLZ_MOST_TERMS 400

/* u - log1p(u). Near 0, where those cancel, it comes from the series of atanh(u / (2 + u)). */
FUNCTION T TYPED(blz_log_shortfall)(T u)
{
    const T terms[] = {(T)1 / 21, (T)1 / 19, (T)1 / 17, (T)1 / 15, (T)1 / 13,
                       (T)1 / 11, (T)1 / 9,  (T)1 / 7,  (T)1 / 5,  (T)1 / 3};
    const T t = u / (2 + u);

    if (fabs(u) > (T)0.25)
        return u - log1p(u);
    return t * (u - 2 * t * t * BLZ_POLYNOMIAL(terms, t * t));
}

/* x^a exp(-x) / gamma(a + 1). For a large a, Stirling's series takes out what would cancel. */
LARGE_FUNCTION T TYPED(blz_poisson)(T a, T x)
{
    if (a < BLZ_STIRLING_FROM) {
        const T decay = exp(-x / 2);
        return decay == 0 ? 0 : pow(x, a) * decay * exp(-TYPED(blz_log_factorial)(a)) * decay;
    }

    const T excess = (x - a) / a;
    const T deviance =
        a * (excess < (T)-0.5 ? excess - log(x / a) : TYPED(blz_log_shortfall)(excess));
    return exp(-deviance - TYPED(blz_stirling_rest)(a)) / (BLZ_ROOT_PI * sqrt(2 * a));
}

/* log1p(share expm1(v)) / share - v, and for a `share` of 0 its limit. */
FUNCTION T TYPED(blz_bend)(T v, T share)
{
    const T growth = expm1(v);

    if (fabs(v) > (T)0.25)
        return (share == 0 ? growth : log1p(share * growth) / share) - v;
    return TYPED(blz_log_shortfall)(growth) -
           (share == 0 ? 0 : TYPED(blz_log_shortfall)(share * growth) / share);
}

/* The integral over v > 0 of exp(-slope v - count bend(direction v)), by the trapezoid rule after
 * the substitution v = width exp(u - exp(-u)). */
LARGE_FUNCTION T TYPED(blz_tail_integral)(T slope, T count, T share, T direction)
{
    const T width = 1 / (fmax(slope, (T)0) + sqrt(count * (1 - share)));
    const T step = sizeof(T) == 4 ? (T)0.1875 : (T)0.09375;
    const int steps = (int)((T)3.75 / step);
    T sum = 0;

    for (int i = -steps; i <= steps; i++) {
        const T u = (T)i * step;
        const T decay = exp(-u);
        const T v = width * exp(u - decay);
        const T bend = TYPED(blz_bend)(direction * v, share);
        sum += v * (1 + decay) * exp(-slope * v - count * bend);
    }
    return step * sum;
}

/* Legendre's fraction for the upper integral over x^a exp(-x), from its far end. For x above both
 * a and 1. */
FUNCTION T TYPED(blz_upper_fraction)(T x, T a)
{
    const T depth =
        (sizeof(T) == 4 ? 30 : 110) / x + 3 * sqrt(fmin(a, (T)BLZ_QUADRATURE_FROM)) + 10;
    T rest = 0;

    for (int i = (int)depth; i > 0; i--) {
        const T n = (T)i;
        rest = n * (a - n) / (x - a + 2 * n + 1 + rest);
    }
    return 1 / (x - a + 1 + rest);
}

/* The sum of (-x)^n / (n! (a + n)) over n > 0, for x up to 1. */
FUNCTION T TYPED(blz_alternating_series)(T x, T a)
{
    T sum = 0;

    for (int n = 19; n > 0; n--)
        sum = -x / (T)n * (1 / (a + (T)n) + sum);
    return sum;
}

LARGE_FUNCTION T TYPED(blz_expint)(T x)
{
    if (x > 1)
        return exp(-x) * TYPED(blz_upper_fraction)(x, 0);
    return -TYPED(blz_alternating_series)(x, 0) - (T)0.57721566490153286061 - log(x);
}

/* One of the regularised tails, over the Poisson term. */
FUNCTION T TYPED(blz_scaled_gamma_tail)(T x, T a, bool upper)
{
    T term = 1;
    T sum = 1;

    if (a >= BLZ_QUADRATURE_FROM && x > a / 2 && x < 2 * a)
        return a * TYPED(blz_tail_integral)(fabs(x - a), x, 0, upper ? 1 : -1);
    if (upper)
        return a * TYPED(blz_upper_fraction)(x, a);
    for (int n = 1; n < BLZ_MOST_TERMS && 4 * term > EPSILON * sum; n++) {
        term *= x / (a + (T)n);
        sum += term;
    }
    return sum;
}

/* `form` is 1 for the upper tail, plus 2 for the scaled one. */
LARGE_FUNCTION T TYPED(blz_gammainc)(T x, T a, T form)
{
    const bool wants_upper = TYPED(blz_is_odd)(form);
    const bool is_scaled = form >= 2;

    if (!(x >= 0 && a >= 0) || (isinf(x) && isinf(a)))
        return (T)NAN;
    if (a == 0 || isinf(x))
        return wants_upper ? 0 : is_scaled ? exp(x) : 1;
    if (x == 0 || isinf(a))
        return is_scaled ? (wants_upper ? (T)INFINITY : 1) : (T)wants_upper;

    const T poisson = TYPED(blz_poisson)(a, x);
    const bool upper = x > a && x > 1;
    if (wants_upper && !upper && a < 1) { /* the lower tail may be next to 1 */
        const T power = a * log(x) - TYPED(blz_log_factorial)(a);
        const T tail = -expm1(power) - exp(power) * a * TYPED(blz_alternating_series)(x, a);
        return is_scaled ? tail / poisson : tail;
    }

    const T scaled = TYPED(blz_scaled_gamma_tail)(x, a, upper);
    const T tail = poisson == 0 ? 0 : fmin(scaled * poisson, (T)1);
    if (upper == wants_upper)
        return is_scaled ? scaled : tail;
    return (1 - tail) / (is_scaled ? poisson : 1);
}

/* The even part of the lower tail's continued fraction, by Lentz's method. It is written in
 * gap = a - (a + b) x, so that nothing cancels when x is next to 1. */
FUNCTION T TYPED(blz_beta_fraction)(T x, T y, T a, T b, T gap)
{
    T value = a / (a + 1) * (gap + 1);
    T above = value;
    T below = 0;

    for (int i = 1; i < BLZ_MOST_TERMS; i++) {
        const T n = (T)i;
        const T width = a + (2 * n - 1);
        const T pull = n * (b - n) * x;
        const T top = (a + (n - 1)) / width * ((a + b + (n - 1)) * x / width) * pull;
        const T bottom = n + pull / width + (a + n) / (width + 2) * (gap + 1 + n * (1 + y));

        below = 1 / (bottom + top * below);
        above = bottom + top / above;
        value *= above * below;
        if (fabs(above * below - 1) <= EPSILON)
            break;
    }
    return 1 / value;
}

/* The lower tail over x^a y^b / beta(a, b), where y is 1 - x. */
LARGE_FUNCTION T TYPED(blz_scaled_beta_tail)(T x, T y, T a, T b, T gap)
{
    const T share = fmin(x, y);

    if (fmin(a, b) < BLZ_QUADRATURE_FROM || gap > fmin(a, b) / 2)
        return TYPED(blz_beta_fraction)(x, y, a, b, gap);
    return TYPED(blz_tail_integral)(gap, (a + b) * share, share, x < y ? -1 : 1);
}

LARGE_FUNCTION T TYPED(blz_betainc)(T x, T a, T b, bool wants_upper)
{
    const T y = 1 - x;
    const T sum = a + b;

    if (!(x >= 0 && y >= 0 && a >= 0 && b >= 0 && sum > 0) || (isinf(a) && isinf(b)))
        return (T)NAN;
    if (x == 0 || y == 0)
        return (T)((x == 0) == wants_upper);
    if (a == 0 || b == 0 || isinf(sum))
        return (T)((a > b) == wants_upper);

    const T gap = a * y - b * x;
    const bool upper = gap < x - y; /* x is beyond (a + 1) / (a + b + 2) */
    const T terms = TYPED(blz_poisson)(a, sum * x) / TYPED(blz_poisson)(sum, sum) *
                    TYPED(blz_poisson)(b, sum * y);
    const T scaled = upper ? TYPED(blz_scaled_beta_tail)(y, x, b, a, -gap)
                           : TYPED(blz_scaled_beta_tail)(x, y, a, b, gap);
    const T tail = fmin(a / sum * b * scaled * terms, (T)1);
    return upper == wants_upper ? tail : 1 - tail;
}
