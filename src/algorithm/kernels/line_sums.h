/* A block takes a tile of lines. Its threads read the tile's entries side by side, whatever the
 * lines' lengths, and leave the terms in shared memory; then each line is added up by one thread,
 * or by several if the lines are few. With WEIGHTED, a term is a value times x at its place. */
#define MOST_TERMS (BLZ_TILE_WORK + BLZ_LONGEST_LINE)
#define ITEMS ((MOST_TERMS + THREADS - 1) / THREADS)

FUNCTION number sum_of(IN_SHARED const number *terms, int from, int to, int step)
{
    number sum = {{0}};

    for (int at = from; at < to; at += step)
        sum = plus(sum, terms[at]);
    return sum;
}

KERNEL(THREADS)
void blazer(GLOBAL const PLACE *RESTRICT starts, GLOBAL const int64_t *RESTRICT tiles,
            GLOBAL const number *RESTRICT x, GLOBAL const PLACE *RESTRICT places,
            GLOBAL const number *RESTRICT values, GLOBAL number *RESTRICT out,
            const struct blz_line_sum_arguments p)
{
    SHARED number terms[MOST_TERMS];
    SHARED number shares[THREADS];
    SHARED uint16_t offsets[BLZ_TILE_WORK + 1];
    const int thread = (int)THREAD;
    const uint32_t tile = (uint32_t)BLOCK % (uint32_t)p.tiles;
    const int64_t first_column = (int64_t)((uint32_t)BLOCK / (uint32_t)p.tiles) * BLZ_TILE_COLUMNS;
    const int columns = (int)min(p.columns - first_column, (int64_t)BLZ_TILE_COLUMNS);
    const int64_t first_line = tiles[tile];
    const int lines = (int)(tiles[tile + 1] - first_line);
    const PLACE first = starts[first_line];
    const int count = (int)(starts[first_line + lines] - first);
    PLACE own_places[ITEMS];
    int shift = 0;

#if WEIGHTED
    number own_values[ITEMS];
#endif
    UNROLL
    for (int item = 0; item < ITEMS; item++) {
        const int at = item * THREADS + thread;
#if WEIGHTED
        if (at < count) {
            own_places[item] = places[first + at];
            own_values[item] = values[first + at];
        }
#else
        own_places[item] = first + at;
#endif
    }
    for (int line = thread; line <= lines; line += THREADS)
        offsets[line] = (uint16_t)(starts[first_line + line] - first);
    while (2 << shift <= BLZ_MOST_LANES && lines << (shift + 1) <= THREADS)
        shift++;

    const int lanes = 1 << shift;
    x += first_column * p.length;
    out += first_column * p.lines + first_line;
    for (int column = 0; column < columns; column++, x += p.length, out += p.lines) {
        UNROLL
        for (int item = 0; item < ITEMS; item++) {
            const int at = item * THREADS + thread;
            if (at < count)
#if WEIGHTED
                terms[at] = times(own_values[item], x[own_places[item]]);
#else
                terms[at] = x[own_places[item]];
#endif
        }
        BARRIER();
        for (int line = thread >> shift; line < lines; line += THREADS >> shift) {
            const number sum =
                sum_of(terms, offsets[line] + (thread & (lanes - 1)), offsets[line + 1], lanes);
            if (lanes == 1)
                out[line] = sum;
            else
                shares[thread] = sum;
        }
        BARRIER();
        if (lanes > 1 && thread < lines)
            out[thread] = sum_of(shares, thread * lanes, (thread + 1) * lanes, 1);
    }
}
