/* Each block scans a chunk of a contiguous line, by Sklansky's doubling. A thread has ITEMS
 * neighbours, an odd number so that threads meet different banks of shared memory. */
KERNEL(THREADS)
void blazer(GLOBAL const number *RESTRICT values, GLOBAL const int64_t *RESTRICT positions,
            GLOBAL state *RESTRICT totals, GLOBAL number *RESTRICT out,
            const struct blz_scan_arguments p)
{
    SHARED state tile[THREADS * ITEMS];
    const int thread = (int)THREAD;
    const int64_t line = (int64_t)BLOCK / p.chunks;
    const int64_t chunk = (int64_t)BLOCK - line * p.chunks;
    const int64_t start = line * p.length + chunk * p.chunk;
    const int count = (int)min(p.chunk, p.length - chunk * p.chunk);
    state own[ITEMS];

    for (int item = 0; item < ITEMS; item++) {
        const int slot = item * THREADS + thread;
        tile[slot] = load(values, positions, start + min(slot, count - 1));
    }
    BARRIER();

    own[0] = tile[thread * ITEMS];
    for (int item = 1; item < ITEMS; item++)
        own[item] = join(own[item - 1], tile[thread * ITEMS + item], p);
    tile[thread * ITEMS + ITEMS - 1] = own[ITEMS - 1];
    for (int gap = 1; gap < THREADS; gap *= 2) {
        BARRIER();
        if (thread & gap) {
            const state carry = tile[(thread & -gap) * ITEMS - 1];
            for (int item = 0; item < ITEMS; item++)
                own[item] = join(carry, own[item], p);
            tile[thread * ITEMS + ITEMS - 1] = own[ITEMS - 1];
        }
    }
    for (int item = 0; item < ITEMS - 1; item++)
        tile[thread * ITEMS + item] = own[item];
    BARRIER();

    if (p.totals_only && thread == 0)
        totals[chunk * p.lines + line] = tile[count - 1];
    for (int slot = thread; slot < count && !p.totals_only; slot += THREADS)
        out[start + slot] = with_carries(tile[slot], totals, line, chunk, p);
}
