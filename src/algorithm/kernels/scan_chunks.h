/* Each thread scans a chunk, and its neighbours those of the next lines. */
KERNEL(THREADS)
void blazer(GLOBAL const number *RESTRICT values, GLOBAL const int64_t *RESTRICT positions,
            GLOBAL state *RESTRICT totals, GLOBAL number *RESTRICT out,
            const struct blz_scan_arguments p)
{
    const int64_t task = (int64_t)BLOCK * THREADS + THREAD;
    const int64_t line = task % p.lines;
    const int64_t chunk = task / p.lines;
    const int64_t count = min(p.chunk, p.length - chunk * p.chunk);
    int64_t at = line % p.inner + p.inner * (line / p.inner * p.length + chunk * p.chunk);

    if (chunk >= p.chunks)
        return;
    state prefix = load(values, positions, at);
    for (int64_t step = 0; step < count; step++, at += p.inner) {
        if (step > 0)
            prefix = join(prefix, load(values, positions, at), p);
        if (!p.totals_only)
            out[at] = with_carries(prefix, totals, line, chunk, p);
    }
    if (p.totals_only)
        totals[task] = prefix;
}
