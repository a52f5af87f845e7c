/* X(...) = [] */
#include "mlang/functions/indexing/subscripts.h"

#include <stdlib.h>

static bool is_run_within(const blz_subscript *subscript, int64_t extent)
{
    const int64_t last = subscript->start + (subscript->count - 1) * subscript->step;

    return subscript->kind == BLZ_SUBSCRIPT_RANGE && llabs(subscript->step) == 1 &&
           subscript->start >= 1 && subscript->start <= extent && last >= 1 && last <= extent;
}

/* The places that the subscript does not name. One out of range is an error. */
static blz_array *kept_places(blz_m_call *call, const blz_subscript *subscript, int64_t extent)
{
    blz_array *kept = blz_m_filled(call, BLZ_LOGICAL, &(blz_shape){2, {extent, 1}}, true);
    blz_array *no = blz_m_filled(call, BLZ_LOGICAL, &(blz_shape){2, {1, 1}}, false);
    blz_array *made;

    kept = blz_m_assign(call, kept, 1, subscript, no);
    return BLZ_M_STEP(call, blz_find(kept, &made));
}

/* What is left of a run is one or two views. */
static blz_array *without(blz_m_call *call, blz_array *x, int dimension,
                          const blz_subscript *subscript)
{
    const int64_t extent = blz_m_size_of(x, dimension);

    if (subscript->kind == BLZ_SUBSCRIPT_ALL)
        return blz_m_slice(call, x, dimension, 0, 1, 0);
    if (!is_run_within(subscript, extent))
        return blz_m_take(call, x, dimension,
                          blz_m_lay_along(call, kept_places(call, subscript, extent), dimension));

    const int64_t before = subscript->start - (subscript->step < 0 ? subscript->count : 1);
    const int64_t end = before + subscript->count;
    blz_array *parts[] = {blz_m_slice(call, x, dimension, 0, 1, before),
                          blz_m_slice(call, x, dimension, end, 1, extent - end)};
    if (before == 0 || end == extent)
        return parts[before == 0];
    return blz_m_join(call, dimension, 2, parts);
}

/* A vector keeps its direction, and anything else becomes a row. */
static blz_array *without_elements(blz_m_call *call, const blz_subscript *subscript)
{
    const blz_m_value *x = &call->args[0];
    const int found = blz_m_vector_dimension(x);
    const int dimension = found < 0 ? 1 : found;

    if (subscript->kind == BLZ_SUBSCRIPT_ALL)
        return blz_m_filled(call, x->type, &(blz_shape){2, {0, 0}}, 0);
    return without(call, blz_m_lay_along(call, x->array, dimension), dimension, subscript);
}

static bool names_all(blz_m_call *call, const blz_subscript *subscript, int64_t extent)
{
    if (subscript->kind == BLZ_SUBSCRIPT_ALL)
        return true;
    if (subscript->count < extent)
        return false;
    return is_run_within(subscript, extent) ||
           blz_m_size_of(kept_places(call, subscript, extent), 0) == 0;
}

/* The dimension that loses slices: every other subscript must name all of its own. */
static int dimension_to_cut(blz_m_call *call, int count, const blz_subscript *subscripts)
{
    int chosen = -1;
    int partial = 0;
    int listed = 0;

    for (int d = count - 1; d >= 0; d--) {
        if (subscripts[d].kind != BLZ_SUBSCRIPT_ALL) {
            chosen = d;
            listed++;
        }
    }
    for (int d = 0; d < count && listed > 1; d++) {
        if (!names_all(call, &subscripts[d], blz_m_extent(&call->args[0], count, d))) {
            chosen = d;
            partial++;
        }
    }
    if (partial > 1)
        blz_m_fail(call, BLZ_ERR_INDEX,
                   "a null assignment can have only one subscript that is not a colon");
    return chosen < 0 ? 0 : chosen;
}

static blz_array *without_slices(blz_m_call *call, int count, const blz_subscript *subscripts)
{
    const int dimension = dimension_to_cut(call, count, subscripts);
    const blz_m_value *x = &call->args[0];
    blz_array *seen = x->array;
    int64_t dims[BLZ_MAX_DIMS];

    if (dimension == count - 1 && count < x->rank) {
        for (int d = 0; d < count; d++)
            dims[d] = blz_m_extent(x, count, d);
        seen = blz_m_reshape(call, seen, count, dims);
    }
    return without(call, seen, dimension, &subscripts[dimension]);
}

static void delete_part(blz_m_call *call)
{
    const int count = call->count - 1;
    blz_subscript subscripts[BLZ_MAX_DIMS];

    if (!blz_m_read_subscripts(call, count, subscripts))
        return;
    for (int i = 0; i < count; i++) {
        if (subscripts[i].kind != BLZ_SUBSCRIPT_ALL && subscripts[i].count == 0) {
            blz_m_return_array(call, call->args[0].array);
            return;
        }
    }
    blz_m_return_array(call, count == 1 ? without_elements(call, subscripts)
                                        : without_slices(call, count, subscripts));
}

/* clang-format off */
const blz_m_function blz_m_deletion_functions[] = {
    /* name               run          dispatch      inputs results data variant help */
    {"deleting elements", delete_part, BLZ_M_SYNTAX, 2, -1, 1, 1, 0, "X(I) = []\nX(:, J, :) = []"},
    {0}};
/* clang-format on */
