/* Times Blazer's sparse products beside cuSPARSE's, in double, with everything on the device. The
 * cuSPARSE columns are its default algorithm and the one that gives the same bits on every run.
 *
 *   nvcc -O2 bench/sparse_cusparse.cu -Iinclude -Lbuild -lblazer -lcusparse -o sparse_cusparse
 *   LD_LIBRARY_PATH=build BLAZER_DEVICE=cuda ./sparse_cusparse */
#include <blazer.h>
#include <cuda_runtime.h>
#include <cusparse.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 1000, SIZE = SIDE * SIDE, MOST_ENTRIES = 40 * SIZE, COLUMNS = 32, REPEATS = 20 };

/* Compressed by rows. */
typedef struct {
    int64_t count, *starts, *places;
    double *values;
} matrix;

static void check(int failure, const char *what)
{
    if (failure) {
        fprintf(stderr, "%s failed with %d: %s\n", what, failure, blz_last_error());
        exit(EXIT_FAILURE);
    }
}

#define CHECK(call) check((int)(call), #call)

static double microseconds(void)
{
    struct timespec now;

    CHECK(blz_device_wait(NULL));
    CHECK(cudaDeviceSynchronize());
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void add(matrix *a, int64_t place)
{
    a->places[a->count] = place;
    a->values[a->count++] = 1 + (double)(place % 3);
}

static void stencil_row(matrix *a, int64_t row)
{
    static const int offsets[] = {-SIDE, -1, 0, 1, SIDE};

    for (int i = 0; i < 5; i++) {
        if (row + offsets[i] >= 0 && row + offsets[i] < SIZE)
            add(a, row + offsets[i]);
    }
}

static void scatter_row(matrix *a, int64_t length)
{
    for (int64_t i = 0; i < length; i++)
        add(a, i * (SIZE / length) + rand() % (SIZE / length));
}

static void random_row(matrix *a, int64_t row)
{
    (void)row;
    scatter_row(a, 16);
}

static void uneven_row(matrix *a, int64_t row)
{
    scatter_row(a, SIZE / (1 + row * 7919 % SIZE));
}

static void *on_device(const void *host, size_t bytes)
{
    void *memory;

    CHECK(cudaMalloc(&memory, bytes));
    CHECK(host ? cudaMemcpy(memory, host, bytes, cudaMemcpyHostToDevice)
               : cudaMemset(memory, 0, bytes));
    return memory;
}

static void *narrowed_on_device(const int64_t *wide, int64_t count)
{
    int32_t *narrow = new int32_t[count];

    for (int64_t i = 0; i < count; i++)
        narrow[i] = (int32_t)wide[i];
    void *memory = on_device(narrow, (size_t)count * sizeof *narrow);
    delete[] narrow;
    return memory;
}

static double time_blazer(blz_array *a, blz_array *x, int repeats)
{
    double started = 0;

    for (int i = -1; i < repeats; i++) {
        blz_array *y;
        if (i == 0)
            started = microseconds();
        CHECK(blz_sparse_multiply(a, x, &y));
        CHECK(blz_evaluate(1, &y));
        blz_release(y);
    }
    return (microseconds() - started) / repeats;
}

static const double one = 1;
static const double zero = 0;
static const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
static cusparseHandle_t handle;
static void *input, *output, *workspace;

static double time_vector(cusparseSpMatDescr_t a, cusparseSpMVAlg_t algorithm)
{
    cusparseDnVecDescr_t x, y;
    double started = 0;

    CHECK(cusparseCreateDnVec(&x, SIZE, input, CUDA_R_64F));
    CHECK(cusparseCreateDnVec(&y, SIZE, output, CUDA_R_64F));
    for (int i = -1; i < REPEATS; i++) {
        if (i == 0)
            started = microseconds();
        CHECK(cusparseSpMV(handle, plain, &one, a, x, &zero, y, CUDA_R_64F, algorithm, workspace));
    }
    return (microseconds() - started) / REPEATS;
}

static double time_columns(cusparseSpMatDescr_t a, cusparseSpMMAlg_t algorithm)
{
    cusparseDnMatDescr_t x, y;
    double started = 0;

    CHECK(cusparseCreateDnMat(&x, SIZE, COLUMNS, SIZE, input, CUDA_R_64F, CUSPARSE_ORDER_COL));
    CHECK(cusparseCreateDnMat(&y, SIZE, COLUMNS, SIZE, output, CUDA_R_64F, CUSPARSE_ORDER_COL));
    for (int i = -1; i < REPEATS; i++) {
        if (i == 0)
            started = microseconds();
        CHECK(cusparseSpMM(handle, plain, plain, &one, a, x, &zero, y, CUDA_R_64F, algorithm,
                           workspace));
    }
    return (microseconds() - started) / REPEATS;
}

/* Up to where the result would be copied out. */
static double time_square(cusparseSpMatDescr_t a)
{
    const cusparseSpGEMMAlg_t algorithm = CUSPARSE_SPGEMM_DEFAULT;
    double started = 0;

    for (int i = 0; i < 2; i++) {
        char *second = (char *)workspace + (1 << 30);
        size_t bytes[2] = {0};
        cusparseSpGEMMDescr_t work;
        cusparseSpMatDescr_t c;

        started = microseconds();
        CHECK(cusparseSpGEMM_createDescr(&work));
        CHECK(cusparseCreateCsr(&c, SIZE, SIZE, 0, output, NULL, NULL, CUSPARSE_INDEX_32I,
                                CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
        for (int pass = 0; pass < 2; pass++)
            CHECK(cusparseSpGEMM_workEstimation(handle, plain, plain, &one, a, a, &zero, c,
                                                CUDA_R_64F, algorithm, work, &bytes[0],
                                                pass ? workspace : NULL));
        for (int pass = 0; pass < 2; pass++)
            CHECK(cusparseSpGEMM_compute(handle, plain, plain, &one, a, a, &zero, c, CUDA_R_64F,
                                         algorithm, work, &bytes[1], pass ? second : NULL));
    }
    return microseconds() - started;
}

static blz_array *ones(int64_t columns)
{
    const int64_t dims[] = {SIZE, columns};
    blz_array *x;

    CHECK(blz_fill(NULL, BLZ_DOUBLE, 2, dims, 1, &x));
    return x;
}

static void compare(const char *name, matrix *a, void (*add_row)(matrix *a, int64_t row))
{
    blz_array *transposed, *ours;
    cusparseSpMatDescr_t theirs;

    a->count = 0;
    for (int64_t row = 0; row < SIZE; row++) {
        add_row(a, row);
        a->starts[row + 1] = a->count;
    }
    CHECK(blz_sparse_upload(NULL, BLZ_DOUBLE, SIZE, SIZE, a->starts, a->places, a->values,
                            &transposed));
    CHECK(blz_sparse_transpose(transposed, false, &ours));
    CHECK(cusparseCreateCsr(&theirs, SIZE, SIZE, a->count, narrowed_on_device(a->starts, SIZE + 1),
                            narrowed_on_device(a->places, a->count),
                            on_device(a->values, (size_t)a->count * sizeof(double)),
                            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                            CUDA_R_64F));

    printf("%-8s times a vector  %9.0f", name, time_blazer(ours, ones(1), REPEATS));
    printf(" %9.0f", time_vector(theirs, CUSPARSE_SPMV_ALG_DEFAULT));
    printf(" %9.0f\n", time_vector(theirs, CUSPARSE_SPMV_CSR_ALG2));
    printf("%-8s times %d columns %8.0f", name, COLUMNS, time_blazer(ours, ones(COLUMNS), REPEATS));
    printf(" %9.0f", time_columns(theirs, CUSPARSE_SPMM_ALG_DEFAULT));
    printf(" %9.0f\n", time_columns(theirs, CUSPARSE_SPMM_CSR_ALG3));
    if (add_row == stencil_row) {
        printf("%-8s squared         %9.0f", name, time_blazer(ours, ours, 2));
        printf(" %9.0f\n", time_square(theirs));
    }
}

int main(void)
{
    const size_t dense_bytes = (size_t)SIZE * COLUMNS * sizeof(double);
    matrix a = {0, new int64_t[SIZE + 1](), new int64_t[MOST_ENTRIES], new double[MOST_ENTRIES]};

    CHECK(cusparseCreate(&handle));
    input = on_device(NULL, dense_bytes);
    output = on_device(NULL, dense_bytes);
    workspace = on_device(NULL, (size_t)4 << 30);
    printf("%-24s %9s %9s %9s\n", "microseconds", "Blazer", "cuSPARSE", "same bits");
    compare("stencil", &a, stencil_row);
    compare("random", &a, random_row);
    compare("uneven", &a, uneven_row);
    return EXIT_SUCCESS;
}
