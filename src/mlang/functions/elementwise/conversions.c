/* Converting an array's class. */
#include "mlang/call.h"

static void convert(blz_m_call *call)
{
    const blz_type type = (blz_type)call->function->variant;

    blz_m_return_array(call, blz_m_convert(call, call->args[0].array, type));
}

/* The prototype gives the class, the residence, and complexity if it has that. */
static void cast_like(blz_m_call *call, const blz_m_value *prototype)
{
    if (!blz_m_is_numeric(prototype)) {
        blz_m_fail(call, BLZ_ERR_TYPE, "the prototype after 'like' must be numeric or logical");
    } else if (prototype->kind != BLZ_M_DEVICE) {
        call->outcome = BLZ_M_ON_HOST;
    } else {
        blz_array *x = blz_m_array(call, &call->args[0]);
        blz_m_return_array(call, blz_m_convert(call, x, prototype->type));
    }
}

static void cast(blz_m_call *call)
{
    const blz_m_value *target = &call->args[1];
    blz_type type;

    if (call->count == 3 && blz_m_is_text(target, "like"))
        cast_like(call, &call->args[2]);
    else if (call->count == 3 || target->kind != BLZ_M_TEXT)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give a class name, or 'like' and a prototype");
    else if (blz_m_find_class(target, &type))
        blz_m_return_array(call, blz_m_convert(call, call->args[0].array, type));
    else if (blz_m_is_text(target, "gpuArray"))
        blz_m_return_array(call, call->args[0].array);
    else if (blz_m_is_text(target, "char"))
        call->outcome = BLZ_M_ON_HOST;
    else
        blz_m_fail(call, BLZ_ERR_TYPE, "unknown type '%s'", (const char *)target->data);
}

/* clang-format off */
const blz_m_function blz_m_conversion_functions[] = {
    /* name   run      dispatch      inputs results data variant help */
    {"double", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_DOUBLE, NULL},
    {"single", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_SINGLE, NULL},
    {"int8",   convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT8,   NULL},
    {"int16",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT16,  NULL},
    {"int32",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT32,  NULL},
    {"int64",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT64,  NULL},
    {"uint8",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT8,  NULL},
    {"uint16", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT16, NULL},
    {"uint32", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT32, NULL},
    {"uint64", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT64, NULL},
    {"cast",   cast,    BLZ_M_METHOD, 2, 3, 1, 0, 0,          NULL},
    {0}};
/* clang-format on */
