/* The logarithm of the gamma function, its derivatives, and the beta function. */

/* Stirling's series serves from here on. */
#define BLZ_STIRLING_FROM 10

/* log(gamma(2 + t)) / t for t within a half of 0, fitted as the polynomials of erf.h are. */
FUNCTION T TYPED(blz_gamma_slope)(T t)
{
    const T terms[] = {
        (T)2.7880013392491846e-07,  (T)-5.812501250599261e-07, (T)9.199898075671394e-07,
        (T)-1.9741884532905586e-06, (T)4.3847319318293745e-06, (T)-9.456338120610123e-06,
        (T)2.0505584372896933e-05,  (T)-4.492371708374659e-05, (T)9.945767440096764e-05,
        (T)-0.00022315497868931946, (T)0.0005096695153484373,  (T)-0.0011927539009204018,
        (T)0.002890510331036772,    (T)-0.007385551028937974,  (T)0.020580808427780335,
        (T)-0.0673523010531956,     (T)0.32246703342411326,    (T)0.42278433509846713};

    return BLZ_POLYNOMIAL(terms, t);
}

/* log(gamma(x)) less (x - 1/2) log(x) - x + log(2 pi) / 2. */
FUNCTION T TYPED(blz_stirling_rest)(T x)
{
    const T terms[] = {(T)-3617 / 122400, (T)1 / 156,  (T)-691 / 360360, (T)1 / 1188,
                       (T)-1 / 1680,      (T)1 / 1260, (T)-1 / 360,      (T)1 / 12};

    return BLZ_POLYNOMIAL(terms, 1 / (x * x)) / x;
}

/* For x that is not negative. */
LARGE_FUNCTION T TYPED(blz_log_gamma)(T x)
{
    if (!(x < BLZ_STIRLING_FROM)) {
        const T offset = (T)0.41893853320467274178; /* (log(2 pi) - 1) / 2 */
        return (x - (T)0.5) * (log(x) - 1) + (offset + TYPED(blz_stirling_rest)(x));
    }

    const T whole = rint(x);
    const T t = x - whole;
    const T near_two = t * TYPED(blz_gamma_slope)(t);
    T product = 1;

    if (whole < 2)
        return near_two - log1p(t) - (whole == 0 ? log(x) : 0);
    for (int k = 2; k < (int)whole; k++)
        product *= (T)k + t;
    return near_two + log(product);
}

/* log(gamma(1 + x)), with the digits of a small x. */
FUNCTION T TYPED(blz_log_factorial)(T x)
{
    if (x > (T)0.5)
        return TYPED(blz_log_gamma)(x) + log(x);
    return x * TYPED(blz_gamma_slope)(x) - log1p(x);
}

/* Of the gamma function's size. */
LARGE_FUNCTION T TYPED(blz_gammaln)(T x)
{
    if (!(x < 0))
        return TYPED(blz_log_gamma)(x);
    if (x == floor(x))
        return (T)INFINITY;
    return -log(fabs(TYPED(blz_sin_pi)(x)) / BLZ_PI) - TYPED(blz_log_factorial)(-x);
}

/* Stirling's series gives the two large logarithms' difference without cancellation. */
LARGE_FUNCTION T TYPED(blz_betaln)(T a, T b)
{
    const T small = a < b ? a : b;
    const T large = a < b ? b : a;
    const T sum = a + b;

    if (small < 0 || !(large >= BLZ_STIRLING_FROM && large < (T)INFINITY))
        return TYPED(blz_gammaln)(a) + TYPED(blz_gammaln)(b) - TYPED(blz_gammaln)(sum);

    const T rests = TYPED(blz_stirling_rest)(large) - TYPED(blz_stirling_rest)(sum);
    const T shortfall = small - (large - (T)0.5) * log1p(small / large);
    return TYPED(blz_log_gamma)(small) - small * log(sum) + shortfall + rests;
}

FUNCTION T TYPED(blz_gamma_sign)(T x)
{
    return x < 0 && x != floor(x) && TYPED(blz_is_odd)(floor(x)) ? -1 : 1;
}

LARGE_FUNCTION T TYPED(blz_beta)(T a, T b)
{
    const T sign =
        TYPED(blz_gamma_sign)(a) * TYPED(blz_gamma_sign)(b) * TYPED(blz_gamma_sign)(a + b);

    return sign * exp(TYPED(blz_betaln)(a, b));
}

LARGE_FUNCTION T TYPED(blz_digamma)(T x)
{
    const T terms[] = {(T)-3617 / 8160, (T)1 / 12,   (T)-691 / 32760, (T)1 / 132, (T)-1 / 240,
                       (T)1 / 252,      (T)-1 / 120, (T)1 / 12,       0};
    T steps = 0;

    if (x <= 0 && x == floor(x))
        return -(T)INFINITY;
    if (x < 0) {
        steps = BLZ_PI * TYPED(blz_cos_pi)(x) / TYPED(blz_sin_pi)(x);
        x = 1 - x;
    }
    for (int k = 0; k < BLZ_STIRLING_FROM && x < BLZ_STIRLING_FROM; k++) {
        steps += 1 / x;
        x += 1;
    }
    return log(x) - steps - ((T)0.5 / x + BLZ_POLYNOMIAL(terms, 1 / (x * x)));
}

/* order! times the sum of (x + i)^-(order + 1), whose tail is Euler and Maclaurin's. */
LARGE_FUNCTION T TYPED(blz_polygamma)(T order, T x)
{
    const T bernoulli[] = {(T)1 / 6,  (T)-1 / 30,     (T)1 / 42, (T)-1 / 30,
                           (T)5 / 66, (T)-691 / 2730, (T)7 / 6,  (T)-3617 / 510};
    const T sign = TYPED(blz_is_odd)(order) ? 1 : -1;
    T sum = 0;
    T far = x;

    if (order == 0)
        return TYPED(blz_digamma)(x);
    if (!(order > 0 && order <= 100 && x >= 0))
        return (T)NAN;
    if (x == 0 || x == (T)INFINITY)
        return sign / fabs(x);

    for (int i = 1; far < 14 + order; i++) {
        sum += pow(x / far, order + 1);
        far = x + (T)i;
    }
    T tail = far / order + (T)0.5;
    T factor = (order + 1) / (2 * far);
    for (int j = 1; j <= 8; j++) {
        const T even = (T)(2 * j);
        tail += bernoulli[j - 1] * factor;
        factor *= (order + even) * (order + even + 1) / ((even + 1) * (even + 2) * far * far);
    }
    sum = (sum + tail * pow(x / far, order + 1)) / x;

    /* Great and small factors take turns, so that the product stays in range. */
    for (int i = 0; i < (int)order; i++) {
        const int taken = i / 2;
        sum *= (i % 2 ? order - (T)taken : (T)(taken + 1)) / x;
    }
    return sign * sum;
}
