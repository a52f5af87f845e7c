/* Element-wise functions and operators, beyond the op table's own forms. */
#include "mlang/functions/elementwise/steps.h"

typedef enum { TIMES, RIGHT_DIVIDE, LEFT_DIVIDE, POWER } matrix_operator;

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

static void check_inner_dimensions(blz_m_call *call)
{
    const blz_m_value *a = &call->args[0];
    const blz_m_value *b = &call->args[1];

    if (blz_m_is_numeric(a) && blz_m_is_numeric(b) && a->rank == 2 && a->dims[1] != b->dims[0])
        blz_m_fail(call, BLZ_ERR_SIZE, "nonconformant arguments: sizes %s and %s are incompatible",
                   blz_describe_dims(a->rank, a->dims).text,
                   blz_describe_dims(b->rank, b->dims).text);
}

/* With a scalar in the right place, a matrix operator is the element-wise one. */
static void matrix_operation(blz_m_call *call)
{
    const matrix_operator which = (matrix_operator)call->function->variant;
    const bool first_is_scalar = blz_m_numel(&call->args[0]) == 1;
    const bool second_is_scalar = blz_m_numel(&call->args[1]) == 1;

    if (which == TIMES && (first_is_scalar || second_is_scalar)) {
        apply(call, "times", 0, 1);
    } else if (which == RIGHT_DIVIDE && second_is_scalar) {
        apply(call, "rdivide", 0, 1);
    } else if (which == LEFT_DIVIDE && first_is_scalar) {
        left_divide(call);
    } else if (which == POWER && first_is_scalar && second_is_scalar) {
        apply(call, "power", 0, 1);
    } else {
        if (which == TIMES)
            check_inner_dimensions(call);
        blz_m_unsupported(call, "for matrices");
    }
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
    {"mtimes",   matrix_operation,      BLZ_M_METHOD, 2,  2, 1, 0, TIMES,
     "C = mtimes (A, SCALAR)\nC = mtimes (SCALAR, B)"},
    {"mrdivide", matrix_operation,      BLZ_M_METHOD, 2,  2, 1, 0, RIGHT_DIVIDE,
     "C = mrdivide (A, SCALAR)"},
    {"mldivide", matrix_operation,      BLZ_M_METHOD, 2,  2, 1, 0, LEFT_DIVIDE,
     "C = mldivide (SCALAR, B)"},
    {"mpower",   matrix_operation,      BLZ_M_METHOD, 2,  2, 1, 0, POWER,
     "C = mpower (SCALAR, SCALAR)"},
    {"complex",  make_complex,          BLZ_M_METHOD, 1,  2, 1, 0, 0,
     "Z = complex (X)\nZ = complex (X, Y)"},
    {"arg",      blz_m_run_variant,     BLZ_M_METHOD, 1,  1, 1, 0, BLZ_OP_ANGLE, "Y = arg (Z)"},
    {0}};
/* clang-format on */
