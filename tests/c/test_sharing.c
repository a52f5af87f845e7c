/* Loans of memory, and DLPack tensors in both directions. */
#include "device/device.h"
#include "ops/exchange/dlpack.h"
#include "support/host.h"

static blz_array *over(void *memory, int64_t count)
{
    blz_array *x;

    EXPECT_OK(blz_wrap(NULL, BLZ_DOUBLE, 1, &count, memory, NULL, NULL, &x));
    return own(x);
}

static void *memory_of(blz_array *x)
{
    blz_loan *loan;
    void *memory;

    EXPECT_OK(blz_lend(x, BLZ_LEND_SHARED, &memory, &loan));
    blz_end_loan(loan);
    return memory;
}

static void test_lent_memory_outlasts_assignment_release_and_reset(NO_STATE)
{
    blz_array *x = counting(SHAPE(9, 1));
    blz_loan *loan;
    void *memory;

    EXPECT_OK(blz_lend(x, BLZ_LEND_SHARED, &memory, &loan));
    EXPECT_LAUNCHES(0);
    blz_array *changed = assigned(x, SUBSCRIPTS(AT(1)), scalar(-1));
    drop(x);
    EXPECT_VALUES(changed, 0, -1, 2, 3, 4, 5, 6, 7, 8);
    EXPECT_OK(blz_device_reset(NULL));
    EVALUATE(filled(BLZ_DOUBLE, SHAPE(9, 1), 7));
    EXPECT_VALUES(over(memory, 3), 0, 1, 2);
    blz_end_loan(loan);
}

static void test_a_lent_copy_is_the_borrowers_alone(NO_STATE)
{
    blz_array *x = ROW(1, 2, 3);
    blz_device *device = device_under_test();
    blz_loan *loans[2];
    void *memory[2];

    for (int i = 0; i < 2; i++)
        EXPECT_OK(blz_lend(x, BLZ_LEND_COPY, &memory[i], &loans[i]));
    EXPECT_OK(device->backend->upload(device, memory[0], &(double){9}, sizeof(double)));
    EXPECT_VALUES(over(memory[0], 3), 9, 2, 3);
    EXPECT_VALUES(over(memory[1], 3), 1, 2, 3);
    EXPECT_VALUES(x, 1, 2, 3);
    blz_end_loan(loans[0]);
    blz_end_loan(loans[1]);
}

static void test_scalars_and_empties_are_lent(NO_STATE)
{
    blz_loan *loan;
    void *memory;

    EXPECT_OK(blz_lend(scalar(4), BLZ_LEND_SHARED, &memory, &loan));
    EXPECT_VALUES(over(memory, 1), 4);
    blz_end_loan(loan);
    assert_null(memory_of(filled(BLZ_SINGLE, SHAPE(0, 3), 0)));
}

static void test_what_cannot_be_lent(NO_STATE)
{
    blz_loan *loan;
    void *memory;

    EXPECT_ERROR(blz_lend(unary("sqrt", ROW(1, -1)), BLZ_LEND_SHARED, &memory, &loan),
                 BLZ_ERR_DOMAIN, "sqrt");
    assert_true(!memory && !loan);
    EXPECT_ERROR(blz_lend(NULL, BLZ_LEND_SHARED, &memory, &loan), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_lend(ROW(1, 2), 7, &memory, &loan), BLZ_ERR_ARGUMENT, "lending");
    EXPECT_ERROR(blz_to_dlpack(ROW(1, 2), BLZ_LEND_SHARED, NULL, NULL), BLZ_ERR_ARGUMENT, "NULL");
}

static blz_array *round_trip(blz_array *x)
{
    DLManagedTensor *tensor;
    blz_array *back;

    EXPECT_OK(blz_to_dlpack(x, BLZ_LEND_SHARED, NULL, &tensor));
    EXPECT_OK(blz_from_dlpack(tensor, NULL, &back));
    return own(back);
}

static void expect_equal(blz_array *x, blz_array *y)
{
    const host_array got = download(x);
    const host_array wanted = download(y);

    EXPECT_SAME(&got, &wanted);
}

