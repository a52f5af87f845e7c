/* blz_arrayfun and blz_call, and what the queries say of NULL. */
#include "blazer/functions.h"
#include "support/host.h"

#include <pthread.h>

#define INPUTS(...) COUNT_OF(((blz_array *[]){__VA_ARGS__})), ((blz_array *[]){__VA_ARGS__})
#define ARGUMENTS(...) COUNT_OF(((blz_argument[]){__VA_ARGS__})), ((blz_argument[]){__VA_ARGS__})

static const char collatz[] = "function [steps, peak] = collatz (n)\n"
                              "  steps = 0; peak = n;\n"
                              "  while n > 1\n"
                              "    n = next (n); steps += 1; peak = max (peak, n);\n"
                              "  end\n"
                              "end\n"
                              "function n = next (n)\n"
                              "  if mod (n, 2), n = 3 * n + 1; else, n = n / 2; end\n"
                              "end\n";

static void test_a_formula_fuses_with_its_neighbours(NO_STATE)
{
    blz_array *y;

    EXPECT_OK(
        blz_arrayfun(" @(a, b) a * b + 1", INPUTS(ROW(1, 2), transposed(ROW(10, 20))), 1, &y));
    EXPECT_VALUES(unary("uminus", own(y)), -11, -21, -21, -41);
    EXPECT_LAUNCHES(1);
}

static void test_definitions_may_loop_and_call_each_other(NO_STATE)
{
    blz_array *out[2];

    EXPECT_OK(blz_arrayfun(collatz, INPUTS(ROW(1, 6, 27)), 2, out));
    EXPECT_VALUES(own(out[0]), 0, 8, 111);
    EXPECT_VALUES(own(out[1]), 1, 16, 9232);
    EXPECT_LAUNCHES(1);
}

static void test_a_bad_formula_is_an_error_and_no_fallback(NO_STATE)
{
    blz_array *x = ROW(1, 2);
    blz_array *out[] = {x, x};

    EXPECT_ERROR(blz_arrayfun("@(x) x +", 1, &x, 1, out), BLZ_ERR_UNSUPPORTED, "line 1, column");
    EXPECT_ERROR(blz_arrayfun("@(x) x + y", 1, &x, 1, out), BLZ_ERR_UNSUPPORTED, "'y'");
    EXPECT_ERROR(blz_arrayfun("x + 1", 1, &x, 1, out), BLZ_ERR_UNSUPPORTED, "no function");
    EXPECT_ERROR(blz_arrayfun("", 1, &x, 1, out), BLZ_ERR_UNSUPPORTED, "no function");
    EXPECT_ERROR(blz_arrayfun("@(x) x", 1, &x, 2, out), BLZ_ERR_UNSUPPORTED, "2 are wanted");
    EXPECT(!out[0] && !out[1], "a failure left a result");
    EXPECT_ERROR(blz_arrayfun(NULL, 1, &x, 1, out), BLZ_ERR_ARGUMENT, "source");
    EXPECT_ERROR(blz_arrayfun("@() 1", 0, NULL, 1, out), BLZ_ERR_ARGUMENT, "an input");
    EXPECT_ERROR(blz_arrayfun("@(x) x", INPUTS(NULL), 1, out), BLZ_ERR_ARGUMENT, "input 1 is NULL");
    EXPECT_ERROR(blz_arrayfun("@(a, b) a", INPUTS(x, ROW(1, 2, 3)), 1, out), BLZ_ERR_SIZE, "1x3");
    assert_int_equal(counted(BLZ_STAT_FALLBACKS), 0);
}

static void test_a_call_takes_each_kind_of_argument(NO_STATE)
{
    blz_array *x = ROW(3, 9, 4);
    blz_array *out[2];

    EXPECT_OK(blz_call("max", ARGUMENTS(BLZ_ARRAY(x), BLZ_EMPTY, BLZ_NUMBER(2)), 2, out));
    EXPECT_VALUES(own(out[0]), 9);
    EXPECT_VALUES(own(out[1]), 2);
    EXPECT_OK(blz_call("sort", ARGUMENTS(BLZ_ARRAY(x), BLZ_TEXT("descend")), 1, out));
    EXPECT_VALUES(own(out[0]), 9, 4, 3);
    EXPECT_OK(blz_call("size", ARGUMENTS(BLZ_ARRAY(x)), 1, out));
    EXPECT_VALUES(own(out[0]), 1, 3);
    EXPECT_OK(blz_call("ones", ARGUMENTS(BLZ_NUMBER(1), BLZ_NUMBER(2)), 1, out));
    EXPECT_VALUES(own(out[0]), 1, 1);
}

