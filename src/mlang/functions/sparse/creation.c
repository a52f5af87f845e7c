/* Making sparse matrices, and dense ones of them. */
#include "base/numbers.h"
#include "mlang/functions/creation/construction.h"
#include "mlang/functions/sparse/steps.h"
#include "ops/unchecked.h"

#include <inttypes.h>
#include <math.h>

static blz_array *dense_argument(blz_m_call *call, int index)
{
    if (!blz_m_is_numeric(&call->args[index]) && !blz_m_is_sparse(&call->args[index]))
        blz_m_fail(call, BLZ_ERR_TYPE, "input %d must be numeric or logical", index + 1);
    return blz_m_dense(call, blz_m_matrix(call, &call->args[index]));
}

static int64_t size_at(blz_m_call *call, int index)
{
    const int64_t size = blz_m_whole_at(call, index, 0, "a size");

    if (size < 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "a size cannot be negative");
    return size;
}

/* Subscripts that are wrong give 1, and are refused later. */
static int64_t greatest_subscript(blz_m_call *call, blz_array *subscripts)
{
    int64_t greatest = 0;

    if (blz_m_ok(call) && !blz_is_complex(blz_array_type(subscripts)))
        call->status = blz_greatest_subscript(subscripts, 0, &greatest);
    return blz_max(greatest, blz_array_numel(subscripts) > 0);
}

static blz_array *from_triplets(blz_m_call *call)
{
    const blz_m_value *last = &call->args[call->count - 1];
    const bool is_summed = blz_m_is_text(last, "sum") || blz_m_is_text(last, "summation");
    const int count = call->count - is_summed;
    blz_array *triplets[3];
    int64_t dims[2];
    blz_array *made;

    if (blz_m_is_text(last, "unique"))
        blz_m_unsupported(call, "with 'unique'");
    if (count != 3 && count != 5 && count != 6)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give I, J and V, and then both sizes or neither");
    for (int i = 0; i < 3; i++)
        triplets[i] = dense_argument(call, i);
    for (int d = 0; d < 2; d++)
        dims[d] = count > 3 ? size_at(call, 3 + d) : greatest_subscript(call, triplets[d]);
    if (count == 6)
        size_at(call, 5);
    return BLZ_M_STEP(call, blz_sparse_from_triplets(dims[0], dims[1], 1, triplets[0], triplets[1],
                                                     triplets[2], &made));
}

static void sparse(blz_m_call *call)
{
    if (call->count == 1) {
        blz_m_return_array(call, blz_m_sparse(call, blz_m_matrix(call, &call->args[0])));
    } else if (call->count == 2) {
        const blz_shape shape = {2, {size_at(call, 0), size_at(call, 1)}};
        blz_m_return_array(call, blz_m_sparse_diagonal(call, BLZ_DOUBLE, &shape, 0));
    } else {
        blz_m_return_array(call, from_triplets(call));
    }
}

static void full(blz_m_call *call)
{
    blz_m_return_array(call, blz_m_dense(call, blz_m_matrix(call, &call->args[0])));
}

static void identity(blz_m_call *call)
{
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (blz_m_read_construction(call, 0, &wanted))
        blz_m_return_array(call, blz_m_sparse_diagonal(call, wanted.type, &wanted.shape, 1));
}

static blz_type class_of_values(const blz_m_value *a)
{
    return blz_real_type(a->type) == BLZ_SINGLE ? BLZ_SINGLE : BLZ_DOUBLE;
}

static void ones_at_entries(blz_m_call *call)
{
    blz_array *a = blz_m_sparse(call, blz_m_matrix(call, &call->args[0]));
    blz_array *one = blz_m_typed_scalar(call, class_of_values(&call->args[0]), 1);

    blz_m_return_array(call, blz_m_with_values(call, a, one));
}

static blz_array *random_values(blz_m_call *call, blz_type type, int64_t count)
{
    const blz_distribution distribution = (blz_distribution)call->function->variant;
    blz_array *made;

    return BLZ_M_STEP(call, blz_random(call->device, distribution, type, 1, &count, &made));
}

/* The places are distinct, so the count is just what the density asks for. */
static blz_array *random_matrix(blz_m_call *call, int size_count)
{
    const int64_t rows = size_at(call, 0);
    const int64_t columns = size_at(call, size_count - 1);
    const double density = blz_m_number(call, &call->args[size_count], "the density");
    const double numel = (double)rows * (double)columns;
    blz_type type = BLZ_DOUBLE;

    if (!(density >= 0 && density <= 1))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the density must be from 0 to 1");
    for (int i = size_count + 1; i < call->count; i++) {
        if (!blz_m_is_text(&call->args[i], "gpuArray") && !blz_m_find_class(&call->args[i], &type))
            blz_m_unsupported(call, "for a condition number");
    }

    const blz_m_value args[] = {blz_m_number_value(call, numel),
                                blz_m_number_value(call, round(density * numel))};
    blz_array *positions = blz_m_flatten(call, blz_m_apply(call, "randperm", 2, args));
    blz_array *values = random_values(call, type, blz_array_numel(positions));
    positions = blz_m_with(call, "minus", positions, 1);
    return blz_m_from_entries(call, rows, columns,
                              blz_m_entries_from_positions(call, positions, values, rows));
}

static blz_array *random_like(blz_m_call *call)
{
    blz_array *a = blz_m_sparse(call, blz_m_matrix(call, &call->args[0]));
    blz_array *values = random_values(call, class_of_values(&call->args[0]), blz_sparse_count(a));

    return blz_m_with_values(call, a, values);
}

