/* Finding values in a sorted table. */
#include "mlang/algorithms.h"

#include <math.h>
#include <string.h>

typedef struct {
    bool match, boolean, left, right;
} options;

static options read_options(blz_m_call *call)
{
    const blz_m_value *last = &call->args[call->count - 1];
    const char *letters = call->count < 3 ? "" : last->kind == BLZ_M_TEXT ? last->data : "?";
    const options out = {strchr(letters, 'm'), strchr(letters, 'b'), strchr(letters, 'l'),
                         strchr(letters, 'r')};

    if (letters[strspn(letters, "mblr")] || out.match + out.boolean + (out.left || out.right) > 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the option must be 'm', 'b', 'l', 'r' or 'lr'");
    return out;
}

static blz_type type_to_compare_in(blz_type table, blz_type values)
{
    if (blz_real_type(table) == BLZ_SINGLE || blz_real_type(values) == BLZ_SINGLE)
        return BLZ_SINGLE;
    return table == values && blz_is_integer(table) ? table : BLZ_DOUBLE;
}

/* Complex values go by their magnitude. */
static blz_array *read_keys(blz_m_call *call, const blz_m_value *value, blz_type type)
{
    const bool any_complex =
        blz_is_complex(call->args[0].type) || blz_is_complex(call->args[1].type);
    blz_array *x = blz_m_array(call, value);

    return blz_m_convert(call, any_complex ? blz_m_unary(call, "abs", x) : x, type);
}

/* Where `falls`, x in reversed order. No integer saturates. */
static blz_array *mirrored(blz_m_call *call, blz_array *x, blz_array *falls)
{
    const blz_type type = blz_m_type_of(x);
    const double pivot = blz_is_float(type) ? 0 : blz_is_signed_integer(type) ? -1 : INFINITY;
    blz_array *from = blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, pivot);

    return blz_m_select(call, falls, blz_m_binary(call, "minus", from, x), x);
}

/* How many entries come before each value, or equal it. */
static blz_array *counts_up_to(blz_m_call *call, blz_array *table, blz_array *values)
{
    const int64_t length = blz_m_size_of(table, 0);

    if (length > 1) {
        blz_array *falls = blz_m_binary(call, "gt", blz_m_slice(call, table, 0, 0, 1, 1),
                                        blz_m_slice(call, table, 0, length - 1, 1, 1));
        table = mirrored(call, table, falls);
        values = mirrored(call, values, falls);
    }
    return blz_m_search(call, table, values, true);
}

static void lookup(blz_m_call *call)
{
    const options wanted = read_options(call);
    const blz_type type = type_to_compare_in(call->args[0].type, call->args[1].type);
    blz_array *table = blz_m_flatten(call, read_keys(call, &call->args[0], type));
    blz_array *values = read_keys(call, &call->args[1], type);
    blz_array *indices = counts_up_to(call, table, values);

    if (wanted.right)
        indices = blz_m_with(call, "min", indices, fmax((double)blz_m_size_of(table, 0) - 1, 0));
    if (wanted.left)
        indices = blz_m_with(call, "max", indices, 1);
    if (wanted.match || wanted.boolean) {
        blz_array *places = blz_m_with(call, "max", blz_m_with(call, "minus", indices, 1), 0);
        blz_array *is_equal = blz_m_binary(call, "eq", blz_m_gather(call, table, places), values);
        indices = blz_m_binary(call, "times", indices, is_equal);
    }
    blz_m_return_array(call, wanted.boolean ? blz_m_with(call, "gt", indices, 0) : indices);
}

/* clang-format off */
const blz_m_function blz_m_search_functions[] = {
    /* name    run     dispatch  inputs results data variant help */
    {"lookup", lookup, BLZ_M_METHOD, 2, 3, 1, 2, 0,
     "I = lookup (TABLE, Y)\nI = lookup (TABLE, Y, OPTION)"},
    {0}};
/* clang-format on */
