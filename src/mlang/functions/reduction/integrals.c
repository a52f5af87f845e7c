/* The trapezoidal rule. */
#include "base/numbers.h"
#include "mlang/algorithms.h"
#include "mlang/functions/reduction/steps.h"

#include <inttypes.h>

static blz_array *read_steps(blz_m_call *call, const blz_array *y, int dimension)
{
    blz_array *x = blz_m_floating(call, blz_m_array(call, &call->args[0]));
    const int64_t length = blz_m_size_of(y, dimension);

    if (blz_m_count_of(x) == 1)
        return x;
    if (blz_m_is_row_or_column(x) && blz_m_count_of(x) == length)
        x = blz_m_lay_along(call, x, dimension);
    else if (blz_m_is_row_or_column(x))
        blz_m_fail(call, BLZ_ERR_SIZE, "dimension %d needs one step or %" PRId64 " coordinates",
                   dimension + 1, length);
    else
        blz_m_require_same_size(call, x, y);
    return blz_m_differences(call, x, dimension);
}

static blz_array *areas_of(blz_m_call *call, blz_array *y, int dimension, bool has_spacing)
{
    const int64_t count = blz_max(blz_m_size_of(y, dimension) - 1, 0);
    blz_array *left = blz_m_slice(call, y, dimension, 0, 1, count);
    blz_array *right = blz_m_slice(call, y, dimension, count > 0, 1, count);
    blz_array *heights = blz_m_with(call, "times", blz_m_binary(call, "plus", left, right), 0.5);

    return has_spacing ? blz_m_binary(call, "times", heights, read_steps(call, y, dimension))
                       : heights;
}

enum { WHOLE, RUNNING };

static void integrate(blz_m_call *call)
{
    const bool has_spacing =
        call->count == 3 || (call->count == 2 && blz_m_numel(&call->args[1]) != 1);
    blz_array *y = blz_m_floating(call, blz_m_array(call, &call->args[has_spacing]));
    const blz_m_options along =
        blz_m_read_options(call, y, 1 + has_spacing, call->count, BLZ_M_EMPTY_GIVES_SCALAR);
    const int dimension = along.dimension;
    blz_array *areas = areas_of(call, y, dimension, has_spacing);

    if (call->function->variant == WHOLE) {
        blz_m_return_array(call, blz_m_reduce(call, BLZ_SUM, areas, along.dimensions));
    } else if (blz_m_size_of(y, dimension) == 0) {
        blz_m_return_array(call, areas);
    } else {
        const blz_shape edge = blz_m_shape_of(blz_m_slice(call, y, dimension, 0, 1, 1));
        blz_array *parts[] = {blz_m_filled(call, blz_m_type_of(areas), &edge, 0),
                              blz_m_scan(call, BLZ_SUM, areas, dimension)};
        blz_m_return_array(call, blz_m_join(call, dimension, 2, parts));
    }
}

/* clang-format off */
const blz_m_function blz_m_integral_functions[] = {
    {"trapz", integrate, BLZ_M_METHOD, 1, 3, 1, 2, WHOLE,
     "Q = trapz (Y)\nQ = trapz (X, Y)\nQ = trapz (..., DIM)"},
    {"cumtrapz", integrate, BLZ_M_METHOD, 1, 3, 1, 2, RUNNING,
     "Q = cumtrapz (Y)\nQ = cumtrapz (X, Y)\nQ = cumtrapz (..., DIM)"},
    {0}};
/* clang-format on */
