/* Convolutions, filters and interpolation through the C API. */
#include "blazer/filter.h"
#include "support/host.h"

#include <math.h>

static blz_array *convolved(blz_array *x, blz_array *kernel, blz_convolution_part part)
{
    blz_array *result;

    EXPECT_OK(blz_convolve(x, kernel, part, &result));
    return own(result);
}

static blz_array *interpolated(blz_array *values, blz_grid_axis axis, blz_interpolation method,
                               blz_array *outside)
{
    blz_array *result;

    EXPECT_OK(blz_interpolate(values, 1, &axis, method, outside, &result));
    return own(result);
}

static void test_the_parts_of_a_convolution(NO_STATE)
{
    blz_array *x = ROW(1, 2, 3, 4);
    blz_array *kernel = ROW(1, 10);

    EXPECT_VALUES(convolved(x, kernel, BLZ_CONVOLVE_FULL), 1, 12, 23, 34, 40);
    EXPECT_VALUES(convolved(x, kernel, BLZ_CONVOLVE_SAME), 12, 23, 34, 40);
    EXPECT_VALUES(convolved(x, kernel, BLZ_CONVOLVE_VALID), 12, 23, 34);
    assert_int_equal(blz_array_numel(convolved(kernel, x, BLZ_CONVOLVE_VALID)), 0);
    EXPECT_VALUES(convolved(ROW(1, NAN, 3), ROW(1, 0, 1), BLZ_CONVOLVE_FULL), 1, NAN, 4, NAN, 3);
    EXPECT_VALUES(convolved(x, ROW(1, INFINITY), BLZ_CONVOLVE_FULL), 1, INFINITY, INFINITY,
                  INFINITY, INFINITY);
}

/* Small whole numbers, none of them 0, whose sums are exact. */
static host_array pattern(blz_type type, blz_shape shape)
{
    host_array x = host_zeros(type, shape);

    for (int64_t i = 0; i < x.numel; i++)
        set_part(&x, i, 0, (long double)(i * i % 11 % 3 * 3 - 2));
    return x;
}

static void check_convolution(blz_type type, blz_shape x_shape, blz_shape kernel_shape)
{
    const host_array x = pattern(type, x_shape);
    const host_array kernel = pattern(type, kernel_shape);
    const int64_t rows = x_shape.dims[0] + kernel_shape.dims[0] - 1;
    host_array sums = host_zeros(type, SHAPE(rows, x_shape.dims[1] + kernel_shape.dims[1] - 1));

    for (int64_t i = 0; i < x.numel; i++) {
        for (int64_t k = 0; k < kernel.numel; k++) {
            const int64_t row = i % x_shape.dims[0] + k % kernel_shape.dims[0];
            const int64_t at = row + (i / x_shape.dims[0] + k / kernel_shape.dims[0]) * rows;

            set_part(&sums, at, 0, value_at(&sums, at) + value_at(&x, i) * value_at(&kernel, k));
        }
    }
    describe_case("%s by %s", blz_describe_dims(2, x_shape.dims).text,
                  blz_describe_dims(2, kernel_shape.dims).text);

    const host_array got =
        download(convolved(to_device(&x), to_device(&kernel), BLZ_CONVOLVE_FULL));
    EXPECT_SAME(&got, &sums);
}

static void test_convolutions_match_plain_sums(NO_STATE)
{
    check_convolution(BLZ_SINGLE, SHAPE(140, 135), SHAPE(5, 9));
    check_convolution(BLZ_DOUBLE, SHAPE(1, 4200), SHAPE(1, 270));
    check_convolution(BLZ_DOUBLE, SHAPE(3, 2), SHAPE(5, 4));
}

static void test_a_filter_carries_its_delays_on(NO_STATE)
{
    blz_array *b = ROW(2, 2);
    blz_array *a = ROW(2, -1);
    blz_array *y;
    blz_array *delays;

    EXPECT_OK(blz_filter(b, a, ROW(1, 0), 1, NULL, &y, &delays));
    EXPECT_VALUES(own(y), 1, 1.5);
    EXPECT_VALUES(own(delays), 0.75);
    EXPECT_OK(blz_filter(b, a, ROW(0, 4), 1, delays, &y, NULL));
    EXPECT_VALUES(own(y), 0.75, 4.375);
}