static void test_every_type_comes_back_at_its_address(NO_STATE)
{
    for (blz_type type = 0; blz_is_type(type); type++) {
        host_array values = host_zeros(type, SHAPE(2, 3, 2));
        describe_case("%s", blz_type_name(type));
        set_part(&values, 5, blz_part_count(type) - 1, 1);

        blz_array *x = to_device(&values);
        assert_ptr_equal(memory_of(round_trip(x)), memory_of(x));
        expect_equal(round_trip(x), x);
        blz_array *empty = filled(type, SHAPE(3, 0), 0);
        expect_equal(round_trip(empty), empty);
    }
    EXPECT_LAUNCHES(0);
}

static void test_views_go_out_as_strides(NO_STATE)
{
    blz_array *x = counting(SHAPE(6, 4));
    blz_array *part = indexed(x, SUBSCRIPTS(SPAN(1, 2, 3), SPAN(1, 1, 2)));
    blz_array *views[] = {transposed(x), part, transposed(part),
                          repeated(indexed(x, SUBSCRIPTS(ALL, AT(2))), SHAPE(1, 3))};
    blz_array *back[COUNT_OF(views)];

    for (int i = 0; i < COUNT_OF(views); i++)
        back[i] = round_trip(views[i]);
    EXPECT_LAUNCHES(0);
    for (int i = 0; i < COUNT_OF(views); i++)
        expect_equal(back[i], views[i]);
}

static void test_other_views_are_computed(NO_STATE)
{
    blz_array *x = counting(SHAPE(3, 2));

    EXPECT_VALUES(round_trip(indexed(x, SUBSCRIPTS(SPAN(2, -1, 3), ALL))), 2, 1, 0, 5, 4, 3);
    EXPECT_VALUES(round_trip(reshaped(transposed(x), SHAPE(6, 1))), 0, 3, 1, 4, 2, 5);
    EXPECT_LAUNCHES(2);
}

/* A producer of twelve doubles that count from 0. */
typedef struct {
    DLManagedTensor tensor;
    int64_t shape[2], strides[2];
    int deletions;
} producer;

static void count_deletion(DLManagedTensor *tensor)
{
    ((producer *)tensor->manager_ctx)->deletions++;
}

static producer *produce(int64_t rows, int64_t columns)
{
    producer *p = scratch(1, sizeof *p);
    DLManagedTensor *lent;

    EXPECT_OK(blz_to_dlpack(counting(SHAPE(12, 1)), BLZ_LEND_SHARED, NULL, &lent));
    *p = (producer){{lent->dl_tensor, p, count_deletion}, .shape = {rows, columns}};
    lent->deleter(lent);
    p->tensor.dl_tensor.shape = p->shape;
    p->tensor.dl_tensor.strides = NULL;
    return p;
}

static blz_array *taken(producer *p)
{
    blz_array *x;

    EXPECT_OK(blz_from_dlpack(&p->tensor, NULL, &x));
    return own(x);
}

static void test_a_row_major_tensor_is_kept_while_pending_work_needs_it(NO_STATE)
{
    producer *p = produce(2, 3);
    blz_array *x = taken(p);
    blz_array *shifted = with_scalar("plus", x, 10);

    drop(x);
    EXPECT_LAUNCHES(0);
    assert_int_equal(p->deletions, 0);
    EXPECT_VALUES(shifted, 10, 13, 11, 14, 12, 15);
    assert_int_equal(p->deletions, 1);
}

static void test_strides_may_be_negative_or_zero(NO_STATE)
{
    producer *p = produce(3, 2);

    p->tensor.dl_tensor.strides = p->strides;
    p->tensor.dl_tensor.byte_offset = 9 * sizeof(double);
    p->strides[0] = -4;
    EXPECT_VALUES(taken(p), 9, 5, 1, 9, 5, 1);
    p->strides[1] = 2;
    EXPECT_VALUES(taken(p), 9, 5, 1, 11, 7, 3);
    p->tensor.dl_tensor.ndim = 0;
    blz_array *element = taken(p);
    EXPECT_VALUES(element, 9);
    drop(element);
    assert_int_equal(p->deletions, 3);
}

