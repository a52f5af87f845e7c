/* An array's bytes: as another type, and in the other order. */
#include "mlang/algorithms.h"
#include "mlang/functions/elementwise/steps.h"

static bool find_target(const blz_m_value *name, blz_type *out)
{
    const bool is_single = blz_m_is_text(name, "single complex");

    if (!is_single && !blz_m_is_text(name, "double complex"))
        return blz_m_find_class(name, out);
    *out = is_single ? BLZ_COMPLEX_SINGLE : BLZ_COMPLEX_DOUBLE;
    return true;
}

static blz_type read_target(blz_m_call *call)
{
    const blz_m_value *target = &call->args[1];
    blz_type type = BLZ_UINT8;

    if (call->count == 3 && blz_m_is_text(target, "like") && blz_m_is_numeric(target + 1))
        type = target[1].type;
    else if (call->count == 3 || target->kind != BLZ_M_TEXT)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give a class name, or 'like' and a prototype");
    else if (!find_target(target, &type))
        blz_m_fail(call, BLZ_ERR_TYPE, "unknown type '%s'", (const char *)target->data);
    if (type == BLZ_LOGICAL)
        blz_m_fail(call, BLZ_ERR_TYPE, "bytes cannot be taken as logical");
    return type;
}

/* A column stays a column, and [] stays []; anything else is a row. */
static void typecast(blz_m_call *call)
{
    const blz_m_value *source = &call->args[0];

    if (blz_m_is_text(&call->args[1], "char")) {
        call->outcome = BLZ_M_ON_HOST;
        return;
    }

    const blz_type type = read_target(call);
    const int64_t size = (int64_t)blz_type_size(type);
    const int64_t bytes = blz_m_numel(source) * (int64_t)blz_type_size(source->type);
    if (!blz_m_is_numeric(source) || !(blz_m_is_vector(source) || blz_m_is_placeholder(source)))
        blz_m_fail(call, BLZ_ERR_SIZE, "X must be a numeric vector");
    if (bytes % size != 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "%lld bytes do not make whole values of %s",
                   (long long)bytes, blz_type_name(type));

    blz_array *values = blz_m_reinterpret(call, blz_m_operand(call, 0), type);
    const bool is_column = blz_m_dim(source, 1) == 1 && blz_m_dim(source, 0) != 1;
    const int64_t row[] = {!blz_m_is_placeholder(source), bytes / size};
    blz_m_return_array(call, is_column ? values : blz_m_reshape(call, values, 2, row));
}

static void swap_bytes(blz_m_call *call)
{
    blz_array *x = blz_m_operand(call, 0);
    const blz_type type = blz_m_type_of(x);
    const blz_shape shape = blz_m_shape_of(x);

    if (type == BLZ_LOGICAL || blz_is_complex(type))
        blz_m_fail(call, BLZ_ERR_TYPE, "X must be real and numeric, not %s", blz_type_name(type));
    if (blz_is_float(type))
        x = blz_m_reinterpret(call, x, type == BLZ_SINGLE ? BLZ_UINT32 : BLZ_UINT64);
    x = blz_m_operate(call, BLZ_OP_SWAP_BYTES, x, NULL, NULL);
    if (blz_is_float(type))
        x = blz_m_reshape(call, blz_m_reinterpret(call, x, type), shape.rank, shape.dims);
    blz_m_return_array(call, x);
}

/* clang-format off */
const blz_m_function blz_m_byte_functions[] = {
    /* name       run         dispatch      inputs results data variant help */
    {"typecast",  typecast,   BLZ_M_METHOD, 2, 3, 1, 0, 0,
     "Y = typecast (X, CLASS)\nY = typecast (X, 'like', P)"},
    {"swapbytes", swap_bytes, BLZ_M_METHOD, 1, 1, 1, 0, 0, "Y = swapbytes (X)"},
    {0}};
/* clang-format on */
