/* Reductions of distributed arrays. Along the split dimension, every worker gets all the partial
 * results and combines them in the same order, so all have the same bits. */
#include "ops/distributed/shares.h"

/* The fold of this worker's whole slabs. */
static blz_fold local_fold(blz_scope *s, const blz_fold *fold, const blz_intervals *layout)
{
    blz_fold local = *fold;

    local.values = blz_make_fetched(s, fold->values, layout);
    local.positions = fold->positions ? blz_make_fetched(s, fold->positions, layout) : NULL;
    return local;
}

static blz_array *make_fold_within_shares(blz_scope *s, const blz_fold *fold)
{
    const int64_t slab = fold->inner * fold->length;
    blz_intervals layout;
    blz_intervals results;

    blz_align_layout(blz_layout_of(fold->values), slab, &layout);
    blz_follow_owners(&layout, 0, slab, fold->outer, fold->inner, &results);

    blz_fold local = local_fold(s, fold, &layout);
    local.outer = blz_interval_length(blz_own_interval(&layout)) / slab;
    local.result = blz_column_shape(local.inner * local.outer);
    return blz_make_distributed(s, &fold->result, &results, blz_make_fold(s, &local));
}

/* A worker with no share has no partial result. */
static void lay_out_partials(const blz_intervals *layout, int64_t inner, blz_intervals *out)
{
    int64_t begin = 0;

    out->team = layout->team;
    for (int worker = 0; worker < layout->team.count; worker++) {
        const bool has_share = blz_interval_length(layout->of[worker]) > 0;
        out->of[worker] = (blz_interval){begin, begin + (has_share ? inner : 0)};
        begin = out->of[worker].end;
    }
}

static blz_array *make_partials(blz_scope *s, const blz_fold *local, const blz_intervals *partials)
{
    const int64_t count = partials->of[partials->team.count - 1].end / local->inner;
    const blz_shape shape = {2, {local->inner, count}};
    blz_array *nothing = local->positions ? local->positions : local->values;
    blz_array *own = local->length > 0 ? blz_make_fold(s, local) : nothing;

    return blz_make_collected(s, "reducing by way of", own, partials, &shape);
}

static blz_array *make_fold_across_shares(blz_scope *s, const blz_fold *fold)
{
    blz_fold total = *fold;
    blz_intervals layout;
    blz_intervals partials;

    blz_align_layout(blz_layout_of(fold->values), fold->inner, &layout);
    lay_out_partials(&layout, fold->inner, &partials);

    blz_fold local = local_fold(s, fold, &layout);
    local.length = blz_interval_length(blz_own_interval(&layout)) / fold->inner;
    local.result = blz_column_shape(fold->inner);
    if (fold->positions)
        total.positions = make_partials(s, &local, &partials);
    local.positions = NULL;
    total.values = make_partials(s, &local, &partials);
    total.length = partials.of[partials.team.count - 1].end / fold->inner;
    return blz_make_fold(s, &total);
}

blz_array *blz_make_distributed_fold(blz_scope *s, const blz_fold *fold)
{
    return fold->outer > 1 ? make_fold_within_shares(s, fold) : make_fold_across_shares(s, fold);
}
