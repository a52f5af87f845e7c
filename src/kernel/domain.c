#include "kernel/domain.h"

#include "base/error.h"

static blz_value either(blz_builder *b, blz_value x, blz_value y)
{
    return blz_ir_binary(b, BLZ_OP_OR, x, y);
}

static blz_value both(blz_builder *b, blz_value x, blz_value y)
{
    return blz_ir_binary(b, BLZ_OP_AND, x, y);
}

static blz_value is_negative(blz_builder *b, blz_value x)
{
    return blz_ir_with(b, BLZ_OP_LESS, x, 0);
}

static blz_value has_fraction(blz_builder *b, blz_value x)
{
    return blz_ir_binary(b, BLZ_OP_LESS, blz_ir_unary(b, BLZ_OP_FLOOR, x), x);
}

/* What is left of x after a multiple of 2. */
static blz_value parity(blz_builder *b, blz_value x)
{
    const blz_value pairs = blz_ir_unary(b, BLZ_OP_FLOOR, blz_ir_with(b, BLZ_OP_MULTIPLY, x, 0.5));

    return blz_ir_binary(b, BLZ_OP_SUBTRACT, x, blz_ir_with(b, BLZ_OP_MULTIPLY, pairs, 2));
}

blz_value blz_is_fractional(blz_builder *b, blz_value x)
{
    return blz_ir_binary(b, BLZ_OP_UNEQUAL, blz_ir_unary(b, BLZ_OP_FLOOR, x), x);
}

blz_value blz_is_beyond(blz_builder *b, blz_value x, double least, double greatest)
{
    const blz_value below = blz_ir_with(b, BLZ_OP_LESS, x, least);

    return either(b, below, blz_ir_with(b, BLZ_OP_GREATER, x, greatest));
}

static blz_value outside_bessel(blz_builder *b, blz_op op, blz_value order, blz_value x)
{
    blz_value is_complex = is_negative(b, x);

    if (op == BLZ_OP_BESSEL_J || op == BLZ_OP_BESSEL_I)
        is_complex = both(b, is_complex, has_fraction(b, order));
    return either(b, is_complex, blz_is_beyond(b, order, -BLZ_BESSEL_ORDERS, BLZ_BESSEL_ORDERS));
}

/* False for NaN, which passes through every function but a count's. */
static blz_value outside(blz_builder *b, blz_op op, blz_value x, blz_value y, blz_value z)
{
    const blz_value negative = is_negative(b, x);

    switch (blz_ops[op].domain) {
    case BLZ_DOMAIN_FROM_ONE:
        return blz_ir_with(b, BLZ_OP_LESS, x, 1);
    case BLZ_DOMAIN_FROM_MINUS_ONE:
        return blz_ir_with(b, BLZ_OP_LESS, x, -1);
    case BLZ_DOMAIN_WITHIN_ONE:
        return blz_ir_with(b, BLZ_OP_GREATER, blz_ir_unary(b, BLZ_OP_ABS, x), 1);
    case BLZ_DOMAIN_BEYOND_ONE:
        return blz_ir_with(b, BLZ_OP_LESS, blz_ir_unary(b, BLZ_OP_ABS, x), 1);
    case BLZ_DOMAIN_ZERO_TO_ONE:
        return blz_is_beyond(b, x, 0, 1);
    case BLZ_DOMAIN_REAL_POWER:
        return both(b, negative, has_fraction(b, y));
    case BLZ_DOMAIN_ODD_ROOT:
        return both(b, negative, blz_ir_with(b, BLZ_OP_UNEQUAL, parity(b, y), 1));
    case BLZ_DOMAIN_POSITIVE_GAMMA: {
        const blz_value floor = blz_ir_unary(b, BLZ_OP_FLOOR, x);
        const blz_value is_odd = blz_ir_with(b, BLZ_OP_EQUAL, parity(b, floor), 1);
        return both(b, negative, both(b, is_odd, has_fraction(b, x)));
    }
    case BLZ_DOMAIN_BOTH_FROM_ZERO:
        return either(b, negative, is_negative(b, y));
    case BLZ_DOMAIN_POLYGAMMA: {
        const blz_value too_high = blz_ir_with(b, BLZ_OP_GREATER, x, 100);
        const blz_value is_derivative = blz_ir_with(b, BLZ_OP_GREATER, x, 0);
        const blz_value bad_order = either(b, negative, either(b, too_high, has_fraction(b, x)));
        return either(b, bad_order, both(b, is_derivative, is_negative(b, y)));
    }
    case BLZ_DOMAIN_BETA: {
        const blz_value least = blz_ir_binary(b, BLZ_OP_MIN, y, z);
        const blz_value bad_shape = is_negative(b, least);
        return either(b, bad_shape, blz_is_beyond(b, x, 0, 1));
    }
    case BLZ_DOMAIN_BESSEL:
        return outside_bessel(b, op, x, y);
    case BLZ_DOMAIN_COUNT:
        return either(b, negative, blz_is_fractional(b, x));
    default:
        return negative;
    }
}

