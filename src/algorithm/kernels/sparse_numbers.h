/* Real or complex arithmetic, for the host too. Read once for each type, with T, TYPED(name) and
 * PARTS defined. */

typedef struct {
    T parts[PARTS];
} TYPED(number);

FUNCTION TYPED(number) TYPED(plus)(TYPED(number) a, TYPED(number) b)
{
    for (int part = 0; part < PARTS; part++)
        a.parts[part] += b.parts[part];
    return a;
}

FUNCTION TYPED(number) TYPED(minus)(TYPED(number) a, TYPED(number) b)
{
    for (int part = 0; part < PARTS; part++)
        a.parts[part] -= b.parts[part];
    return a;
}

#if PARTS == 1

FUNCTION TYPED(number) TYPED(times)(TYPED(number) a, TYPED(number) b)
{
    a.parts[0] *= b.parts[0];
    return a;
}

FUNCTION TYPED(number) TYPED(over)(TYPED(number) a, TYPED(number) b)
{
    a.parts[0] /= b.parts[0];
    return a;
}

#else

FUNCTION TYPED(number) TYPED(times)(TYPED(number) a, TYPED(number) b)
{
    const TYPED(number) product = {{a.parts[0] * b.parts[0] - a.parts[1] * b.parts[1],
                                    a.parts[0] * b.parts[1] + a.parts[1] * b.parts[0]}};

    return product;
}

/* The divisor is scaled, so that its square stays in range. */
FUNCTION TYPED(number) TYPED(over)(TYPED(number) a, TYPED(number) b)
{
    const T scale = fmax(fabs(b.parts[0]), fabs(b.parts[1]));
    const TYPED(number) conjugate = {{b.parts[0] / scale, -b.parts[1] / scale}};
    const T divisor = TYPED(times)(b, conjugate).parts[0];
    TYPED(number) quotient = TYPED(times)(a, conjugate);

    quotient.parts[0] /= divisor;
    quotient.parts[1] /= divisor;
    return quotient;
}

#endif
