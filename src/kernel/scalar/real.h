/* Floating-point functions that a target lacks or defines otherwise than M does.
 *
 * The files of this folder are the subset of C that C11, CUDA and OpenCL share: each is compiled
 * for the CPU and embedded in kernels. This one is read once for each type, with T, TYPED(name)
 * and EPSILON defined. */

/* Halves go away from zero. Adding just under a half keeps 0.49999999999999994 from going up. */
FUNCTION T TYPED(blz_round)(T x)
{
    return trunc(x + copysign((T)0.5 - EPSILON / 4, x));
}

/* In M, 0.3 is a multiple of 0.1: a divisor with a fraction is allowed its rounding error. */
FUNCTION bool TYPED(blz_nearly_divides)(T divisor, T quotient)
{
    const T whole = TYPED(blz_round)(quotient);

    return divisor != trunc(divisor) && fabs(quotient - whole) < EPSILON * fabs(whole);
}

FUNCTION T TYPED(blz_rem)(T x, T y)
{
    const T quotient = x / y;

    if (TYPED(blz_nearly_divides)(y, quotient))
        return copysign((T)0, x);
    if (fabs(x) * EPSILON >= 1) /* the product below would be rounded */
        return fmod(x, y);
    return copysign(x - y * trunc(quotient), x);
}

FUNCTION T TYPED(blz_mod)(T x, T y)
{
    const T quotient = x / y;

    if (y == 0)
        return x;
    if (TYPED(blz_nearly_divides)(y, quotient))
        return copysign((T)0, y);
    if (fabs(x) * EPSILON >= 1) {
        const T rest = fmod(x, y);
        return copysign(rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest, y);
    }
    return copysign(x - y * floor(quotient), y);
}

/* Programs count digits with log10, so at a power of ten its estimate becomes the exponent. */
FUNCTION T TYPED(blz_mend_log10)(T x, T estimate)
{
    const T exponent = TYPED(blz_round)(estimate);
    T bits = fabs(exponent);
    T power = 1;
    T factor = 10;

    UNROLL
    for (int bit = 0; bit < 5; bit++) {
        const T higher = floor(bits / 2);
        power *= bits == 2 * higher ? 1 : factor;
        factor *= factor;
        bits = higher;
    }
    return x == (exponent < 0 ? 1 / power : power) ? exponent : estimate;
}

/* The poles are Inf, and factorials are exact for as long as the type can hold them. */
FUNCTION T TYPED(blz_gamma)(T x)
{
    if (x != floor(x) || x == 0 || x > 23)
        return tgamma(x);
    if (x < 0)
        return (T)INFINITY;

    T factorial = 1;
    for (int factor = 2; factor < (int)x; factor++)
        factorial *= (T)factor;
    return factorial;
}
