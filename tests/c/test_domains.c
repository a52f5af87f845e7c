/* An error that depends on values belongs to its array, and to those made from it. */
#include "support/host.h"

#include <math.h>

static blz_status try_to_read(blz_array *x)
{
    const host_array copy = host_zeros(blz_array_type(x), shape_of(x));

    return blz_download(x, copy.data, (size_t)copy.numel * blz_type_size(copy.type));
}

static void test_each_domain_is_guarded(NO_STATE)
{
    static const struct {
        const char *function;
        double outside;
        const char *words;
    } cases[] = {{"sqrt", -1e-300, "SQRT"},    {"log", -1, "LOG:"},
                 {"log2", -1, "LOG2"},         {"log10", -1, "LOG10"},
                 {"log1p", -2, "LOG1P"},       {"asin", 2, "ASIN"},
                 {"acos", -2, "ACOS"},         {"acosh", 0.5, "ACOSH"},
                 {"atanh", 2, "ATANH"},        {"not", NAN, "not: NaN"},
                 {"logical", NAN, "NaN"},      {"asec", 0.5, "ASEC:"},
                 {"acscd", -0.5, "ACSCD"},     {"acoth", 0, "ACOTH"},
                 {"asech", 2, "ASECH"},        {"asech", -1, "ASECH"},
                 {"asind", 2, "ASIND"},        {"realsqrt", -1, "REALSQRT"},
                 {"reallog", -1, "REALLOG"},   {"expint", -1, "EXPINT"},
                 {"gammaln", -0.5, "gammaln"}, {"factorial", 2.5, "factorial"},
                 {"isprime", -3, "isprime"},   {"bitcmp", 0x1p64, "bitcmp"}};

    for (int i = 0; i < COUNT_OF(cases); i += compiles_slowly() ? 3 : 1) {
        blz_array *result = unary(cases[i].function, ROW(1, cases[i].outside));
        EXPECT_ERROR(try_to_read(result), BLZ_ERR_DOMAIN, cases[i].words);
    }
    EXPECT_ERROR(try_to_read(with_scalar("power", ROW(4, -8), 0.5)), BLZ_ERR_DOMAIN, "POWER");
}

static void test_every_read_of_it_or_its_dependents_raises(NO_STATE)
{
    blz_array *roots = unary("sqrt", ROW(4, -1));
    blz_array *before = total(roots);

    EXPECT_ERROR(try_to_read(roots), BLZ_ERR_DOMAIN, "SQRT");
    EXPECT_ERROR(try_to_read(roots), BLZ_ERR_DOMAIN, "SQRT");
    EXPECT_ERROR(try_to_read(before), BLZ_ERR_DOMAIN, "SQRT");
    EXPECT_ERROR(try_to_read(unary("isnan", roots)), BLZ_ERR_DOMAIN, "SQRT");
    EXPECT_ERROR(try_to_read(reshaped(roots, SHAPE(2, 1))), BLZ_ERR_DOMAIN, "SQRT");
}

static void test_other_outputs_of_its_kernel_are_unharmed(NO_STATE)
{
    blz_array *shifted = with_scalar("minus", ROW(5, 0), 1);
    blz_array *roots = unary("sqrt", shifted);
    blz_array *sizes = unary("abs", shifted);

    EVALUATE(roots, sizes);
    EXPECT_LAUNCHES(1);
    EXPECT_VALUES(shifted, 4, -1);
    EXPECT_VALUES(sizes, 4, 1);
    EXPECT_ERROR(try_to_read(roots), BLZ_ERR_DOMAIN, "SQRT");
}

static void test_a_faulty_input_harms_only_the_outputs_that_use_it(NO_STATE)
{
    blz_array *x = ROW(4, -1);
    blz_array *roots = unary("sqrt", x);

    EXPECT_ERROR(try_to_read(roots), BLZ_ERR_DOMAIN, "SQRT");
    blz_array *sum = binary("plus", x, roots);
    blz_array *sizes = unary("abs", x);
    EVALUATE(sum, sizes);
    EXPECT_VALUES(sizes, 4, 1);
    EXPECT_ERROR(try_to_read(sum), BLZ_ERR_DOMAIN, "SQRT");
}

