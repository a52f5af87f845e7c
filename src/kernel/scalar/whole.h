/* Divisors, primes and bytes of 64-bit numbers. Read after exact.h. */

FUNCTION uint64_t blz_swap_bytes(uint64_t x)
{
    const uint64_t bytes = 0x00FF00FF00FF00FF;
    const uint64_t pairs = 0x0000FFFF0000FFFF;

    x = ((x & bytes) << 8) | ((x >> 8) & bytes);
    x = ((x & pairs) << 16) | ((x >> 16) & pairs);
    return (x << 32) | (x >> 32);
}

/* Narrow division is several times as fast. */
FUNCTION uint64_t blz_rest(uint64_t a, uint64_t b)
{
    return (a | b) >> 32 == 0 ? (uint32_t)a % (uint32_t)b : a % b;
}

LARGE_FUNCTION uint64_t blz_gcd(uint64_t a, uint64_t b)
{
    while (b != 0) {
        const uint64_t rest = blz_rest(a, b);
        a = b;
        b = rest;
    }
    return a;
}

/* An odd modulus, with what Montgomery's multiplication needs. A residue is held times 2^64. */
typedef struct {
    uint64_t value, inverse, one;
} blz_modulus;

FUNCTION blz_exact blz_full_product(uint64_t a, uint64_t b)
{
    return blz_exact_product(blz_exact_unpack(a, BLZ_EXACT_UNSIGNED),
                             blz_exact_unpack(b, BLZ_EXACT_UNSIGNED));
}

FUNCTION uint64_t blz_modular_product(blz_modulus m, uint64_t a, uint64_t b)
{
    const blz_exact product = blz_full_product(a, b);
    const uint64_t multiple = blz_full_product(product.low * m.inverse, m.value).high;

    return product.high - multiple + (product.high < multiple ? m.value : 0);
}

/* Miller and Rabin's test for one base. */
FUNCTION bool blz_is_strong_probable_prime(blz_modulus m, uint64_t base)
{
    const uint64_t minus_one = m.value - m.one;
    uint64_t power = m.one;
    uint64_t odd = m.value - 1;
    int halvings = 0;

    for (; odd % 2 == 0; odd /= 2)
        halvings++;
    for (; odd != 0; odd /= 2) {
        if (odd % 2)
            power = blz_modular_product(m, power, base);
        base = blz_modular_product(m, base, base);
    }
    if (power == m.one)
        return true;
    for (; halvings > 1 && power != minus_one; halvings--)
        power = blz_modular_product(m, power, power);
    return power == minus_one;
}

/* The primes up to 37, as bases, decide every 64-bit number; those up to 7 the smaller ones. */
LARGE_FUNCTION bool blz_is_prime(uint64_t n)
{
    const uint64_t small_primes = 0x28208A20A08A28AC; /* a bit for each below 64 */

    if (n < 64)
        return (small_primes >> n) & 1;
    if (n % 2 == 0 || n % 3 == 0 || n % 5 == 0 || n % 7 == 0)
        return false;

    blz_modulus m = {n, n, (0 - n) % n};
    for (int step = 0; step < 5; step++) /* Newton's: each doubles the bits that are right */
        m.inverse *= 2 - n * m.inverse;

    const int last = n < 3215031751U ? 7 : 37;
    uint64_t residue = m.one;
    for (int base = 2; base <= last; base++) {
        residue += residue < n - m.one ? m.one : m.one - n;
        if (((small_primes >> base) & 1) && !blz_is_strong_probable_prime(m, residue))
            return false;
    }
    return true;
}
