/* X(...) and X(...) = V. The array comes first, then the subscripts, then any value. */
#include "base/numbers.h"
#include "mlang/call.h"

#include <math.h>

static bool is_colon(const blz_m_value *subscript)
{
    return blz_m_is_text(subscript, ":");
}

static bool is_mask(const blz_m_value *subscript)
{
    return blz_m_is_numeric(subscript) && subscript->type == BLZ_LOGICAL;
}

static blz_subscript list_of_mask(blz_m_call *call, const blz_m_value *mask)
{
    const uint8_t *truths = mask->data;
    const int64_t numel = blz_m_numel(mask);
    int64_t count = 0;

    for (int64_t i = 0; i < numel; i++)
        count += truths[i];
    int64_t *list = blz_m_allocate(call, (size_t)count, sizeof *list);
    for (int64_t i = 0, next = 0; list && i < numel; i++) {
        if (truths[i])
            list[next++] = i + 1;
    }
    return (blz_subscript){.kind = BLZ_SUBSCRIPT_LIST, .count = count, .list = list};
}

static blz_subscript list_of_numbers(blz_m_call *call, const blz_m_value *value, int place)
{
    const int64_t count = blz_m_numel(value);
    const double *numbers = blz_m_numbers(call, value, "a subscript");
    int64_t *list = blz_m_allocate(call, (size_t)count, sizeof *list);

    for (int64_t i = 0; list && i < count && blz_m_ok(call); i++) {
        if (numbers[i] == floor(numbers[i]) && isfinite(numbers[i]))
            list[i] = blz_m_whole(call, numbers[i], "a subscript");
        else
            call->status = blz_fail(
                BLZ_ERR_INDEX, "index (%g) in position %d: subscripts must be whole numbers from 1",
                numbers[i], place + 1);
    }
    return (blz_subscript){.kind = BLZ_SUBSCRIPT_LIST, .count = count, .list = list};
}

static blz_subscript read_subscript(blz_m_call *call, const blz_m_value *value, int place)
{
    if (value->kind == BLZ_M_RANGE)
        return (blz_subscript){BLZ_SUBSCRIPT_RANGE, value->start, value->step,
                               value->dims[1],      NULL,         NULL};
    if (is_mask(value) && value->kind == BLZ_M_HOST)
        return list_of_mask(call, value);

    if (is_mask(value))
        blz_m_unsupported(call, "for a mask on the device");
    else if (value->kind == BLZ_M_DEVICE && blz_m_numel(value) != 1)
        return (blz_subscript){
            .kind = BLZ_SUBSCRIPT_ARRAY, .count = blz_m_numel(value), .array = value->array};
    else if (blz_m_is_numeric(value))
        return list_of_numbers(call, value, place);
    else if (!is_colon(value))
        blz_m_unsupported(call, "for a subscript that is no full numeric array");
    return (blz_subscript){.kind = BLZ_SUBSCRIPT_ALL};
}