blz_value blz_check_domain(blz_builder *b, blz_op op, blz_value result, const blz_value *operands)
{
    if (blz_ops[op].domain == BLZ_DOMAIN_EVERYWHERE)
        return result;
    return blz_ir_check(b, (int)op, result, outside(b, op, operands[0], operands[1], operands[2]));
}

/* NULL where the result would be complex. */
static const char *requirement(blz_domain domain)
{
    switch (domain) {
    case BLZ_DOMAIN_NOT_NAN:
        return "NaN cannot be converted to logical";
    case BLZ_DOMAIN_ODD_ROOT:
        return "a negative number has a real root only of an odd whole degree";
    case BLZ_DOMAIN_POSITIVE_GAMMA:
        return "the gamma function is negative there, and its logarithm is not real";
    case BLZ_DOMAIN_BOTH_FROM_ZERO:
        return "the inputs must not be negative";
    case BLZ_DOMAIN_POLYGAMMA:
        return "K must be whole and from 0 to 100, and X not negative unless K is 0";
    case BLZ_DOMAIN_BETA:
        return "X must be from 0 to 1, and A and B must not be negative";
    case BLZ_DOMAIN_BESSEL:
        return "a negative X needs to return a complex result (pass complex(X) instead), "
               "or the order is beyond 10000";
    case BLZ_DOMAIN_COUNT:
        return "the inputs must be whole and not negative";
    case BLZ_DOMAIN_WHOLE:
        return "the inputs must be whole and within the range of their integer type, or of 64 bits";
    case BLZ_DOMAIN_BITS:
        return "the inputs must be whole and within the range of their integer type, or of uint64";
    case BLZ_DOMAIN_BIT_PLACE:
        return "the inputs must be whole and within the range of their integer type, or of uint64, "
               "and the bit must be one of that type's";
    default:
        return NULL;
    }
}

blz_status blz_op_domain_error(blz_op op)
{
    const char *name = blz_op_label(op);
    const char *needed = requirement(blz_ops[op].domain);
    const bool is_real_only =
        op == BLZ_OP_REAL_SQRT || op == BLZ_OP_REAL_LOG || op == BLZ_OP_REAL_POWER;
    char capitals[32] = {0};

    if (needed)
        return blz_fail(BLZ_ERR_DOMAIN, "%s: %s", name, needed);

    for (size_t i = 0; name[i] && i + 1 < sizeof capitals; i++)
        capitals[i] = (char)(name[i] >= 'a' && name[i] <= 'z' ? name[i] - 'a' + 'A' : name[i]);
    if (is_real_only)
        return blz_fail(BLZ_ERR_DOMAIN, "%s: needs to return a complex result", capitals);
    return blz_fail(BLZ_ERR_DOMAIN,
                    "%s: needs to return a complex result, but its input is real; "
                    "pass complex(X) to %s instead",
                    capitals, name);
}
