#include "mlang/functions/indexing/subscripts.h"

#include "ops/unchecked.h"

#include <math.h>

int64_t blz_m_extent(const blz_m_value *x, int count, int place)
{
    int64_t extent = blz_m_dim(x, place);

    for (int d = count; place == count - 1 && d < x->rank; d++)
        extent *= x->dims[d];
    return extent;
}

int blz_m_vector_dimension(const blz_m_value *x)
{
    int found = -1;

    for (int d = 0; d < x->rank; d++) {
        if (x->dims[d] != 1 && found >= 0)
            return -1;
        if (x->dims[d] != 1)
            found = d;
    }
    return found;
}

blz_array *blz_m_nonzero_subscripts(blz_m_call *call, blz_array *x, blz_type type)
{
    blz_array *made;
    blz_array *positions = BLZ_M_STEP(call, blz_find(x, &made));
    blz_array *one = blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, 1);
    blz_array *subscripts = blz_m_binary(call, "plus", blz_m_convert(call, positions, type), one);

    if (subscripts)
        blz_vouch_for_subscripts(subscripts, 1, blz_array_numel(x));
    return subscripts;
}

static blz_subscript list_of_mask(blz_m_call *call, const blz_m_value *mask)
{
    const uint8_t *truths = mask->data;
    const int64_t numel = blz_m_numel(mask);
    int64_t count = 0;

    for (int64_t i = 0; i < numel; i++)
        count += truths[i];
    int64_t *list = blz_m_allocate(call, (size_t)count, sizeof *list);
    for (int64_t i = 0, next = 0; list && next < count; i++) {
        list[next] = i + 1;
        next += truths[i];
    }
    return (blz_subscript){.kind = BLZ_SUBSCRIPT_LIST, .count = count, .list = list};
}

static int64_t whole_subscript(blz_m_call *call, double number, int place)
{
    if (number == floor(number) && isfinite(number))
        return blz_m_whole(call, number, "a subscript");
    if (blz_m_ok(call))
        call->status = blz_fail(
            BLZ_ERR_INDEX, "index (%g) in position %d: subscripts must be whole numbers from 1",
            number, place + 1);
    return 0;
}

static blz_subscript list_of_numbers(blz_m_call *call, const blz_m_value *value, int place)
{
    const int64_t count = blz_m_numel(value);
    const double *numbers = blz_m_numbers(call, value, "a subscript");

    if (numbers && count == 1)
        return (blz_subscript){
            BLZ_SUBSCRIPT_RANGE, whole_subscript(call, *numbers, place), 1, 1, NULL, NULL};

    int64_t *list = blz_m_allocate(call, (size_t)count, sizeof *list);
    for (int64_t i = 0; numbers && list && i < count && blz_m_ok(call); i++)
        list[i] = whole_subscript(call, numbers[i], place);
    return (blz_subscript){.kind = BLZ_SUBSCRIPT_LIST, .count = count, .list = list};
}

static blz_subscript through(blz_array *array)
{
    return (blz_subscript){
        .kind = BLZ_SUBSCRIPT_ARRAY, .count = array ? blz_array_numel(array) : 0, .array = array};
}

static blz_subscript read_subscript(blz_m_call *call, const blz_m_value *value, int place)
{
    if (value->kind == BLZ_M_RANGE)
        return (blz_subscript){BLZ_SUBSCRIPT_RANGE, value->start, value->step,
                               value->dims[1],      NULL,         NULL};
    if (blz_m_is_mask(value))
        return value->kind == BLZ_M_HOST
                   ? list_of_mask(call, value)
                   : through(blz_m_nonzero_subscripts(call, value->array, BLZ_INT64));
    if (value->kind == BLZ_M_DEVICE && blz_m_numel(value) != 1)
        return through(value->array);
    if (blz_m_is_numeric(value))
        return list_of_numbers(call, value, place);
    if (!blz_m_is_colon(value))
        blz_m_unsupported(call, "for a subscript that is no full numeric array");
    return (blz_subscript){.kind = BLZ_SUBSCRIPT_ALL};
}

bool blz_m_read_subscripts(blz_m_call *call, int count, blz_subscript *out)
{
    if (count > BLZ_MAX_DIMS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array takes at most %d subscripts", BLZ_MAX_DIMS);
    for (int i = 0; i < count && blz_m_ok(call); i++)
        out[i] = read_subscript(call, &call->args[i + 1], i);
    return blz_m_ok(call);
}
