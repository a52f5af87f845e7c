/* The public calls that distribute an array, and bring it together again. */
#include "blazer/workers.h"
#include "ops/distributed/shares.h"
#include "ops/procedures.h"

blz_status blz_worker_index(int *index, int *count)
{
    blz_team team;

    BLZ_REQUIRE(index);
    BLZ_REQUIRE(count);
    BLZ_TRY(blz_team_join(&team));
    *index = team.index;
    *count = team.count;
    return BLZ_OK;
}

bool blz_array_is_distributed(const blz_array *array)
{
    return array && blz_node_is_distributed(array);
}

static bool agree_to_distribute(blz_scope *s, blz_type type, const blz_shape *shape, blz_team *team)
{
    return blz_scope_check(s, blz_team_join(team)) &&
           blz_agree_on_array(s, "distributing", type, shape, NULL);
}

/* A share that rests on more memory than it takes is copied, so that the whole can be freed. */
static blz_array *make_distribution(blz_scope *s, blz_array *x)
{
    blz_shape shape;
    blz_team team;

    blz_node_shape(x, &shape);
    if (blz_node_is_distributed(x) || s->device->only_records ||
        !agree_to_distribute(s, x->type, &shape, &team) || x->numel < 2)
        return x;

    blz_array *split = blz_make_split(s, x, team);
    if (!split || blz_share_of(split)->numel == x->numel ||
        blz_share_of(split)->bytes_beneath <= (double)blz_node_bytes(blz_share_of(split)))
        return split;
    blz_array *share = blz_make_computed(s, blz_make_copy(s, blz_share_of(split)));
    return blz_make_distributed(s, &shape, blz_layout_of(split), share);
}

blz_status blz_distribute(blz_array *x, blz_array **out)
{
    blz_scope s;
    const bool open = blz_scope_open_on_shares(&s, "distribute", 1, &x);

    return blz_scope_close(&s, open ? make_distribution(&s, x) : NULL, out);
}

static blz_array *make_uploaded(blz_scope *s, blz_type type, const blz_shape *shape,
                                const char *data)
{
    blz_intervals layout;
    blz_team team;

    if (!agree_to_distribute(s, type, shape, &team) || blz_shape_numel(shape) < 2 || !data)
        return blz_make_upload(s, type, shape, data);
    blz_split_evenly(team, blz_shape_numel(shape), blz_slab_of(shape), &layout);

    const blz_interval own = blz_own_interval(&layout);
    const blz_shape column = blz_column_shape(blz_interval_length(own));
    blz_array *share =
        blz_make_upload(s, type, &column, data + own.begin * (int64_t)blz_type_size(type));
    return blz_make_distributed(s, shape, &layout, share);
}

blz_status blz_upload_distributed(blz_device *device, blz_type type, int rank, const int64_t *dims,
                                  const void *data, blz_array **out)
{
    blz_scope s;
    blz_shape shape;
    const bool open = blz_scope_open(&s, device) && blz_scope_check(&s, blz_check_type(type)) &&
                      blz_scope_check(&s, blz_shape_make(rank, dims, &shape));

    return blz_scope_close(&s, open ? make_uploaded(&s, type, &shape, data) : NULL, out);
}

/* A reshape may have left a slab with two workers. */
static blz_array *make_local_share(blz_scope *s, blz_array *x, int64_t *start)
{
    blz_intervals layout;
    blz_shape shape;

    blz_node_shape(x, &shape);
    const int64_t slab = blz_slab_of(&shape);
    blz_align_layout(blz_layout_of(x), slab, &layout);
    *start = blz_own_interval(&layout).begin / slab;
    shape.dims[blz_split_dimension(&shape)] = blz_interval_length(blz_own_interval(&layout)) / slab;
    blz_scope_check(s, blz_shape_make(shape.rank, shape.dims, &shape));
    return blz_make_reshape(s, blz_make_fetched(s, x, &layout), &shape);
}

blz_status blz_local_share(blz_array *x, int64_t *start, blz_array **out)
{
    blz_scope s;

    if (blz_scope_open_on_shares(&s, "share", 1, &x) && !start)
        blz_scope_fail(&s, BLZ_ERR_ARGUMENT, "blz_local_share: 'start' is NULL");
    if (s.status != BLZ_OK || !start)
        return blz_scope_close(&s, NULL, out);
    *start = 0;
    return blz_scope_close(&s, s.has_shares ? make_local_share(&s, x, start) : x, out);
}

blz_status blz_replicate(blz_array *x, blz_array **out)
{
    blz_scope s;
    blz_shape shape;

    if (blz_scope_open_on_shares(&s, "gather", 1, &x) && s.has_shares) {
        blz_node_shape(x, &shape);
        x = blz_make_collected(&s, "gathering", blz_share_of(x), blz_layout_of(x), &shape);
    }
    return blz_scope_close(&s, x, out);
}

blz_status blz_download_distributed(blz_array *x, void *data, size_t bytes)
{
    blz_scope s;
    blz_shape shape;

    if (!blz_array_is_distributed(x))
        return blz_download(x, data, bytes);
    BLZ_REQUIRE(data);
    if (bytes != (size_t)blz_node_bytes(x))
        return blz_fail(BLZ_ERR_SIZE, "blz_download_distributed: the array has %zu bytes, not %zu",
                        (size_t)blz_node_bytes(x), bytes);
    blz_node_shape(x, &shape);
    if (blz_scope_open_on_shares(&s, "gather", 1, &x))
        blz_collect(&s, "gathering", blz_share_of(x), blz_layout_of(x), &shape, data);
    return blz_scope_end(&s);
}
