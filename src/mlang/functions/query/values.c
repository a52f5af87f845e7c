/* Questions about values, which are reduced on the device and answered on the host. */
#include "mlang/functions/query/values.h"

typedef enum { NAN_DIFFERS, NAN_EQUALS_NAN } nan_rule;

bool blz_m_all_hold(blz_m_call *call, blz_array *conditions)
{
    blz_array *all = blz_m_reduce(call, BLZ_ALL, conditions, BLZ_EVERY_DIMENSION);

    return blz_m_read_answer(call, all) != 0;
}

static void all_finite(blz_m_call *call)
{
    blz_array *is_finite = blz_m_unary(call, "isfinite", call->args[0].array);

    blz_m_return(call, blz_m_truth_value(call, blz_m_all_hold(call, is_finite)));
}

static void any_nan(blz_m_call *call)
{
    blz_array *is_number = blz_m_binary(call, "eq", call->args[0].array, call->args[0].array);

    blz_m_return(call, blz_m_truth_value(call, !blz_m_all_hold(call, is_number)));
}

static blz_array *part_of(blz_m_call *call, blz_array *x, bool imaginary)
{
    if (blz_is_complex(blz_m_type_of(x)))
        return blz_m_unary(call, imaginary ? "imag" : "real", x);
    return imaginary ? blz_m_scalar(call, 0) : x;
}

static blz_array *parts_agree(blz_m_call *call, blz_array *a, blz_array *b, bool imaginary)
{
    a = part_of(call, a, imaginary);
    b = part_of(call, b, imaginary);

    blz_array *equal = blz_m_binary(call, "eq", a, b);
    if (call->function->variant == NAN_DIFFERS)
        return equal;

    blz_array *both_nan =
        blz_m_binary(call, "and", blz_m_unary(call, "isnan", a), blz_m_unary(call, "isnan", b));
    return blz_m_binary(call, "or", equal, both_nan);
}

static bool are_alike(blz_m_call *call, const blz_m_value *first, const blz_m_value *second)
{
    if (!blz_m_same_size(first, second))
        return false;

    blz_array *a = blz_m_array(call, first);
    blz_array *b = blz_m_array(call, second);
    blz_array *agree = parts_agree(call, a, b, false);
    if (blz_is_complex(first->type) || blz_is_complex(second->type))
        agree = blz_m_binary(call, "and", agree, parts_agree(call, a, b, true));
    return blz_m_all_hold(call, agree);
}

static void all_equal(blz_m_call *call)
{
    bool equal = true;

    for (int i = 0; i < call->count; i++) {
        if (!blz_m_is_numeric(&call->args[i])) {
            call->outcome = BLZ_M_ON_HOST;
            return;
        }
    }
    for (int i = 1; i < call->count && equal; i++)
        equal = are_alike(call, &call->args[0], &call->args[i]);
    blz_m_return(call, blz_m_truth_value(call, equal));
}

/* clang-format off */
const blz_m_function blz_m_value_functions[] = {
    /* name       run         dispatch   inputs results data variant help */
    {"allfinite", all_finite, BLZ_M_METHOD, 1,  1, 1, 1, 0,
     "TF = allfinite (X)\n\nTrue if no element is infinite or NaN."},
    {"anynan",    any_nan,    BLZ_M_METHOD, 1,  1, 1, 1, 0,
     "TF = anynan (X)\n\nTrue if some element is NaN."},
    {"isequal",   all_equal,  BLZ_M_METHOD, 2, -1, 1, 0, NAN_DIFFERS, "TF = isequal (A, B, ...)"},
    {"isequaln",  all_equal,  BLZ_M_METHOD, 2, -1, 1, 0, NAN_EQUALS_NAN,
     "TF = isequaln (A, B, ...)"},
    {0}};
/* clang-format on */
