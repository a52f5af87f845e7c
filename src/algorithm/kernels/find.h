/* With COUNTING, each block counts the true elements of its tile. Without, it writes their places
 * before `ends`, the running sum of those counts. */
#define TILE (THREADS * BLZ_FIND_ITEMS)

KERNEL(THREADS)
void blazer(GLOBAL const uint8_t *RESTRICT truths, GLOBAL int64_t *RESTRICT ends,
            GLOBAL PLACE *RESTRICT out, const struct blz_count_arguments p)
{
    SHARED int found[THREADS];
    SHARED uint16_t slots[TILE];
    const int thread = (int)THREAD;
    const int first = thread * BLZ_FIND_ITEMS;
    const int64_t start = (int64_t)BLOCK * TILE;
    int bits = 0;
    int own = 0;

    for (int item = 0; item < BLZ_FIND_ITEMS; item++) {
        const int truth = start + first + item < p.count && truths[start + first + item];
        bits |= truth << item;
        own += truth;
    }
    found[thread] = own;
    for (int gap = 1; gap < THREADS; gap *= 2) {
        BARRIER();
        if (thread & gap)
            found[thread] += found[(thread & -gap) - 1];
    }
    BARRIER();

    const int total = found[THREADS - 1];
#if COUNTING
    if (thread == 0)
        ends[BLOCK] = total;
#else
    for (int item = 0, next = found[thread] - own; item < BLZ_FIND_ITEMS; item++) {
        if (bits >> item & 1)
            slots[next++] = (uint16_t)(first + item);
    }
    BARRIER();
    for (int slot = thread; slot < total; slot += THREADS)
        out[ends[BLOCK] - total + slot] = (PLACE)(start + slots[slot]);
#endif
}
