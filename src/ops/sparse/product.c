/* Matrix products with a sparse operand. */
#include "ops/sparse/matrix.h"

/* So many terms of a sparse product are held at once. */
#define MOST_TERMS (INT64_C(1) << 25)

static blz_array *make_swapped(blz_scope *s, blz_array *x)
{
    return blz_make_permuted(s, x, 2, (const int[]){1, 0});
}

/* The real and imaginary parts go through as columns side by side. */
static blz_array *make_mapped_in_parts(blz_scope *s, blz_linear_map *map, const blz_lines *lines,
                                       blz_array *x)
{
    const blz_shape both = {2, {x->dims[0], 2 * x->dims[1]}};
    const blz_shape shape = {2, {lines->count, x->dims[1]}};
    const int64_t count = blz_shape_numel(&shape);
    blz_array *real = blz_make_op(s, BLZ_OP_REAL_PART, x, NULL);
    blz_array *imaginary = blz_make_op(s, BLZ_OP_IMAG_PART, x, NULL);
    blz_array *parts = blz_make_reshape(s, blz_make_stacked(s, real, imaginary), &both);
    blz_array *mapped = map(s, lines, blz_make_cast(s, parts, lines->values->type));

    real = blz_make_stretch(s, mapped, 0, count);
    imaginary = blz_make_stretch(s, mapped, count, count);
    return blz_make_reshape(s, blz_make_op(s, BLZ_OP_COMPLEX, real, imaginary), &shape);
}

/* x is converted, as it is most often the smaller. */
blz_array *blz_make_mapped(blz_scope *s, blz_linear_map *map, const blz_lines *lines, blz_array *x)
{
    blz_type type;

    if (s->status != BLZ_OK ||
        !blz_scope_check(s, blz_common_type("mtimes", lines->values->type, x->type, &type)))
        return NULL;
    if (blz_is_complex(x->type) && !blz_is_complex(lines->values->type))
        return blz_make_cast(s, make_mapped_in_parts(s, map, lines, x), type);
    return blz_make_cast(s, map(s, lines, blz_make_cast(s, x, lines->values->type)), type);
}

/* Each line of the matrix, by that side, times each column of x. */
static blz_array *make_with_dense(blz_scope *s, blz_array *a, blz_side side, blz_array *x)
{
    blz_lines lines = blz_lines_by(s, a, side);

    if (x && a->type == BLZ_LOGICAL) {
        const blz_type type = blz_is_float(x->type) ? blz_real_type(x->type) : BLZ_DOUBLE;
        lines.values = blz_make_cast(s, lines.values, type);
    }
    return blz_make_mapped(s, blz_make_line_products, &lines, x);
}

/* Each entry of `outer` is multiplied by the line of `inner` that its place names. */
typedef struct {
    blz_lines outer, inner;
    blz_array *outer_lines;
    blz_array *ends; /* of each such entry's terms, among all */
} expansion;

static blz_entries make_terms(blz_scope *s, const expansion *e, int64_t first, int64_t count)
{
    blz_array *terms =
        blz_make_with_integer(s, BLZ_OP_WRAPPING_ADD, blz_make_counting(s, count), first);
    blz_array *outer = blz_make_search(s, e->ends, terms, true);
    blz_array *inner_lines = blz_make_picked(s, e->outer.places, outer);
    blz_array *inner_ends = blz_make_picked(
        s, e->inner.starts, blz_make_with_integer(s, BLZ_OP_WRAPPING_ADD, inner_lines, 1));
    blz_array *left = blz_make_difference(s, blz_make_picked(s, e->ends, outer), terms);
    blz_array *inner = blz_make_difference(s, inner_ends, left);

    blz_array *lines = blz_make_picked(s, e->outer_lines, outer);
    blz_array *places = blz_make_picked(s, e->inner.places, inner);
    blz_array *outer_values = blz_make_picked(s, e->outer.values, outer);
    blz_array *inner_values = blz_make_picked(s, e->inner.values, inner);
    blz_array *keys = blz_make_linear(s, lines, e->inner.length, places);
    return (blz_entries){keys, blz_make_op(s, BLZ_OP_MULTIPLY, outer_values, inner_values)};
}

