/* Sparse matrices and the iterative solvers, against dense formulas. */
#include "blazer.h"
#include "support/host.h"

#include <math.h>

#define MADE(call) (EXPECT_OK(call), own(made))

static const blz_type floats[] = {BLZ_DOUBLE, BLZ_COMPLEX_SINGLE, BLZ_SINGLE, BLZ_COMPLEX_DOUBLE};

static int type_count(void)
{
    return compiles_slowly() ? 1 : COUNT_OF(floats);
}

/* [1 0 2; 0 0 3] */
static blz_array *small_matrix(void)
{
    blz_array *made;

    return MADE(blz_sparse_upload(NULL, BLZ_DOUBLE, 2, 3, (int64_t[]){0, 1, 2, 4},
                                  (int64_t[]){0, 1, 0, 1}, (double[]){1, 0, 2, 3}, &made));
}

/* Small whole numbers, so that sums are exact. The first row and column are full. */
static blz_array *patchy(blz_type type, int64_t rows, int64_t columns)
{
    host_array x = host_zeros(type, SHAPE(rows, columns));

    for (int64_t at = 0; at < x.numel; at++) {
        const bool is_stored = at < rows || at % rows == 0 || at * at % 11 == 3;
        for (int part = 0; is_stored && part < blz_part_count(type); part++)
            set_part(&x, at, part, (at + part) % 5 + 1);
    }
    return to_device(&x);
}

static blz_array *sparse(blz_array *x)
{
    blz_array *made;

    return MADE(blz_sparse_from_dense(x, &made));
}

static blz_array *dense(blz_array *a)
{
    blz_array *made;

    return MADE(blz_sparse_to_dense(a, &made));
}

static blz_array *product(blz_array *a, blz_array *b)
{
    blz_array *made;

    return MADE(blz_sparse_multiply(a, b, &made));
}

static blz_array *dense_product(blz_array *a, blz_array *b)
{
    const int64_t *dims = blz_array_dims(b);
    blz_array *terms = binary("times", a, reshaped(b, SHAPE(1, dims[0], dims[1])));

    return reshaped(reduced(BLZ_SUM, terms, BLZ_DIMENSION(1)),
                    SHAPE(blz_array_dims(a)[0], dims[1]));
}

static double largest_difference(blz_array *got, blz_array *wanted)
{
    const host_array a = download(dense(got));
    const host_array b = download(wanted);
    long double largest = 0;

    assert_int_equal(a.type, b.type);
    assert_true(a.numel == b.numel && a.shape.dims[0] == b.shape.dims[0]);
    for (int64_t at = 0; at < a.numel; at++) {
        for (int part = 0; part < blz_part_count(a.type); part++) {
            const long double difference = fabsl(part_at(&a, at, part) - part_at(&b, at, part));
            largest = difference <= largest ? largest : isnan(difference) ? INFINITY : difference;
        }
    }
    return (double)largest;
}

#define EXPECT_NEAR(got, wanted, tolerance)                                                        \
    assert_true(largest_difference(got, wanted) <= tolerance)

static void test_columns_go_there_and_back_without_zeros(NO_STATE)
{
    blz_array *a = small_matrix();
    int64_t starts[4], rows[3];
    double values[3];
    blz_array *found[3];

    assert_true(blz_array_is_sparse(a) && blz_array_numel(a) == 6 && blz_sparse_count(a) == 3);
    EXPECT_OK(blz_sparse_download(a, 3, starts, rows, values));
    assert_memory_equal(starts, ((int64_t[]){0, 1, 1, 3}), sizeof starts);
    assert_memory_equal(rows, ((int64_t[]){0, 0, 1}), sizeof rows);
    assert_true(values[0] == 1 && values[1] == 2 && values[2] == 3);
    EXPECT_VALUES(dense(a), 1, 0, 0, 0, 2, 3);

    EXPECT_OK(blz_sparse_find(a, &found[0], &found[1], NULL));
    EXPECT_VALUES(own(found[0]), 0, 0, 1);
    EXPECT_VALUES(own(found[1]), 0, 2, 2);
}

