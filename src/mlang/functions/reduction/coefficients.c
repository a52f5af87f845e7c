/* The derivative and the integral of a polynomial. */
#include "mlang/algorithms.h"
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/reduction/steps.h"

static blz_array *read_coefficients(blz_m_call *call)
{
    const blz_m_value *p = &call->args[0];

    if (!blz_m_is_vector(p) && !blz_m_is_placeholder(p))
        blz_m_fail(call, BLZ_ERR_SIZE, "P must be a vector of coefficients");
    return blz_m_lay_along(call, blz_m_float_operand(call, 0), 1);
}

/* Leading zeros are dropped, as in MATLAB, so this waits for the device. */
static void derivative(blz_m_call *call)
{
    if (call->count > 1 || call->wanted > 1)
        blz_m_unsupported(call, "for a product or a quotient");

    blz_array *p = read_coefficients(call);
    const int64_t degree = blz_m_count_of(p) > 0 ? blz_m_count_of(p) - 1 : 0;
    blz_array *powers = blz_m_range(call, (double)degree, -1, degree);
    blz_array *slopes = times(call, blz_m_slice(call, p, 1, 0, 1, degree), powers);
    blz_array *used = blz_m_nonzero_positions(call, slopes);

    if (blz_m_count_of(used) == 0) {
        const blz_type type = blz_real_type(blz_m_type_of(p));
        blz_m_return_array(call, blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, 0));
        return;
    }
    const int64_t first = (int64_t)blz_m_read(call, blz_m_slice(call, used, 0, 0, 1, 1));
    blz_m_return_array(call, blz_m_slice(call, slopes, 1, first, 1, degree - first));
}

static void integral(blz_m_call *call)
{
    blz_array *p = read_coefficients(call);
    const int64_t count = blz_m_count_of(p);
    blz_array *terms = over(call, p, blz_m_range(call, (double)count, -1, count));
    blz_array *constant = call->count > 1 ? blz_m_float_operand(call, 1) : blz_m_scalar(call, 0);

    if (blz_m_count_of(constant) != 1)
        blz_m_fail(call, BLZ_ERR_SIZE, "the constant must be a scalar");
    const blz_m_value parts[] = {blz_m_argument(terms), blz_m_argument(constant)};
    blz_m_return_array(call, blz_m_apply(call, "horzcat", 2, parts));
}

/* clang-format off */
const blz_m_function blz_m_coefficient_functions[] = {
    {"polyder", derivative, BLZ_M_METHOD, 1, 2, 2, 0, 0, "Q = polyder (P)"},
    {"polyint", integral, BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "Q = polyint (P)\nQ = polyint (P, CONSTANT)"},
    {0}};
/* clang-format on */
