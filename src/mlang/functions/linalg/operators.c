/* The matrix operators. With a scalar in the right place, each is the element-wise one. */
#include "blazer/linalg.h"
#include "mlang/call.h"

static bool is_scalar(const blz_array *x)
{
    return x && blz_array_numel(x) == 1;
}

static blz_array *product(blz_m_call *call, blz_array *a, blz_array *b)
{
    blz_array *made;

    if (is_scalar(a) || is_scalar(b))
        return blz_m_binary(call, "times", a, b);
    if (blz_m_shape_of(a).rank > 2 || blz_m_shape_of(b).rank > 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the factors must be 2-D or scalar; use pagemtimes or .*");
    return BLZ_M_STEP(call, blz_matmul(a, b, &made));
}

static void multiply(blz_m_call *call)
{
    blz_array *result = blz_m_array(call, &call->args[0]);

    for (int i = 1; i < call->count; i++)
        result = product(call, result, blz_m_array(call, &call->args[i]));
    blz_m_return_array(call, result);
}

static void divide(blz_m_call *call)
{
    const int divisor = call->function->variant;
    blz_array *a = blz_m_array(call, &call->args[divisor]);
    blz_array *b = blz_m_array(call, &call->args[!divisor]);

    if (!is_scalar(a))
        blz_m_unsupported(call, "for matrices");
    blz_m_return_array(call, blz_m_binary(call, "rdivide", b, a));
}

static void power(blz_m_call *call)
{
    blz_array *base = blz_m_array(call, &call->args[0]);
    blz_array *exponent = blz_m_array(call, &call->args[1]);

    if (!is_scalar(base) || !is_scalar(exponent))
        blz_m_unsupported(call, "for matrices");
    blz_m_return_array(call, blz_m_binary(call, "power", base, exponent));
}

/* clang-format off */
const blz_m_function blz_m_matrix_operator_functions[] = {
    /* name      run       dispatch   inputs results data variant help */
    {"mtimes",   multiply, BLZ_M_METHOD, 2, -1, 1, 0, 0, "C = A * B\nC = mtimes (A, B, ...)"},
    {"mldivide", divide,   BLZ_M_METHOD, 2,  2, 1, 0, 0, "C = mldivide (SCALAR, B)"},
    {"mrdivide", divide,   BLZ_M_METHOD, 2,  2, 1, 0, 1, "C = mrdivide (A, SCALAR)"},
    {"mpower",   power,    BLZ_M_METHOD, 2,  2, 1, 0, 0, "C = mpower (SCALAR, SCALAR)"},
    {0}};
/* clang-format on */
