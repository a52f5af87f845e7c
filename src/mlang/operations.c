/* The public operations, as steps of a call. */
#include "mlang/call.h"

blz_array *blz_m_scalar(blz_m_call *call, double value)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_scalar(call->device, value, &made));
}

blz_array *blz_m_filled(blz_m_call *call, blz_type type, const blz_shape *shape, double value)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_fill(call->device, type, shape->rank, shape->dims, value, &made));
}

blz_array *blz_m_range(blz_m_call *call, double start, double step, int64_t count)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_range(call->device, start, step, count, &made));
}

blz_array *blz_m_unary(blz_m_call *call, const char *function, blz_array *x)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_unary(function, x, &made));
}

blz_array *blz_m_binary(blz_m_call *call, const char *function, blz_array *a, blz_array *b)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_binary(function, a, b, &made));
}

blz_array *blz_m_with(blz_m_call *call, const char *function, blz_array *x, double number)
{
    return blz_m_binary(call, function, x, blz_m_scalar(call, number));
}

blz_array *blz_m_select(blz_m_call *call, blz_array *condition, blz_array *a, blz_array *b)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_select(condition, a, b, &made));
}

blz_array *blz_m_convert(blz_m_call *call, blz_array *x, blz_type class_type)
{
    blz_array *made;

    if (x && blz_is_complex(blz_array_type(x)) && blz_is_float(class_type))
        class_type = blz_complex_type(class_type);
    return BLZ_M_STEP(call, blz_cast(x, class_type, &made));
}

blz_array *blz_m_floating(blz_m_call *call, blz_array *x)
{
    return blz_is_float(blz_m_type_of(x)) ? x : blz_m_convert(call, x, BLZ_DOUBLE);
}

blz_array *blz_m_reshape(blz_m_call *call, blz_array *x, int rank, const int64_t *dims)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_reshape(x, rank, dims, &made));
}

blz_array *blz_m_reduce(blz_m_call *call, blz_reduction reduction, blz_array *x,
                        uint32_t dimensions)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_reduce(reduction, x, dimensions, &made));
}

blz_array *blz_m_assign(blz_m_call *call, blz_array *x, int count, const blz_subscript *subscripts,
                        blz_array *value)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_assign(x, 1, count, subscripts, value, &made));
}
