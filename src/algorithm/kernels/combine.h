/* How a scan combines two numbers. Read once for each type, with T, TYPED(name), PARTS and one of
 * IS_FLOAT, IS_SIGNED and IS_UNSIGNED defined. Min and max skip NaN, and keep the earlier of a tie.
 */

typedef struct {
    T parts[PARTS];
} TYPED(number);

#if defined(IS_FLOAT)

FUNCTION T TYPED(add)(T a, T b, struct blz_limits limits)
{
    (void)limits;
    return a + b;
}

FUNCTION T TYPED(multiply)(T a, T b, struct blz_limits limits)
{
    (void)limits;
    return a * b;
}

#elif defined(IS_SIGNED)

FUNCTION T TYPED(add)(T a, T b, struct blz_limits limits)
{
    if (b > 0)
        return a > limits.greatest - b ? limits.greatest : a + b;
    return a < limits.least - b ? limits.least : a + b;
}

FUNCTION T TYPED(multiply)(T a, T b, struct blz_limits limits)
{
    const bool is_negative = (a < 0) != (b < 0);
    const uint64_t first = a < 0 ? 0 - (uint64_t)a : (uint64_t)a;
    const uint64_t second = b < 0 ? 0 - (uint64_t)b : (uint64_t)b;
    const uint64_t most = is_negative ? 0 - (uint64_t)limits.least : (uint64_t)limits.greatest;

    if (second != 0 && first > most / second)
        return is_negative ? limits.least : limits.greatest;
    return a * b;
}

#else

FUNCTION T TYPED(add)(T a, T b, struct blz_limits limits)
{
    (void)limits;
    return a > ~b ? ~(T)0 : a + b;
}

FUNCTION T TYPED(multiply)(T a, T b, struct blz_limits limits)
{
    (void)limits;
    return b != 0 && a > ~(T)0 / b ? ~(T)0 : a * b;
}

#endif

#if PARTS == 1

FUNCTION TYPED(number) TYPED(product)(TYPED(number) a, TYPED(number) b, struct blz_limits limits)
{
    a.parts[0] = TYPED(multiply)(a.parts[0], b.parts[0], limits);
    return a;
}

FUNCTION bool TYPED(is_less)(TYPED(number) a, TYPED(number) b)
{
    return a.parts[0] < b.parts[0];
}

#else

FUNCTION TYPED(number) TYPED(product)(TYPED(number) a, TYPED(number) b, struct blz_limits limits)
{
    TYPED(number) product;

    product.parts[0] = TYPED(multiply)(a.parts[0], b.parts[0], limits) -
                       TYPED(multiply)(a.parts[1], b.parts[1], limits);
    product.parts[1] = TYPED(multiply)(a.parts[0], b.parts[1], limits) +
                       TYPED(multiply)(a.parts[1], b.parts[0], limits);
    return product;
}

/* By magnitude, and then by angle. */
FUNCTION bool TYPED(is_less)(TYPED(number) a, TYPED(number) b)
{
    const T first = hypot(a.parts[0], a.parts[1]);
    const T second = hypot(b.parts[0], b.parts[1]);

    if (first != second)
        return first < second;
    return atan2(a.parts[1], a.parts[0]) < atan2(b.parts[1], b.parts[0]);
}

#endif

FUNCTION bool TYPED(is_missing)(TYPED(number) a)
{
#if defined(IS_FLOAT)
    return isnan(a.parts[0]) || isnan(a.parts[PARTS - 1]);
#else
    (void)a;
    return false;
#endif
}

FUNCTION TYPED(number)
    TYPED(combine)(int how, TYPED(number) a, TYPED(number) b, struct blz_limits limits)
{
    if (how == BLZ_COMBINE_SUM) {
        for (int part = 0; part < PARTS; part++)
            a.parts[part] = TYPED(add)(a.parts[part], b.parts[part], limits);
        return a;
    }
    if (how == BLZ_COMBINE_PRODUCT)
        return TYPED(product)(a, b, limits);
    if (TYPED(is_missing)(a) || TYPED(is_missing)(b))
        return TYPED(is_missing)(b) ? a : b;
    return (how == BLZ_COMBINE_MIN ? TYPED(is_less)(b, a) : TYPED(is_less)(a, b)) ? b : a;
}