static bool read_subscripts(blz_m_call *call, int count, blz_subscript *out)
{
    if (count > BLZ_MAX_DIMS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array takes at most %d subscripts", BLZ_MAX_DIMS);
    for (int i = 0; i < count && blz_m_ok(call); i++)
        out[i] = read_subscript(call, &call->args[i + 1], i);
    return blz_m_ok(call);
}

/* The only dimension whose size is not 1; or -1. */
static int vector_dimension(int rank, const int64_t *dims)
{
    int found = -1;

    for (int d = 0; d < rank; d++) {
        if (dims[d] != 1 && found >= 0)
            return -1;
        if (dims[d] != 1)
            found = d;
    }
    return found;
}

/* X(I) has the shape of I, unless both are vectors: then it lies as X does. */
static blz_array *shape_linear_result(blz_m_call *call, blz_array *column, int64_t count)
{
    const blz_m_value *x = &call->args[0];
    const blz_m_value *subscript = &call->args[1];
    const int x_dimension = vector_dimension(x->rank, x->dims);
    int dimension = vector_dimension(subscript->rank, subscript->dims);
    int64_t dims[BLZ_MAX_DIMS];

    if (is_mask(subscript) && (blz_m_numel(subscript) == 1 || blz_m_is_placeholder(subscript)))
        return blz_m_reshape(call, column, 2, (const int64_t[]){count, count});
    if (!is_mask(subscript) && dimension < 0)
        return blz_m_reshape(call, column, subscript->rank, subscript->dims);

    dimension = x_dimension >= 0 ? x_dimension : dimension < 0 ? 0 : dimension;
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        dims[d] = d == dimension ? count : 1;
    return blz_m_reshape(call, column, BLZ_MAX_DIMS, dims);
}

static void read_part(blz_m_call *call)
{
    const int count = call->count - 1;
    blz_subscript subscripts[BLZ_MAX_DIMS];
    blz_array *part = call->args[0].array;
    blz_array *made;

    if (count > 0 && read_subscripts(call, count, subscripts)) {
        part = blz_m_keep(call, blz_index(part, 1, count, subscripts, &made), &made);
        if (count == 1 && !is_colon(&call->args[1]))
            part = shape_linear_result(call, part, subscripts[0].count);
    }
    blz_m_return_array(call, part);
}

/* 0 for a colon, and for device subscripts, which cannot make an array grow. */
static int64_t greatest_subscript(const blz_subscript *subscript)
{
    int64_t greatest = 0;

    if (subscript->kind == BLZ_SUBSCRIPT_RANGE && subscript->count > 0)
        return blz_max(subscript->start,
                       subscript->start + (subscript->count - 1) * subscript->step);
    for (int64_t i = 0; subscript->kind == BLZ_SUBSCRIPT_LIST && i < subscript->count; i++)
        greatest = blz_max(greatest, subscript->list[i]);
    return greatest;
}

/* False if the subscripts stay inside X, or cannot make it grow, which the assignment reports. */
static bool grown_dims(const blz_m_value *x, int count, const blz_subscript *subscripts,
                       int64_t *dims)
{
    bool grows = false;

    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        dims[d] = blz_m_dim(x, d);
    if (count == 1) {
        const int64_t length = greatest_subscript(subscripts);
        const int dimension =
            x->rank == 2 && x->dims[0] <= 1 ? 1 : vector_dimension(x->rank, x->dims);
        if (length <= blz_m_numel(x) || dimension < 0)
            return false;
        dims[0] = 1;
        dims[dimension] = length;
        return true;
    }
    for (int d = 0; d < count && count >= x->rank; d++) {
        const int64_t length = greatest_subscript(&subscripts[d]);
        grows |= length > dims[d];
        dims[d] = blz_max(dims[d], length);
    }
    return grows;
}

static blz_array *grow(blz_m_call *call, const blz_m_value *x, const int64_t *dims)
{
    blz_subscript corner[BLZ_MAX_DIMS];
    blz_shape shape;

    if (!blz_m_check(call, blz_shape_make(BLZ_MAX_DIMS, dims, &shape)))
        return NULL;
    for (int d = 0; d < shape.rank; d++)
        corner[d] = (blz_subscript){BLZ_SUBSCRIPT_RANGE, 1, 1, blz_m_dim(x, d), NULL, NULL};
    return blz_m_assign(call, blz_m_filled(call, x->type, &shape, 0), shape.rank, corner, x->array);
}

static bool assigns_scalar_under_mask(const blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const blz_m_value *value = &call->args[2];

    return call->count == 3 && is_mask(&call->args[1]) && blz_m_numel(value) == 1 &&
           blz_m_numel(&call->args[1]) == blz_m_numel(x);
}

/* An array keeps its class, whatever it is given, unless it is plain [] or must become complex. */
static blz_array *assigned_value(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    const blz_m_value *value = &call->args[call->count - 1];
    blz_array *array = blz_m_array(call, value);

    if ((blz_m_is_placeholder(x) && x->type == BLZ_DOUBLE) ||
        (blz_is_complex(value->type) && !blz_is_float(x->type)))
        return array;
    return blz_m_convert(call, array, blz_real_type(x->type));
}

static void assign_part(blz_m_call *call)
{
    const int count = call->count - 2;
    const blz_m_value *x = &call->args[0];
    blz_array *value = assigned_value(call);
    blz_subscript subscripts[BLZ_MAX_DIMS];
    int64_t dims[BLZ_MAX_DIMS];

    if (assigns_scalar_under_mask(call)) {
        blz_array *mask = blz_m_reshape(call, blz_m_array(call, &call->args[1]), x->rank, x->dims);
        blz_m_return_array(call, blz_m_select(call, mask, value, x->array));
        return;
    }
    if (!read_subscripts(call, count, subscripts))
        return;
    for (int i = 0; i < count; i++) {
        if (subscripts[i].kind == BLZ_SUBSCRIPT_ARRAY)
            blz_m_unsupported(call, "for subscripts on the device");
        if (subscripts[i].kind == BLZ_SUBSCRIPT_ALL && count > 1 && blz_m_is_placeholder(x))
            blz_m_unsupported(call, "for a colon that sets the size of []");
    }
    blz_array *target = grown_dims(x, count, subscripts, dims) ? grow(call, x, dims) : x->array;
    blz_m_return_array(call, blz_m_assign(call, target, count, subscripts, value));
}

static void delete_part(blz_m_call *call)
{
    blz_m_unsupported(call, "");
}

/* clang-format off */
const blz_m_function blz_m_indexing_functions[] = {
    /* name               run          dispatch      inputs results data variant help */
    {"indexing",           read_part,   BLZ_M_SYNTAX, 1, -1, 1, 1, 0, NULL},
    {"indexed assignment", assign_part, BLZ_M_SYNTAX, 3, -1, 1, 1, 0, NULL},
    {"deleting elements",  delete_part, BLZ_M_SYNTAX, 2, -1, 1, 1, 0, NULL},
    {0}};
/* clang-format on */
