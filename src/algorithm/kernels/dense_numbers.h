/* Arithmetic on a matrix's elements, for REAL and IS_COMPLEX. Compiled for the host too. */
#ifdef THREADS
#define MULTIPLY_ADD(a, b, c) fma(a, b, c)
#else
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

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

/* sum + a b */
FUNCTION number add_product(number sum, number a, number b)
{
    return number_of(MULTIPLY_ADD(a.re, b.re, MULTIPLY_ADD(-a.im, b.im, sum.re)),
                     MULTIPLY_ADD(a.re, b.im, MULTIPLY_ADD(a.im, b.re, sum.im)));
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
