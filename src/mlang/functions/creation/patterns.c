/* Grids and matrices that are made of a few vectors. */
#include "mlang/algorithms.h"

/* Each input becomes a view of the whole grid. With `swaps`, the first runs across. */
static void return_grid(blz_m_call *call, int rank, bool swaps)
{
    blz_array *axes[BLZ_MAX_DIMS] = {NULL};
    blz_shape shape = {.rank = rank};

    for (int i = 0; i < rank; i++) {
        const blz_m_value *values = &call->args[i < call->count ? i : call->count - 1];
        const int dimension = swaps && i < 2 ? 1 - i : i;
        shape.dims[dimension] = blz_m_numel(values);
        axes[i] = blz_m_lay_along(call, blz_m_array(call, values), dimension);
    }
    for (int i = 0; i == 0 || i < call->wanted; i++)
        blz_m_return_array(call, blz_m_expand(call, axes[i], &shape));
}

static void mesh_grid(blz_m_call *call)
{
    return_grid(call, call->count == 3 || call->wanted == 3 ? 3 : 2, true);
}

static void n_d_grid(blz_m_call *call)
{
    if (call->count > 1 && call->wanted > call->count)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "%d inputs give at most as many outputs", call->count);
    else
        return_grid(call, call->wanted > call->count ? call->wanted : call->count, false);
}

/* A column. */
static blz_array *read_vector(blz_m_call *call, int index)
{
    const blz_m_value *vector = &call->args[index];

    if (!blz_m_is_vector(vector) && !blz_m_is_placeholder(vector))
        blz_m_fail(call, BLZ_ERR_SIZE, "input %d must be a vector", index + 1);
    return blz_m_flatten(call, blz_m_array(call, vector));
}

static blz_array *after_first(blz_m_call *call, blz_array *column)
{
    const int64_t length = blz_m_size_of(column, 0);

    return length > 0 ? blz_m_slice(call, column, 0, 1, 1, length - 1) : column;
}

/* Element (i, j) is element start + i + step * j of the two columns, one after the other. */
static void return_bands(blz_m_call *call, blz_array *const parts[2], double start, double step,
                         int64_t rows, int64_t columns)
{
    blz_array *across = blz_m_range(call, start, step, columns);
    blz_array *positions = blz_m_binary(call, "plus", blz_m_places(call, 0, rows), across);

    blz_m_return_array(call, blz_m_gather(call, blz_m_join(call, 0, 2, parts), positions));
}

/* The column has the diagonal. A lone input is the first row, of a matrix that is Hermitian apart
 * from its diagonal. */
static void toeplitz(blz_m_call *call)
{
    blz_array *column = read_vector(call, 0);
    blz_array *row = read_vector(call, call->count - 1);
    const int64_t rows = blz_m_size_of(column, 0);
    const int64_t columns = blz_m_size_of(row, 0);

    if (call->count == 1 && rows > 1 && blz_is_complex(blz_m_type_of(row))) {
        blz_array *parts[] = {blz_m_slice(call, row, 0, 0, 1, 1),
                              blz_m_unary(call, "conj", after_first(call, row))};
        column = blz_m_join(call, 0, 2, parts);
    }

    const int64_t above = columns > 0 ? columns - 1 : 0;
    blz_array *parts[] = {blz_m_slice(call, row, 0, above, -1, above), column};
    return_bands(call, parts, (double)above, -1, rows, columns);
}

/* The column has the anti-diagonal. */
static void hankel(blz_m_call *call)
{
    blz_array *column = read_vector(call, 0);
    const blz_shape shape = blz_m_shape_of(column);
    blz_array *row =
        call->count > 1 ? read_vector(call, 1) : blz_m_filled(call, BLZ_DOUBLE, &shape, 0);
    blz_array *parts[] = {column, after_first(call, row)};

    return_bands(call, parts, 0, 1, shape.dims[0], blz_m_size_of(row, 0));
}

/* Powers are running products, which are exact where the results are whole and small. */
static void vandermonde(blz_m_call *call)
{
    blz_array *values = read_vector(call, 0);
    const int64_t count = blz_m_whole_at(call, 1, blz_m_size_of(values, 0), "the column count");

    if (count < 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "the column count cannot be negative");
    blz_array *is_first = blz_m_with(call, "eq", blz_m_places(call, 1, count), 0);
    blz_array *factors = blz_m_select(call, is_first, blz_m_scalar(call, 1), values);
    blz_array *powers = blz_m_scan(call, BLZ_PRODUCT, factors, 1);
    powers = blz_m_reversed(call, powers, 1);
    blz_m_return_array(call, blz_m_convert(call, powers, call->args[0].type));
}

static void companion(blz_m_call *call)
{
    blz_array *coefficients = read_vector(call, 0);
    const int64_t degree = blz_m_size_of(coefficients, 0) - 1;
    blz_array *made;

    if (degree < 1) {
        const blz_type type = blz_is_float(call->args[0].type) ? call->args[0].type : BLZ_DOUBLE;
        blz_m_return_array(call, blz_m_filled(call, type, &(blz_shape){2, {0, 0}}, 0));
        return;
    }
    blz_array *rest = blz_m_lay_along(call, after_first(call, coefficients), 1);
    blz_array *leading = blz_m_slice(call, coefficients, 0, 0, 1, 1);
    blz_array *parts[] = {
        blz_m_binary(call, "rdivide", blz_m_unary(call, "uminus", rest), leading),
        BLZ_M_STEP(call, blz_identity(call->device, BLZ_DOUBLE, degree - 1, degree, &made))};
    blz_m_return_array(call, blz_m_join(call, 0, 2, parts));
}

/* clang-format off */
const blz_m_function blz_m_pattern_functions[] = {
    /* name      run          dispatch  inputs results data variant help */
    {"meshgrid", mesh_grid,   BLZ_M_METHOD, 1, 3, 3, 0, 0,
     "[X, Y] = meshgrid (U, V)\n[X, Y, Z] = meshgrid (U, V, W)\n[X, Y, ...] = meshgrid (V)"},
    {"ndgrid",   n_d_grid,    BLZ_M_METHOD, 1, BLZ_MAX_DIMS, BLZ_MAX_DIMS, 0, 0,
     "[X1, X2, ...] = ndgrid (V1, V2, ...)\n[X1, X2, ...] = ndgrid (V)"},
    {"toeplitz", toeplitz,    BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "T = toeplitz (ROW)\nT = toeplitz (COLUMN, ROW)"},
    {"hankel",   hankel,      BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "H = hankel (COLUMN)\nH = hankel (COLUMN, ROW)"},
    {"vander",   vandermonde, BLZ_M_METHOD, 1, 2, 1, 1, 0, "A = vander (V)\nA = vander (V, N)"},
    {"compan",   companion,   BLZ_M_METHOD, 1, 1, 1, 1, 0, "A = compan (P)"},
    {0}};
/* clang-format on */
