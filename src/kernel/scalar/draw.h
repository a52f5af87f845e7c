/* Random values for CUDA and OpenCL kernels, read once for each type. The CPU draws whole blocks
 * from the same generators instead. `group` is where positions start. */

FUNCTION void TYPED(blz_draw_uniform)(bool philox, uint32_t seed, uint64_t group, T *values)
{
    uint64_t words[4];

    if (philox)
        blz_philox(seed, group, words);
    else
        blz_threefry(seed, group, words);
    UNROLL
    for (int i = 0; i < 4; i++)
        values[i] = TYPED(blz_uniform)(words[i]);
}

/* Box and Muller's transform of two uniform values, in place. */
FUNCTION void TYPED(blz_make_normal)(T *pair)
{
    const T radius = sqrt(-2 * log(pair[0]));
    T sine;
    T cosine;

    SIN_COS_PI(2 * pair[1], sine, cosine);
    pair[0] = radius * cosine;
    pair[1] = radius * sine;
}

FUNCTION T TYPED(blz_draw_one)(bool philox, bool normal, uint32_t seed, uint64_t group,
                               uint64_t position)
{
    T values[4];

    TYPED(blz_draw_uniform)(philox, seed, group + position / 4, values);
    T pair[2] = {position & 2 ? values[2] : values[0], position & 2 ? values[3] : values[1]};
    if (normal)
        TYPED(blz_make_normal)(pair);
    return position & 1 ? pair[1] : pair[0];
}

/* Four values from a position that is a multiple of four. */
FUNCTION void TYPED(blz_draw_aligned)(bool philox, bool normal, uint32_t seed, uint64_t group,
                                      uint64_t position, T *values)
{
    TYPED(blz_draw_uniform)(philox, seed, group + position / 4, values);
    if (normal) {
        TYPED(blz_make_normal)(values);
        TYPED(blz_make_normal)(values + 2);
    }
}

/* Four values from any position, which may be just below zero when the first lanes are masked. */
FUNCTION void TYPED(blz_draw_four)(bool philox, bool normal, uint32_t seed, uint64_t group,
                                   uint64_t position, T *values)
{
    T both[8];
    T near[5];

    TYPED(blz_draw_aligned)(philox, normal, seed, group, position, both);
    TYPED(blz_draw_aligned)(philox, normal, seed, group, position + 4, both + 4);
    UNROLL
    for (int i = 0; i < 5; i++)
        near[i] = position & 2 ? both[i + 2] : both[i];
    UNROLL
    for (int i = 0; i < 4; i++)
        values[i] = position & 1 ? near[i + 1] : near[i];
}
