/* Memory that belongs to the caller. It comes straight from the back end, to suit any device. */
#include "device/device.h"
#include "support/host.h"

enum { SIZE = 20001, BYTES = SIZE * sizeof(double) };

typedef struct {
    blz_device *device;
    void *memory;
    host_array original, at_release;
    int releases;
} loan;

/* Takes the device's lock, so it hangs if the library calls back while holding that. */
static void take_back(void *context)
{
    loan *l = context;

    if (l->releases++ > 0)
        return;
    blz_device_lock(l->device);
    l->device->backend->download(l->device, l->at_release.data, l->memory, 0, BYTES);
    l->device->backend->release(l->device, l->memory, BYTES);
    blz_device_unlock(l->device);
}

/* Of SIZE doubles, each equal to its position. */
static loan *new_loan(void)
{
    loan *l = scratch(1, sizeof *l);

    l->device = device_under_test();
    l->original = host_zeros(BLZ_DOUBLE, SHAPE(SIZE, 1));
    l->at_release = host_zeros(BLZ_DOUBLE, SHAPE(SIZE, 1));
    for (int i = 0; i < SIZE; i++)
        set_part(&l->original, i, 0, i);
    EXPECT_OK(l->device->backend->allocate(l->device, BYTES, &l->memory));
    EXPECT_OK(l->device->backend->upload(l->device, l->memory, l->original.data, BYTES));
    return l;
}

static blz_array *wrapped(loan *l, int64_t skipped, int64_t count)
{
    blz_array *x;

    EXPECT_OK(
        blz_wrap(NULL, BLZ_DOUBLE, 1, &count, (double *)l->memory + skipped, take_back, l, &x));
    return own(x);
}

static void expect_returned_untouched(const loan *l)
{
    assert_int_equal(l->releases, 1);
    EXPECT_SAME(&l->at_release, &l->original);
}

static void test_memory_is_kept_while_pending_work_needs_it(NO_STATE)
{
    loan *l = new_loan();
    blz_array *x = wrapped(l, 0, SIZE);
    blz_array *sum = total(x);

    drop(x);
    assert_int_equal(l->releases, 0);
    assert_int_equal(counted(BLZ_STAT_BYTES_UPLOADED), 0);
    EXPECT_VALUES(sum, SIZE * (SIZE - 1) / 2.0);
    expect_returned_untouched(l);
}

static void test_an_assignment_does_not_write_to_it(NO_STATE)
{
    loan *l = new_loan();
    blz_array *x = wrapped(l, 0, SIZE);
    blz_array *changed = assigned(x, SUBSCRIPTS(AT(1)), scalar(-1));

    drop(x);
    const host_array values = download(changed);
    assert_true(value_at(&values, 1) == -1 && value_at(&values, 2) == 2);
    expect_returned_untouched(l);
}

static void test_it_need_only_be_aligned_to_its_type(NO_STATE)
{
    if (device_under_test()->backend == &blz_opencl_backend)
        skip(); /* a cl_mem is no address */

    loan *l = new_loan();
    blz_array *x = wrapped(l, 1, SIZE - 1);
    const host_array got = download(with_scalar("minus", x, 1));
    const host_array wanted = download(counting(SHAPE(SIZE - 1, 1)));
    EXPECT_SAME(&got, &wanted);
    drop(x);
    expect_returned_untouched(l);
}

static void test_an_empty_array_gives_it_back(NO_STATE)
{
    loan *l = new_loan();

    drop(wrapped(l, 0, 0));
    expect_returned_untouched(l);
}

static void test_a_reset_gives_it_back_once(NO_STATE)
{
    loan *l = new_loan();
    blz_array *x = wrapped(l, 0, SIZE);

    EXPECT_OK(blz_device_reset(NULL));
    assert_int_equal(l->releases, 1);
    drop(x);
    expect_returned_untouched(l);
}

static void test_a_failed_wrap_leaves_it_with_the_caller(NO_STATE)
{
    loan *l = new_loan();
    blz_array *x;

    EXPECT_ERROR(blz_wrap(NULL, BLZ_DOUBLE, 1, &(int64_t){-1}, l->memory, take_back, l, &x),
                 BLZ_ERR_SIZE, "negative");
    EXPECT_ERROR(blz_wrap(NULL, BLZ_DOUBLE, 0, NULL, NULL, take_back, l, &x), BLZ_ERR_ARGUMENT,
                 "NULL");
    assert_int_equal(l->releases, 0);
    take_back(l);
}

static const struct CMUnitTest tests[] = {
    TEST(test_memory_is_kept_while_pending_work_needs_it),
    TEST(test_an_assignment_does_not_write_to_it),
    TEST(test_it_need_only_be_aligned_to_its_type),
    TEST(test_an_empty_array_gives_it_back),
    TEST(test_a_reset_gives_it_back_once),
    TEST(test_a_failed_wrap_leaves_it_with_the_caller),
};
TEST_GROUP(foreign, tests);
