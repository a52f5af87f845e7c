/* Every named operation that takes complex values, against C99's functions. */
#include "kernel/op.h"
#include "support/host.h"

#include <complex.h>
#include <float.h>
#include <math.h>

#ifndef CMPLXL /* glibc defines it for GCC alone */
#define CMPLXL(re, im) __builtin_complex((long double)(re), (long double)(im))
#endif

typedef long double complex number;

/* In epsilons of the result's magnitude. A power's error grows with its exponent, and near
 * a branch point, the rounding of a reciprocal is magnified. */
enum { TOLERANCE = 16, POWER_TOLERANCE = 128, RECIPROCAL_TOLERANCE = 1024 };

static const double parts[] = {0, -0.0, 1, -1, 0.3, -0.5, 2.5, -3, 1e-3};

enum { PART_COUNT = COUNT_OF(parts), SAMPLE_COUNT = PART_COUNT * PART_COUNT };

#define EACH_PART(function, z) CMPLXL(function(creall(z)), function(cimagl(z)))

static bool precedes(number a, number b)
{
    return cabsl(a) == cabsl(b) ? cargl(a) < cargl(b) : cabsl(a) < cabsl(b);
}

/* sin(pi (z + shift)), with the whole turns taken off exactly. */
static number sine_in_half_turns(number z, long double shift)
{
    const long double whole = rintl(creall(z) + shift);
    const number sine = csinl(CMPLXL(creall(z) + shift - whole, cimagl(z)) * M_PIl);

    return fmodl(whole, 2) == 0 ? sine : -sine;
}

/* clang-format off */
static number reference(blz_op op, number a, number b)
{
    const long double degree = M_PIl / 180;
    const long double square = cabsl(a) * cabsl(a);
    const number inverse = a == 0 ? CMPLXL(1 / creall(a), -cimagl(a))
                                  : CMPLXL(creall(a) / square, -cimagl(a) / square);

    switch (op) {
    case BLZ_OP_ADD:       return a + b;
    case BLZ_OP_SUBTRACT:  return a - b;
    case BLZ_OP_MULTIPLY:  return a * b;
    case BLZ_OP_DIVIDE:    return a / b;
    case BLZ_OP_POWER:     return b == 0 ? 1 : cpowl(a, b);
    case BLZ_OP_NEGATE:    return -a;
    case BLZ_OP_SIGN:      return a == 0 ? 0 : a / cabsl(a);
    case BLZ_OP_MIN:       return precedes(b, a) ? b : a;
    case BLZ_OP_MAX:       return precedes(a, b) ? b : a;
    case BLZ_OP_KEEP:      return a;
    case BLZ_OP_CONJUGATE: return conjl(a);
    case BLZ_OP_FLOOR:     return EACH_PART(floorl, a);
    case BLZ_OP_CEIL:      return EACH_PART(ceill, a);
    case BLZ_OP_FIX:       return EACH_PART(truncl, a);
    case BLZ_OP_ROUND:     return EACH_PART(roundl, a);
    case BLZ_OP_ABS:       return cabsl(a);
    case BLZ_OP_REAL_PART: return creall(a);
    case BLZ_OP_IMAG_PART: return cimagl(a);
    case BLZ_OP_ANGLE:     return cargl(a);
    case BLZ_OP_HYPOT:     return hypotl(cabsl(a), cabsl(b));
    case BLZ_OP_SQRT:      return csqrtl(a);
    case BLZ_OP_EXP:       return cexpl(a);
    case BLZ_OP_EXPM1:     return cexpl(a) - 1;
    case BLZ_OP_LOG:       return clogl(a);
    case BLZ_OP_LOG2:      return clogl(a) / logl(2);
    case BLZ_OP_LOG10:     return clogl(a) / logl(10);
    case BLZ_OP_LOG1P:     return clogl(CMPLXL(1 + creall(a), cimagl(a)));
    case BLZ_OP_SIN:       return csinl(a);
    case BLZ_OP_COS:       return ccosl(a);
    case BLZ_OP_TAN:       return ctanl(a);
    case BLZ_OP_ASIN:      return casinl(a);
    case BLZ_OP_ACOS:      return cacosl(a);
    case BLZ_OP_ATAN:      return catanl(a);
    case BLZ_OP_SINH:      return csinhl(a);
    case BLZ_OP_COSH:      return ccoshl(a);
    case BLZ_OP_TANH:      return ctanhl(a);
    case BLZ_OP_ASINH:     return casinhl(a);
    case BLZ_OP_ACOSH:     return cacoshl(a);
    case BLZ_OP_ATANH:     return catanhl(a);
    case BLZ_OP_SEC:       return 1 / ccosl(a);
    case BLZ_OP_CSC:       return 1 / csinl(a);
    case BLZ_OP_COT:       return 1 / ctanl(a);
    case BLZ_OP_SECH:      return 1 / ccoshl(a);
    case BLZ_OP_CSCH:      return 1 / csinhl(a);
    case BLZ_OP_COTH:      return 1 / ctanhl(a);
    case BLZ_OP_ASEC:      return cacosl(inverse);
    case BLZ_OP_ACSC:      return casinl(inverse);
    case BLZ_OP_ACOT:      return catanl(inverse);
    case BLZ_OP_ASECH:     return cacoshl(inverse);
    case BLZ_OP_ACSCH:     return casinhl(inverse);
    case BLZ_OP_ACOTH:     return catanhl(inverse);
    case BLZ_OP_SIND:      return csinl(a * degree);
    case BLZ_OP_COSD:      return ccosl(a * degree);
    case BLZ_OP_TAND:      return ctanl(a * degree);
    case BLZ_OP_SECD:      return 1 / ccosl(a * degree);
    case BLZ_OP_CSCD:      return 1 / csinl(a * degree);
    case BLZ_OP_COTD:      return 1 / ctanl(a * degree);
    case BLZ_OP_ASIND:     return casinl(a) / degree;
    case BLZ_OP_ACOSD:     return cacosl(a) / degree;
    case BLZ_OP_ATAND:     return catanl(a) / degree;
    case BLZ_OP_ASECD:     return cacosl(inverse) / degree;
    case BLZ_OP_ACSCD:     return casinl(inverse) / degree;
    case BLZ_OP_ACOTD:     return catanl(inverse) / degree;
    case BLZ_OP_SINPI:     return sine_in_half_turns(a, 0);
    case BLZ_OP_COSPI:     return sine_in_half_turns(a, 0.5);
    case BLZ_OP_DEG2RAD:   return a * degree;
    case BLZ_OP_RAD2DEG:   return a / degree;
    case BLZ_OP_ROUND_EVEN: return EACH_PART(rintl, a);
    case BLZ_OP_IS_NAN:    return 0;
    case BLZ_OP_IS_INF:    return 0;
    case BLZ_OP_IS_FINITE: return 1;
    case BLZ_OP_LESS:      return creall(a) < creall(b);
    case BLZ_OP_AT_MOST:   return creall(a) <= creall(b);
    case BLZ_OP_GREATER:   return creall(a) > creall(b);
    case BLZ_OP_AT_LEAST:  return creall(a) >= creall(b);
    case BLZ_OP_EQUAL:     return a == b;
    case BLZ_OP_UNEQUAL:   return a != b;
    case BLZ_OP_AND:       return a != 0 && b != 0;
    case BLZ_OP_OR:        return a != 0 || b != 0;
    case BLZ_OP_XOR:       return (a != 0) != (b != 0);
    case BLZ_OP_NOT:       return a == 0;
    case BLZ_OP_LOGICAL:   return a != 0;
    default:
        EXPECT(false, "the operation has no complex reference");
        return NAN;
    }
}
/* clang-format on */

