/* The random streams. */
#include "support/host.h"

#include <math.h>

static void start_stream(blz_generator generator, uint32_t seed, uint64_t position)
{
    EXPECT_OK(blz_set_random_state(NULL, &(blz_random_state){generator, seed, position}));
}

static blz_array *ten_thousandths(blz_array *x)
{
    return unary("round", with_scalar("times", x, 1e4));
}

static void test_threefry_gives_the_numbers_published_for_matlab(NO_STATE)
{
    EXPECT_VALUES(ten_thousandths(drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 4))), 3640, 5421, 6543,
                  7436);
    start_stream(BLZ_THREEFRY, 1, 0);
    EXPECT_VALUES(ten_thousandths(drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 4))), 1404, 8197, 1073,
                  4131);
}

/* The fourth is -0.92034988, which in single may round to either neighbour at four places. */
static void test_threefry_gives_the_normals_published_for_matlab(NO_STATE)
{
    static const double published[] = {-1.3724, -0.3716, -0.0372, -0.9203, 1.2682, -2.2682};
    const host_array values = download(drawn(BLZ_NORMAL, BLZ_SINGLE, SHAPE(1, 6)));

    for (int i = 0; i < COUNT_OF(published); i++)
        EXPECT(fabsl(value_at(&values, i) - published[i]) < 0.5e-4 + 1e-6, "value %d is %.8Lg", i,
               value_at(&values, i));
}

/* Philox4x32-10 of a zero counter and key. The words lead the first four doubles. */
static void test_philox_gives_its_known_answer(NO_STATE)
{
    start_stream(BLZ_PHILOX, 0, 0);
    blz_array *values = drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 4));

    EXPECT_VALUES(unary("floor", with_scalar("times", values, 0x1p32)), 0x6627e8d5, 0xe169c58d,
                  0xbc57ac4c, 0x9b00dbd8);
}

/* The first values of L'Ecuyer's first two streams, and the same values reached by a jump. */
static void test_mrg32k3a_gives_its_known_answers(NO_STATE)
{
    start_stream(BLZ_MRG32K3A, 0, 0);
    EXPECT_VALUES(ten_thousandths(drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 5))), 1270, 3185, 3092,
                  8258, 2216);
    start_stream(BLZ_MRG32K3A, 0, 3);
    EXPECT_VALUES(ten_thousandths(drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 2))), 8258, 2216);
    start_stream(BLZ_MRG32K3A, 1, 0);
    EXPECT_VALUES(ten_thousandths(drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 1))), 7596);
}

static void test_the_stream_advances_at_the_call(NO_STATE)
{
    blz_array *first = drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 2));
    blz_array *second = drawn(BLZ_UNIFORM, BLZ_DOUBLE, SHAPE(1, 2));
    blz_random_state stream;

    EXPECT_OK(blz_get_random_state(NULL, &stream));
    assert_int_equal(stream.position, 4);
    start_stream(BLZ_PHILOX, 9, 0);
    EXPECT_VALUES(ten_thousandths(second), 6543, 7436);
    EXPECT_VALUES(ten_thousandths(first), 3640, 5421);
}

static void check_against_the_cpu(blz_generator generator, blz_type type, uint64_t position)
{
    const int64_t count = 20001;
    const int64_t skipped = (int64_t)(position % 4);
    blz_array *whole;
    blz_device *cpu;

    EXPECT_OK(blz_device_find("cpu", &cpu));
    EXPECT_OK(blz_set_random_state(cpu, &(blz_random_state){generator, 7, position / 4 * 4}));
    EXPECT_OK(blz_random(cpu, BLZ_UNIFORM, type, 1, &(int64_t){skipped + count}, &whole));
    EVALUATE(own(whole));
    const host_array wanted = download(indexed(whole, SUBSCRIPTS(SPAN(skipped, 1, count))));

    start_stream(generator, 7, position);
    const host_array got = download(drawn(BLZ_UNIFORM, type, SHAPE(count, 1)));
    EXPECT_SAME(&got, &wanted);
}

static void test_uniform_values_are_the_cpus_at_any_position(NO_STATE)
{
    for (blz_generator generator = BLZ_THREEFRY; generator <= BLZ_PHILOX; generator++) {
        for (uint64_t offset = 0; offset < 4; offset++) {
            check_against_the_cpu(generator, BLZ_DOUBLE, offset);
            check_against_the_cpu(generator, BLZ_SINGLE, (UINT64_C(1) << 34) - 100 + offset);
        }
    }
}

static double moment(const host_array *x, int order)
{
    double sum = 0;

    for (int64_t i = 0; i < x->numel; i++)
        sum += pow((double)value_at(x, i), order);
    return sum / (double)x->numel;
}

/* The bounds are about five standard errors. */
static void test_normal_values_have_normal_moments(NO_STATE)
{
    for (blz_type type = BLZ_DOUBLE; type <= BLZ_SINGLE; type++) {
        const host_array values = download(drawn(BLZ_NORMAL, type, SHAPE(500, 500)));

        assert_true(fabs(moment(&values, 1)) < 0.01);
        assert_true(fabs(moment(&values, 2) - 1) < 0.015);
        assert_true(fabs(moment(&values, 4) - 3) < 0.1);
    }
}

static const struct CMUnitTest tests[] = {
    TEST(test_threefry_gives_the_numbers_published_for_matlab),
    TEST(test_threefry_gives_the_normals_published_for_matlab),
    TEST(test_philox_gives_its_known_answer),
    TEST(test_mrg32k3a_gives_its_known_answers),
    TEST(test_the_stream_advances_at_the_call),
    TEST(test_uniform_values_are_the_cpus_at_any_position),
    TEST(test_normal_values_have_normal_moments),
};
TEST_GROUP(random, tests);
