/* A floating-point number's bits are those of the same uint64, as in MATLAB. */
#include "kernel/whole.h"

#include "kernel/domain.h"
#include "kernel/integer.h"

#include <math.h>

typedef struct {
    blz_builder *b;
    blz_op op;
    blz_type type;     /* of the result */
    blz_type held;     /* the integer or logical type in which its bits are worked on */
    blz_value outside; /* whether an operand is refused; or BLZ_NO_VALUE */
} task;

typedef blz_value rule(task *t, const blz_value *operands);

static void refuse(task *t, blz_value where)
{
    t->outside =
        t->outside == BLZ_NO_VALUE ? where : blz_ir_binary(t->b, BLZ_OP_OR, t->outside, where);
}

static int bit_count(blz_type type)
{
    return 8 * (int)blz_type_size(type);
}

static blz_type unsigned_type(blz_type type)
{
    return blz_is_signed_integer(type) ? (blz_type)(type - BLZ_INT8 + BLZ_UINT8) : type;
}

/* An operand, which must be a value of the held type. */
static blz_value bits_of(task *t, blz_value x)
{
    if (!blz_is_float(blz_ir_type(t->b, x)))
        return blz_ir_convert(t->b, x, t->held);

    const double beyond = ldexp(1, bit_count(t->held) - blz_is_signed_integer(t->held));
    refuse(t, blz_is_fractional(t->b, x));
    refuse(t, blz_ir_with(t->b, BLZ_OP_LESS, x, blz_integer_limit(t->held, -INFINITY)));
    refuse(t, blz_ir_with(t->b, BLZ_OP_AT_LEAST, x, beyond));
    return blz_integer_saturate(t->b, x, t->held);
}

/* An operand that counts bits, in a floating-point type. */
static blz_value count_of(task *t, blz_value x)
{
    if (!blz_is_float(blz_ir_type(t->b, x)))
        return blz_ir_convert(t->b, x, BLZ_SINGLE);
    refuse(t, blz_is_fractional(t->b, x));
    return x;
}

/* A count brought into the range that C may shift by. NaN gives way. */
static blz_value distance(task *t, blz_value count)
{
    count = blz_ir_with(t->b, BLZ_OP_MAX, count, 0);
    count = blz_ir_with(t->b, BLZ_OP_MIN, count, bit_count(t->held) - 1);
    return blz_ir_convert(t->b, count, t->held);
}

static blz_value shifted_left(task *t, blz_value x, blz_value count)
{
    const blz_type wrapping = unsigned_type(t->held);
    const blz_value by = blz_ir_convert(t->b, distance(t, count), wrapping);

    x = blz_ir_binary(t->b, BLZ_OP_SHIFT_LEFT, blz_ir_convert(t->b, x, wrapping), by);
    return blz_ir_convert(t->b, x, t->held);
}

static blz_value combine(task *t, const blz_value *operands)
{
    const blz_value first = bits_of(t, operands[0]);

    return blz_ir_binary(t->b, t->op, first, bits_of(t, operands[1]));
}

static blz_value complement(task *t, const blz_value *operands)
{
    return blz_ir_unary(t->b, BLZ_OP_BIT_NOT, bits_of(t, operands[0]));
}

/* Bits that leave are lost, and a negative number keeps its sign as it goes right. */
static blz_value shift(task *t, const blz_value *operands)
{
    blz_builder *b = t->b;
    const blz_value x = bits_of(t, operands[0]);
    const blz_value count = count_of(t, operands[1]);
    const blz_value back = blz_ir_unary(b, BLZ_OP_NEGATE, count);
    const blz_value right = blz_ir_binary(b, BLZ_OP_SHIFT_RIGHT, x, distance(t, back));
    const blz_value moved = shifted_left(t, right, count);

    const int last = bit_count(t->held) - 1;
    const double least = blz_is_signed_integer(t->held) ? -HUGE_VAL : -last;
    const blz_value is_gone = blz_is_beyond(b, count, least, last);
    return blz_ir_select(b, is_gone, blz_ir_like(b, x, 0), moved);
}

/* The one bit at a place that counts from 1. */
static blz_value mask_at(task *t, blz_value place)
{
    const blz_value count = blz_ir_with(t->b, BLZ_OP_SUBTRACT, count_of(t, place), 1);

    refuse(t, blz_is_beyond(t->b, count, 0, bit_count(t->held) - 1));
    return shifted_left(t, blz_ir_constant(t->b, t->held, 1), count);
}

static blz_value get_bit(task *t, const blz_value *operands)
{
    const blz_value x = bits_of(t, operands[0]);
    const blz_value bit = blz_ir_binary(t->b, BLZ_OP_BIT_AND, x, mask_at(t, operands[1]));

    return blz_ir_with(t->b, BLZ_OP_UNEQUAL, bit, 0);
}

