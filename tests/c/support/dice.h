/* Seeded choices, the same on every platform. */
#ifndef BLZ_TESTS_DICE_H
#define BLZ_TESTS_DICE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} dice;

/* SplitMix64. */
static inline uint64_t roll_bits(dice *d)
{
    uint64_t bits = d->state += UINT64_C(0x9E3779B97F4A7C15);

    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* From 0 to below `count`. */
static inline int roll(dice *d, int64_t count)
{
    return (int)(roll_bits(d) % (uint64_t)count);
}

static inline bool one_in(dice *d, int count)
{
    return roll(d, count) == 0;
}

#define PICK(d, items) ((items)[roll(d, sizeof(items) / sizeof *(items))])

#endif
