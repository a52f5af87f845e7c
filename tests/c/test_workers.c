/* Distributed arrays from C. These run alone, and under mpirun on any number of workers. */
#include "blazer/linalg.h"
#include "blazer/workers.h"
#include "support/host.h"

static blz_array *distributed(blz_array *x)
{
    blz_array *made;

    EXPECT_OK(blz_distribute(x, &made));
    assert_true(blz_array_is_distributed(made));
    return own(made);
}

static void expect_whole(blz_array *x, blz_array *wanted)
{
    const host_array expected = download(wanted);
    const host_array got = host_zeros(blz_array_type(x), shape_of(x));

    EXPECT_OK(blz_download_distributed(x, got.data, (size_t)got.numel * blz_type_size(got.type)));
    EXPECT_SAME(&got, &expected);
}

static blz_array *product(blz_array *a, blz_array *b)
{
    blz_array *made;

    EXPECT_OK(blz_matmul(a, b, &made));
    return own(made);
}

static void test_each_worker_uploads_and_holds_its_share(NO_STATE)
{
    const host_array whole = download(counting(SHAPE(3, 10)));
    blz_array *x;
    blz_array *share;
    int64_t start;
    int index;
    int count;

    EXPECT_OK(blz_worker_index(&index, &count));
    restart_counts();
    EXPECT_OK(blz_upload_distributed(NULL, BLZ_DOUBLE, 2, whole.shape.dims, whole.data, &x));
    EXPECT_OK(blz_local_share(own(x), &start, &share));

    const int64_t columns = 10 / count + (index < 10 % count);
    assert_int_equal(blz_array_numel(own(share)), 3 * columns);
    assert_int_equal(counted(BLZ_STAT_BYTES_UPLOADED), 3 * columns * 8);
    expect_whole(share, indexed(to_device(&whole), SUBSCRIPTS(ALL, SPAN(start, 1, columns))));
}

static blz_array *smoothed(blz_array *x)
{
    blz_array *left = indexed(x, SUBSCRIPTS(ALL, SPAN(0, 1, 9)));
    blz_array *right = indexed(x, SUBSCRIPTS(ALL, SPAN(10, -1, 9)));

    return assigned(x, SUBSCRIPTS(ALL, SPAN(1, 1, 9)), binary("plus", left, right));
}

static void test_stencils_reductions_and_products_agree_with_one_process(NO_STATE)
{
    blz_array *x = counting(SHAPE(2, 11));
    blz_array *a = counting(SHAPE(11, 2));
    blz_array *whole;

    expect_whole(smoothed(distributed(x)), smoothed(x));
    expect_whole(located(BLZ_MAX, distributed(x), BLZ_DIMENSION(1)),
                 located(BLZ_MAX, x, BLZ_DIMENSION(1)));
    expect_whole(product(a, distributed(x)), product(a, x));
    expect_whole(product(distributed(x), a), product(x, a));
    EXPECT_OK(blz_replicate(distributed(x), &whole));
    assert_false(blz_array_is_distributed(whole));
    expect_whole(own(whole), x);
}

static void test_the_rest_is_refused(NO_STATE)
{
    blz_array *x = distributed(counting(SHAPE(2, 4)));
    double values[8];
    blz_array *made;
    int index;

    EXPECT_ERROR(blz_download(x, values, sizeof values), BLZ_ERR_UNSUPPORTED, "distributed");
    EXPECT_ERROR(blz_sort(x, 0, false, &made), BLZ_ERR_UNSUPPORTED, "distributed");
    EXPECT_ERROR(blz_transpose(x, &made), BLZ_ERR_UNSUPPORTED, "cannot be transposed");
    EXPECT_ERROR(blz_download_distributed(x, values, 8), BLZ_ERR_SIZE, "64 bytes");
    EXPECT_ERROR(blz_distribute(NULL, &made), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_local_share(x, NULL, &made), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_worker_index(&index, NULL), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_upload_distributed(NULL, BLZ_DOUBLE, 2, SHAPE(2, 4).dims, NULL, &made),
                 BLZ_ERR_ARGUMENT, "NULL");
}

static const struct CMUnitTest tests[] = {
    TEST(test_each_worker_uploads_and_holds_its_share),
    TEST(test_stencils_reductions_and_products_agree_with_one_process),
    TEST(test_the_rest_is_refused),
};
TEST_GROUP(workers, tests);