static void expect_refused(producer *p, DLTensor tensor, blz_status status, const char *words)
{
    DLManagedTensor managed = {tensor, p, count_deletion};
    blz_array *x;

    EXPECT_ERROR(blz_from_dlpack(&managed, NULL, &x), status, words);
    assert_true(!x && p->deletions == 0);
}

static void test_a_refused_tensor_stays_with_the_caller(NO_STATE)
{
    producer *p = produce(2, 3);
    const DLTensor good = p->tensor.dl_tensor;
    DLTensor bad[] = {good, good, good, good, good, good, good, good};
    blz_array *again;

    bad[0].dtype.bits = 16;
    expect_refused(p, bad[0], BLZ_ERR_TYPE, "16 bits");
    bad[1].device.device_type = kDLMetal;
    expect_refused(p, bad[1], BLZ_ERR_NO_DEVICE, "type 8");
    bad[2].shape = (int64_t[]){2, -3};
    expect_refused(p, bad[2], BLZ_ERR_SIZE, "negative");
    bad[3].strides = (int64_t[]){1, INT64_MAX};
    expect_refused(p, bad[3], BLZ_ERR_LIMIT, "strides");
    bad[4].strides = (int64_t[]){1, INT64_C(1) << 40};
    expect_refused(p, bad[4], BLZ_ERR_ARGUMENT, "memory");
    bad[5].byte_offset = 3;
    expect_refused(p, bad[5], BLZ_ERR_ARGUMENT, "aligned");
    bad[6].data = NULL;
    expect_refused(p, bad[6], BLZ_ERR_ARGUMENT, "NULL");
    bad[7].ndim = 40;
    expect_refused(p, bad[7], BLZ_ERR_LIMIT, "dimensions");

    blz_array *x = taken(p);
    EXPECT_ERROR(blz_from_dlpack(&p->tensor, NULL, &again), BLZ_ERR_ARGUMENT, "already");
    drop(x);
    assert_int_equal(p->deletions, 1);
}

static void test_a_versioned_tensor_says_whether_it_may_be_written(NO_STATE)
{
    DLManagedTensorVersioned *tensor;
    blz_array *x = ROW(1, 2);
    blz_array *back;

    EXPECT_OK(blz_to_dlpack_versioned(x, BLZ_LEND_COPY, NULL, &tensor));
    assert_true(tensor->flags == BLZ_DLPACK_IS_COPIED && tensor->dl_tensor.data != memory_of(x));
    tensor->deleter(tensor);

    EXPECT_OK(blz_to_dlpack_versioned(x, BLZ_LEND_SHARED, NULL, &tensor));
    assert_true(tensor->flags == BLZ_DLPACK_READ_ONLY && tensor->dl_tensor.data == memory_of(x));
    tensor->version.major++;
    EXPECT_ERROR(blz_from_dlpack_versioned(tensor, NULL, &back), BLZ_ERR_ARGUMENT, "version 2");
    tensor->version.major--;
    EXPECT_OK(blz_from_dlpack_versioned(tensor, NULL, &back));
    EXPECT_VALUES(own(back), 1, 2);
}

static const struct CMUnitTest tests[] = {
    TEST(test_lent_memory_outlasts_assignment_release_and_reset),
    TEST(test_a_lent_copy_is_the_borrowers_alone),
    TEST(test_scalars_and_empties_are_lent),
    TEST(test_what_cannot_be_lent),
    TEST(test_every_type_comes_back_at_its_address),
    TEST(test_views_go_out_as_strides),
    TEST(test_other_views_are_computed),
    TEST(test_a_row_major_tensor_is_kept_while_pending_work_needs_it),
    TEST(test_strides_may_be_negative_or_zero),
    TEST(test_a_refused_tensor_stays_with_the_caller),
    TEST(test_a_versioned_tensor_says_whether_it_may_be_written),
};
TEST_GROUP(sharing, tests);
