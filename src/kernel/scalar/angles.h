/* Sines and cosines of angles in degrees or half turns, where a right angle is a number that the
 * type holds. Whole right angles come off without error, and Taylor's series take the rest. */

/* An angle with the same sine and cosine, whose right angles can be counted exactly. */
FUNCTION T TYPED(blz_wrap_angle)(T angle, T right)
{
    return fabs(angle) * EPSILON < (T)0.125 ? angle : fmod(angle, 4 * right);
}

/* The sine of a wrapped angle plus `shift` right angles. A zero is positive. */
FUNCTION T TYPED(blz_shifted_sine)(T angle, T right, T shift)
{
    const T sine_terms[] = {(T)1 / (T)355687428096000,
                            (T)-1 / (T)1307674368000,
                            (T)1 / (T)6227020800,
                            (T)-1 / (T)39916800,
                            (T)1 / 362880,
                            (T)-1 / 5040,
                            (T)1 / 120,
                            (T)-1 / 6};
    const T cosine_terms[] = {(T)1 / (T)20922789888000,
                              (T)-1 / (T)87178291200,
                              (T)1 / (T)479001600,
                              (T)-1 / 3628800,
                              (T)1 / 40320,
                              (T)-1 / 720,
                              (T)1 / 24,
                              (T)-1 / 2,
                              1};
    const T count = rint(angle / right);
    const T rest = angle - count * right;
    const T x = rest * (BLZ_PI / 2 / right);
    const T cosine = BLZ_POLYNOMIAL(cosine_terms, x * x);
    const T series = x + x * (x * x * BLZ_POLYNOMIAL(sine_terms, x * x));
    const T sine = 2 * fabs(rest) == right ? copysign(cosine, rest) : series; /* tand (45) is 1 */

    const T quadrant = count + shift - 4 * floor((count + shift) / 4);
    const T value = TYPED(blz_is_odd)(quadrant) ? cosine : sine;
    return quadrant < 2 ? value : 0 - value;
}

FUNCTION T TYPED(blz_sine_in)(T angle, T right)
{
    const T sine = TYPED(blz_shifted_sine)(angle, right, 0);

    return sine == 0 ? copysign(sine, angle) : sine;
}

FUNCTION T TYPED(blz_sin_pi)(T x)
{
    return TYPED(blz_sine_in)(TYPED(blz_wrap_angle)(x, (T)0.5), (T)0.5);
}

FUNCTION T TYPED(blz_cos_pi)(T x)
{
    return TYPED(blz_shifted_sine)(TYPED(blz_wrap_angle)(x, (T)0.5), (T)0.5, 1);
}
