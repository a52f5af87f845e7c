/* Arithmetic with a 64-bit integer, which a double cannot hold: the exact result, rounded once and
 * saturated. Operands come as their bits, and `kinds` says what those mean: two bits each for the
 * first operand, the second and the result. */

#define BLZ_EXACT_SIGNED 0
#define BLZ_EXACT_UNSIGNED 1
#define BLZ_EXACT_DOUBLE 2
#define BLZ_EXACT_TOP ((uint64_t)1 << 63)

/* (high * 2^64 + low) * 2^exponent. An infinity is a number too great for any double. */
typedef struct {
    uint64_t high, low;
    int exponent;
    bool negative, is_nan;
} blz_exact;

FUNCTION blz_exact blz_exact_unpack(uint64_t bits, uint64_t kind)
{
    blz_exact x = {0, bits, 0, false, false};

    x.negative = (kind & 3) != BLZ_EXACT_UNSIGNED && bits >= BLZ_EXACT_TOP;
    if ((kind & 3) == BLZ_EXACT_DOUBLE) {
        const uint64_t hidden = (uint64_t)1 << 52;
        const uint64_t fraction = bits & (hidden - 1);
        const int field = (int)((bits >> 52) & 0x7FF);
        x.low = field ? fraction | hidden : fraction;
        x.exponent = (field ? field : 1) - 1075;
        x.is_nan = field == 0x7FF && fraction != 0;
    } else if (x.negative) {
        x.low = 0 - bits;
    }
    return x;
}

/* In units of a quarter, the last bit set if anything was dropped: enough to round by. Growth
 * stops far beyond every integer's range. */
FUNCTION blz_exact blz_exact_quarters(blz_exact x)
{
    for (; x.exponent > -2 && x.high < 256 && (x.high | x.low) != 0; x.exponent--) {
        x.high = (x.high << 1) | (x.low >> 63);
        x.low <<= 1;
    }
    while (x.exponent < -2 && (x.high != 0 || x.low > 1)) {
        const int shift = x.exponent < -65 ? 63 : -2 - x.exponent;
        const bool drops = x.low << (64 - shift) != 0;
        x.low = (x.high << (64 - shift)) | (x.low >> shift) | (uint64_t)drops;
        x.high >>= shift;
        x.exponent += shift;
    }
    x.exponent = -2;
    return x;
}

FUNCTION uint64_t blz_exact_pack(blz_exact number, uint64_t kinds)
{
    const blz_exact x = blz_exact_quarters(number);
    const uint64_t whole = (x.high << 62) | (x.low >> 2);
    const uint64_t round_up = (x.low >> 1) & 1;
    uint64_t limit = x.negative ? BLZ_EXACT_TOP : BLZ_EXACT_TOP - 1;

    if (x.is_nan)
        return 0;
    if (((kinds >> 4) & 3) == BLZ_EXACT_UNSIGNED)
        limit = x.negative ? 0 : ~(uint64_t)0;
    const uint64_t magnitude = x.high > 3 || whole >= limit ? limit : whole + round_up;
    return x.negative ? 0 - magnitude : magnitude;
}

/* One operand is an integer, so at most one has lost bits. */
FUNCTION blz_exact blz_exact_sum(blz_exact first, blz_exact second)
{
    const blz_exact a = blz_exact_quarters(first);
    const blz_exact b = blz_exact_quarters(second);
    const bool a_leads = a.high != b.high ? a.high > b.high : a.low >= b.low;
    const blz_exact lesser = a_leads ? b : a;
    blz_exact sum = a_leads ? a : b;

    if (a.negative == b.negative) {
        sum.low += lesser.low;
        sum.high += lesser.high + (uint64_t)(sum.low < lesser.low);
    } else {
        sum.high -= lesser.high + (uint64_t)(sum.low < lesser.low);
        sum.low -= lesser.low;
    }
    sum.is_nan = a.is_nan || b.is_nan;
    return sum;
}

/* Of two freshly unpacked numbers. */
FUNCTION blz_exact blz_exact_product(blz_exact a, blz_exact b)
{
    const uint64_t a0 = a.low & 0xFFFFFFFF;
    const uint64_t a1 = a.low >> 32;
    const uint64_t b0 = b.low & 0xFFFFFFFF;
    const uint64_t b1 = b.low >> 32;
    const uint64_t middle = a1 * b0 + ((a0 * b0) >> 32);
    const uint64_t cross = a0 * b1 + (middle & 0xFFFFFFFF);
    blz_exact product = a;

    product.high = a1 * b1 + (middle >> 32) + (cross >> 32);
    product.low = a.low * b.low;
    product.exponent = a.exponent + b.exponent;
    product.negative = a.negative != b.negative;
    product.is_nan = a.is_nan || b.is_nan;
    return product;
}

FUNCTION uint64_t blz_exact_add(uint64_t a, uint64_t b, uint64_t kinds)
{
    const blz_exact x = blz_exact_unpack(a, kinds);
    const blz_exact y = blz_exact_unpack(b, kinds >> 2);

    return blz_exact_pack(blz_exact_sum(x, y), kinds);
}

FUNCTION uint64_t blz_exact_subtract(uint64_t a, uint64_t b, uint64_t kinds)
{
    const blz_exact x = blz_exact_unpack(a, kinds);
    blz_exact y = blz_exact_unpack(b, kinds >> 2);

    y.negative = !y.negative;
    return blz_exact_pack(blz_exact_sum(x, y), kinds);
}

FUNCTION uint64_t blz_exact_multiply(uint64_t a, uint64_t b, uint64_t kinds)
{
    const blz_exact x = blz_exact_unpack(a, kinds);
    const blz_exact y = blz_exact_unpack(b, kinds >> 2);

    return blz_exact_pack(blz_exact_product(x, y), kinds);
}

/* Long division, carried on until the halves' digit is known or the quotient must saturate. */
FUNCTION uint64_t blz_exact_divide(uint64_t a, uint64_t b, uint64_t kinds)
{
    const blz_exact x = blz_exact_unpack(a, kinds);
    const blz_exact y = blz_exact_unpack(b, kinds >> 2);
    blz_exact quotient = {256, 0, x.exponent - y.exponent, false, false};

    quotient.negative = x.negative != y.negative;
    if (x.is_nan || y.is_nan || x.low == 0)
        return 0;
    if (y.low == 0) {
        quotient.exponent = 0;
        return blz_exact_pack(quotient, kinds);
    }

    uint64_t rest = x.low % y.low;
    quotient.high = 0;
    quotient.low = x.low / y.low;
    for (; quotient.exponent > -2 && quotient.high < 256; quotient.exponent--) {
        const bool digit = rest >= y.low - rest;
        rest = digit ? rest - (y.low - rest) : rest + rest;
        quotient.high = (quotient.high << 1) | (quotient.low >> 63);
        quotient.low = (quotient.low << 1) | (uint64_t)digit;
    }
    return blz_exact_pack(quotient, kinds);
}

/* The base has the result's kind, and the exponent is unsigned. */
FUNCTION uint64_t blz_exact_power(uint64_t base, uint64_t exponent, uint64_t kinds)
{
    const uint64_t kind = (kinds >> 4) & 3;
    const uint64_t alike = kind | (kind << 2) | (kind << 4);
    uint64_t power = 1;

    for (; exponent != 0; exponent >>= 1) {
        if (exponent & 1)
            power = blz_exact_multiply(power, base, alike);
        base = blz_exact_multiply(base, base, alike);
    }
    return power;
}
