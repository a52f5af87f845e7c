/* Choosing between values, element by element. */
#include "mlang/functions/elementwise/steps.h"

static bool are_alike(const blz_m_value *a, const blz_m_value *b)
{
    return blz_m_is_numeric(a) && blz_m_is_numeric(b) && a->type == b->type &&
           blz_m_same_size(a, b);
}

/* A scalar mask picks a whole value. It is read only if the result's size or class hangs on it. */
static void merge(blz_m_call *call)
{
    const blz_m_value *mask = &call->args[0];
    const bool stays_lazy = mask->kind == BLZ_M_DEVICE && are_alike(mask + 1, mask + 2);

    if (!blz_m_is_numeric(mask)) {
        blz_m_fail(call, BLZ_ERR_TYPE, "the mask must be logical or numeric");
    } else if (blz_m_numel(mask) == 1 && !stays_lazy) {
        const int chosen = blz_m_number(call, mask, "the mask") != 0 ? 1 : 2;
        if (blz_m_is_numeric(&call->args[chosen]))
            blz_m_return_array(call, blz_m_operand(call, chosen));
        else
            call->outcome = BLZ_M_ON_HOST;
    } else {
        blz_array *condition = blz_m_operand(call, 0);
        blz_array *yes = blz_m_operand(call, 1);
        blz_m_return_array(call, blz_m_select(call, condition, yes, blz_m_operand(call, 2)));
    }
}

/* Comparisons, unlike min and max, let NaN through. */
static void clip(blz_m_call *call)
{
    static const char *const beyond[] = {"lt", "gt"};
    blz_array *x = blz_m_operand(call, 0);

    for (int i = 0; i < 3; i++) {
        if (!blz_m_is_numeric(&call->args[i]) || blz_is_complex(call->args[i].type))
            blz_m_fail(call, BLZ_ERR_TYPE, "the inputs must be real and numeric");
    }
    for (int side = 0; side < 2; side++) {
        blz_array *bound = blz_m_operand(call, 1 + side);
        x = blz_m_select(call, blz_m_binary(call, beyond[side], x, bound), bound, x);
    }
    blz_m_return_array(call, x);
}

/* clang-format off */
const blz_m_function blz_m_choice_functions[] = {
    /* name    run    dispatch      inputs results data variant help */
    {"merge",  merge, BLZ_M_METHOD, 3, 3, 1, 0, 0, "Y = merge (MASK, A, B)"},
    {"ifelse", merge, BLZ_M_METHOD, 3, 3, 1, 0, 0, "Y = ifelse (MASK, A, B)"},
    {"clip",   clip,  BLZ_M_METHOD, 3, 3, 1, 0, 0,
     "Y = clip (X, LOWER, UPPER)\n\nX, with each value beyond a bound replaced by that bound."},
    {0}};
/* clang-format on */