static void test_triplets_for_one_place_are_summed(NO_STATE)
{
    blz_array *made;
    blz_array *a = MADE(blz_sparse_from_triplets(2, 2, 0, ROW(1, 0, 1, 0, 0), ROW(0, 1, 0, 0, 0),
                                                 ROW(1, 2, 3, 4, -4), &made));

    assert_int_equal(blz_sparse_count(a), 2);
    EXPECT_VALUES(dense(a), 0, 4, 2, 0);
}

static void test_arithmetic_is_that_of_dense_arrays(NO_STATE)
{
    blz_array *made;

    for (int i = 0; i < type_count(); i++) {
        blz_array *x = patchy(floats[i], 9, 600);
        blz_array *y = patchy(floats[i], 600, 9);
        blz_array *a = sparse(x);
        blz_array *b = MADE(blz_sparse_transpose(sparse(y), true, &made));

        describe_case("%s", blz_type_name(floats[i]));
        EXPECT_NEAR(product(a, y), dense_product(x, y), 0);
        EXPECT_NEAR(product(a, sparse(y)), dense_product(x, y), 0);
        EXPECT_NEAR(MADE(blz_sparse_binary("minus", a, b, &made)),
                    binary("minus", x, unary("conj", transposed(y))), 0);
        if (compiles_slowly())
            return;
        EXPECT_NEAR(product(y, a), dense_product(y, x), 0);
        EXPECT_NEAR(MADE(blz_matmul(sparse(y), a, &made)), dense_product(y, x), 0);
        EXPECT_NEAR(MADE(blz_sparse_unary("uminus", a, &made)), unary("uminus", x), 0);
        EXPECT_NEAR(MADE(blz_sparse_sum(a, 1, &made)), reduced(BLZ_SUM, x, BLZ_DIMENSION(1)), 0);
    }
}

static void test_bad_arguments_are_refused(NO_STATE)
{
    const int64_t starts[] = {0, 2};
    const double values[] = {1, 2};
    blz_array *a = small_matrix();
    blz_array *x = ROW(1, 2);
    blz_array *made;
    double room[6];

    EXPECT_ERROR(
        blz_sparse_upload(NULL, BLZ_DOUBLE, 2, 1, starts, (int64_t[]){1, 1}, values, &made),
        BLZ_ERR_INDEX, "must rise");
    EXPECT_ERROR(
        blz_sparse_upload(NULL, BLZ_DOUBLE, 2, 1, starts, (int64_t[]){0, 2}, values, &made),
        BLZ_ERR_INDEX, "to 1 at most");
    EXPECT_ERROR(blz_sparse_upload(NULL, BLZ_DOUBLE, 1, 1, starts, starts, values, &made),
                 BLZ_ERR_ARGUMENT, "impossible length");
    EXPECT_ERROR(blz_sparse_upload(NULL, BLZ_DOUBLE, 3, 1, NULL, starts, values, &made),
                 BLZ_ERR_ARGUMENT, "starts");
    EXPECT_ERROR(blz_sparse_upload(NULL, BLZ_DOUBLE, 3, 1, starts, NULL, values, &made),
                 BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_sparse_upload(NULL, BLZ_DOUBLE, 3, 1, starts, starts, NULL, &made),
                 BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_sparse_upload(NULL, BLZ_INT64, 3, 1, starts, starts, values, &made),
                 BLZ_ERR_TYPE, "not int64");
    EXPECT_ERROR(blz_sparse_upload(NULL, BLZ_DOUBLE, -3, 1, starts, starts, values, &made),
                 BLZ_ERR_SIZE, "negative");
    EXPECT_ERROR(blz_sparse_download(a, 2, NULL, NULL, NULL), BLZ_ERR_SIZE, "3 entries");
    EXPECT_ERROR(blz_sparse_download(a, 3, NULL, NULL, NULL), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_sparse_from_triplets(2, 2, 2, x, x, x, &made), BLZ_ERR_ARGUMENT, "origin");
    EXPECT_ERROR(blz_sparse_transpose(x, false, &made), BLZ_ERR_TYPE, "for a sparse matrix");
    EXPECT_ERROR(blz_sparse_cast(NULL, BLZ_SINGLE, &made), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_sparse_unary("plus", a, &made), BLZ_ERR_ARGUMENT, "of one array");
    EXPECT_ERROR(blz_sparse_binary(NULL, a, a, &made), BLZ_ERR_ARGUMENT, "no element-wise");
    EXPECT_ERROR(blz_sparse_sum(a, 2, &made), BLZ_ERR_ARGUMENT, "0 or 1");
    EXPECT_ERROR(blz_sparse_multiply(a, NULL, &made), BLZ_ERR_ARGUMENT, "NULL");
    EXPECT_ERROR(blz_sparse_multiply(a, a, &made), BLZ_ERR_SIZE, "2x3 and 2x3");
    EXPECT_ERROR(blz_sparse_solve_triangular(a, transposed(x), &made), BLZ_ERR_UNSUPPORTED,
                 "triangular");
    EXPECT_ERROR(blz_download(a, room, sizeof room), BLZ_ERR_UNSUPPORTED, "blz_sparse_download");
    EXPECT_ERROR(blz_unary("sin", a, &made), BLZ_ERR_UNSUPPORTED, "sparse");
    assert_true(!made && blz_sparse_count(x) == -1 && blz_sparse_count(NULL) == -1);
}

