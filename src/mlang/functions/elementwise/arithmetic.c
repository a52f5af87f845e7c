/* Element-wise functions and operators, beyond the op table's own forms. */
#include "mlang/functions/elementwise/steps.h"

/* Several arguments fold from the left, as in Octave's plus(a, b, c). */
void blz_m_run_elementwise(blz_m_call *call)
{
    const char *name = call->function->name;
    blz_array *result = blz_m_array(call, &call->args[0]);

    if (call->count == 1)
        result = blz_m_unary(call, name, result);
    for (int i = 1; i < call->count; i++)
        result = blz_m_binary(call, name, result, blz_m_array(call, &call->args[i]));
    blz_m_return_array(call, result);
}

static void apply(blz_m_call *call, const char *function, int first, int second)
{
    blz_array *a = blz_m_array(call, &call->args[first]);
    blz_array *b = blz_m_array(call, &call->args[second]);

    blz_m_return_array(call, blz_m_binary(call, function, a, b));
}

static void left_divide(blz_m_call *call)
{
    apply(call, "rdivide", 1, 0);
}

static void make_complex(blz_m_call *call)
{
    blz_array *x = blz_m_array(call, &call->args[0]);

    if (call->count == 2)
        apply(call, "complex", 0, 1);
    else if (blz_is_complex(call->args[0].type))
        blz_m_return_array(call, x);
    else
        blz_m_return_array(call, blz_m_with(call, "complex", x, 0));
}

/* clang-format off */
const blz_m_function blz_m_arithmetic_functions[] = {
    /* name      run                    dispatch      inputs results data variant help */
    {"plus",     blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "C = plus (A, B, ...)"},
    {"times",    blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "C = times (A, B, ...)"},
    {"and",      blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "C = and (A, B, ...)"},
    {"or",       blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "C = or (A, B, ...)"},
    {"xor",      blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "C = xor (A, B, ...)"},
    {"hypot",    blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "C = hypot (A, B, ...)"},
    {"ldivide",  left_divide,           BLZ_M_METHOD, 2,  2, 1, 0, 0, "C = ldivide (A, B)"},
    {"complex",  make_complex,          BLZ_M_METHOD, 1,  2, 1, 0, 0,
     "Z = complex (X)\nZ = complex (X, Y)"},
    {"arg",      blz_m_run_variant,     BLZ_M_METHOD, 1,  1, 1, 0, BLZ_OP_ANGLE, "Y = arg (Z)"},
    {0}};
/* clang-format on */
