/* The path of real transforms, and the cache of plans. */
#include "base/library.h"
#include "blazer/fft.h"
#include "graph/node.h"
#include "library/fourier/plans.h"
#include "support/fourier.h"

#include <string.h>

enum { PAGES = 3 }; /* the first two dimensions */

static blz_array *stored_noise(uint64_t seed, blz_type type, blz_shape shape)
{
    const host_array x = noise(&(dice){seed}, type, shape);

    return to_device(&x);
}

/* The same values, with no mark. */
static blz_array *unmarked(blz_array *x)
{
    const host_array values = download(x);

    return to_device(&values);
}

/* A Wiener filter with a little of everything that keeps the mark. */
static blz_array *formula(blz_array *x, blz_array *h, blz_array *gains)
{
    blz_array *power = with_scalar("plus", with_scalar("power", unary("abs", h), 2), 0.5);
    blz_array *filter = binary("rdivide", unary("conj", h), unary("sqrt", power));
    blz_array *product = binary("times", binary("times", x, filter), gains);

    return binary("minus", product, unary("uminus", with_scalar("times", x, 3)));
}

static blz_array *marked_formula(bool stores_spectra)
{
    blz_array *x = forward(stored_noise(1, BLZ_SINGLE, SHAPE(4, 6, 2)), PAGES);
    blz_array *h = forward(stored_noise(2, BLZ_SINGLE, SHAPE(4, 6)), PAGES);

    if (stores_spectra)
        EVALUATE(x, h);
    return formula(x, h, stored_noise(3, BLZ_SINGLE, SHAPE(1, 1, 2)));
}

static void test_formulas_of_spectra_have_real_inverses(NO_STATE)
{
    blz_array *y = marked_formula(false);
    const host_array back = download(inverse(y, PAGES));
    const host_array whole = download(y);

    assert_int_equal(y->hermitian, PAGES);
    expect_transform(&(dice){0}, &back, &whole, PAGES, true);
    for (int64_t i = 0; i < back.numel; i++)
        assert_true(is_same_value(part_at(&back, i, 1), 0));

    blz_array *x = unmarked(forward(stored_noise(1, BLZ_SINGLE, SHAPE(4, 6, 2)), PAGES));
    blz_array *h = unmarked(forward(stored_noise(2, BLZ_SINGLE, SHAPE(4, 6)), PAGES));
    const host_array plain = download(formula(x, h, stored_noise(3, BLZ_SINGLE, SHAPE(1, 1, 2))));
    expect_near(&whole, &plain);
}

static void test_the_bits_are_the_same_whatever_is_stored(NO_STATE)
{
    host_array results[3][2];

    for (int way = 0; way < (compiles_slowly() ? 2 : 3); way++) {
        blz_set_fusion(way < 2);
        blz_array *y = marked_formula(way == 1);
        results[way][0] = download(inverse(y, PAGES));
        results[way][1] = download(y);
        EXPECT_SAME(&results[way][0], &results[0][0]);
        EXPECT_SAME(&results[way][1], &results[0][1]);
    }
}

/* A few elements are looked up in the half, by a kernel; the CPU stores the whole another way. */
static void test_a_part_of_a_spectrum_has_the_bits_of_the_whole(NO_STATE)
{
    static const uint32_t sets[] = {PAGES, 1, 2, 4, 5, 6, 7};

    for (int i = 0; i < (runs_on_cpu() ? COUNT_OF(sets) : 1); i++) {
        blz_array *x =
            forward(stored_noise(1, BLZ_SINGLE, SHAPE(4, 6, runs_on_cpu() ? 5 : 2)), sets[i]);
        const blz_subscript part = SPAN(1, 7, blz_array_numel(x) / 7);
        const host_array early = download(indexed(x, 1, &part));

        assert_true(blz_node_is_pending(x));
        EVALUATE(x);
        const host_array late = download(indexed(x, 1, &part));
        EXPECT_SAME(&early, &late);
    }
}

