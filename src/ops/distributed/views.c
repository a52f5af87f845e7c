/* Slices, flips and expansions of a distributed array. A slice stays with the workers that hold its
 * elements; it moves only if it meets an array that is laid out otherwise. */
#include "base/numbers.h"
#include "ops/distributed/shares.h"

#include <stdlib.h>

/* An expansion copies its source to every worker. That is no gather in disguise where the source is
 * small, or a small part of the result. */
enum { SMALL_SOURCE = 4096, LEAST_COPIES = 16 };

/* A map as `count` slabs, `step` apart. The first reads positions from `low` to below `high`. */
typedef struct {
    int64_t count, step, slab;
    int64_t low, high;
} slabs;

static slabs slabs_of(const blz_map *map)
{
    const int64_t last = map->count - 1;
    slabs out = {map->axes[last].extent, map->axes[last].stride, 1, map->offset, map->offset + 1};

    for (int i = 0; i < last; i++) {
        const int64_t reach = (map->axes[i].extent - 1) * map->axes[i].stride;
        *(reach < 0 ? &out.low : &out.high) += reach;
        out.slab *= map->axes[i].extent;
    }
    return out;
}

static blz_array *make_element(blz_scope *s, blz_array *x, int64_t position)
{
    blz_intervals wanted;

    wanted.team = blz_layout_of(x)->team;
    for (int worker = 0; worker < wanted.team.count; worker++)
        wanted.of[worker] = (blz_interval){position, position + 1};
    return blz_make_as_computed(s, blz_make_fetched(s, x, &wanted));
}

static blz_interval source_of(const slabs *view, blz_interval interval)
{
    const int64_t first = interval.begin / view->slab * view->step;
    const int64_t last = (interval.end / view->slab - 1) * view->step;

    if (blz_interval_length(interval) == 0)
        return (blz_interval){0, 0};
    return (blz_interval){view->low + blz_min(first, last), view->high + blz_max(first, last)};
}

static blz_array *make_laid_out(blz_scope *s, blz_array *x, const blz_shape *shape,
                                const blz_map *map, const blz_intervals *layout)
{
    const slabs view = slabs_of(map);
    const blz_interval own = blz_own_interval(layout);
    const blz_shape column = blz_column_shape(blz_interval_length(own));
    blz_map local = *map;
    blz_intervals wanted;
    int64_t begin;

    wanted.team = layout->team;
    for (int worker = 0; worker < wanted.team.count; worker++)
        wanted.of[worker] = source_of(&view, layout->of[worker]);
    blz_array *cover = blz_make_cover(s, x, &wanted, &begin);

    local.offset += own.begin / view.slab * view.step - begin;
    local.count--;
    blz_map_add(&local, column.dims[0] / view.slab, view.step);
    return blz_make_distributed(s, shape, layout, blz_make_view(s, cover, &column, &local));
}

/* The slabs are picked out where they lie, so that only what is needed changes hands. */
static blz_array *make_flipped(blz_scope *s, blz_array *x, const blz_shape *shape,
                               const blz_map *map)
{
    const slabs view = slabs_of(map);
    blz_map picking = *map;
    blz_map flipping;
    blz_intervals layout;

    picking.offset += (view.count - 1) * view.step;
    picking.count--;
    blz_map_add(&picking, view.count, -view.step);
    blz_array *picked = blz_make_view(s, x, shape, &picking);
    if (!picked)
        return NULL;

    flipping = (blz_map){.offset = (view.count - 1) * view.slab};
    blz_map_add(&flipping, view.slab, 1);
    blz_map_add(&flipping, view.count, -view.slab);
    blz_split_evenly(blz_layout_of(x)->team, picked->numel, view.slab, &layout);
    return make_laid_out(s, picked, shape, &flipping, &layout);
}

static blz_array *make_expansion(blz_scope *s, blz_array *x, const blz_shape *shape,
                                 const blz_map *map)
{
    const slabs view = slabs_of(map);
    blz_intervals layout;

    if (view.high - view.low > SMALL_SOURCE && view.count < LEAST_COPIES)
        return blz_refuse_distributed(s, "repeated along a later dimension only a few times");
    blz_split_evenly(blz_layout_of(x)->team, blz_shape_numel(shape),
                     blz_slab_of(shape) % view.slab == 0 ? blz_slab_of(shape) : view.slab, &layout);
    return make_laid_out(s, x, shape, map, &layout);
}

blz_array *blz_make_distributed_view(blz_scope *s, blz_array *x, const blz_shape *shape,
                                     const blz_map *map)
{
    blz_intervals layout;

    if (map->count == 0)
        return make_element(s, x, map->offset);
    if (blz_map_is_identity(map, x->numel))
        return blz_make_distributed(s, shape, blz_layout_of(x), blz_share_of(x));

    const slabs view = slabs_of(map);
    if (view.step == 0)
        return make_expansion(s, x, shape, map);
    if (llabs(view.step) < view.high - view.low)
        return blz_refuse_distributed(s,
                                      "transposed, or permuted so that its last dimension moves");
    if (view.step < 0)
        return make_flipped(s, x, shape, map);
    blz_follow_owners(blz_layout_of(x), view.low, view.step, view.count, view.slab, &layout);
    return make_laid_out(s, x, shape, map, &layout);
}