static number number_at(const host_array *x, int64_t i)
{
    return CMPLXL(part_at(x, i, 0), blz_is_complex(x->type) ? part_at(x, i, 1) : 0);
}

static int tolerance_of(blz_op op)
{
    if ((op >= BLZ_OP_ASEC && op <= BLZ_OP_ACOTH) || (op >= BLZ_OP_ASECD && op <= BLZ_OP_ACOTD))
        return RECIPROCAL_TOLERANCE;
    return op == BLZ_OP_POWER ? POWER_TOLERANCE : TOLERANCE;
}

static void check_function(blz_op op, const host_array *a, const host_array *b, blz_array *result)
{
    const host_array got = download(result);
    const double epsilon = a->type == BLZ_COMPLEX_SINGLE ? FLT_EPSILON : DBL_EPSILON;
    const double tolerance = epsilon * tolerance_of(op);

    describe_case("%s of %s", blz_ops[op].name, blz_type_name(a->type));
    for (int64_t i = 0; i < got.numel; i++) {
        const number x = number_at(a, i);
        const number y = number_at(b, i);
        const number value = number_at(&got, i);
        const number wanted = reference(op, x, y);
        const long double size = cabsl(wanted);

        /* Magnitudes that differ only past the type's precision may be ordered either way. */
        if ((op == BLZ_OP_MIN || op == BLZ_OP_MAX) && cabsl(x) != cabsl(y) &&
            fabsl(cabsl(x) - cabsl(y)) < tolerance * size)
            continue;
        EXPECT(isfinite(size) ? cabsl(value - wanted) <= tolerance * size : !isfinite(cabsl(value)),
               "at (%Lg%+Lgi, %Lg%+Lgi) it is %.17Lg%+.17Lgi, not %.17Lg%+.17Lgi", creall(x),
               cimagl(x), creall(y), cimagl(y), creall(value), cimagl(value), creall(wanted),
               cimagl(wanted));
    }
}

