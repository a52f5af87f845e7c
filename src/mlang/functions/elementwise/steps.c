#include "mlang/functions/elementwise/steps.h"

#include "ops/unchecked.h"

blz_array *blz_m_operate(blz_m_call *call, blz_op op, blz_array *a, blz_array *b, blz_array *c)
{
    blz_array *const operands[] = {a, b, c};
    blz_array *made;

    return BLZ_M_STEP(call, blz_operate(op, operands, &made));
}

void blz_m_run_variant(blz_m_call *call)
{
    const blz_op op = (blz_op)call->function->variant;
    blz_array *operands[3] = {NULL};

    for (int i = 0; i < blz_ops[op].arity; i++)
        operands[i] = blz_m_operand(call, i);
    blz_m_return_array(call, blz_m_operate(call, op, operands[0], operands[1], operands[2]));
}

blz_array *blz_m_operand(blz_m_call *call, int index)
{
    return blz_m_array(call, &call->args[index]);
}

blz_array *blz_m_float_operand(blz_m_call *call, int index)
{
    return blz_m_floating(call, blz_m_operand(call, index));
}

blz_array *blz_m_real_operand(blz_m_call *call, int index, const char *what)
{
    blz_array *x = blz_m_float_operand(call, index);

    if (blz_is_complex(blz_m_type_of(x)))
        blz_m_fail(call, BLZ_ERR_TYPE, "%s must be real", what);
    return x;
}

blz_array *blz_m_real_operand_or(blz_m_call *call, int index, const char *what, double otherwise)
{
    return index < call->count ? blz_m_real_operand(call, index, what)
                               : blz_m_scalar(call, otherwise);
}