static blz_value set_bit(task *t, const blz_value *operands)
{
    const blz_value x = bits_of(t, operands[0]);
    const blz_value mask = mask_at(t, operands[1]);
    const blz_value set = blz_ir_binary(t->b, BLZ_OP_BIT_OR, x, mask);
    const blz_value cleared = blz_ir_binary(t->b, BLZ_OP_BIT_XOR, set, mask);

    return blz_ir_select(t->b, blz_ir_with(t->b, BLZ_OP_UNEQUAL, operands[2], 0), set, cleared);
}

/* The second operand only gives its type. */
static blz_value assume(task *t, const blz_value *operands)
{
    t->held = t->type;
    return bits_of(t, operands[0]);
}

static blz_value swap_bytes(task *t, const blz_value *operands)
{
    const blz_value wide = blz_ir_convert(t->b, operands[0], BLZ_UINT64);
    const blz_value swapped = blz_ir_unary(t->b, BLZ_OP_SWAP_BYTES, wide);

    return blz_ir_with(t->b, BLZ_OP_SHIFT_RIGHT, swapped, 64 - bit_count(t->held));
}

/* As a uint64, which holds the size of every integer. */
static blz_value size_of(task *t, blz_value x)
{
    blz_builder *b = t->b;

    if (blz_is_float(t->type))
        return bits_of(t, blz_ir_unary(b, BLZ_OP_ABS, blz_ir_convert(b, x, t->type)));

    x = bits_of(t, x);
    const blz_value wide = blz_ir_convert(b, x, BLZ_UINT64);
    if (!blz_is_signed_integer(t->held))
        return wide;
    const blz_value negated = blz_ir_binary(b, BLZ_OP_SUBTRACT, blz_ir_like(b, wide, 0), wide);
    return blz_ir_select(b, blz_ir_with(b, BLZ_OP_LESS, x, 0), negated, wide);
}

static blz_value from_size(task *t, blz_value size)
{
    return blz_is_float(t->type) ? blz_ir_convert(t->b, size, t->type)
                                 : blz_integer_saturate(t->b, size, t->type);
}

static blz_value common_divisor(task *t, const blz_value *operands)
{
    const blz_value first = size_of(t, operands[0]);

    return from_size(t, blz_ir_binary(t->b, BLZ_OP_GCD, first, size_of(t, operands[1])));
}

static blz_value common_multiple(task *t, const blz_value *operands)
{
    blz_builder *b = t->b;
    const blz_value first = size_of(t, operands[0]);
    const blz_value second = size_of(t, operands[1]);
    const blz_value divisor = blz_ir_binary(b, BLZ_OP_GCD, first, second);
    const blz_value share =
        blz_ir_binary(b, BLZ_OP_QUOTIENT, first, blz_ir_with(b, BLZ_OP_MAX, divisor, 1));

    if (!blz_is_float(t->type))
        return from_size(t, blz_integer_apply(b, BLZ_OP_MULTIPLY, BLZ_UINT64, share, second));
    const blz_value factor = from_size(t, share);
    return blz_ir_binary(b, BLZ_OP_MULTIPLY, factor, from_size(t, second));
}

/* A floating-point number that saturates is even, and the greatest uint64 is no prime either. */
static blz_value is_prime(task *t, const blz_value *operands)
{
    const blz_value n = blz_integer_saturate(t->b, operands[0], BLZ_UINT64);

    refuse(t, blz_ir_with(t->b, BLZ_OP_LESS, count_of(t, operands[0]), 0));
    return blz_ir_with(t->b, BLZ_OP_UNEQUAL, blz_ir_unary(t->b, BLZ_OP_IS_PRIME, n), 0);
}

static rule *const rules[BLZ_OP_COUNT] = {
    [BLZ_OP_BIT_AND] = combine,       [BLZ_OP_BIT_OR] = combine,      [BLZ_OP_BIT_XOR] = combine,
    [BLZ_OP_BIT_NOT] = complement,    [BLZ_OP_BIT_SHIFT] = shift,     [BLZ_OP_BIT_GET] = get_bit,
    [BLZ_OP_BIT_SET] = set_bit,       [BLZ_OP_ASSUME] = assume,       [BLZ_OP_GCD] = common_divisor,
    [BLZ_OP_SWAP_BYTES] = swap_bytes, [BLZ_OP_LCM] = common_multiple, [BLZ_OP_IS_PRIME] = is_prime,
};

bool blz_is_whole_op(blz_op op)
{
    return rules[op] != NULL;
}

blz_value blz_whole_apply(blz_builder *b, blz_op op, blz_type type, const blz_value *operands)
{
    task t = {b, op, type, blz_is_float(type) ? BLZ_UINT64 : type, BLZ_NO_VALUE};
    const blz_value result = blz_ir_convert(b, rules[op](&t, operands), type);

    return t.outside == BLZ_NO_VALUE ? result : blz_ir_check(b, (int)op, result, t.outside);
}
