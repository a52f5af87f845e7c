/* Each block sorts one tile of a long line, or several short lines, by a bitonic network. A tie
 * goes to the earlier slot, which makes the order stable and leaves the padding last. */
#define TILE (THREADS * BLZ_SORT_ITEMS)

KERNEL(THREADS)
void blazer(GLOBAL const KEY *RESTRICT values, GLOBAL KEY *RESTRICT sorted_keys,
            GLOBAL PLACE *RESTRICT places, const struct blz_sort_arguments p)
{
    SHARED KEY keys[TILE];
    SHARED uint16_t slots[TILE];
    const int run = (int)p.run;
    const int64_t first_line = (int64_t)BLOCK / p.tiles * (TILE / run);
    const int64_t first_place = (int64_t)BLOCK % p.tiles * TILE;

    for (int slot = (int)THREAD; slot < TILE; slot += THREADS) {
        const int64_t line = first_line + slot / run;
        const int64_t place = first_place + slot % run;
        KEY key = ~(KEY)0;
        if (line < p.lines && place < p.length) {
            key = blz_ordered_key(values[line * p.length + place], (int)p.kind);
            key = p.descending ? ~key : key;
        }
        keys[slot] = key;
        slots[slot] = (uint16_t)(slot % run);
    }

    for (int size = 2; size <= run; size *= 2) {
        for (int gap = size / 2; gap > 0; gap /= 2) {
            BARRIER();
            for (int item = 0; item < BLZ_SORT_ITEMS / 2; item++) {
                const int pair = item * THREADS + (int)THREAD;
                const int low = 2 * pair - (pair & (gap - 1));
                const int high = 2 * gap == size ? low ^ (size - 1) : low + gap;
                const KEY low_key = keys[low];
                const KEY high_key = keys[high];
                const uint16_t low_slot = slots[low];
                const uint16_t high_slot = slots[high];
                if (high_key < low_key || (high_key == low_key && high_slot < low_slot)) {
                    keys[low] = high_key;
                    keys[high] = low_key;
                    slots[low] = high_slot;
                    slots[high] = low_slot;
                }
            }
        }
    }
    BARRIER();

    for (int slot = (int)THREAD; slot < TILE; slot += THREADS) {
        const int64_t line = first_line + slot / run;
        const int64_t place = first_place + slot % run;
        if (line < p.lines && place < p.length) {
            places[line * p.length + place] = (PLACE)(first_place + slots[slot]);
            if (p.tiles > 1)
                sorted_keys[line * p.length + place] = keys[slot];
        }
    }
}
