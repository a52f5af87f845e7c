/* Which worker holds, or needs, which elements. As an array is split along its last dimension, a
 * share is one run of linear positions. Every worker works out the runs of all. */
#ifndef BLZ_OPS_DISTRIBUTED_LAYOUT_H
#define BLZ_OPS_DISTRIBUTED_LAYOUT_H

#include "graph/shape.h"
#include "workers/team.h"

typedef struct {
    int64_t begin, end;
} blz_interval;

/* Only the intervals in use count. In a layout they follow one another, and some may be empty. */
typedef struct {
    blz_team team;
    blz_interval of[BLZ_MAX_WORKERS];
} blz_intervals;

static inline int64_t blz_interval_length(blz_interval interval)
{
    return interval.end - interval.begin;
}

static inline blz_interval blz_own_interval(const blz_intervals *intervals)
{
    return intervals->of[intervals->team.index];
}

/* Empty if they do not meet. */
blz_interval blz_interval_overlap(blz_interval a, blz_interval b);
size_t blz_intervals_size(const blz_intervals *intervals);
int64_t blz_longest_interval(const blz_intervals *intervals);

/* The last that is not 1, and the number of elements in one step along it. */
int blz_split_dimension(const blz_shape *shape);
int64_t blz_slab_of(const blz_shape *shape);

/* These three give layouts in which no slab of `slab` elements is cut. */
void blz_split_evenly(blz_team team, int64_t numel, int64_t slab, blz_intervals *out);
void blz_align_layout(const blz_intervals *layout, int64_t slab, blz_intervals *out);
/* Of `count` slabs, number k goes to the owner of position start + k * step, for a positive step.
 */
void blz_follow_owners(const blz_intervals *owners, int64_t start, int64_t step, int64_t count,
                       int64_t slab, blz_intervals *out);

#endif
