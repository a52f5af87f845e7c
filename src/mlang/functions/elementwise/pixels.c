/* Integer images, and arithmetic that heeds an image's class. */
#include "mlang/functions/elementwise/formulas.h"

/* The distance from black to white. */
static double span_of(blz_type type)
{
    if (!blz_is_integer(type))
        return 1;
    return blz_integer_limit(type, INFINITY) - blz_integer_limit(type, -INFINITY);
}

static blz_array *rescaled_image(blz_m_call *call, blz_array *x, blz_type target)
{
    const blz_type type = blz_m_type_of(x);

    x = blz_m_convert(call, x, BLZ_DOUBLE);
    if (type == BLZ_INT16)
        x = shifted(call, x, -INT16_MIN);
    x = scaled(call, x, span_of(target) / span_of(type));
    if (target == BLZ_INT16) { /* rounded first, so that halves go up and NaN is black */
        x = blz_m_convert(call, blz_m_convert(call, x, BLZ_UINT16), BLZ_INT32);
        x = shifted(call, x, INT16_MIN);
    }
    return x;
}

static void image_to_integers(blz_m_call *call)
{
    static const char *const options[] = {"indexed", NULL};
    const blz_type target = (blz_type)call->function->variant;
    const bool is_indexed = call->count == 2;
    blz_array *x = blz_m_operand(call, 0);
    const blz_type type = blz_m_type_of(x);
    const bool is_unsigned = type == BLZ_UINT8 || type == BLZ_UINT16;

    if (is_indexed)
        blz_m_choice(call, &call->args[1], options, "the option");
    if (blz_is_complex(type))
        blz_m_fail(call, BLZ_ERR_TYPE, "the image must be real");
    if (blz_is_integer(type) && !is_unsigned && (type != BLZ_INT16 || is_indexed))
        blz_m_fail(call, BLZ_ERR_TYPE, "such an image cannot be of class %s", blz_type_name(type));

    if (is_indexed && blz_is_float(type))
        x = shifted(call, x, -1);
    else if (!is_indexed && type != target)
        x = rescaled_image(call, x, target);
    blz_m_return_array(call, blz_m_convert(call, x, target));
}

static void complement(blz_m_call *call)
{
    blz_array *x = blz_m_operand(call, 0);
    const blz_type type = blz_m_type_of(x);

    if (blz_is_float(type))
        blz_m_return_array(call, one_minus(call, x));
    else
        blz_m_return_array(call, blz_m_unary(call, type == BLZ_LOGICAL ? "not" : "bitcmp", x));
}

static void absolute_difference(blz_m_call *call)
{
    blz_array *a = blz_m_operand(call, 0);
    blz_array *b = blz_m_operand(call, 1);
    const blz_type type = blz_real_type(blz_m_type_of(a));

    if (type != blz_real_type(blz_m_type_of(b)))
        blz_m_fail(call, BLZ_ERR_TYPE, "the images must be of one class");
    if (type == BLZ_LOGICAL) {
        blz_m_return_array(call, blz_m_binary(call, "ne", a, b));
    } else if (blz_is_float(type)) {
        blz_m_return_array(call, blz_m_unary(call, "abs", minus(call, a, b)));
    } else {
        blz_array *greater = blz_m_binary(call, "max", a, b);
        blz_m_return_array(call, minus(call, greater, blz_m_binary(call, "min", a, b)));
    }
}

/* clang-format off */
const blz_m_function blz_m_pixel_functions[] = {
    {"im2uint8", image_to_integers, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_UINT8,
     "Y = im2uint8 (I)\nY = im2uint8 (I, 'indexed')\n\nThe image with levels from 0 to 255."},
    {"im2uint16", image_to_integers, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_UINT16,
     "Y = im2uint16 (I)\nY = im2uint16 (I, 'indexed')\n\nThe image with levels from 0 to 65535."},
    {"im2int16", image_to_integers, BLZ_M_METHOD, 1, 1, 1, 0, BLZ_INT16,
     "Y = im2int16 (I)\n\nThe image with levels from -32768 to 32767."},
    {"imcomplement", complement, BLZ_M_METHOD, 1, 1, 1, 0, 0,
     "Y = imcomplement (I)\n\nThe negative of an image, in its class."},
    {"imabsdiff", absolute_difference, BLZ_M_METHOD, 2, 2, 1, 0, 0,
     "D = imabsdiff (A, B)\n\nThe absolute difference of two images of one class."},
    {0}};
/* clang-format on */