static void test_a_matrix_moves_and_is_lost_at_a_reset(NO_STATE)
{
    blz_array *a = small_matrix();
    blz_device *cpu;
    blz_array *made;

    EVALUATE(a);
    EXPECT_OK(blz_device_find("cpu", &cpu));
    blz_array *moved = MADE(blz_move(a, cpu, &made));
    assert_true(blz_array_is_sparse(moved) && blz_array_device(moved) == cpu);
    EXPECT_VALUES(dense(moved), 1, 0, 0, 0, 2, 3);

    EXPECT_OK(blz_device_reset(NULL));
    EXPECT_ERROR(blz_sparse_transpose(a, false, &made), BLZ_ERR_RESET, "no longer exists");
    EXPECT_ERROR(blz_move(a, cpu, &made), BLZ_ERR_RESET, "no longer exists");
}

/* With 4 on the diagonal, and -1 below it; with `both`, above it too. */
static blz_array *band(int64_t size, bool both)
{
    host_array x = host_zeros(BLZ_DOUBLE, SHAPE(size, size));

    for (int64_t at = 0; at < x.numel; at++) {
        const int64_t below = at % size - at / size;
        set_part(&x, at, 0, below == 0 ? 4 : -(below == 1 || (both && below == -1)));
    }
    return sparse(to_device(&x));
}

static blz_status multiply_by(void *matrix, blz_array *x, bool adjoint, blz_array **out)
{
    (void)adjoint;
    return blz_sparse_multiply(matrix, x, out);
}

static void test_each_method_solves_with_a_function_and_a_preconditioner(NO_STATE)
{
    blz_array *a = band(30, true);
    blz_array *lower = band(30, false);
    blz_array *x = counting(SHAPE(30, 1));
    blz_array *made;
    const blz_iterative_problem problem = {
        .a = {.function = multiply_by, .context = a},
        .b = product(a, x),
        .preconditioners = {{.matrix = lower},
                            {.matrix = MADE(blz_sparse_transpose(lower, false, &made))}},
        .tolerance = 1e-12,
        .most_iterations = 30};

    EXPECT_NEAR(MADE(blz_sparse_solve_triangular(lower, product(lower, x), &made)), x, 0);
    for (int method = BLZ_PCG; method <= (compiles_slowly() ? BLZ_PCG : BLZ_LSQR); method++) {
        blz_iterative_result result;

        describe_case("method %d", method);
        EXPECT_OK(blz_solve_iteratively((blz_iterative_method)method, &problem, &result));
        assert_int_equal(result.outcome, BLZ_CONVERGED);
        assert_true(result.relative_residual < 1e-11 &&
                    (double)result.step_count >= result.iteration);
        assert_true(result.residuals[result.step_count] < 1e-11 * result.residuals[0]);
        EXPECT_NEAR(result.x, x, 1e-9);
        blz_free_iterative_result(&result);
    }
}

