/* Making grey images. */
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/reduction/steps.h"

/* The luminance of YIQ, from three channels along the dimension, in their class. */
static blz_array *luminance(blz_m_call *call, blz_array *colours, int dimension)
{
    static const double weights[] = {0.298936021293775, 0.587043074451121, 0.114020904255103};
    blz_array *sum = NULL;

    for (int i = 0; i < 3; i++) {
        blz_array *channel = blz_m_floating(call, blz_m_slice(call, colours, dimension, i, 1, 1));
        blz_array *term = scaled(call, channel, weights[i]);
        sum = i == 0 ? term : plus(call, sum, term);
    }
    return blz_m_convert(call, sum, blz_m_type_of(colours));
}

/* The variant is whether a matrix is a grey image, and not a colour map. */
static void colour_to_grey(blz_m_call *call)
{
    blz_array *x = blz_m_real_data(call, &call->args[0]);
    const blz_shape shape = blz_m_shape_of(x);

    if (blz_shape_dim(&shape, 2) == 3)
        blz_m_return_array(call, luminance(call, x, 2));
    else if (shape.rank == 2 && call->function->variant)
        blz_m_return_array(call, x);
    else if (shape.rank == 2 && shape.dims[1] == 3)
        blz_m_return_array(call, blz_m_expand(call, luminance(call, x, 1), &shape));
    else
        blz_m_fail(call, BLZ_ERR_SIZE, "the image must have three colour channels");
}

/* Equal limits leave the values unscaled, and NaN is white, as in MATLAB. */
static void matrix_to_grey(blz_m_call *call)
{
    blz_array *x = blz_m_convert(call, blz_m_real_data(call, &call->args[0]), BLZ_DOUBLE);
    blz_array *limits[2];

    if (call->count == 2 && blz_m_numel(&call->args[1]) != 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the limits must be [BLACK, WHITE]");
    if (blz_m_count_of(x) == 0) {
        blz_m_return_array(call, x);
        return;
    }
    for (int i = 0; i < 2; i++) {
        if (call->count == 1) {
            limits[i] = blz_m_reduce(call, i == 0 ? BLZ_MIN : BLZ_MAX, x, BLZ_EVERY_DIMENSION);
        } else {
            blz_array *given = blz_m_flatten(call, blz_m_real_data(call, &call->args[1]));
            limits[i] = blz_m_convert(call, blz_m_slice(call, given, 0, i, 1, 1), BLZ_DOUBLE);
        }
    }

    blz_array *span = minus(call, limits[1], limits[0]);
    blz_array *share = over(call, minus(call, x, limits[0]), span);
    share = blz_m_select(call, blz_m_with(call, "eq", span, 0), x, share);
    blz_m_return_array(call, blz_m_with(call, "max", blz_m_with(call, "min", share, 1), 0));
}

/* clang-format off */
const blz_m_function blz_m_grayscale_functions[] = {
    {"rgb2gray", colour_to_grey, BLZ_M_METHOD, 1, 1, 1, 0, false,
     "I = rgb2gray (RGB)\nGREY_MAP = rgb2gray (MAP)"},
    {"im2gray", colour_to_grey, BLZ_M_METHOD, 1, 1, 1, 0, true,
     "I = im2gray (RGB)\n\nAs rgb2gray, but a grey image stays as it is."},
    {"mat2gray", matrix_to_grey, BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "I = mat2gray (A)\nI = mat2gray (A, [BLACK, WHITE])\n\n"
     "Doubles from 0 to 1. By default the least value is black and the greatest white."},
    {0}};
/* clang-format on */
