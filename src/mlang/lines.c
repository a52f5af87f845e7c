/* Steps of a call that work along a dimension. */
#include "mlang/call.h"
#include "ops/unchecked.h"

#include <string.h>

blz_type blz_m_type_of(const blz_array *x)
{
    return x ? blz_array_type(x) : BLZ_DOUBLE;
}

blz_shape blz_m_shape_of(const blz_array *x)
{
    blz_shape shape = {2, {1, 1}};

    if (x) {
        shape.rank = blz_array_rank(x);
        memcpy(shape.dims, blz_array_dims(x), (size_t)shape.rank * sizeof *shape.dims);
    }
    return shape;
}

int64_t blz_m_size_of(const blz_array *x, int dimension)
{
    return x && dimension < blz_array_rank(x) ? blz_array_dims(x)[dimension] : 1;
}

static bool can_have(blz_m_call *call, int dimension)
{
    if (dimension >= BLZ_MAX_DIMS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
    return blz_m_ok(call);
}

blz_array *blz_m_lay_along(blz_m_call *call, blz_array *x, int dimension)
{
    int64_t dims[BLZ_MAX_DIMS];

    if (!blz_m_ok(call) || (blz_array_numel(x) != 1 && !can_have(call, dimension)))
        return NULL;
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        dims[d] = d == dimension ? blz_array_numel(x) : 1;
    return blz_m_reshape(call, x, BLZ_MAX_DIMS, dims);
}

blz_array *blz_m_flatten(blz_m_call *call, blz_array *x)
{
    return blz_m_lay_along(call, x, 0);
}

blz_array *blz_m_places(blz_m_call *call, int dimension, int64_t count)
{
    return blz_m_lay_along(call, blz_m_range(call, 0, 1, count), dimension);
}

blz_array *blz_m_expand(blz_m_call *call, blz_array *x, const blz_shape *shape)
{
    blz_array *made;
    blz_shape checked;

    blz_m_check(call, blz_m_ok(call) ? blz_shape_make(shape->rank, shape->dims, &checked) : BLZ_OK);
    return BLZ_M_STEP(call, blz_expand_to(x, &checked, &made));
}

blz_array *blz_m_permute(blz_m_call *call, blz_array *x, int rank, const int *order)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_permute(x, rank, order, &made));
}

blz_array *blz_m_slice(blz_m_call *call, blz_array *x, int dimension, int64_t start, int64_t step,
                       int64_t count)
{
    blz_subscript subscripts[BLZ_MAX_DIMS] = {{.kind = BLZ_SUBSCRIPT_ALL}};
    blz_array *made;

    if (start == 0 && count == blz_m_size_of(x, dimension) && (step == 1 || count <= 1))
        return x;
    if (!can_have(call, dimension))
        return NULL;
    subscripts[dimension] = (blz_subscript){BLZ_SUBSCRIPT_RANGE, start, step, count, NULL, NULL};

    const int rank = dimension < blz_array_rank(x) ? blz_array_rank(x) : dimension + 1;
    return BLZ_M_STEP(call, blz_index(x, 0, rank, subscripts, &made));
}

blz_array *blz_m_reversed(blz_m_call *call, blz_array *x, int dimension)
{
    const int64_t length = blz_m_size_of(x, dimension);

    return length > 1 ? blz_m_slice(call, x, dimension, length - 1, -1, length) : x;
}

blz_array *blz_m_join(blz_m_call *call, int dimension, int count, blz_array *const *parts)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_concatenate(dimension, count, parts, &made));
}

blz_array *blz_m_gather(blz_m_call *call, blz_array *x, blz_array *positions)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_gather(x, positions, &made));
}

blz_array *blz_m_take(blz_m_call *call, blz_array *x, int dimension, blz_array *places)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_take(x, dimension, places, &made));
}

double blz_m_read(blz_m_call *call, blz_array *x)
{
    const blz_m_value value = blz_m_argument(x);

    return blz_m_ok(call) ? blz_m_number(call, &value, "a result") : 0;
}
