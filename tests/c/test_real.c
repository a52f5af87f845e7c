/* Every named operation on real values, against the C library, and the promises about rounding. */
#include "kernel/op.h"
#include "support/host.h"

#include <float.h>
#include <math.h>

/* In units in the last place. OpenCL allows its least accurate functions 16. The C library lacks
 * some functions: their values are compared with Octave's, in its tests. */
enum { IN_OCTAVE = -1, EXACT = 0, CLOSE = 6, ROUGH = 16 };
/* The last place of a subnormal angle grows with it. */
enum { IN_DEGREES = 58 * 2 };

/* clang-format off */
#define REFERENCES(X)                                                                              \
    X(ADD, EXACT, a + b)                                                                           \
    X(SUBTRACT, EXACT, a - b)                                                                      \
    X(MULTIPLY, EXACT, a * b)                                                                      \
    X(DIVIDE, EXACT, a / b)                                                                        \
    X(POWER, ROUGH, pow(a, b))                                                                     \
    X(MOD, EXACT, b == 0 ? a : copysign(fmod(fmod(a, b) + b, b), b))                               \
    X(REM, EXACT, fmod(a, b))                                                                      \
    X(NEGATE, EXACT, -a)                                                                           \
    X(SIGN, EXACT, isnan(a) ? a : (a > 0) - (a < 0))                                               \
    X(MIN, EXACT, a == b ? a : fmin(a, b))                                                         \
    X(MAX, EXACT, a == b ? a : fmax(a, b))                                                         \
    X(KEEP, EXACT, a)                                                                              \
    X(CONJUGATE, EXACT, a)                                                                         \
    X(FLOOR, EXACT, floor(a))                                                                      \
    X(CEIL, EXACT, ceil(a))                                                                        \
    X(FIX, EXACT, trunc(a))                                                                        \
    X(ROUND, EXACT, round(a))                                                                      \
    X(ABS, EXACT, fabs(a))                                                                         \
    X(REAL_PART, EXACT, a)                                                                         \
    X(IMAG_PART, EXACT, 0)                                                                         \
    X(ANGLE, CLOSE, atan2(0, a))                                                                   \
    X(HYPOT, CLOSE, hypot(a, b))                                                                   \
    X(COMPLEX, EXACT, a)                                                                           \
    X(SQRT, EXACT, sqrt(a))                                                                        \
    X(CBRT, CLOSE, cbrt(a))                                                                        \
    X(EXP, CLOSE, exp(a))                                                                          \
    X(EXPM1, CLOSE, expm1(a))                                                                      \
    X(LOG, CLOSE, log(a))                                                                          \
    X(LOG2, CLOSE, log2(a))                                                                        \
    X(LOG10, CLOSE, log10(a))                                                                      \
    X(LOG1P, CLOSE, log1p(a))                                                                      \
    X(SIN, CLOSE, sin(a))                                                                          \
    X(COS, CLOSE, cos(a))                                                                          \
    X(TAN, CLOSE, tan(a))                                                                          \
    X(ASIN, CLOSE, asin(a))                                                                        \
    X(ACOS, CLOSE, acos(a))                                                                        \
    X(ATAN, CLOSE, atan(a))                                                                        \
    X(ATAN2, CLOSE, atan2(a, b))                                                                   \
    X(SINH, CLOSE, sinh(a))                                                                        \
    X(COSH, CLOSE, cosh(a))                                                                        \
    X(TANH, CLOSE, tanh(a))                                                                        \
    X(ASINH, CLOSE, asinh(a))                                                                      \
    X(ACOSH, CLOSE, acosh(a))                                                                      \
    X(ATANH, CLOSE, atanh(a))                                                                      \
    X(ERF, ROUGH, erf(a))                                                                          \
    X(ERFC, ROUGH, erfc(a))                                                                        \
    X(GAMMA, ROUGH, a < 0 && a == floor(a) ? INFINITY : tgamma(a))                                 \
    X(SEC, CLOSE, 1 / rounded_to(type, cos(a)))                                                    \
    X(CSC, CLOSE, 1 / rounded_to(type, sin(a)))                                                    \
    X(COT, CLOSE, 1 / rounded_to(type, tan(a)))                                                    \
    X(SECH, CLOSE, 1 / rounded_to(type, cosh(a)))                                                  \
    X(CSCH, CLOSE, 1 / rounded_to(type, sinh(a)))                                                  \
    X(COTH, CLOSE, 1 / rounded_to(type, tanh(a)))                                                  \
    X(ASEC, CLOSE, acos(inverse))                                                                  \
    X(ACSC, CLOSE, asin(inverse))                                                                  \
    X(ACOT, CLOSE, atan(inverse))                                                                  \
    X(ACSCH, CLOSE, asinh(inverse))                                                                \
    X(ACOTH, CLOSE, atanh(inverse))                                                                \
    X(ASECH, CLOSE, acosh(fabs(inverse)))                                                          \
    X(SIND, CLOSE, sine_in(a, 90))                                                                 \
    X(COSD, CLOSE, cosine_in(a, 90))                                                               \
    X(TAND, CLOSE, sine_in(a, 90) / cosine_in(a, 90))                                              \
    X(SECD, CLOSE, 1 / cosine_in(a, 90))                                                           \
    X(CSCD, CLOSE, 1 / sine_in(a, 90))                                                             \
    X(COTD, CLOSE, cosine_in(a, 90) / sine_in(a, 90))                                              \
    X(ASIND, ROUGH, rounded_to(type, asin(a)) * (180 / M_PI))                                      \
    X(ACOSD, ROUGH, rounded_to(type, acos(a)) * (180 / M_PI))                                      \
    X(ATAND, ROUGH, rounded_to(type, atan(a)) * (180 / M_PI))                                      \
    X(ASECD, ROUGH, rounded_to(type, acos(inverse)) * (180 / M_PI))                                \
    X(ACSCD, ROUGH, rounded_to(type, asin(inverse)) * (180 / M_PI))                                \
    X(ACOTD, ROUGH, rounded_to(type, atan(inverse)) * (180 / M_PI))                                \
    X(ATAN2D, IN_DEGREES, rounded_to(type, atan2(a, b)) * (180 / M_PI))                            \
    X(SINPI, CLOSE, sine_in(a, 0.5))                                                               \
    X(COSPI, CLOSE, cosine_in(a, 0.5))                                                             \
    X(DEG2RAD, CLOSE, a * (M_PI / 180))                                                            \
    X(RAD2DEG, CLOSE, a * (180 / M_PI))                                                            \
    X(REAL_SQRT, EXACT, sqrt(a))                                                                   \
    X(REAL_LOG, CLOSE, log(a))                                                                     \
    X(REAL_POWER, ROUGH, pow(a, b))                                                                \
    X(FACTORIAL, ROUGH, tgamma(a + 1))                                                             \
    X(GAMMALN, ROUGH, lgamma(a))                                                                   \
    X(NEXT_POWER, EXACT, a == 0 ? 0 : (double)ceill(log2l(fabs(a))) + 0)                           \
    X(SPACING, EXACT, next_after(type, fabs(a)) - fabs(a))                                         \
    X(ROUND_EVEN, EXACT, rint(a))                                                                  \
    X(BIT_AND, EXACT, (double)((uint64_t)a & (uint64_t)b))                                         \
    X(BIT_OR, EXACT, (double)((uint64_t)a | (uint64_t)b))                                          \
    X(BIT_XOR, EXACT, (double)((uint64_t)a ^ (uint64_t)b))                                         \
    X(BIT_NOT, EXACT, (double)~(uint64_t)a)                                                        \
    X(BIT_SHIFT, EXACT, b < 64 ? (double)((uint64_t)a << (int)b) : 0)                              \
    X(BIT_GET, EXACT, (double)((uint64_t)a >> ((int)b - 1) & 1))                                   \
    X(GCD, EXACT, common_divisor(a, b))                                                            \
    X(LCM, CLOSE, a * b == 0 ? 0 : fabs(a * b) / common_divisor(a, b))                             \
    X(ERFINV, IN_OCTAVE, NAN)                                                                      \
    X(ERFCINV, IN_OCTAVE, NAN)                                                                     \
    X(ERFCX, IN_OCTAVE, NAN)                                                                       \
    X(ERFI, IN_OCTAVE, NAN)                                                                        \
    X(DAWSON, IN_OCTAVE, NAN)                                                                      \
    X(DIGAMMA, IN_OCTAVE, NAN)                                                                     \
    X(BETA, IN_OCTAVE, NAN)                                                                        \
    X(BETALN, IN_OCTAVE, NAN)                                                                      \
    X(EXPINT, IN_OCTAVE, NAN)                                                                      \
    X(NTHROOT, IN_OCTAVE, NAN)                                                                     \
    X(IS_PRIME, IN_OCTAVE, NAN)                                                                    \
    X(IS_NAN, EXACT, isnan(a) != 0)                                                                \
    X(IS_INF, EXACT, isinf(a) != 0)                                                                \
    X(IS_FINITE, EXACT, isfinite(a) != 0)                                                          \
    X(LESS, EXACT, a < b)                                                                          \
    X(AT_MOST, EXACT, a <= b)                                                                      \
    X(GREATER, EXACT, a > b)                                                                       \
    X(AT_LEAST, EXACT, a >= b)                                                                     \
    X(EQUAL, EXACT, a == b)                                                                        \
    X(UNEQUAL, EXACT, a != b)                                                                      \
    X(AND, EXACT, a != 0 && b != 0)                                                                \
    X(OR, EXACT, a != 0 || b != 0)                                                                 \
    X(XOR, EXACT, (a != 0) != (b != 0))                                                            \
    X(NOT, EXACT, a == 0)                                                                          \
    X(LOGICAL, EXACT, a != 0)

