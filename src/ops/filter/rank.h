/* Order statistics of neighbourhoods, for callers inside the library. */
#ifndef BLZ_OPS_FILTER_RANK_H
#define BLZ_OPS_FILTER_RANK_H

#include "graph/shape.h"

/* For each of the int64 `corners`, a position in x, the element that is number `rank` from 0 in
 * rising order among those at `offsets` from it. x is real and not logical; NaN is the greatest. */
blz_status blz_ranked_neighbour(blz_array *x, blz_array *corners, int64_t count,
                                const int64_t *offsets, int64_t rank, blz_array **out);

#endif
