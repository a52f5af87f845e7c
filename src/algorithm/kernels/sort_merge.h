/* Merges neighbouring sorted runs. Each block writes one tile, and each thread a few elements of
 * it; both find where their part begins by a search along the merge path. */
#define TILE (THREADS * BLZ_SORT_ITEMS)

/* How many of the first `taken` merged keys come from the left run, which wins ties. */
FUNCTION int64_t split_in_memory(GLOBAL const KEY *keys, int64_t left, int64_t right, int64_t taken)
{
    int64_t low = max(taken - right, (int64_t)0);

    for (int64_t high = min(taken, left); low < high;) {
        const int64_t middle = (low + high) / 2;
        if (keys[middle] <= keys[left + taken - 1 - middle])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The same, as OpenCL has no pointer to both kinds of memory. */
FUNCTION int split_in_tile(IN_SHARED const KEY *keys, int left, int right, int taken)
{
    int low = max(taken - right, 0);

    for (int high = min(taken, left); low < high;) {
        const int middle = (low + high) / 2;
        if (keys[middle] <= keys[left + taken - 1 - middle])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

KERNEL(THREADS)
void blazer(GLOBAL const KEY *RESTRICT keys, GLOBAL const PLACE *RESTRICT places,
            GLOBAL KEY *RESTRICT merged_keys, GLOBAL PLACE *RESTRICT merged_places,
            const struct blz_sort_arguments p)
{
    SHARED KEY tile[TILE];
    SHARED uint16_t sources[TILE];
    SHARED int64_t splits[2];
    const int thread = (int)THREAD;
    const int64_t first_place = (int64_t)BLOCK % p.tiles * TILE;
    const int64_t taken = first_place & (2 * p.run - 1);
    const int64_t both = min(2 * p.run, p.length - (first_place - taken));
    const int64_t left = min(p.run, both);
    const int64_t start = (int64_t)BLOCK / p.tiles * p.length + first_place - taken;
    const int count = (int)min((int64_t)TILE, both - taken);

    for (int end = thread; end < 2; end += THREADS)
        splits[end] = split_in_memory(keys + start, left, both - left, taken + end * count);
    BARRIER();

    const int from_left = (int)(splits[1] - splits[0]);
    const int64_t left_start = start + splits[0];
    const int64_t right_start = start + left + taken - splits[0] - from_left;
    for (int slot = thread; slot < count; slot += THREADS)
        tile[slot] = keys[slot + (slot < from_left ? left_start : right_start)];
    BARRIER();

    const int first = min(thread * BLZ_SORT_ITEMS, count);
    int next_left = split_in_tile(tile, from_left, count - from_left, first);
    int next_right = from_left + first - next_left;
    for (int slot = first; slot < min(first + BLZ_SORT_ITEMS, count); slot++) {
        const bool takes_left =
            next_right == count || (next_left < from_left && tile[next_left] <= tile[next_right]);
        sources[slot] = (uint16_t)(takes_left ? next_left++ : next_right++);
    }
    BARRIER();

    for (int slot = thread; slot < count; slot += THREADS) {
        const int source = sources[slot];
        merged_keys[start + taken + slot] = tile[source];
        merged_places[start + taken + slot] =
            places[source + (source < from_left ? left_start : right_start)];
    }
}