#define TOLERANCE(id, ulps, expression) [BLZ_OP_##id] = (ulps),
#define CASE(id, ulps, expression) case BLZ_OP_##id: return (expression);

static const double samples[] = {
    0, -0.0, 1, -1, 0.5, -0.5, 2, -2, 2.5, -2.5, 3, 7, -7.25, 0.1, -0.3, 0.999, 1.001, M_PI, 10.7,
    23, 33.3, -20.1, 100, 700, -700, 1e-5, -1e-20, 1e-40, 1e-310, 1e6, 1e22, -1e30, 1e300,
    0.49999999999999994, 4503599627370497, 8388609, INFINITY, -INFINITY, NAN};
/* clang-format on */

enum { SAMPLE_COUNT = COUNT_OF(samples), PAIR_COUNT = SAMPLE_COUNT * SAMPLE_COUNT };

static const int tolerances[BLZ_OP_COUNT] = {REFERENCES(TOLERANCE)};

static double rounded_to(blz_type type, double value)
{
    return type == BLZ_SINGLE ? (float)value : value;
}

static double next_after(blz_type type, double x)
{
    return type == BLZ_SINGLE ? nextafterf((float)x, INFINITY) : nextafter(x, INFINITY);
}

/* `right` is the size of a right angle. */
static double sine_in(double angle, double right)
{
    const long double rest = remainder(angle, 4 * right);

    if (fmodl(rest, 2 * right) == 0)
        return copysign(0, angle);
    return (double)sinl(rest * M_PIl / 2 / right);
}