static bool always(void)
{
    return true;
}

static void test_a_solve_that_fails_leaves_nothing(NO_STATE)
{
    blz_array *a = small_matrix();
    blz_iterative_problem problem = {.a = {.function = multiply_by, .context = a},
                                     .b = counting(SHAPE(2, 1)),
                                     .most_iterations = -1};
    blz_iterative_result result;

    EXPECT_ERROR(blz_solve_iteratively(BLZ_PCG, &problem, &result), BLZ_ERR_SIZE, "mtimes");
    EXPECT_ERROR(blz_solve_iteratively(BLZ_LSQR + 1, &problem, &result), BLZ_ERR_ARGUMENT,
                 "method");
    EXPECT_ERROR(blz_solve_iteratively(BLZ_PCG, NULL, &result), BLZ_ERR_ARGUMENT, "NULL");

    problem.a = (blz_operator){0};
    blz_set_interrupt_poll(always);
    const blz_status status = blz_solve_iteratively(BLZ_PCG, &problem, &result);
    blz_set_interrupt_poll(NULL);
    EXPECT_ERROR(status, BLZ_ERR_INTERRUPTED, "interrupted");
    assert_true(!result.x && !result.residuals);
}

/* Each step needs memory of its own, so that each fails at some limit. */
static blz_status work_with(blz_array *a, blz_array *b, blz_iterative_result *result)
{
    blz_array *made[4] = {NULL};
    blz_status status = blz_sparse_transpose(a, false, &made[0]);

    if (status == BLZ_OK)
        status = blz_sparse_multiply(made[0], a, &made[1]);
    if (status == BLZ_OK)
        status = blz_sparse_binary("plus", made[1], a, &made[2]);
    if (status == BLZ_OK)
        status = blz_sparse_solve_triangular(a, b, &made[3]);

    const blz_iterative_problem problem = {
        .a = {.matrix = made[2]}, .b = made[3], .tolerance = 1e-8, .most_iterations = 100};
    if (status == BLZ_OK)
        status = blz_solve_iteratively(BLZ_GMRES, &problem, result);
    for (int i = 0; i < COUNT_OF(made); i++)
        blz_release(made[i]);
    return status;
}

static void test_running_out_of_memory_loses_nothing(NO_STATE)
{
    blz_status status = BLZ_ERR_MEMORY;
    blz_iterative_result result;
    int failures = -1;

    if (!runs_on_cpu())
        skip(); /* the steps are the same, and a GPU's libraries have needs of their own */

    blz_array *a = band(300, false);
    blz_array *b = counting(SHAPE(300, 1));
    for (int64_t room = 0; status == BLZ_ERR_MEMORY; room += 1000, failures++) {
        limit_memory(room);
        status = work_with(a, b, &result);
    }
    EXPECT_OK(status);
    assert_true(failures > 10 && result.outcome == BLZ_CONVERGED);
    blz_free_iterative_result(&result);
}

static const struct CMUnitTest tests[] = {
    TEST(test_columns_go_there_and_back_without_zeros),
    TEST(test_triplets_for_one_place_are_summed),
    TEST(test_arithmetic_is_that_of_dense_arrays),
    TEST(test_bad_arguments_are_refused),
    TEST(test_a_matrix_moves_and_is_lost_at_a_reset),
    TEST(test_each_method_solves_with_a_function_and_a_preconditioner),
    TEST(test_a_solve_that_fails_leaves_nothing),
    TEST(test_running_out_of_memory_loses_nothing),
};
TEST_GROUP(sparse, tests);
