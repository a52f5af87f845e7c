/* Integers round and saturate at each step, 64-bit ones exactly; and conversions between types. */
#include "kernel/op.h"
#include "support/host.h"

#include <math.h>

__extension__ typedef __int128 wide;

/* Each type saturates these in its own way. All are multiples of a quarter. */
/* clang-format off */
static const long double samples[] = {
    0, 1, -1, 2, -2, 3, 7, -7, 0.25, 0.5, -0.5, 2.5, -2.5, 63, 127, -128, 255, 256.75, 32767, -32768,
    65535, 0x1p31L - 1, -0x1p31L, 0x1p32L - 1, 3037000500, 0x1p53L + 1, -0x1p53L - 1, 0x1p62L + 3,
    0x1p63L - 2, 0x1p63L - 1, -0x1p63L, 0x1p63L + 1, 0x1p64L - 2, 0x1p64L - 1, INFINITY, -INFINITY,
    NAN};
/* clang-format on */

enum { SAMPLE_COUNT = COUNT_OF(samples) };

static host_array every_pair(blz_type type, bool second)
{
    host_array values = host_zeros(type, SHAPE(SAMPLE_COUNT, SAMPLE_COUNT));

    for (int64_t i = 0; i < values.numel; i++)
        set_part(&values, i, 0, samples[second ? i / SAMPLE_COUNT : i % SAMPLE_COUNT]);
    return values;
}

/* Halves go away from zero. */
static long double rounded_quotient(wide dividend, wide divisor)
{
    const wide half = (divisor < 0 ? -divisor : divisor) / 2;

    const __int128 rounded = (dividend < 0 ? dividend - half : dividend + half) / divisor;
    return (long double)rounded;
}

/* Works in quarters. A long double is good enough where the result saturates or is not finite. */
static long double exactly(blz_op op, long double x, long double y, long double estimate)
{
    if (!isfinite(x) || !isfinite(y) || !(fabsl(estimate) < 0x1p65L))
        return estimate;

    const wide a = (wide)(4 * x);
    const wide b = (wide)(4 * y);
    if (op == BLZ_OP_MULTIPLY)
        return rounded_quotient(a * b, 16);
    if (op == BLZ_OP_DIVIDE)
        return rounded_quotient(a, b);
    return rounded_quotient(op == BLZ_OP_ADD ? a + b : a - b, 4);
}

/* As in M, the narrow types compute in double. */
static long double arithmetic(blz_op op, blz_type type, long double x, long double y)
{
    const long double estimate = op == BLZ_OP_ADD        ? x + y
                                 : op == BLZ_OP_SUBTRACT ? x - y
                                 : op == BLZ_OP_MULTIPLY ? x * y
                                                         : x / y;

    return blz_is_wide_integer(type) ? exactly(op, x, y, estimate) : (double)estimate;
}

static long double whole_power(long double base, long double exponent)
{
    long double power = 1;

    if (exponent < 0 || exponent > 64)
        return powl(base, exponent);
    for (int i = 0; i < exponent; i++)
        power *= base;
    return power;
}

/* clang-format off */
static long double reference(blz_op op, blz_type type, long double x, long double y)
{
    const long double rest = op == BLZ_OP_MOD || op == BLZ_OP_REM ? fmodl(x, y) : 0;

    switch (op) {
    case BLZ_OP_POWER:    return whole_power(x, y);
    case BLZ_OP_MOD:      return y == 0 ? x : rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
    case BLZ_OP_REM:      return rest;
    case BLZ_OP_MIN:      return fminl(x, y);
    case BLZ_OP_MAX:      return fmaxl(x, y);
    case BLZ_OP_NEGATE:   return -x;
    case BLZ_OP_ABS:      return fabsl(x);
    case BLZ_OP_SIGN:     return (x > 0) - (x < 0);
    case BLZ_OP_LESS:     return x < y;
    case BLZ_OP_AT_LEAST: return x >= y;
    case BLZ_OP_EQUAL:    return x == y;
    case BLZ_OP_UNEQUAL:  return x != y;
    default:              return arithmetic(op, type, x, y);
    }
}
/* clang-format on */

static void check_operations(const blz_op *ops, int count, blz_type first, blz_type second)
{
    const blz_type type = blz_is_integer(first) ? first : second;
    const host_array a = every_pair(first, false);
    const host_array b = every_pair(second, true);
    blz_array *x = to_device(&a);
    blz_array *y = to_device(&b);
    blz_array *results[BLZ_OP_COUNT];

    for (int k = 0; k < count; k++) {
        const blz_op_info *info = &blz_ops[ops[k]];
        results[k] = info->arity == 1 ? unary(info->name, x) : binary(info->name, x, y);
    }
    EXPECT_OK(blz_evaluate(count, results));

    for (int k = 0; k < count; k++) {
        const host_array got = download(results[k]);
        const bool compares = blz_ops[ops[k]].rule == BLZ_RULE_COMPARE;
        host_array wanted = host_zeros(compares ? BLZ_LOGICAL : type, a.shape);

        describe_case("%s of %s and %s", blz_ops[ops[k]].name, blz_type_name(first),
                      blz_type_name(second));
        for (int64_t i = 0; i < a.numel; i++)
            set_part(&wanted, i, 0, reference(ops[k], type, value_at(&a, i), value_at(&b, i)));
        EXPECT_SAME(&got, &wanted);
    }
}

