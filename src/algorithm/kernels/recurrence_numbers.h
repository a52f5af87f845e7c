/* The numbers of a recurrence: PARTS of type T. A `wide` one has twice the precision. */
typedef struct {
    T part[PARTS];
} number;

typedef struct {
    number high, low;
} wide;

FUNCTION number real_number(T value)
{
    number made;

    made.part[PARTS - 1] = 0;
    made.part[0] = value;
    return made;
}

FUNCTION number plus_product(number sum, number a, number b)
{
    sum.part[0] = fma(a.part[0], b.part[0], sum.part[0]);
#if PARTS == 2
    sum.part[0] = fma(-a.part[1], b.part[1], sum.part[0]);
    sum.part[1] = fma(a.part[0], b.part[1], fma(a.part[1], b.part[0], sum.part[1]));
#endif
    return sum;
}

FUNCTION wide widened(number x)
{
    wide made;

    made.high = x;
    made.low = real_number(0);
    return made;
}

/* What a + b loses by rounding. */
FUNCTION T sum_error(T a, T b)
{
    const T sum = a + b;
    const T share = sum - a;

    return (a - (sum - share)) + (b - share);
}

/* Adds the product of a's part i and b's part j, with the sign that complex numbers give it.
 *
 * The weight `a` may be a power that has overflowed or underflowed. So a zero b gives no term, and
 * an infinite one is not spoilt by a zero a. */
FUNCTION wide plus_term(wide sum, wide a, int i, wide b, int j)
{
    const int k = (i + j) % 2;
    const T sign = i + j == 2 ? -1 : 1;
    const T left = sign * a.high.part[i];
    const T right = b.high.part[j];
    const bool is_lost = left == 0 && fabs(right) == (T)INFINITY;
    const T product = right == 0 || is_lost ? right : left * right;
    const T rest =
        fma(left, right, -product) + fma(left, b.low.part[j], sign * a.low.part[i] * right);

    sum.low.part[k] += sum_error(sum.high.part[k], product) + (right == 0 ? 0 : rest);
    sum.high.part[k] += product;
    return sum;
}

FUNCTION wide plus_wide_product(wide sum, wide a, wide b)
{
    UNROLL
    for (int term = 0; term < PARTS * PARTS; term++)
        sum = plus_term(sum, a, term / PARTS, b, term % PARTS);
    return sum;
}

/* With as much as can be in the high half. */
FUNCTION wide settled(wide x)
{
    UNROLL
    for (int k = 0; k < PARTS; k++) {
        const bool is_finite = fabs(x.high.part[k] + x.low.part[k]) < (T)INFINITY;
        const T low = is_finite ? sum_error(x.high.part[k], x.low.part[k]) : 0;

        x.high.part[k] += is_finite ? x.low.part[k] : 0;
        x.low.part[k] = low;
    }
    return x;
}

FUNCTION int64_t start_of_line(const struct blz_recurrence_arguments *p, int64_t line)
{
    return line / p->inner * p->inner * p->length + line % p->inner;
}
