/* Small integer arithmetic. */
#ifndef BLZ_BASE_NUMBERS_H
#define BLZ_BASE_NUMBERS_H

#include <stdint.h>

#define BLZ_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int64_t blz_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t blz_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* For count >= 0 and divisor > 0. */
static inline int64_t blz_divide_up(int64_t count, int64_t divisor)
{
    return count / divisor + (count % divisor != 0);
}

/* For divisor > 0. */
static inline int64_t blz_divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* The least power with 2^power >= value. */
static inline int blz_log2_up(int64_t value)
{
    return value <= 1 ? 0 : 64 - __builtin_clzll((uint64_t)value - 1);
}

#endif
