/* The bit functions' options, and integer division. */
#include "mlang/functions/elementwise/steps.h"

typedef enum { FIX, FLOOR, CEIL, ROUND } rounding;

/* A floating-point operand in the integer type that it is assumed to fit. */
static blz_array *assumed(blz_m_call *call, blz_array *x, blz_type type)
{
    const blz_type own = blz_m_type_of(x);

    if (blz_is_integer(own) && own != type)
        blz_m_fail(call, BLZ_ERR_TYPE, "the assumed type of an integer array must be its own, %s",
                   blz_type_name(own));
    if (!blz_is_float(own))
        return blz_m_convert(call, x, type);
    blz_array *example = blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, 0);
    return blz_m_operate(call, BLZ_OP_ASSUME, x, example, NULL);
}

static void bitwise(blz_m_call *call)
{
    const blz_op op = (blz_op)call->function->variant;
    const blz_m_value *last = &call->args[call->count - 1];
    const bool assumes = call->count > call->function->least_arguments && last->kind == BLZ_M_TEXT;
    const int count = call->count - assumes;
    blz_array *x[3] = {NULL};
    blz_type held = BLZ_UINT64;

    if (count > blz_ops[op].arity)
        blz_m_unsupported(call, "with a mask");
    if (assumes && !(blz_m_find_class(last, &held) && blz_is_integer(held)))
        blz_m_fail(call, BLZ_ERR_TYPE, "the assumed type must be an integer class");
    for (int i = 0; i < blz_ops[op].arity; i++)
        x[i] = i < count ? blz_m_operand(call, i) : blz_m_scalar(call, 1);
    if (!assumes || !blz_m_ok(call)) {
        blz_m_return_array(call, blz_m_operate(call, op, x[0], x[1], x[2]));
        return;
    }

    const bool combines = blz_ops[op].rule == BLZ_RULE_CHOICE;
    blz_type type = blz_m_type_of(x[0]);
    blz_m_check(call, blz_op_result_type(op, type, blz_m_type_of(x[combines]), &type));
    for (int i = 0; i <= combines; i++)
        x[i] = assumed(call, x[i], held);
    blz_m_return_array(call, blz_m_convert(call, blz_m_operate(call, op, x[0], x[1], x[2]), type));
}

/* Of two arrays of one integer type. Taking off the remainder leaves nothing to round. */
static blz_array *divide_integers(blz_m_call *call, blz_array *a, blz_array *b, rounding how)
{
    if (how == ROUND)
        return blz_m_binary(call, "rdivide", a, b);

    blz_array *rest = blz_m_binary(call, "rem", a, b);
    blz_array *quotient = blz_m_binary(call, "rdivide", blz_m_binary(call, "minus", a, rest), b);
    if (how == FIX)
        return quotient;

    blz_array *lost =
        blz_m_binary(call, "times", blz_m_unary(call, "sign", rest), blz_m_unary(call, "sign", b));
    blz_array *none = blz_m_filled(call, blz_m_type_of(a), &(blz_shape){2, {1, 1}}, 0);
    blz_array *step = blz_m_binary(call, how == FLOOR ? "min" : "max", lost, none);
    return blz_m_binary(call, "plus", quotient, step);
}

static void integer_divide(blz_m_call *call)
{
    static const char *const names[] = {"fix", "floor", "ceil", "round", NULL};
    const int how = call->count == 3 ? blz_m_choice(call, &call->args[2], names, "rounding") : FIX;
    blz_array *a = blz_m_operand(call, 0);
    blz_array *b = blz_m_operand(call, 1);
    blz_type type = BLZ_DOUBLE;

    if (blz_m_ok(call))
        blz_m_check(call, blz_common_type("idivide", blz_m_type_of(a), blz_m_type_of(b), &type));
    if (!blz_is_integer(type))
        blz_m_fail(call, BLZ_ERR_TYPE, "at least one input must be of an integer class");

    blz_array *whole_a = blz_m_convert(call, a, type);
    blz_array *whole_b = blz_m_convert(call, b, type);
    blz_array *exact = divide_integers(call, whole_a, whole_b, (rounding)how);
    if (blz_m_type_of(a) == blz_m_type_of(b)) {
        blz_m_return_array(call, exact);
        return;
    }

    blz_array *ratio = blz_m_binary(call, "rdivide", blz_m_convert(call, a, BLZ_DOUBLE),
                                    blz_m_convert(call, b, BLZ_DOUBLE));
    blz_array *result = blz_m_convert(call, blz_m_unary(call, names[how], ratio), type);
    if (blz_is_wide_integer(type)) { /* a double would lose its last digits */
        blz_array *fits = blz_m_type_of(a) == type ? blz_m_binary(call, "eq", whole_b, b)
                                                   : blz_m_binary(call, "eq", whole_a, a);
        result = blz_m_select(call, fits, exact, result);
    }
    blz_m_return_array(call, result);
}

/* clang-format off */
const blz_m_function blz_m_whole_number_functions[] = {
    /* name      run      dispatch      inputs results data variant help */
    {"bitand",   bitwise, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_OP_BIT_AND,
     "C = bitand (A, B)\nC = bitand (A, B, ASSUMED_TYPE)"},
    {"bitor",    bitwise, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_OP_BIT_OR,
     "C = bitor (A, B)\nC = bitor (A, B, ASSUMED_TYPE)"},
    {"bitxor",   bitwise, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_OP_BIT_XOR,
     "C = bitxor (A, B)\nC = bitxor (A, B, ASSUMED_TYPE)"},
    {"bitcmp",   bitwise, BLZ_M_METHOD, 1, 2, 1, 0, BLZ_OP_BIT_NOT,
     "C = bitcmp (A)\nC = bitcmp (A, ASSUMED_TYPE)"},
    {"bitshift", bitwise, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_OP_BIT_SHIFT,
     "C = bitshift (A, K)\nC = bitshift (A, K, ASSUMED_TYPE)"},
    {"bitget",   bitwise, BLZ_M_METHOD, 2, 3, 1, 0, BLZ_OP_BIT_GET,
     "C = bitget (A, BIT)\nC = bitget (A, BIT, ASSUMED_TYPE)"},
    {"bitset",   bitwise, BLZ_M_METHOD, 2, 4, 1, 0, BLZ_OP_BIT_SET,
     "C = bitset (A, BIT)\nC = bitset (A, BIT, V)\nC = bitset (..., ASSUMED_TYPE)"},
    {"gcd",      blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "G = gcd (A, B, ...)"},
    {"lcm",      blz_m_run_elementwise, BLZ_M_METHOD, 2, -1, 1, 0, 0, "L = lcm (A, B, ...)"},
    {"idivide",  integer_divide,        BLZ_M_METHOD, 2,  3, 1, 0, 0,
     "C = idivide (A, B)\nC = idivide (A, B, 'fix' or 'floor' or 'ceil' or 'round')"},
    {0}};
/* clang-format on */