static double cosine_in(double angle, double right)
{
    const long double rest = right - fabsl(remainderl(angle, 4 * right));

    return (double)sinl(rest * M_PIl / 2 / right);
}

static double common_divisor(double a, double b)
{
    return b == 0 ? fabs(a) : common_divisor(b, fmod(a, b));
}

static double reference(blz_op op, blz_type type, double a, double b)
{
    const double inverse = rounded_to(type, 1 / a);

    switch (op) {
        REFERENCES(CASE)
    default:
        EXPECT(false, "the operation has no row in REFERENCES");
        return NAN;
    }
}

static bool fits_bits(double x)
{
    return x >= 0 && x < 0x1p64 && x == floor(x);
}

static bool is_outside(blz_domain domain, double a, double b)
{
    switch (domain) {
    case BLZ_DOMAIN_FROM_ZERO:
        return a < 0;
    case BLZ_DOMAIN_FROM_ONE:
        return a < 1;
    case BLZ_DOMAIN_FROM_MINUS_ONE:
        return a < -1;
    case BLZ_DOMAIN_WITHIN_ONE:
        return fabs(a) > 1;
    case BLZ_DOMAIN_REAL_POWER:
        return a < 0 && b > floor(b);
    case BLZ_DOMAIN_NOT_NAN:
        return isnan(a) || isnan(b);
    case BLZ_DOMAIN_BEYOND_ONE:
        return fabs(a) < 1;
    case BLZ_DOMAIN_ZERO_TO_ONE:
        return a < 0 || a > 1;
    case BLZ_DOMAIN_POSITIVE_GAMMA:
        return a < 0 && a != floor(a) && fmod(floor(a), 2) != 0;
    case BLZ_DOMAIN_COUNT:
        return a < 0 || a != floor(a);
    case BLZ_DOMAIN_BOTH_FROM_ZERO:
        return a < 0 || b < 0;
    case BLZ_DOMAIN_ODD_ROOT:
        return a < 0 && fabs(fmod(b, 2)) != 1;
    case BLZ_DOMAIN_WHOLE:
        return !fits_bits(fabs(a)) || !fits_bits(fabs(b));
    case BLZ_DOMAIN_BITS:
        return !fits_bits(a) || !fits_bits(b);
    case BLZ_DOMAIN_BIT_PLACE:
        return !fits_bits(a) || !fits_bits(b) || b < 1 || b > 64;
    default:
        return false;
    }
}

