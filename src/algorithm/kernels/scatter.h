/* Where positions may repeat, the writers CLEAR their position's claim, CLAIM it with their number,
 * and WRITE_IF_LAST. Otherwise they just WRITE. An element is WORDS of type WORD. */
enum stage { CLEAR, CLAIM, WRITE_IF_LAST, WRITE };

KERNEL(THREADS)
void blazer(GLOBAL const int64_t *RESTRICT positions, GLOBAL const WORD *RESTRICT values,
            GLOBAL uint32_t *RESTRICT claims, GLOBAL WORD *RESTRICT target,
            const struct blz_scatter_arguments p)
{
    const int64_t writer = (int64_t)BLOCK * THREADS + THREAD;
    const int64_t position = writer < p.count ? positions[p.first + writer] : -1;

    if (position < 0 || position >= p.numel)
        return;
    if (STAGE == CLEAR) {
        claims[position] = 0;
    } else if (STAGE == CLAIM) {
        ATOMIC_MAX(&claims[position], (uint32_t)writer);
    } else if (STAGE == WRITE || claims[position] == writer) {
        for (int word = 0; word < WORDS; word++)
            target[position * WORDS + word] =
                values[(p.first + writer) * p.value_step * WORDS + word];
    }
}
