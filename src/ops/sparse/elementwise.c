/* Element-wise operations on sparse matrices. One that keeps zeros zero needs only the entries;
 * whether it does is found by trying it. Any other goes through the dense arrays. */
#include "ops/sparse/entries.h"
#include "ops/sparse/matrix.h"

static blz_array *make_revalued(blz_scope *s, int mark, const blz_array *a, blz_array *values)
{
    blz_lines lines = blz_leading_lines(a);

    if (!blz_store_only(s, mark, 1, &values))
        return NULL;
    lines = blz_revalue_lines(s, &lines, values);
    return blz_make_matrix(s, &lines);
}

blz_status blz_sparse_with_values(blz_array *a, blz_array *values, blz_array **out)
{
    blz_array *result = NULL;
    blz_scope s;

    if (blz_scope_open_on_sparse(&s, "sparse", 1, &a) && blz_scope_admit(&s, "sparse", values)) {
        const blz_shape column = blz_column_shape(blz_sparse_count(a));
        result = make_revalued(&s, 0, a, blz_make_expanded(&s, values, &column));
    }
    return blz_scope_close(&s, result, out);
}

blz_array *blz_make_sparse_cast(blz_scope *s, blz_array *a, blz_type type)
{
    const int mark = s->count;

    if (!blz_check_sparse_type(s, type) || a->type == type)
        return s->status == BLZ_OK ? a : NULL;
    return make_revalued(s, mark, a, blz_make_cast(s, blz_leading_lines(a).values, type));
}

blz_status blz_sparse_cast(blz_array *a, blz_type type, blz_array **out)
{
    blz_scope s;

    blz_scope_open_on_sparse(&s, "cast", 1, &a);
    return blz_scope_close(&s, blz_make_sparse_cast(&s, a, type), out);
}

static bool has_zeros(const blz_array *a)
{
    return blz_sparse_count(a) < a->numel;
}

static blz_array *make_zero_if_sparse(blz_scope *s, blz_array *x)
{
    return x && blz_node_is_sparse(x) ? blz_make_scalar(s, x->type, 0) : x;
}

/* With zero for each sparse operand. `b` is NULL for a unary operation. */
static bool gives_zeros(blz_scope *s, blz_op op, blz_array *a, blz_array *b)
{
    const int mark = s->count;

    a = make_zero_if_sparse(s, a);
    blz_array *results = blz_make_op(s, op, a, make_zero_if_sparse(s, b));
    return blz_read_integer(s, mark, blz_make_count(s, blz_make_is_nonzero(s, results))) == 0;
}

static blz_array *make_on_dense(blz_scope *s, blz_op op, blz_array *a, blz_array *b)
{
    a = blz_make_dense(s, a);
    return blz_make_op(s, op, a, b ? blz_make_dense(s, b) : NULL);
}

static blz_array *make_through_dense(blz_scope *s, blz_op op, blz_array *a, blz_array *b)
{
    const int mark = s->count;
    blz_array *dense = make_on_dense(s, op, a, b);

    blz_store_only(s, mark, 1, &dense);
    return blz_make_sparse(s, dense);
}

static blz_array *make_unary(blz_scope *s, blz_op op, blz_array *a)
{
    const int mark = s->count;

    if (has_zeros(a) && !gives_zeros(s, op, a, NULL))
        return make_through_dense(s, op, a, NULL);
    return make_revalued(s, mark, a, blz_make_op(s, op, blz_leading_lines(a).values, NULL));
}

/* The elements of x, which expands to the matrix's size, at the matrix's entries. */
static blz_array *make_at_entries(blz_scope *s, blz_array *x, const blz_lines *lines)
{
    if (!x || x->numel == 1)
        return x;
    if (x->dims[0] == 1 || x->dims[1] == 1)
        return blz_make_picked(s, x, blz_make_entry_subscripts(s, lines, x->dims[0] == 1));

    blz_array *rows = blz_make_entry_subscripts(s, lines, 0);
    blz_array *columns = blz_make_entry_subscripts(s, lines, 1);
    return blz_make_picked(s, x, blz_make_linear(s, columns, x->dims[0], rows));
}

