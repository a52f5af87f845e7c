#include "mlang/functions/sparse/steps.h"

#include "base/numbers.h"
#include "mlang/algorithms.h"
#include "ops/sparse/entries.h"

#include <string.h>

blz_array *blz_m_matrix(blz_m_call *call, const blz_m_value *value)
{
    const blz_m_columns *columns = value->data;
    blz_array *made;

    if (value->kind != BLZ_M_SPARSE)
        return blz_m_array(call, value);
    return BLZ_M_STEP(call,
                      blz_sparse_upload(call->device, value->type, value->dims[0], value->dims[1],
                                        columns->starts, columns->rows, columns->values, &made));
}

blz_array *blz_m_dense(blz_m_call *call, blz_array *x)
{
    blz_array *made;

    return blz_array_is_sparse(x) ? BLZ_M_STEP(call, blz_sparse_to_dense(x, &made)) : x;
}

blz_array *blz_m_sparse(blz_m_call *call, blz_array *x)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_sparse_from_dense(x, &made));
}

static blz_m_value *copy_arguments(blz_m_call *call)
{
    blz_m_value *args = blz_m_allocate(call, (size_t)call->count, sizeof *args);

    return args ? memcpy(args, call->args, (size_t)call->count * sizeof *args) : NULL;
}

/* Of a prototype, only the type and the device count. */
static blz_array *dense_argument(blz_m_call *call, int index)
{
    const blz_m_value *value = &call->args[index];

    if (index > 0 && blz_m_is_text(value - 1, "like"))
        return blz_m_typed_scalar(call, value->type, 0);
    return blz_m_dense(call, blz_m_matrix(call, value));
}

void blz_m_run_on_dense(blz_m_call *call)
{
    const blz_m_value *given = call->args;
    blz_m_value *args = copy_arguments(call);

    for (int i = 0; args && i < call->count; i++) {
        if (blz_m_is_sparse(&given[i]))
            args[i] = blz_m_argument(dense_argument(call, i));
    }
    if (!blz_m_ok(call))
        return;
    call->args = args;
    call->function->run(call);
    call->args = given;
}

blz_array *blz_m_apply_to(blz_m_call *call, blz_array *first)
{
    blz_m_value *args = copy_arguments(call);

    if (!args)
        return NULL;
    args[0] = blz_m_argument(first);
    return blz_m_apply(call, call->function->name, call->count, args);
}

blz_array *blz_m_any_binary(blz_m_call *call, const char *function, blz_array *a, blz_array *b)
{
    blz_array *made;

    if (!blz_array_is_sparse(a) && !blz_array_is_sparse(b))
        return blz_m_binary(call, function, a, b);
    return BLZ_M_STEP(call, blz_sparse_binary(function, a, b, &made));
}

blz_array *blz_m_any_cast(blz_m_call *call, blz_array *x, blz_type class_type)
{
    blz_array *made;

    if (!blz_array_is_sparse(x))
        return blz_m_convert(call, x, class_type);
    if (blz_is_complex(blz_array_type(x)) && blz_is_float(class_type))
        class_type = blz_complex_type(class_type);
    return BLZ_M_STEP(call, blz_sparse_cast(x, class_type, &made));
}

blz_array *blz_m_any_transposed(blz_m_call *call, blz_array *x, bool conjugate)
{
    blz_array *made;

    if (blz_array_is_sparse(x))
        return BLZ_M_STEP(call, blz_sparse_transpose(x, conjugate, &made));
    x = BLZ_M_STEP(call, blz_transpose(x, &made));
    return conjugate && blz_is_complex(blz_m_type_of(x)) ? blz_m_unary(call, "conj", x) : x;
}

blz_array *blz_m_sparse_product(blz_m_call *call, blz_array *a, blz_array *b)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_sparse_multiply(a, b, &made));
}

blz_m_entries blz_m_entries_of(blz_m_call *call, blz_array *a, bool by_columns)
{
    blz_array *found[3] = {NULL};
    blz_array **const out[] = {&found[0], &found[1], &found[2]};

    if (!blz_m_ok(call) || !blz_m_check(call, blz_sparse_entries(a, by_columns, out)))
        return (blz_m_entries){0};
    for (int i = 0; i < BLZ_COUNT_OF(found); i++)
        found[i] = blz_m_keep(call, BLZ_OK, &found[i]);
    return (blz_m_entries){blz_m_convert(call, found[0], BLZ_DOUBLE),
                           blz_m_convert(call, found[1], BLZ_DOUBLE), found[2]};
}

blz_m_entries blz_m_entries_at(blz_m_call *call, blz_m_entries entries, blz_array *positions)
{
    return (blz_m_entries){blz_m_gather(call, entries.rows, positions),
                           blz_m_gather(call, entries.columns, positions),
                           blz_m_gather(call, entries.values, positions)};
}

blz_m_entries blz_m_entries_where(blz_m_call *call, blz_m_entries entries, blz_array *condition)
{
    return blz_m_entries_at(call, entries, blz_m_nonzero_positions(call, condition));
}

blz_array *blz_m_entry_positions(blz_m_call *call, blz_m_entries entries, const int64_t *dims)
{
    if ((double)dims[0] * (double)dims[1] > 0x1p53)
        blz_m_fail(call, BLZ_ERR_LIMIT, "a %s matrix has more elements than a double can count",
                   blz_describe_dims(2, dims).text);
    return blz_m_binary(call, "plus", entries.rows,
                        blz_m_with(call, "times", entries.columns, (double)dims[0]));
}

blz_m_entries blz_m_entries_from_positions(blz_m_call *call, blz_array *positions,
                                           blz_array *values, int64_t rows)
{
    blz_array *row = blz_m_with(call, "rem", positions, (double)rows);
    blz_array *column_start = blz_m_binary(call, "minus", positions, row);

    return (blz_m_entries){row, blz_m_with(call, "rdivide", column_start, (double)rows), values};
}

blz_array *blz_m_from_entries(blz_m_call *call, int64_t rows, int64_t columns,
                              blz_m_entries entries)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_sparse_from_triplets(rows, columns, 0, entries.rows,
                                                     entries.columns, entries.values, &made));
}

blz_array *blz_m_with_values(blz_m_call *call, blz_array *a, blz_array *values)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_sparse_with_values(a, values, &made));
}

blz_array *blz_m_sparse_diagonal(blz_m_call *call, blz_type type, const blz_shape *shape,
                                 double value)
{
    const int64_t count = value == 0 ? 0 : blz_min(shape->dims[0], shape->dims[1]);
    blz_array *places = blz_m_places(call, 0, count);
    const blz_m_entries entries = {places, places, blz_m_typed_scalar(call, type, value)};

    if (shape->rank > 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "a sparse matrix has two dimensions");
    return blz_m_from_entries(call, shape->dims[0], shape->dims[1], entries);
}

blz_array *blz_m_typed_scalar(blz_m_call *call, blz_type type, double value)
{
    return blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, value);
}
