#include "ops/distributed/layout.h"

#include "base/numbers.h"

blz_interval blz_interval_overlap(blz_interval a, blz_interval b)
{
    const int64_t begin = blz_max(a.begin, b.begin);

    return (blz_interval){begin, blz_max(begin, blz_min(a.end, b.end))};
}

size_t blz_intervals_size(const blz_intervals *intervals)
{
    return offsetof(blz_intervals, of) + (size_t)intervals->team.count * sizeof intervals->of[0];
}

int64_t blz_longest_interval(const blz_intervals *intervals)
{
    int64_t longest = 0;

    for (int worker = 0; worker < intervals->team.count; worker++)
        longest = blz_max(longest, blz_interval_length(intervals->of[worker]));
    return longest;
}

int blz_split_dimension(const blz_shape *shape)
{
    int dimension = shape->rank - 1;

    while (dimension > 0 && shape->dims[dimension] == 1)
        dimension--;
    return dimension;
}

int64_t blz_slab_of(const blz_shape *shape)
{
    int64_t slab = 1;

    for (int d = 0; d < blz_split_dimension(shape); d++)
        slab *= shape->dims[d];
    return slab;
}

void blz_split_evenly(blz_team team, int64_t numel, int64_t slab, blz_intervals *out)
{
    const int64_t slabs = numel / slab;
    int64_t begin = 0;

    out->team = team;
    for (int worker = 0; worker < team.count; worker++) {
        const int64_t share = slabs / team.count + (worker < slabs % team.count);
        out->of[worker] = (blz_interval){begin, begin + share * slab};
        begin = out->of[worker].end;
    }
}

void blz_align_layout(const blz_intervals *layout, int64_t slab, blz_intervals *out)
{
    const int64_t numel = layout->of[layout->team.count - 1].end;

    blz_follow_owners(layout, 0, slab, numel / slab, slab, out);
}

void blz_follow_owners(const blz_intervals *owners, int64_t start, int64_t step, int64_t count,
                       int64_t slab, blz_intervals *out)
{
    int64_t begin = 0;

    out->team = owners->team;
    for (int worker = 0; worker < owners->team.count; worker++) {
        const int64_t reach = blz_max(0, owners->of[worker].end - start);
        out->of[worker] = (blz_interval){begin, blz_min(count, blz_divide_up(reach, step)) * slab};
        begin = out->of[worker].end;
    }
}