static void test_a_long_line_is_filtered_in_order(NO_STATE)
{
    const blz_shape shape = SHAPE(5000, 1);
    host_array counts = host_zeros(BLZ_DOUBLE, shape);
    blz_array *y;

    for (int64_t i = 0; i < counts.numel; i++)
        set_part(&counts, i, 0, (long double)(i + 1) * (long double)(i + 2) / 2);
    EXPECT_OK(
        blz_filter(scalar(1), ROW(1, -2, 1), filled(BLZ_DOUBLE, shape, 1), 0, NULL, &y, NULL));

    const host_array got = download(own(y));
    EXPECT_SAME(&got, &counts);
}

static void test_interpolation_on_even_and_uneven_points(NO_STATE)
{
    blz_array *squares = ROW(0, 4, 16, 36);
    blz_array *values = transposed(squares);
    const blz_grid_axis even = {NULL, 0, 2, ROW(-2, 1, 4, 5, NAN)};
    const blz_grid_axis uneven = {ROW(0, 1, 5, 7), 0, 0, ROW(-1, 2, 6, 7)};

    EXPECT_VALUES(interpolated(values, even, BLZ_INTERPOLATE_LINEAR, NULL), -4, 2, 16, 26, NAN);
    EXPECT_VALUES(interpolated(values, even, BLZ_INTERPOLATE_CUBIC, scalar(9)), 9, 1, 16, 25, NAN);
    EXPECT_VALUES(interpolated(values, uneven, BLZ_INTERPOLATE_LINEAR, NULL), -4, 7, 26, 36);
    EXPECT_VALUES(interpolated(values, uneven, BLZ_INTERPOLATE_PREVIOUS, NULL), NAN, 4, 16, 36);
}

static void test_bad_arguments_are_refused(NO_STATE)
{
    blz_array *x = counting(SHAPE(3, 2));
    const blz_grid_axis good = {NULL, 0, 1, x};
    const blz_interpolation linear = BLZ_INTERPOLATE_LINEAR;
    blz_array *out;
    blz_array *delays = x;

    EXPECT_ERROR(blz_convolve(x, NULL, BLZ_CONVOLVE_FULL, &out), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_convolve(x, x, (blz_convolution_part)7, &out), BLZ_ERR_ARGUMENT, "no part");
    EXPECT_ERROR(blz_filter(x, NULL, x, 0, NULL, &out, NULL), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_filter(x, x, x, -1, NULL, &out, NULL), BLZ_ERR_ARGUMENT, "from 0");
    EXPECT_ERROR(blz_filter(x, x, x, 32, NULL, &out, NULL), BLZ_ERR_LIMIT, "dimensions");
    EXPECT_ERROR(blz_filter(x, range(1, 1, 0), x, 0, NULL, &out, NULL), BLZ_ERR_SIZE, "empty");
    EXPECT_ERROR(blz_filter(x, x, x, 0, x, &out, NULL), BLZ_ERR_SIZE, "must be 5x2");
    EXPECT_ERROR(blz_filter(x, x, x, 0, NULL, NULL, &delays), BLZ_ERR_ARGUMENT, "nowhere");
    assert_null(delays);

    EXPECT_ERROR(blz_interpolate(x, 1, NULL, linear, NULL, &out), BLZ_ERR_ARGUMENT, "axes");
    EXPECT_ERROR(blz_interpolate(x, 1, &good, (blz_interpolation)99, NULL, &out), BLZ_ERR_ARGUMENT,
                 "no method");
    EXPECT_ERROR(blz_interpolate(ROW(1, 2), 1, &good, linear, NULL, &out), BLZ_ERR_SIZE,
                 "2 points");
    EXPECT_ERROR(blz_interpolate(x, 1, &(blz_grid_axis){NULL, 0, 0, x}, linear, NULL, &out),
                 BLZ_ERR_ARGUMENT, "step");
    EXPECT_ERROR(blz_interpolate(x, 1, &(blz_grid_axis){x, 0, 0, x}, linear, NULL, &out),
                 BLZ_ERR_SIZE, "for each value");
    EXPECT_ERROR(
        blz_interpolate(x, 1, &(blz_grid_axis){NULL, 0, 1, ROW(1, 2, 3)}, linear, NULL, &out),
        BLZ_ERR_SIZE, "incompatible");
}

static const struct CMUnitTest tests[] = {
    TEST(test_the_parts_of_a_convolution),
    TEST(test_convolutions_match_plain_sums),
    TEST(test_a_filter_carries_its_delays_on),
    TEST(test_a_long_line_is_filtered_in_order),
    TEST(test_interpolation_on_even_and_uneven_points),
    TEST(test_bad_arguments_are_refused),
};
TEST_GROUP(filters, tests);
