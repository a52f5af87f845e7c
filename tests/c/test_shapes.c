/* Rearrangements that random programs do not reach: many dimensions, and 64-bit positions. */
#include "support/reference.h"

#define BILLIONS INT64_C(5000000000)

static blz_array *hypercube(int rank)
{
    blz_shape shape = {.rank = rank};

    for (int d = 0; d < rank; d++)
        shape.dims[d] = 2;
    return counting(shape);
}

static void test_sixteen_dimensions(NO_STATE)
{
    const int order[] = {15, 3, 9, 0, 12, 6, 1, 14, 8, 2, 11, 5, 13, 7, 4, 10};
    const uint32_t every_other = 0x5555;
    blz_array *x = hypercube(COUNT_OF(order));
    blz_subscript part[COUNT_OF(order)];

    for (int d = 0; d < COUNT_OF(part); d++)
        part[d] = d % 3 == 0 ? AT(1) : SPAN(1, -1, 2);
    expect_permuted(permuted(x, COUNT_OF(order), order), x, COUNT_OF(order), order);
    expect_reduced(reduced(BLZ_SUM, x, every_other), BLZ_SUM, x, every_other);
    expect_indexed(indexed(x, COUNT_OF(part), part), x, COUNT_OF(part), part);
    expect_assigned(assigned(x, COUNT_OF(part), part, scalar(-1)), x, COUNT_OF(part), part,
                    scalar(-1));
}

static void test_subscripts_may_count_from_one(NO_STATE)
{
    const blz_subscript list = {
        .kind = BLZ_SUBSCRIPT_LIST, .count = 3, .list = (int64_t[]){4, 1, 2}};
    blz_array *result;

    EXPECT_OK(blz_index(counting(SHAPE(4, 3)), 1, SUBSCRIPTS(list, AT(3)), &result));
    EXPECT_VALUES(own(result), 11, 8, 9);
}

static void test_identity(NO_STATE)
{
    blz_array *identity;

    EXPECT_OK(blz_identity(NULL, BLZ_INT8, 2, 3, &identity));
    EXPECT_VALUES(own(identity), 1, 0, 0, 1, 0, 0);
}

static void test_a_pending_array_does_not_see_a_later_assignment(NO_STATE)
{
    blz_array *x = counting(SHAPE(10, 1));
    blz_array *earlier = with_scalar("plus", x, 1);
    blz_array *changed = assigned(x, SUBSCRIPTS(AT(0)), scalar(50));

    drop(x);
    EXPECT_VALUES(changed, 50, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    EXPECT_VALUES(earlier, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
}

static void test_an_assignment_may_overlap_its_source(NO_STATE)
{
    blz_array *x = counting(SHAPE(16, 1));
    blz_array *source = indexed(x, SUBSCRIPTS(SPAN(0, 1, 3)));
    blz_array *shifted = assigned(x, SUBSCRIPTS(SPAN(1, 1, 3)), source);

    drop(x);
    drop(source);
    EXPECT_VALUES(shifted, 0, 0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

static void test_positions_past_32_bits(NO_STATE)
{
    blz_array *line = range(0, 1, BILLIONS);
    blz_array *turned = transposed(reshaped(line, SHAPE(100000, 50000)));
    blz_array *changed = assigned(line, SUBSCRIPTS(AT(BILLIONS - 2)), scalar(-1));

    EXPECT_VALUES(indexed(line, SUBSCRIPTS(SPAN(BILLIONS - 1, -2000000000, 3))), 4999999999,
                  2999999999, 999999999);
    EXPECT_VALUES(indexed(turned, SUBSCRIPTS(THROUGH(ROW(1, 4999999999, 4999949999)))), 100000,
                  4999999999, 4999999998);
    EXPECT_VALUES(indexed(changed, SUBSCRIPTS(SPAN(BILLIONS - 3, 1, 3))), 4999999997, -1,
                  4999999999);
    assert_true(counted(BLZ_STAT_BYTES_IN_USE) < 1 << 20);
}

static void test_a_reduction_past_31_bits(NO_STATE)
{
    const int64_t count = (INT64_C(1) << 31) + 5;

    if (compiles_slowly())
        skip();
    EXPECT_VALUES(total(filled(BLZ_DOUBLE, SHAPE(count, 1), 1)), (double)count);
}

static const struct CMUnitTest tests[] = {
    TEST(test_sixteen_dimensions),
    TEST(test_subscripts_may_count_from_one),
    TEST(test_identity),
    TEST(test_a_pending_array_does_not_see_a_later_assignment),
    TEST(test_an_assignment_may_overlap_its_source),
    TEST(test_positions_past_32_bits),
    TEST(test_a_reduction_past_31_bits),
};
TEST_GROUP(shapes, tests);
