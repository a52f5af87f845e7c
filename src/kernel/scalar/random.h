/* Counter-based generators. Group g of a stream is its values 4g to 4g + 3, and depends on nothing
 * but g and the seed. Each fills four words; a uniform value is a word's leading bits. */

FUNCTION uint64_t blz_rotate_left(uint64_t word, int bits)
{
    return (word << bits) | (word >> (64 - bits));
}

/* Two rounds; the second pairs the words crosswise. */
FUNCTION void blz_threefry_rounds(uint64_t *x, int first, int second, int third, int fourth)
{
    x[0] += x[1];
    x[1] = blz_rotate_left(x[1], first) ^ x[0];
    x[2] += x[3];
    x[3] = blz_rotate_left(x[3], second) ^ x[2];
    x[0] += x[3];
    x[3] = blz_rotate_left(x[3], third) ^ x[0];
    x[2] += x[1];
    x[1] = blz_rotate_left(x[1], fourth) ^ x[2];
}

/* Threefry4x64-20 with a key of zero, whose schedule is then the parity word alone. The counter is
 * the 32-bit words seed to seed + 7, plus the group. */
FUNCTION void blz_threefry(uint32_t seed, uint64_t group, uint64_t *x)
{
    UNROLL
    for (uint32_t i = 0; i < 4; i++)
        x[i] = (uint64_t)(seed + 2 * i) | ((uint64_t)(seed + 2 * i + 1) << 32);
    x[0] += group;

    UNROLL
    for (uint32_t injection = 1; injection <= 5; injection++) {
        if (injection % 2 == 1) {
            blz_threefry_rounds(x, 14, 16, 52, 57);
            blz_threefry_rounds(x, 23, 40, 5, 37);
        } else {
            blz_threefry_rounds(x, 25, 33, 46, 12);
            blz_threefry_rounds(x, 58, 22, 32, 32);
        }
        if (injection < 5)
            x[4 - injection] += 0x1BD11BDAA9FC1A22;
        x[3] += injection;
    }
}

/* Philox4x32-10, keyed by the seed, on the counter (group, half). */
FUNCTION void blz_philox_half(uint32_t seed, uint64_t group, uint32_t which, uint32_t *x)
{
    uint32_t key0 = seed;
    uint32_t key1 = 0;

    x[0] = (uint32_t)group;
    x[1] = (uint32_t)(group >> 32);
    x[2] = which;
    x[3] = 0;
    UNROLL
    for (int pass = 0; pass < 10; pass++) {
        const uint32_t first = x[0];
        const uint32_t third = x[2];
        x[0] = MUL_HI(0xCD9E8D57U, third) ^ x[1] ^ key0;
        x[1] = 0xCD9E8D57U * third;
        x[2] = MUL_HI(0xD2511F53U, first) ^ x[3] ^ key1;
        x[3] = 0xD2511F53U * first;
        key0 += 0x9E3779B9U;
        key1 += 0xBB67AE85U;
    }
}

/* Singles read only the leading halves, and a compiler then drops the others. */
FUNCTION void blz_philox(uint32_t seed, uint64_t group, uint64_t *x)
{
    uint32_t leading[4];
    uint32_t trailing[4];

    blz_philox_half(seed, group, 0, leading);
    blz_philox_half(seed, group, 1, trailing);
    UNROLL
    for (int i = 0; i < 4; i++)
        x[i] = ((uint64_t)leading[i] << 32) | trailing[i];
}

/* Never 0, and the scale is just under 2^-32, so never 1. Small values keep up to 32 bits, which
 * the tails of normals need. */
FUNCTION float blz_uniform_f32(uint64_t word)
{
    return (float)((uint32_t)(word >> 32) | 1) * 0x1.fffffep-33F;
}

#ifndef BLZ_NO_DOUBLE
FUNCTION double blz_uniform_f64(uint64_t word)
{
    return ((double)(int64_t)(word >> 12) + 0.5) * 0x1p-52;
}
#endif