static void test_a_bad_call_is_an_error_and_no_fallback(NO_STATE)
{
    const blz_argument x = BLZ_ARRAY(ROW(1, 2));
    blz_array *out[2];

    EXPECT_ERROR(blz_call("no_such", 1, &x, 1, out), BLZ_ERR_UNSUPPORTED, "'no_such'");
    EXPECT_ERROR(blz_call("sprintf", 1, &x, 1, out), BLZ_ERR_UNSUPPORTED, "'sprintf'");
    EXPECT_ERROR(blz_call("blazer.free", 0, NULL, 1, out), BLZ_ERR_UNSUPPORTED, "blazer.free");
    EXPECT_ERROR(blz_call("sin", 1, &x, 2, out), BLZ_ERR_UNSUPPORTED, "so many outputs");
    EXPECT_ERROR(blz_call("sin", ARGUMENTS(BLZ_NUMBER(1)), 1, out), BLZ_ERR_ARGUMENT, "an array");
    EXPECT_ERROR(blz_call("num2cell", 1, &x, 1, out), BLZ_ERR_TYPE, "output 1");
    EXPECT_ERROR(blz_call("sin", ARGUMENTS(BLZ_ARRAY(NULL)), 1, out), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_call("sort", ARGUMENTS(x, BLZ_TEXT(NULL)), 1, out), BLZ_ERR_ARGUMENT,
                 "input 2");
    EXPECT_ERROR(blz_call("sin", -1, &x, 1, out), BLZ_ERR_ARGUMENT, "negative");
    EXPECT_ERROR(blz_call("sin", 1, &x, 0, out), BLZ_ERR_ARGUMENT, "not 0");
    EXPECT_ERROR(blz_call(NULL, 1, &x, 1, out), BLZ_ERR_ARGUMENT, "function");
    EXPECT_ERROR(blz_call("sin", 1, &x, 1, NULL), BLZ_ERR_ARGUMENT, "out");
    assert_int_equal(counted(BLZ_STAT_FALLBACKS), 0);
}

/* Gives its argument back, or NULL after a wrong result. */
static void *count_steps(void *numbers)
{
    for (int turn = 0; turn < 50; turn++) {
        blz_array *steps = NULL;
        blz_array *most = NULL;
        double result = 0;

        if (blz_arrayfun(collatz, INPUTS(numbers), 1, &steps) == BLZ_OK &&
            blz_call("max", ARGUMENTS(BLZ_ARRAY(steps)), 1, &most) == BLZ_OK)
            blz_download(most, &result, sizeof result);
        blz_release(steps);
        blz_release(most);
        if (result != 111)
            return NULL;
    }
    return numbers;
}

static void test_threads_share_a_formula(NO_STATE)
{
    blz_array *numbers = ROW(1, 6, 27);
    pthread_t threads[4];
    void *answers[COUNT_OF(threads)];

    for (int i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, count_steps, numbers), 0);
    for (int i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], &answers[i]);
    for (int i = 0; i < COUNT_OF(threads); i++)
        assert_ptr_equal(answers[i], numbers);
}

static void test_queries_accept_the_null_of_a_failure(NO_STATE)
{
    assert_int_equal(blz_array_type(NULL), BLZ_DOUBLE);
    assert_int_equal(blz_array_rank(NULL) + blz_array_numel(NULL), 0);
    assert_null(blz_array_dims(NULL));
    assert_null(blz_array_device(NULL));
    assert_false(blz_array_is_sparse(NULL) || blz_array_exists(NULL));
}

static const struct CMUnitTest tests[] = {
    TEST(test_a_formula_fuses_with_its_neighbours),
    TEST(test_definitions_may_loop_and_call_each_other),
    TEST(test_a_bad_formula_is_an_error_and_no_fallback),
    TEST(test_a_call_takes_each_kind_of_argument),
    TEST(test_a_bad_call_is_an_error_and_no_fallback),
    TEST(test_threads_share_a_formula),
    TEST(test_queries_accept_the_null_of_a_failure),
};
TEST_GROUP(by_name, tests);