static void set_sample(host_array *x, int64_t i, int64_t sample)
{
    set_part(x, i, 0, parts[sample % PART_COUNT]);
    set_part(x, i, 1, parts[sample / PART_COUNT]);
}

static void check_every_function(blz_type type)
{
    host_array a = host_zeros(type, SHAPE(SAMPLE_COUNT, SAMPLE_COUNT));
    host_array b = host_zeros(type, a.shape);
    blz_array *results[BLZ_OP_COUNT];
    blz_op ops[BLZ_OP_COUNT];
    int found = 0;

    for (int64_t i = 0; i < a.numel; i++) {
        set_sample(&a, i, i % SAMPLE_COUNT);
        set_sample(&b, i, i / SAMPLE_COUNT);
    }
    blz_array *first = to_device(&a);
    blz_array *second = to_device(&b);
    for (blz_op op = 0; op < BLZ_OP_COUNT; op++) {
        const blz_op_info *info = &blz_ops[op];
        blz_type result;
        if (!info->name[0] || blz_op_result_type(op, type, type, &result) != BLZ_OK)
            continue;
        ops[found] = op;
        results[found++] =
            info->arity == 1 ? unary(info->name, first) : binary(info->name, first, second);
    }
    assert_true(found > 50);
    EXPECT_OK(blz_evaluate(found, results));
    for (int i = 0; i < found; i++)
        check_function(ops[i], &a, &b, results[i]);
}

static void test_every_function_in_double(NO_STATE)
{
    check_every_function(BLZ_COMPLEX_DOUBLE);
}

static void test_every_function_in_single(NO_STATE)
{
    check_every_function(BLZ_COMPLEX_SINGLE);
}

/* The parts of a complex double array, interleaved. */
static blz_array *parts_of(blz_array *z)
{
    return upload(BLZ_DOUBLE, SHAPE(2, blz_array_numel(z)), download(z).data);
}

static void test_extreme_parts_do_not_spoil_each_other(NO_STATE)
{
    blz_array *infinite = binary("complex", ROW(INFINITY, 1), ROW(1, NAN));
    blz_array *huge = binary("complex", ROW(0x1p1000, 0x1p-1000), ROW(0x1p1000, 0x1p-1000));

    EXPECT_VALUES(parts_of(with_scalar("times", infinite, 2)), INFINITY, 2, 2, NAN);
    EXPECT_VALUES(unary("isnan", infinite), 0, 1);
    EXPECT_VALUES(unary("isinf", infinite), 1, 0);
    EXPECT_VALUES(parts_of(binary("rdivide", huge, huge)), 1, 0, 1, 0);
}

static void test_the_sign_of_zero_picks_the_side_of_a_cut(NO_STATE)
{
    blz_array *z = binary("complex", ROW(-4, -4, -INFINITY, 1), ROW(0, -0.0, 0, INFINITY));

    EXPECT_VALUES(parts_of(unary("sqrt", z)), 0, 2, 0, -2, 0, INFINITY, INFINITY, INFINITY);
}

static void test_reductions_order_by_magnitude_then_angle(NO_STATE)
{
    blz_array *z = binary("complex", ROW(1, 0, NAN, -2, 2), ROW(1, 2, 0, 0, 0));

    EXPECT_VALUES(parts_of(reduced(BLZ_MAX, z, BLZ_EVERY_DIMENSION)), -2, 0);
    EXPECT_VALUES(parts_of(reduced(BLZ_MIN, z, BLZ_EVERY_DIMENSION)), 1, 1);
    EXPECT_VALUES(located(BLZ_MAX, z, BLZ_EVERY_DIMENSION), 3);
}

static void test_sums_and_products(NO_STATE)
{
    blz_array *z = binary("complex", ROW(1, 0, 3, 4), ROW(1, 2, -1, 0));

    EXPECT_VALUES(parts_of(total(z)), 8, 2);
    EXPECT_VALUES(parts_of(reduced(BLZ_PRODUCT, z, BLZ_EVERY_DIMENSION)), -16, 32);
}

static const struct CMUnitTest tests[] = {
    TEST(test_every_function_in_double),
    TEST(test_every_function_in_single),
    TEST(test_extreme_parts_do_not_spoil_each_other),
    TEST(test_the_sign_of_zero_picks_the_side_of_a_cut),
    TEST(test_reductions_order_by_magnitude_then_angle),
    TEST(test_sums_and_products),
};
TEST_GROUP(complex_values, tests);
