/* Operators and element-wise functions on sparse matrices. */
#include "mlang/functions/sparse/steps.h"

#include <math.h>

void blz_m_run_sparse_elementwise(blz_m_call *call)
{
    const char *name = call->function->name;
    blz_array *first = blz_m_matrix(call, &call->args[0]);
    blz_array *made;

    if (call->count == 1)
        blz_m_return_array(call, BLZ_M_STEP(call, blz_sparse_unary(name, first, &made)));
    else
        blz_m_return_array(call,
                           blz_m_any_binary(call, name, first, blz_m_matrix(call, &call->args[1])));
}

static bool is_scalar(const blz_array *x)
{
    return blz_array_numel(x) == 1;
}

/* A sparse scalar does not make a dense matrix sparse. */
static blz_array *scaled(blz_m_call *call, const char *function, blz_array *x, blz_array *scalar)
{
    if (is_scalar(x) && blz_array_is_sparse(scalar))
        return blz_m_any_binary(call, function, x, scalar);
    return blz_m_any_binary(call, function, x, blz_m_dense(call, scalar));
}

static blz_array *product(blz_m_call *call, blz_array *a, blz_array *b)
{
    if (is_scalar(a) || is_scalar(b))
        return is_scalar(b) ? scaled(call, "times", a, b) : scaled(call, "times", b, a);
    if (blz_array_is_sparse(a) || blz_array_is_sparse(b))
        return blz_m_sparse_product(call, a, b);

    const blz_m_value factors[] = {blz_m_argument(a), blz_m_argument(b)};
    return blz_m_apply(call, "mtimes", 2, factors);
}

static void multiply(blz_m_call *call, int variant)
{
    blz_array *result = blz_m_matrix(call, &call->args[0]);

    (void)variant;
    for (int i = 1; i < call->count; i++)
        result = product(call, result, blz_m_matrix(call, &call->args[i]));
    blz_m_return_array(call, result);
}

/* The host has its own answer for a singular matrix. */
static blz_array *substituted(blz_m_call *call, blz_array *a, blz_array *b)
{
    blz_array *made;

    if (!blz_m_ok(call))
        return NULL;

    const blz_status status = blz_sparse_solve_triangular(a, b, &made);
    if (status == BLZ_ERR_DOMAIN)
        blz_m_unsupported(call, "for a singular sparse matrix");
    else if (status == BLZ_ERR_UNSUPPORTED)
        blz_m_unsupported(call, "for a sparse matrix that is not triangular");
    return blz_m_keep(call, status, &made);
}

/* The variant is the place of the divisor. */
static void divide(blz_m_call *call, int divisor)
{
    const blz_m_value *dividend = &call->args[!divisor];
    const bool is_by_scalar = blz_m_numel(&call->args[divisor]) == 1;
    const bool is_sparse = blz_m_is_sparse(dividend) && blz_m_is_sparse(&call->args[divisor]);

    if (!is_by_scalar && is_sparse && !blz_m_is_vector(dividend))
        blz_m_unsupported(call, "for two sparse matrices");

    blz_array *a = blz_m_matrix(call, &call->args[divisor]);
    blz_array *b = blz_m_matrix(call, dividend);
    blz_array *x;
    if (is_by_scalar) {
        x = scaled(call, "rdivide", b, a);
    } else if (!blz_array_is_sparse(a)) {
        blz_m_run_on_dense(call);
        return;
    } else if (divisor == 0) {
        x = substituted(call, a, blz_m_dense(call, b));
    } else {
        b = blz_m_any_transposed(call, blz_m_dense(call, b), false);
        x = substituted(call, blz_m_any_transposed(call, a, false), b);
        x = blz_m_any_transposed(call, x, false);
    }
    blz_m_return_array(call, is_sparse ? blz_m_sparse(call, x) : x);
}