static void test_what_is_not_hermitian_has_no_mark(NO_STATE)
{
    blz_array *signal = stored_noise(1, BLZ_DOUBLE, SHAPE(4, 6));
    blz_array *x = forward(signal, PAGES);
    blz_array *const others[] = {
        binary("times", x, stored_noise(2, BLZ_COMPLEX_DOUBLE, SHAPE(1, 1))),
        binary("times", x, stored_noise(3, BLZ_DOUBLE, SHAPE(1, 6))),
        binary("plus", x, signal),
        binary("plus", x, forward(signal, BLZ_DIMENSION(0))),
        binary("max", x, unary("conj", x)),
        binary("complex", unary("real", x), unary("real", x)),
        unary("imag", x),
        unary("angle", x),
        unary("sqrt", x),
        transposed(x),
        assigned(x, SUBSCRIPTS(AT(1)), scalar(0))};

    for (int i = 0; i < COUNT_OF(others); i++)
        EXPECT(others[i]->hermitian == 0, "array %d is marked", i);
}

static void test_spectra_along_different_dimensions_expand(NO_STATE)
{
    blz_array *column = forward(stored_noise(1, BLZ_DOUBLE, SHAPE(2, 1)), PAGES);
    blz_array *row = forward(stored_noise(2, BLZ_DOUBLE, SHAPE(1, 5)), PAGES);
    blz_array *product = binary("times", row, column);

    if (compiles_slowly())
        skip();
    assert_int_equal(product->hermitian, PAGES);
    const host_array got = download(product);
    const host_array wanted = download(binary("times", unmarked(row), unmarked(column)));
    expect_near(&got, &wanted);
}

static void test_a_filter_works_on_half_and_its_scaling_fuses(NO_STATE)
{
    blz_array *x = stored_noise(1, BLZ_SINGLE, SHAPE(4, 6, 2));
    const int mark = mark_owned();
    blz_array *spectrum = forward(x, PAGES);
    blz_array *y = unary("real", inverse(binary("times", spectrum, spectrum), PAGES));
    char *plan;

    y = keep_only(mark, binary("plus", y, x));
    EXPECT_OK(blz_explain(1, &y, &plan));
    const bool is_halved = strstr(plan, "writes   3x6x2 complex") && !strstr(plan, "4x6x2 complex");
    blz_free_text(plan);
    assert_true(is_halved);
    EVALUATE(y);
    EXPECT_LAUNCHES(4);
}

static void test_a_long_transform_starts_at_once_on_an_idle_gpu(NO_STATE)
{
    if (!device_under_test()->is_gpu)
        skip();

    blz_array *x = stored_noise(1, BLZ_COMPLEX_SINGLE, SHAPE(1 << 20, 1));
    forward(x, 1);
    EXPECT_LAUNCHES(1);
    unary("abs", x);
    assert_ptr_equal(forward(x, 1), forward(x, 1));
    EXPECT_LAUNCHES(1);
}

static void test_an_inverse_spares_a_spectrum_that_is_still_held(NO_STATE)
{
    blz_array *x = stored_noise(1, BLZ_SINGLE, SHAPE(4, 6, 2));
    blz_array *spectrum = forward(x, PAGES);

    EVALUATE(inverse(spectrum, PAGES));
    const host_array after = download(spectrum);
    const host_array wanted = download(forward(x, PAGES));
    EXPECT_SAME(&after, &wanted);
}

static void test_foreign_memory_need_only_be_aligned_to_its_type(NO_STATE)
{
    blz_array *owner = stored_noise(1, BLZ_SINGLE, SHAPE(65, 1));
    blz_array *x;

    if (device_under_test()->backend == &blz_opencl_backend)
        skip(); /* a cl_mem is no address */
    EXPECT_OK(blz_wrap(NULL, BLZ_SINGLE, 1, &(int64_t){64},
                       (float *)owner->buffer->block.memory + 1, NULL, NULL, &x));
    const host_array got = download(forward(own(x), 1));
    const host_array wanted = download(forward(indexed(owner, SUBSCRIPTS(SPAN(1, 1, 64))), 1));
    EXPECT_SAME(&got, &wanted);
}

