#include "base/stats.h"

#include <stdatomic.h>

static _Atomic int64_t totals[BLZ_STAT_COUNT];

void blz_stat_add(blz_statistic which, int64_t amount)
{
    const int64_t total = atomic_fetch_add(&totals[which], amount) + amount;
    if (which != BLZ_STAT_BYTES_IN_USE)
        return;

    int64_t peak = atomic_load(&totals[BLZ_STAT_BYTES_PEAK]);
    while (peak < total) {
        if (atomic_compare_exchange_weak(&totals[BLZ_STAT_BYTES_PEAK], &peak, total))
            break;
    }
}

int64_t blz_stat(blz_statistic which)
{
    return (unsigned)which < BLZ_STAT_COUNT ? atomic_load(&totals[which]) : 0;
}