/* The operand `leader` is sparse, and the other expands to its size. */
static blz_array *make_with_dense(blz_scope *s, blz_op op, blz_array *operands[2], int leader)
{
    const int mark = s->count;
    const blz_array *a = operands[leader];
    const blz_lines lines = blz_leading_lines(a);
    blz_array *terms[2];

    operands[1 - leader] = blz_make_dense(s, operands[1 - leader]);
    if (has_zeros(a) && !gives_zeros(s, op, operands[0], operands[1]))
        return make_through_dense(s, op, operands[0], operands[1]);
    terms[leader] = lines.values;
    terms[1 - leader] = make_at_entries(s, operands[1 - leader], &lines);
    return make_revalued(s, mark, a, blz_make_op(s, op, terms[0], terms[1]));
}

typedef struct {
    int64_t count;
    blz_array *positions[2]; /* of each list's keys among all */
} key_union;

/* A key's position is its own in the first list, or that of the next there, plus the number of the
 * second list's new keys before it. */
static key_union unite(blz_scope *s, blz_array *first, blz_array *second)
{
    const int mark = s->count;
    const int64_t first_count = blz_count_of(first);
    blz_array *in_first = blz_make_search(s, first, second, false);
    blz_array *is_beyond = blz_make_with_integer(s, BLZ_OP_EQUAL, in_first, first_count);
    blz_array *differs =
        blz_make_op(s, BLZ_OP_UNEQUAL, blz_make_picked(s, first, in_first), second);
    blz_array *is_new = blz_make_op(s, BLZ_OP_OR, is_beyond, differs);

    blz_store_only(s, mark, 2, (blz_array *[]){in_first, is_new});
    blz_array *new_keys = blz_make_picked(s, second, blz_make_true_positions(s, is_new));
    blz_array *new_before_first = blz_make_search(s, new_keys, first, false);
    blz_array *new_before_second =
        blz_make_difference(s, blz_make_running_total(s, is_new), is_new);
    blz_array *own = blz_make_counting(s, first_count);
    return (key_union){first_count + blz_count_of(new_keys),
                       {blz_make_integer_op(s, BLZ_OP_WRAPPING_ADD, own, new_before_first),
                        blz_make_integer_op(s, BLZ_OP_WRAPPING_ADD, in_first, new_before_second)}};
}

static blz_array *make_on_union(blz_scope *s, blz_op op, const blz_array *a, const blz_array *b)
{
    const int mark = s->count;
    const blz_lines lines[] = {blz_leading_lines(a), blz_leading_lines(b)};
    blz_array *keys[] = {blz_make_keys(s, &lines[0]), blz_make_keys(s, &lines[1])};
    blz_array *terms[2];

    blz_store_only(s, mark, 2, keys);
    const key_union all = unite(s, keys[0], keys[1]);
    const blz_shape column = blz_column_shape(all.count);
    blz_entries entries = {.keys = blz_make_filled(s, BLZ_INT64, &column, 0)};
    for (int i = 0; i < 2; i++) {
        blz_array *zeros = blz_make_filled(s, lines[i].values->type, &column, 0);
        terms[i] = blz_make_scatter(s, zeros, all.positions[i], lines[i].values, true);
        entries.keys = blz_make_scatter(s, entries.keys, all.positions[i], keys[i], true);
    }
    entries.values = blz_make_op(s, op, terms[0], terms[1]);
    if (!blz_store_only(s, mark, 2, (blz_array *[]){entries.keys, entries.values}))
        return NULL;
    return blz_make_from_entries(s, a->dims, entries);
}

