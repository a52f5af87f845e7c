/* A floating-point number's sign, fraction and exponent, and the limits of the types. */
#include "mlang/functions/elementwise/steps.h"

#include <float.h>
#include <math.h>

typedef enum { SPACING, REAL_MAX, REAL_MIN, WHOLE_MAX, INTEGER_MAX, INTEGER_MIN } limit;

static blz_array *scaled(blz_m_call *call, blz_array *x, blz_array *exponent)
{
    if (!blz_is_complex(blz_m_type_of(x)))
        return blz_m_operate(call, BLZ_OP_SCALE, x, exponent, NULL);

    blz_array *re = scaled(call, blz_m_unary(call, "real", x), exponent);
    blz_array *im = scaled(call, blz_m_unary(call, "imag", x), exponent);
    return blz_m_binary(call, "complex", re, im);
}

static void power_of_two(blz_m_call *call)
{
    blz_array *x = blz_m_operand(call, 0);

    if (call->count == 1) {
        blz_m_return_array(call, blz_m_binary(call, "power", blz_m_scalar(call, 2), x));
        return;
    }
    blz_array *result = scaled(call, x, blz_m_operand(call, 1));
    if (blz_is_integer(blz_m_type_of(x)))
        result = blz_m_convert(call, result, blz_m_type_of(x));
    blz_m_return_array(call, result);
}

/* Of a complex argument, its magnitude. */
static blz_array *measured(blz_m_call *call, blz_array *x)
{
    return blz_is_complex(blz_m_type_of(x)) ? blz_m_unary(call, "abs", x) : x;
}

static void binary_logarithm(blz_m_call *call)
{
    if (call->wanted < 2) {
        blz_m_run_elementwise(call);
        return;
    }
    blz_array *x = blz_m_operand(call, 0);
    blz_array *exponent = blz_m_operate(call, BLZ_OP_EXPONENT, measured(call, x), NULL, NULL);
    blz_m_return_array(call, scaled(call, x, blz_m_unary(call, "uminus", exponent)));
    blz_m_return_array(call, exponent);
}

static void next_power(blz_m_call *call)
{
    blz_array *x = blz_m_operand(call, 0);
    const blz_type type = blz_m_type_of(x);
    blz_array *exponent = blz_m_unary(call, "nextpow2", measured(call, x));

    if (blz_is_wide_integer(type)) { /* a double may have rounded down to a power of two */
        blz_array *power = scaled(call, blz_m_scalar(call, 1), exponent);
        blz_array *is_short = blz_m_binary(call, "gt", blz_m_unary(call, "abs", x), power);
        exponent = blz_m_binary(call, "plus", exponent, is_short);
    }
    blz_m_return_array(call, blz_is_integer(type) ? blz_m_convert(call, exponent, type) : exponent);
}

static void sign_bit(blz_m_call *call)
{
    blz_array *x = blz_m_real_operand(call, 0, "X");
    blz_array *inverse = blz_m_binary(call, "rdivide", blz_m_scalar(call, 1), x);

    blz_m_return_array(call, blz_m_with(call, "lt", blz_m_binary(call, "min", x, inverse), 0));
}

static blz_array *limit_array(blz_m_call *call, blz_type type, const blz_shape *shape)
{
    static const double values[][2] = {
        [SPACING] = {DBL_EPSILON, FLT_EPSILON}, [REAL_MAX] = {DBL_MAX, FLT_MAX},
        [REAL_MIN] = {DBL_MIN, FLT_MIN},        [WHOLE_MAX] = {0x1p53, 0x1p24},
        [INTEGER_MAX] = {INFINITY, INFINITY},   [INTEGER_MIN] = {-INFINITY, -INFINITY}};
    const limit which = (limit)call->function->variant;
    const bool needs_integer = which >= INTEGER_MAX;

    if (needs_integer ? !blz_is_integer(type) : !blz_is_float(type))
        blz_m_fail(call, BLZ_ERR_TYPE, "the type must be %s, not %s",
                   needs_integer ? "an integer class" : "double or single", blz_type_name(type));
    return blz_m_filled(call, type, shape, values[which][blz_real_type(type) == BLZ_SINGLE]);
}

