/* bsxfun, for the table's own functions: they expand singleton dimensions already. */
#include "base/numbers.h"
#include "kernel/op.h"
#include "mlang/call.h"

#include <string.h>

static bool pairs_elements(const char *name)
{
    static const char *const others[] = {"ldivide", "idivide", "pow2",    "bitset",  "gammainc",
                                         "besselj", "bessely", "besseli", "besselk", "psi"};
    blz_op op;

    for (int i = 0; i < BLZ_COUNT_OF(others); i++) {
        if (strcmp(name, others[i]) == 0)
            return true;
    }
    return blz_op_find(name, &op) && blz_ops[op].arity == 2;
}

static void expand_singletons(blz_m_call *call)
{
    const blz_m_value *function = &call->args[0];
    const bool is_named = function->kind == BLZ_M_HANDLE || function->kind == BLZ_M_TEXT;

    if (is_named && function->data && pairs_elements(function->data))
        blz_m_return_array(call, blz_m_apply(call, function->data, 2, call->args + 1));
    else
        blz_m_unsupported(call, "for this function");
}

/* clang-format off */
const blz_m_function blz_m_bsxfun_functions[] = {
    /* name    run                dispatch      inputs results data variant help */
    {"bsxfun", expand_singletons, BLZ_M_METHOD, 3, 3, 1, 0, 0, "C = bsxfun (F, A, B)"},
    {0}};
/* clang-format on */
