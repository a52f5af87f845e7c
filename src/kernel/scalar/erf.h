/* The error function's relatives. Fitted polynomials are Chebyshev series from 40 nodes in 50-digit
 * arithmetic, cut off below 3e-17 of the function, and rewritten in powers. */

/* erfinv(x) / x, as a function of w = -log(1 - x^2): a form that serves erfcinv's tail too. */
FUNCTION T TYPED(blz_inverse_ratio)(T w)
{
    const T middle_terms[] = {
        (T)-3.3850330157210103e-22, (T)3.1905586173417536e-21,  (T)1.877151678052992e-20,
        (T)-3.4715307676023003e-19, (T)6.38844750019161e-19,    (T)1.5506009496679205e-17,
        (T)-1.2261848463709764e-16, (T)-3.933508641199522e-17,  (T)6.525655141401077e-15,
        (T)-4.0020617748552674e-14, (T)-8.074595688729043e-14,  (T)2.6305301926231066e-12,
        (T)-1.2978695334656446e-11, (T)-5.4143045472080583e-11, (T)1.0512230784674892e-09,
        (T)-4.1126604066482585e-09, (T)-2.9070390761936884e-08, (T)4.2347881677716927e-07,
        (T)-1.3654691764001387e-06, (T)-1.3882523393920442e-05, (T)0.00018673420802008554,
        (T)-0.0007407025341546572,  (T)-0.006033670871426908,   (T)0.24015818242558834,
        (T)1.6536545626831027};
    const T flank_terms[] = {
        (T)3.393801395727935e-12,   (T)-8.441564321927513e-12,  (T)-2.4001863570302417e-11,
        (T)1.1230740565405753e-10,  (T)-1.4608741631687213e-10, (T)-7.353485959598709e-11,
        (T)1.261181411558568e-09,   (T)-5.0543799929634505e-09, (T)9.744392682399971e-09,
        (T)2.3797453274563657e-09,  (T)-7.564550101074344e-08,  (T)2.4346749673513753e-07,
        (T)-3.5224757803074433e-07, (T)-2.9544075580946634e-07, (T)3.253611695389281e-06,
        (T)-1.0637449919787954e-05, (T)2.3852418428915483e-05,  (T)-4.2148968228257813e-05,
        (T)6.233077307044199e-05,   (T)-7.420457031126814e-05,  (T)1.269050250403522e-05,
        (T)0.0004970506304449112,   (T)-0.0031506267686519647,  (T)0.013869295022374802,
        (T)0.9566677832760598};
    const T tail_terms[] = {
        (T)685640803.7514225,    (T)48288472.93744454,    (T)-48107626.6342884,
        (T)-2870052.6115306495,  (T)1492523.5702550677,   (T)74603.44324576654,
        (T)-26460.75710080994,   (T)-1111.2939302219704,  (T)294.4325098793099,
        (T)4.320083924057971,    (T)-0.12584002333642494, (T)1.2262681915594487,
        (T)1.469497673284679,    (T)-1.0791551336294807,  (T)-0.5509796174478312,
        (T)-0.7240076644301595,  (T)0.5197209833974699,   (T)0.9337468679807994,
        (T)-0.04208234599116562, (T)-0.308617928226859,   (T)-0.10463755228499025,
        (T)0.9894552681934901};

    if (w < (T)6.25)
        return BLZ_POLYNOMIAL(middle_terms, w - (T)3.125);

    const T root = sqrt(w);
    if (w < 25)
        return root * BLZ_POLYNOMIAL(flank_terms, root - (T)3.75);
    return root * BLZ_POLYNOMIAL(tail_terms, 1 / sqrt(root) - (T)0.3125);
}

/* factor * exp(x^2), without the rounding error of the square or an early overflow. */
FUNCTION T TYPED(blz_grow_by_square)(T factor, T x)
{
    const T square = x * x;
    const T root = exp(square / 2);

    if (square > 1000)
        return factor < 0 || (factor == 0 && x < 0) ? -(T)INFINITY : (T)INFINITY;
    return (factor + factor * fma(x, x, -square)) * root * root;
}

/* The asymptotic series 1 + u + 3 u^2 + 15 u^3 + ..., for a u below 1/98 in size. */
FUNCTION T TYPED(blz_odd_factorial_series)(T u)
{
    T sum = 1;

    for (int odd = 43; odd > 0; odd -= 2)
        sum = 1 + (T)odd * u * sum;
    return sum;
}

LARGE_FUNCTION T TYPED(blz_erfcx)(T x)
{
    if (x < 7)
        return TYPED(blz_grow_by_square)(erfc(x), x);
    return TYPED(blz_odd_factorial_series)((T)-0.5 / (x * x)) / BLZ_ROOT_PI / x;
}

/* The series of the integral has no negative term, and shares its rounded square with the
 * exponential, so that the two errors cancel. */
LARGE_FUNCTION T TYPED(blz_dawson)(T x)
{
    const T square = x * x;
    T term = 1;
    T sum = 1;

    if (!(square < 49))
        return TYPED(blz_odd_factorial_series)((T)0.5 / square) / 2 / x;
    for (int k = 1; k < 160 && term > EPSILON * sum; k++) {
        term *= square / (T)k;
        sum += term / (T)(2 * k + 1);
    }
    return x * (sum * exp(-square));
}

LARGE_FUNCTION T TYPED(blz_erfi)(T x)
{
    return TYPED(blz_grow_by_square)(2 / BLZ_ROOT_PI * TYPED(blz_dawson)(x), x);
}