static void random_entries(blz_m_call *call)
{
    if (call->count == 2)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give a matrix, or two sizes and a density");
    else
        blz_m_return_array(call, call->count > 2 ? random_matrix(call, 2) : random_like(call));
}

/* The lower triangle is mirrored. */
static void random_symmetric(blz_m_call *call)
{
    blz_array *a = call->count > 1 ? random_matrix(call, 1) : random_like(call);
    const blz_m_entries all = blz_m_entries_of(call, a, false);
    const int64_t size = blz_m_size_of(a, 0);

    if (size != blz_m_size_of(a, 1))
        blz_m_fail(call, BLZ_ERR_SIZE, "the matrix must be square");
    const blz_m_entries lower =
        blz_m_entries_where(call, all, blz_m_binary(call, "ge", all.rows, all.columns));
    const blz_m_entries below =
        blz_m_entries_where(call, all, blz_m_binary(call, "gt", all.rows, all.columns));
    const blz_m_entries above = {below.columns, below.rows, below.values};
    blz_array *triangle = blz_m_from_entries(call, size, size, lower);
    blz_m_return_array(call, blz_m_any_binary(call, "plus", triangle,
                                              blz_m_from_entries(call, size, size, above)));
}

/* Row k of the bands belongs to column k of a matrix that is tall or square, and to row k of a wide
 * one. A single row or column of bands is repeated. */
static void from_diagonals(blz_m_call *call)
{
    if (call->count < 4 || call->wanted > 1) {
        blz_m_unsupported(call, "for reading or replacing diagonals");
        return;
    }

    const int64_t rows = size_at(call, 2);
    const int64_t columns = size_at(call, 3);
    const bool is_wide = rows < columns;
    blz_array *bands = dense_argument(call, 0);
    blz_array *offsets = blz_m_convert(call, dense_argument(call, 1), BLZ_DOUBLE);
    const blz_shape shape = {2, {blz_min(rows, columns), blz_array_numel(offsets)}};
    const blz_shape given = blz_m_shape_of(bands);

    if (given.rank > 2 || (given.dims[0] != 1 && given.dims[0] < shape.dims[0]) ||
        (given.dims[1] != 1 && given.dims[1] != shape.dims[1]))
        blz_m_fail(call, BLZ_ERR_SIZE,
                   "the bands must have a column for each diagonal, and %" PRId64 " rows at least",
                   shape.dims[0]);
    if (given.dims[0] != 1)
        bands = blz_m_slice(call, bands, 0, 0, 1, shape.dims[0]);

    blz_array *own = blz_m_expand(call, blz_m_places(call, 0, shape.dims[0]), &shape);
    blz_array *other =
        blz_m_binary(call, is_wide ? "plus" : "minus", own, blz_m_lay_along(call, offsets, 1));
    blz_array *is_outside =
        blz_m_binary(call, "or", blz_m_with(call, "lt", other, 0),
                     blz_m_with(call, "ge", other, (double)blz_max(rows, columns)));
    const blz_m_entries all = {is_wide ? own : other, is_wide ? other : own,
                               blz_m_expand(call, bands, &shape)};
    const blz_m_entries inside =
        blz_m_entries_where(call, all, blz_m_unary(call, "not", is_outside));
    blz_m_return_array(call, blz_m_from_entries(call, rows, columns, inside));
}

/* clang-format off */
const blz_m_function blz_m_sparse_creation_functions[] = {
    /* name     run              dispatch        inputs results data variant help */
    {"sparse",  sparse,          BLZ_M_METHOD,      1,  7, 1, 0, 0,
     "S = sparse (X)\nS = sparse (M, N)\nS = sparse (I, J, V)\nS = sparse (I, J, V, M, N)\n"
     "S = sparse (I, J, V, M, N, NZMAX)"},
    {"full",    full,            BLZ_M_METHOD,      1,  1, 1, 1, 0, "X = full (S)"},
    {"spones",  ones_at_entries, BLZ_M_METHOD,      1,  1, 1, 1, 0, "R = spones (S)"},
    {"spdiags", from_diagonals,  BLZ_M_METHOD,      1,  4, 2, 0, 0, "S = spdiags (B, D, M, N)"},
    {"speye",   identity,        BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, 0,
     "S = gpuArray.speye (SIZES)\nS = gpuArray.speye (SIZES, CLASS)\n"
     "S = speye (SIZES, 'gpuArray')"},
    {"sprand",  random_entries,  BLZ_M_CONSTRUCTOR, 1,  5, 1, 0, BLZ_UNIFORM,
     "R = gpuArray.sprand (M, N, DENSITY)\nR = gpuArray.sprand (M, N, DENSITY, CLASS)\n"
     "R = sprand (S)"},
    {"sprandn", random_entries,  BLZ_M_CONSTRUCTOR, 1,  5, 1, 0, BLZ_NORMAL,
     "R = gpuArray.sprandn (M, N, DENSITY)\nR = gpuArray.sprandn (M, N, DENSITY, CLASS)\n"
     "R = sprandn (S)"},
    {"sprandsym", random_symmetric, BLZ_M_CONSTRUCTOR, 1, 4, 1, 0, BLZ_NORMAL,
     "R = gpuArray.sprandsym (N, DENSITY)\nR = gpuArray.sprandsym (N, DENSITY, CLASS)\n"
     "R = sprandsym (S)"},
    {0}};
/* clang-format on */
