/* A binary search for each value. */
KERNEL(THREADS)
void blazer(GLOBAL const KEY *RESTRICT table, GLOBAL const KEY *RESTRICT values,
            GLOBAL PLACE *RESTRICT out, const struct blz_search_arguments p)
{
    const int64_t at = (int64_t)BLOCK * THREADS + THREAD;

    if (at < p.count)
        out[at] = (PLACE)blz_count_before(table, values[at], p);
}
