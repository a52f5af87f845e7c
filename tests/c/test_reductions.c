/* Reductions, in each of the shapes that the back ends treat apart. */
#include "support/dice.h"
#include "support/reference.h"

#include <math.h>

static blz_array *small_whole_numbers(blz_type type, blz_shape shape)
{
    host_array values = host_zeros(type, shape);
    dice d = {(uint64_t)values.numel};

    for (int64_t i = 0; i < values.numel; i++)
        set_part(&values, i, 0, one_in(&d, 1000) ? roll(&d, 200) - 100 : roll(&d, 7) - 2);
    return to_device(&values);
}

static void check(blz_reduction reduction, blz_array *x, uint32_t dimensions)
{
    describe_case("reduction %d of a %s %s over the set %#x", (int)reduction,
                  blz_describe_dims(blz_array_rank(x), blz_array_dims(x)).text,
                  blz_type_name(blz_array_type(x)), dimensions);
    expect_reduced(reduced(reduction, x, dimensions), reduction, x, dimensions);
    if (reduction == BLZ_MIN || reduction == BLZ_MAX)
        expect_located(located(reduction, x, dimensions), reduction, x, dimensions);
}

static void test_every_set_of_dimensions(NO_STATE)
{
    blz_array *x = small_whole_numbers(BLZ_DOUBLE, SHAPE(3, 4, 1, 5, 2));

    for (uint32_t dimensions = 0; dimensions < 64; dimensions++) {
        check(BLZ_SUM, x, dimensions);
        if (!compiles_slowly())
            check(BLZ_MAX, x, dimensions);
    }
}

static void test_every_regime_of_shape(NO_STATE)
{
    /* Reduced along the middle dimension. */
    static const blz_shape shapes[] = {
        {3, {1, 300007, 1}}, {3, {1, 262144, 1}}, {3, {1, 3, 50001}}, {3, {50001, 3, 1}},
        {3, {3, 70001, 1}},  {3, {1, 70001, 3}},  {3, {512, 512, 1}}, {3, {1, 512, 512}},
        {3, {33, 129, 17}},  {3, {1, 33, 4099}},  {3, {2, 2, 9000}},  {3, {64, 4100, 2}}};

    for (int i = 0; i < COUNT_OF(shapes); i++) {
        blz_array *x = small_whole_numbers(BLZ_SINGLE, shapes[i]);
        check(BLZ_SUM, x, BLZ_DIMENSION(1));
        if (!compiles_slowly() || i % 4 == 0)
            check(BLZ_MIN, x, BLZ_DIMENSION(1));
        fixture_clear();
    }
}

static void test_every_reduction_of_every_real_type(NO_STATE)
{
    for (blz_type type = BLZ_DOUBLE; type <= BLZ_UINT64; type++) {
        if (blz_is_complex(type) || (compiles_slowly() && type != BLZ_INT8))
            continue;
        blz_array *x = small_whole_numbers(type, SHAPE(6, 37));
        for (blz_reduction reduction = BLZ_SUM; reduction <= BLZ_ALL; reduction++)
            check(reduction, x, BLZ_DIMENSION(0));
    }
}

static void test_empty_arrays(NO_STATE)
{
    static const blz_shape shapes[] = {{2, {0, 3}}, {2, {3, 0}}, {2, {0, 0}}, {3, {2, 0, 3}}};

    for (int i = 0; i < COUNT_OF(shapes); i++) {
        blz_array *x = filled(BLZ_DOUBLE, shapes[i], 1);
        for (blz_reduction reduction = BLZ_SUM; reduction <= BLZ_ALL; reduction++) {
            for (uint32_t dimensions = 1; dimensions < 8; dimensions++)
                check(reduction, x, dimensions);
        }
    }
}

static void test_extremes_skip_nan(NO_STATE)
{
    blz_array *x = reshaped(ROW(NAN, 2, 2, NAN, NAN, NAN, NAN, -INFINITY, NAN), SHAPE(3, 3));

    EXPECT_VALUES(reduced(BLZ_MAX, x, BLZ_DIMENSION(0)), 2, NAN, -INFINITY);
    EXPECT_VALUES(located(BLZ_MAX, x, BLZ_DIMENSION(0)), 1, 0, 1);
    EXPECT_VALUES(reduced(BLZ_ANY, x, BLZ_DIMENSION(0)), 1, 0, 1);
}

static void test_integer_sums_saturate(NO_STATE)
{
    const int64_t large[] = {INT64_MAX - 5, 3, 4};

    EXPECT_VALUES(total(cast(ROW(100, 100, -90), BLZ_INT8)), 110);
    EXPECT_VALUES(total(cast(ROW(100, 100, 90), BLZ_INT8)), 127);
    check(BLZ_SUM, upload(BLZ_INT64, SHAPE(3, 1), large), BLZ_DIMENSION(0));
}

static void test_long_single_sums_do_not_drift(NO_STATE)
{
    const int64_t count = INT64_C(1) << (compiles_slowly() ? 25 : 28);
    blz_array *rows = filled(BLZ_SINGLE, SHAPE(2, 1 << 25), 1);
    const host_array mean =
        download(reduced(BLZ_MEAN, filled(BLZ_SINGLE, SHAPE(1 << 25, 1), 0.1), BLZ_DIMENSION(0)));

    EXPECT_VALUES(total(filled(BLZ_SINGLE, SHAPE(count, 1), 1)), (double)count);
    EXPECT_VALUES(reduced(BLZ_SUM, rows, BLZ_DIMENSION(1)), 0x1p25, 0x1p25);
    EXPECT(fabsl(value_at(&mean, 0) - 0.1) < 1e-6, "the mean is %.9Lg", value_at(&mean, 0));
}

static void test_a_sum_has_the_same_bits_on_every_run(NO_STATE)
{
    blz_array *x = drawn(BLZ_NORMAL, BLZ_SINGLE, SHAPE(1000003, 1));

    EVALUATE(x);
    const host_array first = download(total(x));
    for (int run = 0; run < 10; run++) {
        restart_counts();
        const host_array again = download(total(x));
        assert_true(counted(BLZ_STAT_LAUNCHES) > 0);
        EXPECT_SAME(&again, &first);
    }
}

static const struct CMUnitTest tests[] = {
    TEST(test_every_set_of_dimensions),
    TEST(test_every_regime_of_shape),
    TEST(test_every_reduction_of_every_real_type),
    TEST(test_empty_arrays),
    TEST(test_extremes_skip_nan),
    TEST(test_integer_sums_saturate),
    TEST(test_long_single_sums_do_not_drift),
    TEST(test_a_sum_has_the_same_bits_on_every_run),
};
TEST_GROUP(reductions, tests);
