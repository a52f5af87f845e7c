/* blz_export. The Octave tests build and run what it writes. */
#include "blazer/interop.h"
#include "support/arrays.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static blz_status mean_root(void *context, blz_array *const *inputs, blz_array **outputs)
{
    blz_array *roots;
    blz_status status = blz_unary(context, inputs[0], &roots);

    if (status == BLZ_OK)
        status = blz_reduce(BLZ_MEAN, roots, BLZ_DIMENSION(0), &outputs[0]);
    blz_release(roots);
    return status;
}

static const blz_example example = {BLZ_SINGLE, 2, (const int64_t[]){5, 3}};

static bool remove_file(const char *folder, const char *name)
{
    char path[256];

    snprintf(path, sizeof path, "%s/%s", folder, name);
    return unlink(path) == 0;
}

static void test_each_language_gets_its_files(NO_STATE)
{
    static const char *const files[][7] = {
        {"c", "function.c"}, {"cuda", "function.cu"}, {"opencl", "function.c", "kernels.cl"}};
    static const char *const common[] = {"function.h", "device.h", "scalar.h", "main.c",
                                         "Makefile"};

    for (int i = 0; i < COUNT_OF(files); i++) {
        const blz_export_request request = {mean_root, "cbrt", 1, 1, &example, files[i][0]};
        char folder[] = "/tmp/blazer-export-XXXXXX";
        char *summary;

        assert_non_null(mkdtemp(folder));
        EXPECT_OK(blz_export(&request, folder, &summary));
        assert_non_null(strstr(summary, "out1   1 x n2 single"));
        blz_free_text(summary);
        EXPECT_ERROR(blz_export(&request, folder, NULL), BLZ_ERR_ARGUMENT, "already");

        for (const char *const *name = &files[i][1]; *name; name++)
            assert_true(remove_file(folder, *name));
        for (int k = 0; k < COUNT_OF(common); k++)
            assert_true(remove_file(folder, common[k]));
        assert_int_equal(rmdir(folder), 0);
    }
    EXPECT_LAUNCHES(0);
}

static blz_status give_nothing(void *context, blz_array *const *inputs, blz_array **outputs)
{
    (void)context;
    (void)inputs;
    (void)outputs;
    return BLZ_OK;
}

static void expect_refused(blz_export_request request, const char *words)
{
    EXPECT_ERROR(blz_export(&request, "", NULL), BLZ_ERR_ARGUMENT, words);
}

static void test_bad_requests(NO_STATE)
{
    EXPECT_ERROR(blz_export(NULL, "", NULL), BLZ_ERR_ARGUMENT, "NULL");
    expect_refused((blz_export_request){NULL, NULL, 1, 1, &example, "c"}, "NULL");
    expect_refused((blz_export_request){mean_root, "sqrt", 1, 1, NULL, "c"}, "NULL");
    expect_refused((blz_export_request){mean_root, "sqrt", 0, 1, &example, "c"}, "inputs");
    expect_refused((blz_export_request){mean_root, "sqrt", 1, 1, &example, "ada"}, "ada");
    expect_refused((blz_export_request){mean_root, "nonsense", 1, 1, &example, "c"}, "nonsense");
    expect_refused((blz_export_request){give_nothing, NULL, 1, 1, &example, "c"}, "NULL");
    expect_refused((blz_export_request){mean_root, "sqrt", 1, 1, &example, NULL}, "folder");
}

static const struct CMUnitTest tests[] = {
    TEST(test_each_language_gets_its_files),
    TEST(test_bad_requests),
};
TEST_GROUP(export, tests);
