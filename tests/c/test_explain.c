/* The plan in words, and the kernels' source. */
#include "support/host.h"

#include <string.h>

#define EXPECT_WORDS(text, words) EXPECT(strstr(text, words), "'%s' is not in:\n%s", words, text)

static const char *owned_text(char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = memcpy(scratch((int64_t)size, 1), text, size);

    blz_free_text(text);
    return copy;
}

static const char *explanation(blz_array *x)
{
    char *text;

    EXPECT_OK(blz_explain(1, &x, &text));
    return owned_text(text);
}

static const char *source(blz_array *x, const char *language)
{
    char *text;

    EXPECT_OK(blz_kernel_source(1, &x, language, &text));
    return owned_text(text);
}

static void test_the_plan_is_what_then_runs(NO_STATE)
{
    blz_array *x = unary("abs", ROW(1, -2, 3));
    blz_array *shares = binary("rdivide", x, total(x));
    const char *plan = explanation(shares);

    EXPECT_LAUNCHES(0);
    EXPECT_WORDS(plan, "2 kernels on");
    EXPECT_WORDS(plan, "abs sum");
    EXPECT_WORDS(plan, "1x3 double (asked for)");
    EXPECT_VALUES(shares, 1.0 / 6, 2.0 / 6, 0.5);
    EXPECT_LAUNCHES(2);
    EXPECT_WORDS(explanation(shares), "nothing is pending");
}

static void test_source_is_shown_in_either_language(NO_STATE)
{
    blz_array *x = unary("tanh", ROW(1, 2));
    char *text;

    EXPECT_WORDS(source(x, "cuda"), "__global__");
    EXPECT_WORDS(source(x, "opencl"), "FP_CONTRACT OFF");
    EXPECT_WORDS(source(x, NULL), "tanh(");
    EXPECT_ERROR(blz_kernel_source(1, &x, "metal", &text), BLZ_ERR_ARGUMENT, "'metal'");
    assert_null(text);
    EXPECT_LAUNCHES(0);
    assert_int_equal(counted(BLZ_STAT_COMPILES), 0);
}

static const struct CMUnitTest tests[] = {
    TEST(test_the_plan_is_what_then_runs),
    TEST(test_source_is_shown_in_either_language),
};
TEST_GROUP(explain, tests);
