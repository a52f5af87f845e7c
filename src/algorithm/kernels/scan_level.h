/* Each thread scans a group of one level in place, and writes its total to the next level. */
KERNEL(THREADS) void blazer(GLOBAL state *totals, const struct blz_scan_arguments p)
{
    const int64_t task = (int64_t)BLOCK * THREADS + THREAD;
    const int64_t first = task / p.lines * BLZ_SCAN_GROUP;
    const int64_t end = min(first + BLZ_SCAN_GROUP, p.chunks);
    GLOBAL state *level = totals + p.offset + task % p.lines;

    if (first >= p.chunks)
        return;
    state prefix = level[first * p.lines];
    for (int64_t chunk = first + 1; chunk < end; chunk++) {
        prefix = join(prefix, level[chunk * p.lines], p);
        level[chunk * p.lines] = prefix;
    }
    totals[p.offset + p.chunks * p.lines + task] = prefix;
}