/* As make_on_union, by the CPU's own loops. Both have entries. */
static blz_array *make_on_merged(blz_scope *s, blz_op op, const blz_lines *a, const blz_lines *b)
{
    const int mark = s->count;
    const blz_compressed_rows matrices[] = {blz_expose_lines(s, a), blz_expose_lines(s, b)};
    blz_sparse_merge merged = {0};
    blz_lines lines = *a;

    if (s->status == BLZ_OK)
        s->status = blz_cpu_merge_sparse(s->device, matrices, &merged);
    lines.starts = blz_make_adopted(s, BLZ_INT64, lines.count + 1, merged.starts);
    lines.places = blz_make_adopted(s, BLZ_INT64, merged.count, merged.places);

    blz_array *first = blz_make_adopted(s, a->values->type, merged.count, merged.values[0]);
    blz_array *second = blz_make_adopted(s, b->values->type, merged.count, merged.values[1]);
    lines.values = blz_make_op(s, op, first, second);
    blz_store_lines(s, mark, &lines);
    lines = blz_revalue_lines(s, &lines, lines.values);
    return blz_make_matrix(s, &lines);
}

static blz_array *make_of_one_size(blz_scope *s, blz_op op, blz_array *a, blz_array *b)
{
    const int mark = s->count;
    const blz_lines first = blz_leading_lines(a);
    const blz_lines second = blz_leading_lines(b);

    if (has_zeros(a) && has_zeros(b) && !gives_zeros(s, op, a, b))
        return make_through_dense(s, op, a, b);
    if (blz_part(first.form, BLZ_FORM_PATTERN) == blz_part(second.form, BLZ_FORM_PATTERN))
        return make_revalued(s, mark, a, blz_make_op(s, op, first.values, second.values));
    if (!s->device->backend->dialect && first.values->numel > 0 && second.values->numel > 0)
        return make_on_merged(s, op, &first, &second);
    return make_on_union(s, op, a, b);
}

static bool leads(const blz_array *a, const blz_array *other)
{
    return blz_node_is_sparse(a) && other->rank == 2 &&
           (other->dims[0] == a->dims[0] || other->dims[0] == 1) &&
           (other->dims[1] == a->dims[1] || other->dims[1] == 1);
}

static blz_array *make_binary(blz_scope *s, blz_op op, blz_array *a, blz_array *b)
{
    const bool both_sparse = blz_node_is_sparse(a) && blz_node_is_sparse(b);

    if (!both_sparse && (op == BLZ_OP_ADD || op == BLZ_OP_SUBTRACT))
        return make_on_dense(s, op, a, b);
    if (leads(a, b) && leads(b, a))
        return make_of_one_size(s, op, a, b);
    if (leads(a, b) || leads(b, a))
        return make_with_dense(s, op, (blz_array *[]){a, b}, leads(b, a));
    return make_through_dense(s, op, a, b);
}

static blz_status apply_named(const char *function, int count, blz_array *a, blz_array *b,
                              blz_array **out)
{
    const char *name = function ? function : "";
    blz_array *result = NULL;
    blz_scope s;
    blz_op op;

    if (!blz_scope_open_on_sparse(&s, name, count, (blz_array *[]){a, b}))
        return blz_scope_close(&s, NULL, out);

    if (!blz_op_find(name, &op) || blz_ops[op].arity != count)
        blz_scope_fail(&s, BLZ_ERR_ARGUMENT, "there is no element-wise function '%s' of %s", name,
                       count == 1 ? "one array" : "two arrays");
    else
        result = count == 1 ? make_unary(&s, op, a) : make_binary(&s, op, a, b);
    return blz_scope_close(&s, result, out);
}

blz_status blz_sparse_unary(const char *function, blz_array *a, blz_array **out)
{
    return apply_named(function, 1, a, NULL, out);
}

blz_status blz_sparse_binary(const char *function, blz_array *a, blz_array *b, blz_array **out)
{
    return apply_named(function, 2, a, b, out);
}