static void test_an_assignment_in_place_carries_the_error(NO_STATE)
{
    const int mark = mark_owned();
    blz_array *x = counting(SHAPE(100, 1));

    x = keep_only(mark, assigned(x, SUBSCRIPTS(SPAN(0, 1, 2)), unary("sqrt", ROW(4, -1))));
    x = keep_only(mark, assigned(x, SUBSCRIPTS(AT(50)), scalar(0)));
    EXPECT_ERROR(try_to_read(x), BLZ_ERR_DOMAIN, "SQRT");
}

/* Outside its own part, each operand's position runs over negative values. */
static void test_masked_lanes_never_raise(NO_STATE)
{
    static const int64_t lengths[] = {5, 20001};

    for (int i = 0; i < COUNT_OF(lengths); i++) {
        const int mark = mark_owned();
        blz_array *rising = unary("sqrt", range(0, 1, lengths[i]));
        blz_array *falling = unary("sqrt", range((double)lengths[i] - 1, -1, lengths[i]));
        blz_array *joined = keep_only(mark, concatenated(1, 2, (blz_array *[]){falling, rising}));

        EXPECT_OK(try_to_read(joined));
    }
}

static void test_lanes_past_the_end_never_raise(NO_STATE)
{
    blz_array *falling = range(20000, -1, 20001);

    EXPECT_OK(try_to_read(unary("sqrt", falling)));
    EXPECT_OK(try_to_read(total(unary("acosh", range(20001, -1, 20001)))));
}

static void test_the_last_element_of_a_long_reduction_raises(NO_STATE)
{
    const int mark = mark_owned();
    blz_array *sum = keep_only(mark, total(unary("sqrt", range(999999, -1, 1000001))));

    EXPECT_ERROR(try_to_read(sum), BLZ_ERR_DOMAIN, "SQRT");
}

static void test_wait_raises_once(NO_STATE)
{
    blz_array *roots = unary("sqrt", ROW(4, -1));

    EXPECT_ERROR(blz_device_wait(NULL), BLZ_ERR_DOMAIN, "SQRT");
    EXPECT_OK(blz_device_wait(NULL));
    EXPECT_ERROR(try_to_read(roots), BLZ_ERR_DOMAIN, "SQRT");
}

static void test_wait_raises_an_error_that_no_read_has(NO_STATE)
{
    blz_array *unread = unary("log", ROW(4, -1));
    blz_array *read = unary("sqrt", ROW(4, -1));

    EVALUATE(unread);
    EXPECT_ERROR(try_to_read(read), BLZ_ERR_DOMAIN, "SQRT");
    EXPECT_ERROR(blz_device_wait(NULL), BLZ_ERR_DOMAIN, "LOG");
    EXPECT_OK(blz_device_wait(NULL));
}

static void test_an_error_outlasts_many_later_kernels(NO_STATE)
{
    blz_array *roots = unary("sqrt", ROW(4, -1));
    blz_array *x = ROW(4, 9);

    EVALUATE(roots);
    for (int k = 0; k < 5000; k++) {
        blz_array *sound = unary("sqrt", x);
        EVALUATE(sound);
        drop(sound);
    }
    EXPECT_VALUES(unary("sqrt", x), 2, 3);
    EXPECT_ERROR(try_to_read(roots), BLZ_ERR_DOMAIN, "SQRT");
}

static void test_without_fusion_the_call_raises(NO_STATE)
{
    blz_array *x = ROW(4, -1);
    blz_array *result = x;

    blz_set_fusion(false);
    EXPECT_ERROR(blz_unary("sqrt", x, &result), BLZ_ERR_DOMAIN, "SQRT");
    assert_null(result);
    EXPECT_VALUES(x, 4, -1);
}

static const struct CMUnitTest tests[] = {
    TEST(test_each_domain_is_guarded),
    TEST(test_every_read_of_it_or_its_dependents_raises),
    TEST(test_other_outputs_of_its_kernel_are_unharmed),
    TEST(test_a_faulty_input_harms_only_the_outputs_that_use_it),
    TEST(test_an_assignment_in_place_carries_the_error),
    TEST(test_masked_lanes_never_raise),
    TEST(test_lanes_past_the_end_never_raise),
    TEST(test_the_last_element_of_a_long_reduction_raises),
    TEST(test_wait_raises_once),
    TEST(test_wait_raises_an_error_that_no_read_has),
    TEST(test_an_error_outlasts_many_later_kernels),
    TEST(test_without_fusion_the_call_raises),
};
TEST_GROUP(domains, tests);