static bool is_tried(blz_type type)
{
    return !compiles_slowly() || type == BLZ_INT8 || type == BLZ_UINT32 ||
           blz_is_wide_integer(type);
}

static void test_arithmetic_within_a_type(NO_STATE)
{
    static const blz_op ops[] = {BLZ_OP_ADD,   BLZ_OP_SUBTRACT, BLZ_OP_MULTIPLY, BLZ_OP_DIVIDE,
                                 BLZ_OP_POWER, BLZ_OP_MOD,      BLZ_OP_REM,      BLZ_OP_MIN,
                                 BLZ_OP_MAX,   BLZ_OP_NEGATE,   BLZ_OP_ABS,      BLZ_OP_SIGN};

    for (blz_type type = BLZ_INT8; type <= BLZ_UINT64; type++) {
        if (is_tried(type))
            check_operations(ops, COUNT_OF(ops), type, type);
    }
}

static void test_arithmetic_with_doubles(NO_STATE)
{
    static const blz_op ops[] = {BLZ_OP_ADD,      BLZ_OP_SUBTRACT, BLZ_OP_MULTIPLY, BLZ_OP_DIVIDE,
                                 BLZ_OP_MIN,      BLZ_OP_MAX,      BLZ_OP_LESS,     BLZ_OP_EQUAL,
                                 BLZ_OP_AT_LEAST, BLZ_OP_UNEQUAL};

    for (blz_type type = BLZ_INT8; type <= BLZ_UINT64; type++) {
        if (!is_tried(type))
            continue;
        check_operations(ops, COUNT_OF(ops), type, BLZ_DOUBLE);
        check_operations(ops, COUNT_OF(ops), BLZ_DOUBLE, type);
    }
}

static void test_comparisons_across_types_are_exact(NO_STATE)
{
    static const blz_op ops[] = {BLZ_OP_LESS, BLZ_OP_AT_LEAST, BLZ_OP_EQUAL, BLZ_OP_UNEQUAL};

    check_operations(ops, COUNT_OF(ops), BLZ_INT64, BLZ_UINT64);
    check_operations(ops, COUNT_OF(ops), BLZ_UINT32, BLZ_INT8);
    check_operations(ops, COUNT_OF(ops), BLZ_INT32, BLZ_SINGLE);
}

static void test_each_step_saturates(NO_STATE)
{
    blz_array *x = cast(ROW(200, 10), BLZ_UINT8);

    EXPECT_VALUES(with_scalar("minus", with_scalar("plus", x, 100), 120), 135, 0);
    EXPECT_VALUES(with_scalar("times", with_scalar("rdivide", x, 4), 4), 200, 12);
}

static void check_casts_from(blz_type from)
{
    const host_array source = every_pair(from, false);
    blz_array *x = to_device(&source);
    blz_array *results[BLZ_TYPE_COUNT];
    int count = 0;

    for (blz_type to = BLZ_DOUBLE; to <= BLZ_UINT64; to++) {
        if (to != BLZ_LOGICAL || !blz_is_float(from)) /* NaN is no logical */
            results[count++] = cast(x, to);
    }
    EXPECT_OK(blz_evaluate(count, results));

    for (int k = 0; k < count; k++) {
        const host_array got = download(results[k]);
        host_array wanted = host_zeros(got.type, source.shape);

        describe_case("%s to %s", blz_type_name(from), blz_type_name(got.type));
        for (int64_t i = 0; i < source.numel; i++)
            set_part(&wanted, i, 0, value_at(&source, i));
        EXPECT_SAME(&got, &wanted);
    }
}

static void test_casts_round_and_saturate(NO_STATE)
{
    for (blz_type from = BLZ_DOUBLE; from <= BLZ_UINT64; from++) {
        if (!blz_is_complex(from) && (!blz_is_integer(from) || is_tried(from)))
            check_casts_from(from);
    }
}

static void test_fill_rounds_and_saturates(NO_STATE)
{
    EXPECT_VALUES(filled(BLZ_INT8, SHAPE(1, 2), -2.5), -3, -3);
    EXPECT_VALUES(filled(BLZ_INT8, SHAPE(1, 2), 1e9), 127, 127);
    EXPECT_VALUES(filled(BLZ_INT8, SHAPE(1, 2), NAN), 0, 0);
}

static const struct CMUnitTest tests[] = {
    TEST(test_arithmetic_within_a_type),           TEST(test_arithmetic_with_doubles),
    TEST(test_comparisons_across_types_are_exact), TEST(test_each_step_saturates),
    TEST(test_casts_round_and_saturate),           TEST(test_fill_rounds_and_saturates),
};
TEST_GROUP(integers, tests);