/* Octave's intmax (X) and flintmax (X) describe a class, and give host values. */
static void return_host_limit(blz_m_call *call, blz_type type)
{
    const limit which = (limit)call->function->variant;
    const double whole = type == BLZ_SINGLE ? 0x1p24 : 0x1p53;
    const double value = which == WHOLE_MAX ? whole : which == INTEGER_MAX ? HUGE_VAL : -HUGE_VAL;
    const blz_number number = blz_number_from_double(type, value);

    if (which == WHOLE_MAX ? blz_is_float(type) : blz_is_integer(type))
        blz_m_return(call, blz_m_row_value(call, type, 1, &number));
    else
        blz_m_fail(call, BLZ_ERR_TYPE, "not defined for %s", blz_type_name(type));
}

static void type_limit(blz_m_call *call)
{
    const limit which = (limit)call->function->variant;
    const blz_m_value *last = &call->args[call->count - 1];
    const int sizes = call->count - 2;

    if (sizes >= 0 && blz_m_is_text(last - 1, "like") && last->kind == BLZ_M_DEVICE) {
        blz_shape shape = {2, {1, 1}};
        if (sizes > 0)
            blz_m_sizes(call, sizes, call->args, &shape);
        blz_m_return_array(call, limit_array(call, last->type, &shape));
    } else if (call->count == 1 && which == SPACING) {
        if (!blz_is_float(last->type))
            blz_m_fail(call, BLZ_ERR_TYPE, "X must be double or single");
        blz_m_return_array(call, blz_m_unary(call, "eps", measured(call, blz_m_operand(call, 0))));
    } else if (call->count == 1 && which >= WHOLE_MAX) {
        return_host_limit(call, blz_real_type(last->type));
    } else {
        call->outcome = BLZ_M_ON_HOST;
    }
}

/* clang-format off */
const blz_m_function blz_m_exponent_functions[] = {
    /* name      run               dispatch      inputs results data variant help */
    {"pow2",     power_of_two,     BLZ_M_METHOD, 1,  2, 1, 0, 0, "Y = pow2 (E)\nY = pow2 (F, E)"},
    {"log2",     binary_logarithm, BLZ_M_METHOD, 1,  1, 2, 0, 0, "Y = log2 (X)\n[F, E] = log2 (X)"},
    {"nextpow2", next_power,       BLZ_M_METHOD, 1,  1, 1, 0, 0, "P = nextpow2 (X)"},
    {"signbit",  sign_bit,         BLZ_M_METHOD, 1,  1, 1, 0, 0, "TF = signbit (X)"},
    {"eps",      type_limit,       BLZ_M_METHOD, 1, -1, 1, 0, SPACING,
     "D = eps (X)\nD = eps ('like', G)"},
    {"realmax",  type_limit,       BLZ_M_METHOD, 1, -1, 1, 0, REAL_MAX,
     "R = realmax ('like', G)\nR = realmax (SIZES, 'like', G)"},
    {"realmin",  type_limit,       BLZ_M_METHOD, 1, -1, 1, 0, REAL_MIN,
     "R = realmin ('like', G)\nR = realmin (SIZES, 'like', G)"},
    {"flintmax", type_limit,       BLZ_M_METHOD, 1,  2, 1, 0, WHOLE_MAX,
     "N = flintmax (G)\nN = flintmax ('like', G)"},
    {"intmax",   type_limit,       BLZ_M_METHOD, 1,  2, 1, 0, INTEGER_MAX,
     "N = intmax (G)\nN = intmax ('like', G)"},
    {"intmin",   type_limit,       BLZ_M_METHOD, 1,  2, 1, 0, INTEGER_MIN,
     "N = intmin (G)\nN = intmin ('like', G)"},
    {0}};
/* clang-format on */