static bool is_within_ulps(blz_type type, double got, double wanted, int ulps)
{
    const double spacing = type == BLZ_SINGLE ? fmax(FLT_EPSILON * fabs(wanted), FLT_TRUE_MIN)
                                              : fmax(DBL_EPSILON * fabs(wanted), DBL_TRUE_MIN);

    if (!isfinite(wanted) || (got == 0 && wanted == 0))
        return is_same_value(got, wanted);
    return fabs(got - wanted) <= ulps * spacing;
}

/* M's remainders agree with C's only where no step rounds. */
static bool has_exact_remainders(double x)
{
    return isnan(x) || (fabs(x) <= 1e6 && 4 * x == floor(4 * x));
}

static void check_function(blz_op op, const host_array *a, const host_array *b, blz_array *result)
{
    const host_array got = download(result);

    describe_case("%s of %s", blz_ops[op].name, blz_type_name(a->type));
    for (int64_t i = 0; i < PAIR_COUNT && tolerances[op] != IN_OCTAVE; i++) {
        const double x = (double)value_at(a, i);
        const double y = (double)value_at(b, i);
        const double value = (double)value_at(&got, i);
        const double wanted = rounded_to(a->type, reference(op, a->type, x, y));

        if ((op == BLZ_OP_MOD || op == BLZ_OP_REM) &&
            !(has_exact_remainders(x) && has_exact_remainders(y)))
            continue;
        EXPECT(is_within_ulps(a->type, value, wanted, tolerances[op]),
               "at (%.17g, %.17g) it is %.17g, not %.17g", x, y, value, wanted);
    }
    for (int64_t i = PAIR_COUNT; i < got.numel; i++)
        EXPECT(is_same_value(value_at(&got, i), value_at(&got, i % PAIR_COUNT)),
               "the value depends on its position, %lld", (long long)i);
}

