/* blazer/arrayfire.h, against the ArrayFire that this is linked with. BLAZER_DEVICE must name a
 * device of its back end. */
#include "blazer/arrayfire.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define NO_STATE void **state __attribute__((unused))
#define OK(call) assert_int_equal(call, 0)

static const double counting[] = {1, 2, 3, 4, 5, 6};

static blz_array *uploaded(blz_device *device, blz_type type, int64_t rows, int64_t columns)
{
    blz_array *x;

    OK(blz_upload(device, type, 2, (int64_t[]){rows, columns}, counting, &x));
    return x;
}

static af_array created(dim_t count)
{
    af_array array = NULL;

    OK(af_create_array(&array, counting, 1, &count, f64));
    return array;
}

static void *memory_of(blz_array *x)
{
    blz_loan *loan;
    void *memory;

    OK(blz_lend(x, BLZ_LEND_SHARED, &memory, &loan));
    blz_end_loan(loan);
    return memory;
}

/* Releases x. */
static void expect_values(blz_array *x, const double *values, size_t count)
{
    double got[6];

    OK(blz_download(x, got, count * sizeof *got));
    assert_memory_equal(got, values, count * sizeof *got);
    blz_release(x);
}

static void expect_error(blz_status status, const char *words)
{
    assert_int_not_equal(status, BLZ_OK);
    assert_non_null(strstr(blz_last_error(), words));
}

/* Sets an element to 1, and drops the result. */
static void assign_to(af_array target, double position)
{
    af_array one = created(1);
    af_array changed = NULL;

    OK(af_assign_seq(&changed, target, 1, &(af_seq){position, position, 1}, one));
    OK(af_sync(-1));
    af_release_array(changed);
    af_release_array(one);
}

static void test_every_type_goes_there_and_back_in_place(NO_STATE)
{
    for (blz_type type = 0; type <= BLZ_UINT64; type++) {
        if (type == BLZ_INT8 && AF_API_VERSION < 310)
            continue;

        blz_array *x = uploaded(NULL, type, 1, 3);
        blz_array *back;
        blz_af_loan loan;
        af_array array;
        double seen[6];

        OK(blz_to_af_array(x, &array, &loan));
        OK(af_get_data_ptr(seen, array));
        assert_memory_equal(seen, counting, 3 * blz_type_size(type));
        OK(blz_from_af_array(NULL, array, &back));
        assert_true(blz_array_type(back) == type && blz_array_dims(back)[1] == 3);
        assert_ptr_equal(memory_of(back), memory_of(x));

        af_release_array(array);
        expect_error(blz_end_af_loan(&loan), "still uses");
        blz_release(back);
        OK(blz_end_af_loan(&loan));
        blz_release(x);
    }
    assert_int_equal(blz_stat(BLZ_STAT_BYTES_IN_USE), 0);
}

static void test_an_assignment_in_arrayfire_changes_no_array_of_ours(NO_STATE)
{
    blz_array *x = uploaded(NULL, BLZ_DOUBLE, 6, 1);
    blz_af_loan loan;
    af_array array;

    OK(blz_to_af_array(x, &array, &loan));
    assign_to(array, 2);
    af_release_array(array);
    OK(blz_end_af_loan(&loan));
    expect_values(x, counting, 6);

    array = created(6);
    OK(blz_from_af_array(NULL, array, &x));
    assign_to(array, 2);
    af_release_array(array);
    expect_values(x, counting, 6);
}

static void test_the_memory_is_held_while_pending_work_needs_it(NO_STATE)
{
    af_array array = created(3);
    blz_array *x;
    blz_array *squares;
    int owners;

    OK(blz_from_af_array(NULL, array, &x));
    OK(blz_binary("times", x, x, &squares));
    blz_release(x);
    OK(af_get_data_ref_count(&owners, array));
    assert_int_equal(owners, 2);
    expect_values(squares, (double[]){1, 4, 9}, 3);
    OK(af_get_data_ref_count(&owners, array));
    assert_int_equal(owners, 1);
    af_release_array(array);
}

static void test_sub_arrays_and_empties(NO_STATE)
{
    af_array whole = created(6);
    af_array part = NULL;
    blz_af_loan loan;
    blz_array *x;

    for (int step = 1; step <= 2; step++) {
        OK(af_index(&part, whole, 1, &(af_seq){1, 1 + step, step}));
        OK(blz_from_af_array(NULL, part, &x));
        af_release_array(part);
        expect_values(x, (double[]){2, 2 + step}, 2);
    }
    af_release_array(whole);

    blz_array *empty = uploaded(NULL, BLZ_SINGLE, 0, 3);
    OK(blz_to_af_array(empty, &part, &loan));
    OK(blz_from_af_array(NULL, part, &x));
    assert_true(blz_array_numel(x) == 0 && blz_array_type(x) == BLZ_SINGLE);
    af_release_array(part);
    OK(blz_end_af_loan(&loan));
    blz_release(empty);
    blz_release(x);
}

static void test_what_the_other_library_lacks(NO_STATE)
{
    blz_af_loan loan;
    af_array array = NULL;
    blz_array *x;

    OK(af_create_array(&array, counting, 1, &(dim_t){2}, f16));
    expect_error(blz_from_af_array(NULL, array, &x), "half");
    af_release_array(array);

    OK(blz_fill(NULL, BLZ_DOUBLE, 5, (int64_t[]){1, 1, 1, 1, 2}, 0, &x));
    expect_error(blz_to_af_array(x, &array, &loan), "4 dimensions");
    OK(blz_end_af_loan(&loan));
    blz_release(x);
}

static void test_another_back_end_is_an_error(NO_STATE)
{
    af_backend backend;
    blz_device *other;
    blz_af_loan loan;
    blz_array *x;

    OK(af_get_active_backend(&backend));
    if (blz_device_find(backend == AF_BACKEND_CPU ? "opencl" : "cpu", &other) != BLZ_OK)
        skip();

    af_array array = created(2);
    expect_error(blz_from_af_array(other, array, &x), "back end");
    af_release_array(array);
    x = uploaded(other, BLZ_DOUBLE, 2, 1);
    expect_error(blz_to_af_array(x, &array, &loan), "back end");
    blz_release(x);
}

#ifdef __SANITIZE_ADDRESS__
/* PoCL keeps some memory for good. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libpocl\nleak:libLLVM\nleak:libclang\n";
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_type_goes_there_and_back_in_place),
        cmocka_unit_test(test_an_assignment_in_arrayfire_changes_no_array_of_ours),
        cmocka_unit_test(test_the_memory_is_held_while_pending_work_needs_it),
        cmocka_unit_test(test_sub_arrays_and_empties),
        cmocka_unit_test(test_what_the_other_library_lacks),
        cmocka_unit_test(test_another_back_end_is_an_error),
    };

    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
