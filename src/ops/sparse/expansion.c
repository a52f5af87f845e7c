/* The product of two sparse matrices. Any device can list its terms, sort them and total them; the
 * CPU and cuSPARSE most often have a quicker way. */
#include "library/sparse/cusparse.h"
#include "ops/sparse/matrix.h"

enum {
    MOST_TERMS = 1 << 25, /* are listed at once */
    LONGEST_DENSE_LINE = 1 << 26
};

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

/* Sets where the terms end, and gives their number. */
static int64_t count_terms(blz_scope *s, expansion *e)
{
    const int mark = s->count;
    blz_array *next_lines = blz_make_with_integer(s, BLZ_OP_WRAPPING_ADD, e->outer.places, 1);
    blz_array *ends = blz_make_picked(s, e->inner.starts, next_lines);
    blz_array *lengths =
        blz_make_difference(s, ends, blz_make_picked(s, e->inner.starts, e->outer.places));

    e->ends = blz_make_running_total(s, lengths);
    if (!blz_store_only(s, mark, 1, &e->ends) || e->ends->numel == 0)
        return 0;

    const int read_mark = s->count;
    return blz_read_integer(s, read_mark, blz_make_stretch(s, e->ends, e->ends->numel - 1, 1));
}

typedef blz_status multiplier(blz_device *device, const blz_compressed_rows factors[2],
                              blz_sparse_product *out);

/* NULL, with the scope unharmed, if the multiplier runs short of something. */
static blz_array *make_with(blz_scope *s, multiplier *multiply, expansion e, blz_type working,
                            blz_type type)
{
    const int mark = s->count;
    blz_lines lines = {.side = e.outer.side, .count = e.outer.count, .length = e.inner.length};
    blz_sparse_product product = {0};

    e.outer.values = blz_make_cast(s, e.outer.values, working);
    e.inner.values = blz_make_cast(s, e.inner.values, working);
    const blz_compressed_rows factors[] = {blz_expose_lines(s, &e.outer),
                                           blz_expose_lines(s, &e.inner)};
    const bool is_done = s->status == BLZ_OK && multiply(s->device, factors, &product) == BLZ_OK;
    if (!is_done) {
        blz_buffer_release(product.starts);
        blz_buffer_release(product.places);
        blz_buffer_release(product.values);
        return NULL;
    }

    lines.starts = blz_make_adopted(s, product.place_type, lines.count + 1, product.starts);
    lines.places = blz_make_adopted(s, product.place_type, product.count, product.places);
    lines.values = blz_make_adopted(s, working, product.count, product.values);
    lines.values = blz_make_cast(s, lines.values, type);
    blz_store_lines(s, mark, &lines);
    lines = blz_revalue_lines(s, &lines, lines.values);
    return blz_make_matrix(s, &lines);
}

/* NULL likewise, or if there is no such way. A cast from real would spread an Inf as NaN. */
static blz_array *make_without_terms(blz_scope *s, const expansion *e, int64_t terms)
{
    const blz_type first = e->outer.values->type;
    const blz_type second = e->inner.values->type;
    blz_type type;

    if (blz_is_complex(first) != blz_is_complex(second) ||
        !blz_scope_check(s, blz_op_result_type(BLZ_OP_MULTIPLY, first, second, &type)))
        return NULL;
    if (!s->device->backend->dialect && e->inner.length <= blz_min(terms, LONGEST_DENSE_LINE))
        return make_with(s, blz_cpu_multiply_sparse, *e,
                         blz_is_complex(type) ? BLZ_COMPLEX_DOUBLE : BLZ_DOUBLE, type);
    if (terms <= BLZ_CUSPARSE_MOST_TERMS && e->outer.count < INT32_MAX &&
        e->outer.places->type == BLZ_INT32 && e->inner.places->type == BLZ_INT32 &&
        blz_cusparse_serves(s->device))
        return make_with(s, blz_cusparse_multiply, *e, type, type);
    return NULL;
}

blz_array *blz_make_expanded_product(blz_scope *s, blz_array *a, blz_array *b)
{
    const int64_t dims[] = {a->dims[0], b->dims[1]};
    const blz_side side = blz_leading_side(dims);
    expansion e = {.outer = blz_lines_by(s, side == BLZ_BY_ROWS ? a : b, side)};

    e.inner = blz_lines_by(s, side == BLZ_BY_ROWS ? b : a, side);
    const int64_t terms = count_terms(s, &e);
    blz_array *product = terms > 0 ? make_without_terms(s, &e, terms) : NULL;
    if (product)
        return product;

    e.outer_lines = blz_make_entry_lines(s, &e.outer);
    return blz_make_from_entries(s, dims, total_terms(s, &e, 0, terms));
}
