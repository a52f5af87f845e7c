/* Diagonals, triangles, rows and columns of sparse matrices. */
#include "base/numbers.h"
#include "mlang/functions/indexing/subscripts.h"
#include "mlang/functions/sparse/steps.h"

#include <stdlib.h>

static blz_array *diagonal_numbers(blz_m_call *call, blz_m_entries entries)
{
    return blz_m_binary(call, "minus", entries.columns, entries.rows);
}

static blz_array *diagonal_matrix(blz_m_call *call, const blz_m_value *vector, int64_t offset)
{
    const blz_m_entries given = blz_m_entries_of(call, vector->array, false);
    blz_array *places = vector->dims[0] == 1 ? given.columns : given.rows;
    const blz_m_entries moved = {blz_m_with(call, "plus", places, (double)blz_max(0, -offset)),
                                 blz_m_with(call, "plus", places, (double)blz_max(0, offset)),
                                 given.values};
    const int64_t size = blz_m_numel(vector) + llabs(offset);

    return blz_m_from_entries(call, size, size, moved);
}

static blz_array *diagonal_of(blz_m_call *call, const blz_m_value *a, int64_t offset)
{
    const int64_t length =
        blz_min(a->dims[0] + blz_min(0, offset), a->dims[1] - blz_max(0, offset));
    blz_m_entries entries = blz_m_entries_of(call, a->array, false);
    blz_array *is_on_it = blz_m_with(call, "eq", diagonal_numbers(call, entries), (double)offset);

    entries = blz_m_entries_where(call, entries, is_on_it);
    entries.rows = offset < 0 ? entries.columns : entries.rows;
    entries.columns = blz_m_scalar(call, 0);
    return blz_m_from_entries(call, blz_max(0, length), 1, entries);
}

static void diagonal(blz_m_call *call, int variant)
{
    const blz_m_value *a = &call->args[0];
    const int64_t offset = blz_m_whole_at(call, 1, 0, "the diagonal's number");

    (void)variant;
    if (call->count > 2)
        blz_m_unsupported(call, "with sizes for a sparse vector");
    else if (blz_m_is_vector(a))
        blz_m_return_array(call, diagonal_matrix(call, a, offset));
    else
        blz_m_return_array(call, blz_m_is_placeholder(a) ? a->array : diagonal_of(call, a, offset));
}

static void keep_triangle(blz_m_call *call, int is_upper)
{
    blz_array *a = call->args[0].array;

    if (call->args[call->count - 1].kind == BLZ_M_TEXT || call->count > 2)
        blz_m_unsupported(call, "with options for sparse matrices");

    const int64_t offset = blz_m_whole_at(call, 1, 0, "the diagonal's number");
    const blz_m_entries entries = blz_m_entries_of(call, a, false);
    blz_array *is_kept =
        blz_m_with(call, is_upper ? "ge" : "le", diagonal_numbers(call, entries), (double)offset);
    blz_array *zero = blz_m_typed_scalar(call, blz_m_type_of(a), 0);
    blz_m_return_array(
        call, blz_m_with_values(call, a, blz_m_select(call, is_kept, entries.values, zero)));
}

/* The matrix whose product with another picks its rows, from the left, or its columns. The dense
 * row checks the subscript. */
static blz_array *picker(blz_m_call *call, const blz_m_value *subscript, int dimension,
                         int64_t extent)
{
    const blz_m_value args[] = {blz_m_argument(blz_m_places(call, 0, extent)), *subscript,
                                blz_m_number_value(call, 1)};
    blz_array *picked = blz_m_apply(call, "indexing", BLZ_COUNT_OF(args), args);
    const int64_t count = blz_array_numel(picked);
    blz_array *places = blz_m_places(call, 0, count);
    blz_array *one = blz_m_typed_scalar(call, BLZ_LOGICAL, 1);

    if (dimension == 0)
        return blz_m_from_entries(call, count, extent, (blz_m_entries){places, picked, one});
    return blz_m_from_entries(call, extent, count, (blz_m_entries){picked, places, one});
}

static blz_array *rows_and_columns(blz_m_call *call)
{
    const blz_m_value *a = &call->args[0];
    blz_array *part = a->array;

    for (int d = 0; d < 2; d++) {
        blz_m_value subscript = call->args[d + 1];
        if (blz_m_is_colon(&subscript))
            continue;
        if (blz_m_is_sparse(&subscript))
            subscript = blz_m_argument(blz_m_dense(call, blz_m_matrix(call, &subscript)));

        blz_array *factor = picker(call, &subscript, d, a->dims[d]);
        part = blz_m_sparse_product(call, d == 0 ? factor : part, d == 0 ? part : factor);
    }
    return blz_m_any_cast(call, part, a->type);
}

static void read_part(blz_m_call *call, int variant)
{
    const blz_m_value *a = &call->args[0];

    (void)variant;
    if (!blz_m_is_sparse(a))
        blz_m_run_on_dense(call);
    else if (call->count == 1)
        blz_m_return_array(call, a->array);
    else if (call->count == 2 && blz_m_is_colon(&call->args[1]))
        blz_m_return_array(call, blz_m_sparse_reshaped(call, a->array, blz_m_numel(a), 1));
    else if (call->count == 3)
        blz_m_return_array(call, rows_and_columns(call));
    else
        blz_m_unsupported(call, "for such subscripts of a sparse matrix");
}

/* A dense array stays dense, whatever its subscripts and the value are. */
static void change_part(blz_m_call *call, int variant)
{
    (void)variant;
    if (blz_m_is_sparse(&call->args[0]))
        blz_m_unsupported(call, "for sparse matrices");
    else
        blz_m_run_on_dense(call);
}

/* clang-format off */
const blz_m_sparse_version blz_m_sparse_parts[] = {
    {"diag",               diagonal,      0,     false},
    {"tril",               keep_triangle, false, false},
    {"triu",               keep_triangle, true,  false},
    {"indexing",           read_part,     0,     true},
    {"indexed assignment", change_part,   0,     true},
    {"deleting elements",  change_part,   0,     true},
    {0}};
/* clang-format on */
