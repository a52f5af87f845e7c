/* Transposing, reshaping and joining sparse matrices. */
#include "mlang/functions/sparse/steps.h"

static void transpose(blz_m_call *call, int conjugates)
{
    blz_m_return_array(call, blz_m_any_transposed(call, call->args[0].array, conjugates));
}

blz_array *blz_m_sparse_reshaped(blz_m_call *call, blz_array *a, int64_t rows, int64_t columns)
{
    if (!blz_m_ok(call) || (blz_m_size_of(a, 0) == rows && blz_m_size_of(a, 1) == columns))
        return a;

    const blz_m_entries entries = blz_m_entries_of(call, a, false);
    blz_array *positions = blz_m_entry_positions(call, entries, blz_array_dims(a));
    return blz_m_from_entries(call, rows, columns,
                              blz_m_entries_from_positions(call, positions, entries.values, rows));
}

static void reshape(blz_m_call *call, int variant)
{
    const blz_m_value *a = &call->args[0];
    int64_t dims[] = {1, 1};
    int64_t known = 1;
    int missing = -1;

    (void)variant;
    if (call->count > 3 || (call->count == 2 && blz_m_numel(&call->args[1]) != 2))
        blz_m_fail(call, BLZ_ERR_SIZE, "a sparse matrix has two dimensions");
    const double *list = call->count == 2 ? blz_m_numbers(call, &call->args[1], "a size") : NULL;
    for (int d = 0; d < 2 && blz_m_ok(call); d++) {
        if (!list && missing < 0 && blz_m_is_placeholder(&call->args[d + 1]))
            missing = d;
        else
            known = dims[d] = list ? blz_m_whole(call, list[d], "a size")
                                   : blz_m_whole_at(call, d + 1, 0, "a size");
    }
    if (missing >= 0)
        dims[missing] = known > 0 ? blz_m_numel(a) / known : 0;

    blz_shape shape;
    if (blz_m_ok(call) && blz_m_check(call, blz_shape_make(2, dims, &shape)) &&
        blz_shape_numel(&shape) != blz_m_numel(a))
        blz_m_fail(call, BLZ_ERR_SIZE, "can't reshape %s array to %s array",
                   blz_describe_dims(2, a->dims).text, blz_describe_dims(2, dims).text);
    blz_m_return_array(call, blz_m_sparse_reshaped(call, a->array, dims[0], dims[1]));
}

/* Takes the part's size into that of the whole. False for [], which is passed over. */
static bool make_room(blz_m_call *call, const blz_m_value *part, int dimension, int64_t dims[2])
{
    const int across = !dimension;

    if (part->dims[0] == 0 && part->dims[1] == 0)
        return false;
    if (dims[0] == 0 && dims[1] == 0)
        dims[across] = part->dims[across];
    if (part->dims[across] != dims[across] && (blz_m_numel(part) == 0 || dims[0] * dims[1] == 0))
        blz_m_unsupported(call, "for an empty sparse matrix of another size");
    else if (part->dims[across] != dims[across])
        blz_m_fail(call, BLZ_ERR_SIZE, "%s dimensions mismatch (%s vs %s)",
                   dimension == 0 ? "vertical" : "horizontal", blz_describe_dims(2, dims).text,
                   blz_describe_dims(2, part->dims).text);
    dims[dimension] += part->dims[dimension];
    return true;
}

static blz_array *joined(blz_m_call *call, int dimension, int count, const blz_m_value *parts)
{
    blz_array **lists = blz_m_allocate(call, 3 * (size_t)count, sizeof(blz_array *));
    int64_t dims[] = {0, 0};

    for (int i = 0; i < count && blz_m_ok(call); i++) {
        const double start = (double)dims[dimension];
        blz_array *part = blz_m_sparse(call, blz_m_matrix(call, &parts[i]));
        blz_m_entries entries = blz_m_entries_of(call, part, false);
        blz_array **moved = dimension == 0 ? &entries.rows : &entries.columns;

        if (blz_m_ok(call) && make_room(call, &parts[i], dimension, dims))
            *moved = blz_m_with(call, "plus", *moved, start);
        lists[i] = entries.rows;
        lists[count + i] = entries.columns;
        lists[2 * count + i] = entries.values;
    }
    if (!blz_m_ok(call))
        return NULL;

    const blz_m_entries all = {blz_m_join(call, 0, count, lists),
                               blz_m_join(call, 0, count, lists + count),
                               blz_m_join(call, 0, count, lists + count + count)};
    return blz_m_from_entries(call, dims[0], dims[1], all);
}

static void join(blz_m_call *call, int dimension)
{
    blz_m_return_array(call, joined(call, dimension, call->count, call->args));
}

static void join_along(blz_m_call *call, int variant)
{
    const int dimension = blz_m_dimension_at(call, 0);

    (void)variant;
    if (dimension > 1)
        blz_m_fail(call, BLZ_ERR_SIZE, "a sparse matrix has two dimensions");
    blz_m_return_array(call, joined(call, dimension, call->count - 1, call->args + 1));
}

/* clang-format off */
const blz_m_sparse_version blz_m_sparse_shapes[] = {
    {"transpose",  transpose,  false, false},
    {"ctranspose", transpose,  true,  false},
    {"reshape",    reshape,    0,     false},
    {"vertcat",    join,       0,     true},
    {"horzcat",    join,       1,     true},
    {"cat",        join_along, 0,     true},
    {0}};
/* clang-format on */
