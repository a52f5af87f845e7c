/* What the special functions share. This file and those that use it are read once for each type,
 * as real.h is, and are embedded only in the kernels that call them. A LARGE_FUNCTION is not
 * inlined, which keeps compiles short. */

#define BLZ_PI ((T)3.14159265358979323846)
#define BLZ_ROOT_PI ((T)1.77245385090551602730)
#define BLZ_POLYNOMIAL(terms, x) TYPED(blz_horner)(terms, (int)(sizeof(terms) / sizeof(T)), x)

/* The highest power comes first. */
FUNCTION T TYPED(blz_horner)(const T *terms, int count, T x)
{
    T sum = terms[0];

    UNROLL
    for (int i = 1; i < count; i++)
        sum = sum * x + terms[i];
    return sum;
}

FUNCTION bool TYPED(blz_is_odd)(T whole)
{
    return whole != 2 * floor(whole / 2);
}
