/* Converting an array's class. */
#include "mlang/functions/elementwise/steps.h"

#include <math.h>

static void convert(blz_m_call *call)
{
    const blz_type type = (blz_type)call->function->variant;

    blz_m_return_array(call, blz_m_convert(call, blz_m_operand(call, 0), type));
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
        blz_m_return_array(call, blz_m_convert(call, blz_m_operand(call, 0), type));
    else if (blz_m_is_text(target, "gpuArray"))
        blz_m_return_array(call, blz_m_operand(call, 0));
    else if (blz_m_is_text(target, "char"))
        call->outcome = BLZ_M_ON_HOST;
    else
        blz_m_fail(call, BLZ_ERR_TYPE, "unknown type '%s'", (const char *)target->data);
}

/* An integer type's range becomes 0 to 1; an integer index into a colour map counts from 1. */
static void image_to_float(blz_m_call *call)
{
    static const char *const options[] = {"indexed", NULL};
    const blz_type type = call->args[0].type;
    const bool is_unsigned = type == BLZ_UINT8 || type == BLZ_UINT16;
    blz_array *x = blz_m_convert(call, blz_m_operand(call, 0), (blz_type)call->function->variant);

    if (call->count == 2)
        blz_m_choice(call, &call->args[1], options, "the option");
    if (blz_is_integer(type) && !is_unsigned && (type != BLZ_INT16 || call->count == 2))
        blz_m_fail(call, BLZ_ERR_TYPE, "such an image cannot be of class %s", blz_type_name(type));

    if (blz_is_integer(type) && call->count == 2) {
        x = blz_m_with(call, "plus", x, 1);
    } else if (blz_is_integer(type)) {
        const double least = blz_integer_limit(type, -INFINITY);
        const double span = blz_integer_limit(type, INFINITY) - least;
        x = blz_m_with(call, "rdivide", blz_m_with(call, "minus", x, least), span);
    }
    blz_m_return_array(call, x);
}

/* clang-format off */
const blz_m_function blz_m_conversion_functions[] = {
    /* name   run      dispatch      inputs results data variant help */
    {"double", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_DOUBLE, "Y = double (X)"},
    {"single", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_SINGLE, "Y = single (X)"},
    {"int8",   convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT8,   "Y = int8 (X)"},
    {"int16",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT16,  "Y = int16 (X)"},
    {"int32",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT32,  "Y = int32 (X)"},
    {"int64",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT64,  "Y = int64 (X)"},
    {"uint8",  convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT8,  "Y = uint8 (X)"},
    {"uint16", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT16, "Y = uint16 (X)"},
    {"uint32", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT32, "Y = uint32 (X)"},
    {"uint64", convert, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_UINT64, "Y = uint64 (X)"},
    {"cast",   cast,    BLZ_M_METHOD, 2, 3, 1, 0, 0,
     "Y = cast (X, CLASS)\nY = cast (X, 'like', P)"},
    {"im2double", image_to_float, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_DOUBLE,
     "Y = im2double (I)\nY = im2double (I, 'indexed')"},
    {"im2single", image_to_float, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_SINGLE,
     "Y = im2single (I)\nY = im2single (I, 'indexed')\n\nAs im2double, but in single precision."},
    {0}};
/* clang-format on */