/* Too many terms are totalled by halves. */
static blz_entries total_terms(blz_scope *s, const expansion *e, int64_t first, int64_t count)
{
    const int mark = s->count;
    blz_entries entries;

    if (count <= MOST_TERMS || s->status != BLZ_OK) {
        entries = make_terms(s, e, first, count);
    } else {
        const blz_entries earlier = total_terms(s, e, first, count / 2);
        const blz_entries later = total_terms(s, e, first + count / 2, count - count / 2);
        entries.keys = blz_make_stacked(s, earlier.keys, later.keys);
        entries.values = blz_make_stacked(s, earlier.values, later.values);
    }
    return blz_total_entries(s, mark, entries, e->outer.count * e->inner.length);
}

static blz_entries total_all_terms(blz_scope *s, expansion *e)
{
    const int mark = s->count;
    blz_array *next_lines = blz_make_with_integer(s, BLZ_OP_WRAPPING_ADD, e->outer.places, 1);
    blz_array *ends = blz_make_picked(s, e->inner.starts, next_lines);
    blz_array *lengths =
        blz_make_difference(s, ends, blz_make_picked(s, e->inner.starts, e->outer.places));

    e->ends = blz_make_running_total(s, lengths);
    e->outer_lines = blz_make_entry_lines(s, &e->outer);
    if (!blz_store_only(s, mark, 2, (blz_array *[]){e->ends, e->outer_lines}))
        return (blz_entries){0};

    const int read_mark = s->count;
    const int64_t last = e->ends->numel - 1;
    const int64_t count =
        last < 0 ? 0 : blz_read_integer(s, read_mark, blz_make_stretch(s, e->ends, last, 1));
    return total_terms(s, e, 0, count);
}

static blz_array *make_of_two_sparse(blz_scope *s, blz_array *a, blz_array *b, const int64_t *dims)
{
    const blz_side side = blz_leading_side(dims);
    expansion e = {.outer = blz_lines_by(s, side == BLZ_BY_ROWS ? a : b, side)};

    e.inner = blz_lines_by(s, side == BLZ_BY_ROWS ? b : a, side);
    return blz_make_from_entries(s, dims, total_all_terms(s, &e));
}

static blz_array *make_product(blz_scope *s, blz_array *a, blz_array *b)
{
    blz_shape shape;

    if (a->rank > 2 || b->rank > 2 || a->dims[1] != b->dims[0])
        return blz_scope_fail(s, BLZ_ERR_SIZE,
                              "mtimes: nonconformant arguments: sizes %s and %s are incompatible",
                              blz_describe_node(a).text, blz_describe_node(b).text);
    if (blz_is_integer(a->type) || blz_is_integer(b->type))
        return blz_scope_fail(s, BLZ_ERR_TYPE,
                              "mtimes: a sparse matrix cannot be multiplied by integers");
    if (!blz_scope_check(s, blz_shape_make(2, (int64_t[]){a->dims[0], b->dims[1]}, &shape)))
        return NULL;

    if (!blz_node_is_sparse(b))
        return make_with_dense(s, a, BLZ_BY_ROWS, b);
    if (!blz_node_is_sparse(a))
        return make_swapped(s, make_with_dense(s, b, BLZ_BY_COLUMNS, make_swapped(s, a)));
    return make_of_two_sparse(s, a, b, shape.dims);
}

blz_status blz_sparse_multiply(blz_array *a, blz_array *b, blz_array **out)
{
    blz_scope s;
    const bool open = blz_scope_open_on_sparse(&s, "mtimes", 2, (blz_array *[]){a, b});

    return blz_scope_close(&s, open ? make_product(&s, a, b) : NULL, out);
}
