/* Arithmetic on a matrix's elements, for REAL and IS_COMPLEX. Compiled for the host too. */
#ifdef THREADS
#define MULTIPLY_ADD(a, b, c) fma(a, b, c)
#else
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

/* One of the threads that share a page. */
typedef struct {
    int lane, team;
} member;

typedef REAL real;

#if IS_COMPLEX
typedef struct {
    real re, im;
} number;

FUNCTION number number_of(real re, real im)
{
    const number z = {re, im};

    return z;
}

FUNCTION real real_part(number z)
{
    return z.re;
}

FUNCTION real imaginary_part(number z)
{
    return z.im;
}

/* sum + a b. Each part of the sum gets one addition: GCC 12 miscompiles a loop that adds to a sum
 * twice, from neighbouring values in reverse order. */
FUNCTION number add_product(number sum, number a, number b)
{
    return number_of(sum.re + MULTIPLY_ADD(a.re, b.re, -a.im * b.im),
                     sum.im + MULTIPLY_ADD(a.re, b.im, a.im * b.re));
}
#else
typedef real number;

FUNCTION number number_of(real re, real im)
{
    (void)im;
    return re;
}

FUNCTION real real_part(number z)
{
    return z;
}

FUNCTION real imaginary_part(number z)
{
    (void)z;
    return 0;
}

FUNCTION number add_product(number sum, number a, number b)
{
    return MULTIPLY_ADD(a, b, sum);
}
#endif

FUNCTION number conjugated(number z)
{
    return number_of(real_part(z), -imaginary_part(z));
}

FUNCTION number scaled(number z, real factor)
{
    return number_of(real_part(z) * factor, imaginary_part(z) * factor);
}

FUNCTION number times(number a, number b)
{
    return add_product(number_of(0, 0), a, b);
}

/* sum + |z|^2 */
FUNCTION real add_square(real sum, number z)
{
    return real_part(add_product(number_of(sum, 0), z, conjugated(z)));
}

/* Within a factor of two of the magnitude, and cheaper. */
FUNCTION real size_of(number z)
{
    return fabs(real_part(z)) + fabs(imaginary_part(z));
}

FUNCTION number over(number a, number b)
{
#if IS_COMPLEX
    const real size = size_of(b);
    const number unit = number_of(b.re / size, b.im / size);
    const number product = times(a, conjugated(unit));
    const real divisor = add_square(0, unit) * size;

    return number_of(product.re / divisor, product.im / divisor);
#else
    return a / b;
#endif
}

FUNCTION void swap(GLOBAL number *a, GLOBAL number *b)
{
    const number first = *a;

    *a = *b;
    *b = first;
}