static void transform_a_line(int64_t length)
{
    EVALUATE(forward(stored_noise(1, BLZ_COMPLEX_SINGLE, SHAPE(length, 1)), 1));
    fixture_clear();
}

static void test_plans_are_bounded_in_number(NO_STATE)
{
    if (device_under_test()->backend == &blz_opencl_backend)
        skip(); /* each plan is a compile, and the cache is the same */
    for (int length = 2; length < 2 * BLZ_MOST_FFT_PLANS; length++)
        transform_a_line(length);
    assert_int_equal(blz_fft_plan_count(device_under_test()), BLZ_MOST_FFT_PLANS);
}

static void test_plans_are_bounded_in_bytes_and_can_be_dropped(NO_STATE)
{
    const blz_device *device = device_under_test();

    EXPECT_OK(blz_device_trim(NULL));
    transform_a_line(16);
    transform_a_line(8);
    transform_a_line(16);
    assert_int_equal(blz_fft_plan_count(device), 2);
    limit_memory(4096);
    transform_a_line(8);
    assert_int_equal(blz_fft_plan_count(device), 1);

    EXPECT_OK(blz_device_trim(NULL));
    assert_int_equal(blz_fft_plan_count(device), 0);
    transform_a_line(8);
    EXPECT_OK(blz_device_reset(NULL));
    assert_int_equal(blz_fft_plan_count(device), 0);
}

static void test_a_lack_of_memory_loses_nothing(NO_STATE)
{
    blz_device *device = device_under_test();
    const int64_t total_memory = device->info.total_memory;
    const host_array x = noise(&(dice){1}, BLZ_SINGLE, SHAPE(4, 6, 2));
    blz_array *back = inverse(forward(to_device(&x), PAGES), PAGES);

    limit_memory(300);
    EXPECT_ERROR(blz_evaluate(1, &back), BLZ_ERR_MEMORY, "Out of memory");
    device->info.total_memory = total_memory;
    const host_array got = download(back);
    expect_near(&got, &x);
}

static void test_the_hosts_number_of_fftw_threads_stays(NO_STATE)
{
    void *library = blz_library_open((const char *const[]){"libfftw3f_threads.so.3", NULL});
    int (*get_threads)(void) = NULL;
    void (*set_threads)(int) = NULL;

    EXPECT_OK(blz_device_trim(NULL));
    if (!runs_on_cpu() || !blz_library_bind(library, "fftwf_planner_nthreads", &get_threads) ||
        !blz_library_bind(library, "fftwf_plan_with_nthreads", &set_threads)) {
        skip();
        return;
    }
    set_threads(7);
    transform_a_line(65537);
    assert_int_equal(get_threads(), 7);
    EXPECT_OK(blz_device_trim(NULL));
}

static const struct CMUnitTest tests[] = {
    TEST(test_formulas_of_spectra_have_real_inverses),
    TEST(test_the_bits_are_the_same_whatever_is_stored),
    TEST(test_a_part_of_a_spectrum_has_the_bits_of_the_whole),
    TEST(test_what_is_not_hermitian_has_no_mark),
    TEST(test_spectra_along_different_dimensions_expand),
    TEST(test_a_filter_works_on_half_and_its_scaling_fuses),
    TEST(test_a_long_transform_starts_at_once_on_an_idle_gpu),
    TEST(test_an_inverse_spares_a_spectrum_that_is_still_held),
    TEST(test_foreign_memory_need_only_be_aligned_to_its_type),
    TEST(test_plans_are_bounded_in_number),
    TEST(test_plans_are_bounded_in_bytes_and_can_be_dropped),
    TEST(test_a_lack_of_memory_loses_nothing),
    TEST(test_the_hosts_number_of_fftw_threads_stays),
};
TEST_GROUP(fft_paths, tests);
