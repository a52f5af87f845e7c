/* The running totals behind blz_stat. */
#ifndef BLZ_BASE_STATS_H
#define BLZ_BASE_STATS_H

#include "blazer/core.h"

enum { BLZ_STAT_COUNT = BLZ_STAT_BYTES_SENT + 1 };

/* The peak follows the bytes in use by itself. */
void blz_stat_add(blz_statistic which, int64_t amount);

#endif
