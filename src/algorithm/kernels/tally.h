/* Counts by atomic additions, which give the same result in any order. A block counts the first
 * places in shared memory, since a short histogram is where threads collide. */
KERNEL(THREADS)
void blazer(GLOBAL const int32_t *RESTRICT named, GLOBAL uint32_t *RESTRICT counts,
            const struct blz_count_arguments p)
{
    const int64_t start = (int64_t)BLOCK * THREADS * BLZ_TALLY_ITEMS + THREAD;

#if CLEARING
    for (int item = 0; item < BLZ_TALLY_ITEMS && start + item * THREADS < p.places; item++)
        counts[start + item * THREADS] = 0;
#else
    SHARED uint32_t own[BLZ_TALLY_SHARED_PLACES];
    const int shared_places = (int)min(p.places, (int64_t)BLZ_TALLY_SHARED_PLACES);

    for (int place = (int)THREAD; place < shared_places; place += THREADS)
        own[place] = 0;
    BARRIER();
    for (int item = 0; item < BLZ_TALLY_ITEMS && start + item * THREADS < p.count; item++) {
        const int place = named[start + item * THREADS];
        if (place >= 0 && place < shared_places)
            ATOMIC_ADD(&own[place], 1U);
        else if (place >= 0 && place < p.places)
            ATOMIC_ADD(&counts[place], 1U);
    }
    BARRIER();
    for (int place = (int)THREAD; place < shared_places; place += THREADS) {
        if (own[place] > 0)
            ATOMIC_ADD(&counts[place], own[place]);
    }
#endif
}