static void divide_elements(blz_m_call *call, int divisor)
{
    blz_array *a = blz_m_matrix(call, &call->args[divisor]);
    blz_array *b = blz_m_matrix(call, &call->args[!divisor]);

    blz_m_return_array(call, blz_m_any_binary(call, "rdivide", b, a));
}

/* By squaring. */
static blz_array *whole_power(blz_m_call *call, blz_array *a, int64_t exponent)
{
    if (exponent == 1)
        return a;

    blz_array *half = whole_power(call, a, exponent / 2);
    blz_array *square = blz_m_sparse_product(call, half, half);
    return exponent % 2 ? blz_m_sparse_product(call, square, a) : square;
}

static void power(blz_m_call *call, int variant)
{
    const blz_m_value *given = &call->args[1];
    const bool is_plain = blz_m_is_numeric(given) && !blz_m_is_sparse(given) &&
                          given->type == BLZ_DOUBLE && blz_m_numel(given) == 1;
    const double exponent = is_plain ? blz_m_number(call, given, "the exponent") : NAN;
    const blz_type type = blz_is_float(call->args[0].type) ? call->args[0].type : BLZ_DOUBLE;
    blz_array *a = blz_m_any_cast(call, call->args[0].array, type);
    const blz_shape shape = blz_m_shape_of(a);

    (void)variant;
    if (shape.dims[0] != shape.dims[1])
        blz_m_fail(call, BLZ_ERR_SIZE, "the matrix must be square; use .^ for its elements");
    else if (exponent == 0)
        blz_m_return_array(call, blz_m_sparse_diagonal(call, blz_real_type(type), &shape, 1));
    else if (exponent > 0 && exponent <= INT32_MAX && exponent == floor(exponent))
        blz_m_return_array(call, whole_power(call, a, (int64_t)exponent));
    else
        blz_m_unsupported(call, "for such a power of a sparse matrix");
}

/* The blocks lie along a row, so that each meets all that is within one. */
static blz_array *block_subscripts(blz_m_call *call, blz_array *blocks, int64_t size,
                                   blz_array *within)
{
    blz_array *starts = blz_m_with(call, "times", blz_m_lay_along(call, blocks, 1), (double)size);

    return blz_m_binary(call, "plus", starts, within);
}

static blz_array *kronecker_product(blz_m_call *call, blz_array *a, blz_array *b)
{
    const blz_m_entries outer = blz_m_entries_of(call, a, false);
    const blz_m_entries inner = blz_m_entries_of(call, b, false);
    int64_t dims[2];

    for (int d = 0; d < 2; d++) {
        if (__builtin_mul_overflow(blz_m_size_of(a, d), blz_m_size_of(b, d), &dims[d]))
            dims[d] = INT64_MAX;
    }
    const blz_m_entries all = {
        block_subscripts(call, outer.rows, blz_m_size_of(b, 0), inner.rows),
        block_subscripts(call, outer.columns, blz_m_size_of(b, 1), inner.columns),
        blz_m_binary(call, "times", blz_m_lay_along(call, outer.values, 1), inner.values)};
    return blz_m_from_entries(call, dims[0], dims[1], all);
}

static void kronecker(blz_m_call *call, int variant)
{
    blz_array *result = blz_m_sparse(call, blz_m_matrix(call, &call->args[0]));

    (void)variant;
    for (int i = 1; i < call->count; i++)
        result =
            kronecker_product(call, result, blz_m_sparse(call, blz_m_matrix(call, &call->args[i])));
    blz_m_return_array(call, result);
}

/* clang-format off */
const blz_m_sparse_version blz_m_sparse_arithmetic[] = {
    {"mtimes",   multiply,        0, true},
    {"mldivide", divide,          0, true},
    {"mrdivide", divide,          1, true},
    {"ldivide",  divide_elements, 0, true},
    {"mpower",   power,           0, false},
    {"kron",     kronecker,       0, true},
    {0}};
/* clang-format on */