/* The functions of one domain share their inputs, and so share kernels. */
static void check_domain(blz_domain domain, blz_type type, int64_t count)
{
    host_array a = host_zeros(type, SHAPE(count, 1));
    host_array b = host_zeros(type, SHAPE(count, 1));
    blz_array *results[BLZ_OP_COUNT];
    blz_op ops[BLZ_OP_COUNT];
    int found = 0;

    for (int64_t i = 0; i < count; i++) {
        const double x = rounded_to(type, samples[i % SAMPLE_COUNT]);
        const double y = rounded_to(type, samples[i / SAMPLE_COUNT % SAMPLE_COUNT]);
        set_part(&a, i, 0, is_outside(domain, x, y) ? 1 : x);
        set_part(&b, i, 0, is_outside(domain, x, y) ? 1 : y);
    }
    blz_array *first = to_device(&a);
    blz_array *second = to_device(&b);
    for (blz_op op = 0; op < BLZ_OP_COUNT; op++) {
        const blz_op_info *info = &blz_ops[op];
        if (!info->name[0] || info->domain != domain)
            continue;
        ops[found] = op;
        results[found++] =
            info->arity == 1 ? unary(info->name, first) : binary(info->name, first, second);
    }
    EXPECT_OK(blz_evaluate(found, results));
    for (int i = 0; i < found; i++)
        check_function(ops[i], &a, &b, results[i]);
}

static void check_every_function(blz_type type)
{
    for (blz_domain domain = 0; domain <= BLZ_DOMAIN_BIT_PLACE; domain++) {
        check_domain(domain, type, 11 * PAIR_COUNT + 8);
        if (!compiles_slowly())
            check_domain(domain, type, PAIR_COUNT);
    }
}

static void test_every_function_in_double(NO_STATE)
{
    check_every_function(BLZ_DOUBLE);
}

static void test_every_function_in_single(NO_STATE)
{
    check_every_function(BLZ_SINGLE);
}

static void test_mod_allows_a_fraction_its_rounding_error(NO_STATE)
{
    blz_array *x = ROW(0.3, -0.3, 1e22, -1e22, INFINITY);
    blz_array *y = ROW(0.1, 0.1, 7, 7, 2);

    EXPECT_VALUES(binary("mod", x, y), 0, 0, 4, 3, NAN);
    EXPECT_VALUES(binary("rem", x, y), 0, -0.0, 4, -4, NAN);
}

static void test_mod_of_extremes_does_not_depend_on_the_size(NO_STATE)
{
    blz_array *x = ROW(5, 1e300, 1e10);
    blz_array *y = ROW(INFINITY, INFINITY, 0x1p-1060);

    EXPECT_VALUES(binary("mod", x, y), NAN, NAN, 0);
    EXPECT_VALUES(binary("rem", x, y), NAN, NAN, 0);
}

static void test_products_are_not_contracted_into_sums(NO_STATE)
{
    blz_array *x = ROW(1 + 0x1p-30, 1 + 0x1p-29);
    blz_array *y = cast(ROW(1 + 0x1p-13, 1 + 0x1p-14), BLZ_SINGLE);

    EXPECT_VALUES(with_scalar("minus", binary("times", x, x), 1), 0x1p-29, 0x1p-28);
    EXPECT_VALUES(with_scalar("minus", binary("times", y, y), 1), 0x1p-12, 0x1p-13);
}

static void test_algebra_is_not_rewritten(NO_STATE)
{
    blz_array *x = ROW(1, -0.0, INFINITY, NAN);

    EXPECT_VALUES(with_scalar("minus", with_scalar("plus", x, 1e17), 1e17), 0, 0, INFINITY, NAN);
    EXPECT_VALUES(binary("minus", x, x), 0, 0, NAN, NAN);
    EXPECT_VALUES(with_scalar("times", x, 0), 0, -0.0, NAN, NAN);
    EXPECT_VALUES(with_scalar("rdivide", ROW(49, 3), 49), 1, 3.0 / 49);
}

static void test_subnormals_are_kept(NO_STATE)
{
    blz_array *x = cast(ROW(FLT_MIN, 4 * FLT_TRUE_MIN), BLZ_SINGLE);

    EXPECT_VALUES(with_scalar("rdivide", x, 4), FLT_MIN / 4, FLT_TRUE_MIN);
    EXPECT_VALUES(with_scalar("rdivide", ROW(DBL_MIN, 4 * DBL_TRUE_MIN), 4), DBL_MIN / 4,
                  DBL_TRUE_MIN);
}

