/* Reading part of an array: a view for ranges, and a gather where there are lists. */
#include "ops/subscripts.h"
#include "ops/unchecked.h"

/* Positions that were integers before they were doubles need no rounding. */
blz_array *blz_make_positions(blz_scope *s, blz_array *numbers)
{
    if (numbers && numbers->kind == BLZ_NODE_ELEMENTWISE && numbers->op == BLZ_OP_CAST &&
        numbers->type == BLZ_DOUBLE && blz_is_integer(blz_node_input(numbers, 0)->type))
        numbers = blz_scope_hold(s, blz_node_input(numbers, 0));
    return blz_make_cast(s, numbers, BLZ_INT64);
}

blz_array *blz_make_gather(blz_scope *s, blz_array *x, blz_array *positions)
{
    blz_shape shape;

    if (s->status != BLZ_OK)
        return NULL;
    blz_node_shape(positions, &shape);
    if (x->numel == 0) /* every position is outside it */
        return blz_make_filled(s, x->type, &shape, 0);
    return blz_make_node(s, &(blz_node_spec){.kind = BLZ_NODE_GATHER,
                                             .type = x->type,
                                             .shape = &shape,
                                             .inputs = {x, positions}});
}

/* What one irregular subscript adds to each position, laid along its dimension. */
static blz_array *make_offsets(blz_scope *s, const blz_selection *selection, int place)
{
    const blz_selection_axis *axis = &selection->axes[place];
    int64_t dims[BLZ_MAX_DIMS];
    blz_shape shape;

    for (int d = 0; d <= place; d++)
        dims[d] = d == place ? axis->count : 1;
    if (!blz_scope_check(s, blz_shape_make(place + 1, dims, &shape)))
        return NULL;

    blz_array *offsets =
        axis->irregular->kind == BLZ_SUBSCRIPT_LIST
            ? blz_make_upload(s, BLZ_INT64, &shape, axis->irregular->list)
            : blz_make_reshape(s, blz_make_positions(s, axis->irregular->array), &shape);
    offsets = blz_make_op(s, BLZ_OP_WRAPPING_ADD, offsets, blz_make_integer(s, -selection->origin));
    if (place == 0)
        return offsets;
    return blz_make_op(s, BLZ_OP_WRAPPING_MULTIPLY, offsets, blz_make_integer(s, axis->stride));
}

/* Of the ranges; a list adds its offsets to it. */
static void map_of(const blz_selection *selection, blz_map *map)
{
    blz_map_start(map, 0);
    for (int i = 0; i < selection->count; i++) {
        const blz_selection_axis *axis = &selection->axes[i];
        map->offset += axis->start * axis->stride;
        blz_map_add(map, axis->count, axis->irregular ? 0 : axis->step * axis->stride);
    }
}

blz_array *blz_make_selected_positions(blz_scope *s, const blz_array *x,
                                       const blz_selection *selection)
{
    blz_shape whole;
    blz_map map;

    if (selection->count == 1)
        return make_offsets(s, selection, 0);
    map_of(selection, &map);
    blz_node_shape(x, &whole);
    blz_array *positions =
        blz_make_view(s, blz_make_iota(s, BLZ_INT64, &whole), &selection->shape, &map);
    for (int i = 0; i < selection->count; i++) {
        if (selection->axes[i].irregular)
            positions =
                blz_make_op(s, BLZ_OP_WRAPPING_ADD, positions, make_offsets(s, selection, i));
    }
    return positions;
}

static blz_array *make_indexed(blz_scope *s, blz_array *x, const blz_selection *selection)
{
    blz_map map;

    if (blz_selection_has_lists(selection))
        return blz_make_gather(s, x, blz_make_selected_positions(s, x, selection));
    map_of(selection, &map);
    return blz_make_view(s, x, &selection->shape, &map);
}

blz_status blz_gather(blz_array *x, blz_array *positions, blz_array **out)
{
    blz_array *result = NULL;
    blz_scope s;

    if (blz_scope_open_on_shares(&s, "index", 2, (blz_array *[]){x, positions}))
        result = blz_make_gather(&s, x, blz_make_positions(&s, positions));
    return blz_scope_close(&s, result, out);
}

/* The position of each line's first element, plus the places times their stride. */
blz_array *blz_make_taken(blz_scope *s, blz_array *x, int dimension, blz_array *places)
{
    int64_t stride = 1;
    int64_t step = 0;
    blz_shape whole;
    blz_map map;

    if (s->status != BLZ_OK)
        return NULL;
    blz_node_shape(x, &whole);
    blz_shape starts = whole;
    blz_map_start(&map, 0);
    for (int d = 0; d < x->rank; d++) {
        if (d == dimension) {
            starts.dims[d] = 1;
            step = stride;
        }
        blz_map_add(&map, starts.dims[d], stride);
        stride *= x->dims[d];
    }
    blz_scope_check(s, blz_shape_make(x->rank, starts.dims, &starts));

    blz_array *first = x->numel > 0
                           ? blz_make_view(s, blz_make_iota(s, BLZ_INT64, &whole), &starts, &map)
                           : blz_make_filled(s, BLZ_INT64, &starts, 0);
    blz_array *offsets = blz_make_positions(s, places);
    if (step != 1)
        offsets = blz_make_op(s, BLZ_OP_WRAPPING_MULTIPLY, offsets, blz_make_integer(s, step));
    return blz_make_gather(s, x, blz_make_op(s, BLZ_OP_WRAPPING_ADD, first, offsets));
}

blz_status blz_take(blz_array *x, int dimension, blz_array *places, blz_array **out)
{
    blz_scope s;

    blz_scope_open_on_shares(&s, "index", 2, (blz_array *[]){x, places});
    return blz_scope_close(&s, blz_make_taken(&s, x, dimension, places), out);
}

blz_status blz_index(blz_array *x, int origin, int count, const blz_subscript *subscripts,
                     blz_array **out)
{
    blz_selection selection;
    blz_scope s;
    const bool open = blz_scope_open_on_shares(&s, "index", 1, &x) &&
                      blz_select_subscripts(&s, x, origin, count, subscripts, &selection);

    return blz_scope_close(&s, open ? make_indexed(&s, x, &selection) : NULL, out);
}
