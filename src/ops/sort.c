/* Sorting, and searching what is sorted. */
#include "ops/algorithms.h"
#include "ops/unchecked.h"

#include <math.h>

static blz_array *make_sortable(blz_scope *s, blz_array *x)
{
    if (s->status != BLZ_OK)
        return NULL;
    return blz_type_size(x->type) < sizeof(int32_t) ? blz_make_cast(s, x, BLZ_INT32) : x;
}

/* From first x second x outer to second x first x outer. */
static blz_array *make_swapped(blz_scope *s, blz_array *x, int64_t first, int64_t second,
                               int64_t outer, const blz_shape *shape)
{
    blz_map map;

    blz_map_start(&map, 0);
    blz_map_add(&map, second, first);
    blz_map_add(&map, first, 1);
    blz_map_add(&map, outer, first * second);
    return blz_make_view(s, x, shape, &map);
}

static blz_array *make_real_order(blz_scope *s, blz_array *x, int dimension, bool descending)
{
    blz_shape shape;

    if (s->status != BLZ_OK)
        return NULL;
    blz_algorithm_detail detail = blz_lines_of(BLZ_ALGORITHM_SORT, x, dimension);
    const blz_type type = blz_place_type(detail.length);
    detail.descending = descending;
    blz_node_shape(x, &shape);
    if (x->numel == 0 || detail.length == 1)
        return blz_make_filled(s, type, &shape, 0);

    blz_array *lines =
        make_swapped(s, make_sortable(s, x), detail.inner, detail.length, detail.outer, &shape);
    blz_array *places = blz_make_call(s, &detail, type, &shape, (blz_array *[]){lines, NULL, NULL});
    return make_swapped(s, places, detail.length, detail.inner, detail.outer, &shape);
}

static blz_array *make_nan_where_missing(blz_scope *s, blz_array *x, blz_op measure)
{
    blz_array *is_missing = blz_make_op(s, BLZ_OP_IS_NAN, x, NULL);
    blz_array *measured = blz_make_op(s, measure, x, NULL);

    return blz_make_select(s, is_missing, blz_make_scalar(s, BLZ_DOUBLE, NAN), measured);
}

/* The sort is stable, so sorting by angle and then by magnitude orders by both. */
blz_array *blz_make_sort_order(blz_scope *s, blz_array *x, int dimension, bool descending)
{
    if (s->status != BLZ_OK || !blz_is_complex(x->type))
        return make_real_order(s, x, dimension, descending);

    blz_array *angles = make_nan_where_missing(s, x, BLZ_OP_ANGLE);
    blz_array *by_angle = make_real_order(s, angles, dimension, descending);
    blz_array *magnitudes =
        blz_make_taken(s, make_nan_where_missing(s, x, BLZ_OP_ABS), dimension, by_angle);
    return blz_make_taken(s, by_angle, dimension,
                          make_real_order(s, magnitudes, dimension, descending));
}

static blz_status sort(blz_array *x, int dimension, bool descending, bool wants_order,
                       blz_array **out)
{
    blz_scope s;

    if (blz_scope_open_on(&s, "sort", 1, &x))
        s.status = blz_check_dimension(dimension);
    blz_array *order = blz_make_sort_order(&s, x, dimension, descending);
    return blz_scope_close(
        &s, wants_order ? blz_make_positions(&s, order) : blz_make_taken(&s, x, dimension, order),
        out);
}

blz_status blz_sort(blz_array *x, int dimension, bool descending, blz_array **out)
{
    return sort(x, dimension, descending, false, out);
}

blz_status blz_sort_order(blz_array *x, int dimension, bool descending, blz_array **out)
{
    return sort(x, dimension, descending, true, out);
}

blz_array *blz_make_search(blz_scope *s, blz_array *table, blz_array *values, bool or_equal)
{
    const blz_algorithm_detail detail = {.algorithm = BLZ_ALGORITHM_SEARCH, .or_equal = or_equal};
    blz_shape shape;

    if (s->status != BLZ_OK)
        return NULL;
    if (table->type != values->type || blz_is_complex(table->type))
        return blz_scope_fail(s, BLZ_ERR_TYPE, "a %s table cannot be searched for %s values",
                              blz_type_name(table->type), blz_type_name(values->type));

    const blz_type type = blz_place_type(table->numel);
    blz_node_shape(values, &shape);
    if (table->numel == 0)
        return blz_make_filled(s, type, &shape, 0);
    return blz_make_call(s, &detail, type, &shape,
                         (blz_array *[]){make_sortable(s, table), make_sortable(s, values), NULL});
}

blz_status blz_search(blz_array *table, blz_array *values, bool or_equal, blz_array **out)
{
    blz_scope s;

    blz_scope_open_on(&s, "search", 2, (blz_array *[]){table, values});
    return blz_scope_close(&s, blz_make_search(&s, table, values, or_equal), out);
}