static void test_simple_powers_are_products(NO_STATE)
{
    const double a = 1.1;
    const double b = -7.3;
    blz_array *x = ROW(a, b);

    EXPECT_VALUES(with_scalar("power", x, 2), a * a, b * b);
    EXPECT_VALUES(with_scalar("power", x, 3), a * a * a, b * b * b);
    EXPECT_VALUES(with_scalar("power", x, -1), 1 / a, 1 / b);
}

/* The powers from `least` to `greatest` must all be values of the type. */
static void check_exact_powers(blz_type type, int base, int least, int greatest,
                               const char *logarithm)
{
    host_array exponents = host_zeros(type, SHAPE(greatest - least + 1, 1));
    host_array powers = host_zeros(type, exponents.shape);

    for (int k = least; k <= greatest; k++) {
        set_part(&exponents, k - least, 0, k);
        set_part(&powers, k - least, 0, powl(base, k));
    }
    describe_case("%d .^ k", base);
    host_array got = download(binary("power", scalar(base), to_device(&exponents)));
    EXPECT_SAME(&got, &powers);
    if (!logarithm)
        return;

    describe_case("%s", logarithm);
    got = download(unary(logarithm, to_device(&powers)));
    EXPECT_SAME(&got, &exponents);
}

static void test_powers_of_two_are_exact(NO_STATE)
{
    check_exact_powers(BLZ_DOUBLE, 2, -1074, 1023, "log2");
    check_exact_powers(BLZ_SINGLE, 2, -149, 127, "log2");
}

static void test_powers_of_ten_are_exact(NO_STATE)
{
    check_exact_powers(BLZ_DOUBLE, 10, 0, 22, "log10");
    check_exact_powers(BLZ_SINGLE, 10, 0, 10, "log10");
    EXPECT_VALUES(binary("power", scalar(10), ROW(-1, -3, -5, -22)), 0.1, 1e-3, 1e-5, 1e-22);
    EXPECT_VALUES(unary("log10", ROW(0.1, 1e-3, 1e-7, 1e-14, 1e-22)), -1, -3, -7, -14, -22);
}

static void test_powers_of_other_whole_numbers_are_exact(NO_STATE)
{
    for (int base = -31; base <= 31; base += 2) {
        const double bits = log2(fabs((double)base) + 1);
        check_exact_powers(BLZ_DOUBLE, base, 0, (int)(DBL_MANT_DIG / bits), NULL);
        check_exact_powers(BLZ_SINGLE, base, 0, (int)(FLT_MANT_DIG / bits), NULL);
    }
}

static void test_cube_roots_of_cubes_are_exact(NO_STATE)
{
    EXPECT_VALUES(unary("cbrt", ROW(8, -27, 125, 216, 343, 729, 1000)), 2, -3, 5, 6, 7, 9, 10);
}

static void test_factorials_are_exact(NO_STATE)
{
    EXPECT_VALUES(unary("gamma", ROW(1, 2, 6, 11, 21)), 1, 1, 120, 3628800, 2432902008176640000.0);
}

static const struct CMUnitTest tests[] = {
    TEST(test_every_function_in_double),
    TEST(test_every_function_in_single),
    TEST(test_mod_allows_a_fraction_its_rounding_error),
    TEST(test_mod_of_extremes_does_not_depend_on_the_size),
    TEST(test_products_are_not_contracted_into_sums),
    TEST(test_algebra_is_not_rewritten),
    TEST(test_subnormals_are_kept),
    TEST(test_simple_powers_are_products),
    TEST(test_powers_of_two_are_exact),
    TEST(test_powers_of_ten_are_exact),
    TEST(test_powers_of_other_whole_numbers_are_exact),
    TEST(test_cube_roots_of_cubes_are_exact),
    TEST(test_factorials_are_exact),
};
TEST_GROUP(real, tests);
