/* What the scan's kernels share. HOW is the combination; with KEYED, positions mark the segments.
 *
 * A line is cut into chunks. The chunks' totals are scanned in groups, the groups' totals likewise,
 * and so on in levels. A result is its chunk's own prefix with each level's carry added in turn,
 * the nearest first. So a chunk ends on the very value that the next one starts from, and a sum of
 * values that are not negative never falls by a rounding error. */

typedef struct {
    number value;
#if KEYED
    int64_t position;
#endif
} state;

FUNCTION state load(GLOBAL const number *values, GLOBAL const int64_t *positions, int64_t at)
{
    state loaded;

    loaded.value = values[at];
#if KEYED
    loaded.position = positions[at];
#endif
    return loaded;
}

FUNCTION state join(state earlier, state later, struct blz_scan_arguments p)
{
#if KEYED
    if (earlier.position != later.position)
        return later;
#endif
    later.value = combine(HOW, earlier.value, later.value, p.limits);
    return later;
}

FUNCTION number with_carries(state prefix, GLOBAL const state *totals, int64_t line, int64_t chunk,
                             struct blz_scan_arguments p)
{
    for (int64_t count = p.chunks; chunk > 0; chunk /= BLZ_SCAN_GROUP) {
        if (chunk % BLZ_SCAN_GROUP != 0)
            prefix = join(totals[(chunk - 1) * p.lines + line], prefix, p);
        totals += count * p.lines;
        count = (count + BLZ_SCAN_GROUP - 1) / BLZ_SCAN_GROUP;
    }
    return prefix.value;
}
