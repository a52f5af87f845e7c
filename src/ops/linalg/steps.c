#include "ops/linalg/steps.h"

#include <float.h>

int64_t blz_pages(const blz_array *x)
{
    int64_t pages = 1;

    for (int d = 2; x && d < x->rank; d++)
        pages *= x->dims[d];
    return pages;
}

blz_shape blz_page_shape(const blz_array *x, int64_t rows, int64_t columns)
{
    blz_shape shape = {.rank = 2};

    if (x)
        blz_node_shape(x, &shape);
    shape.dims[0] = rows;
    shape.dims[1] = columns;
    return shape;
}

blz_array *blz_fail_nonconformant(blz_scope *s, const char *function, const blz_array *a,
                                  const blz_array *b)
{
    return blz_scope_fail(s, BLZ_ERR_SIZE,
                          "%s: nonconformant arguments: sizes %s and %s are incompatible", function,
                          blz_describe_node(a).text, blz_describe_node(b).text);
}

bool blz_pair_pages(blz_scope *s, const char *function, const blz_array *a, const blz_array *b,
                    int64_t rows, int64_t columns, blz_shape *out)
{
    int64_t dims[BLZ_MAX_DIMS] = {rows, columns};

    if (s->status != BLZ_OK)
        return false;

    const int rank = a->rank > b->rank ? a->rank : b->rank;
    for (int d = 2; d < rank; d++) {
        const int64_t first = blz_node_dim(a, d), second = blz_node_dim(b, d);
        if (first != second && first != 1 && second != 1) {
            blz_fail_nonconformant(s, function, a, b);
            return false;
        }
        dims[d] = first == 1 ? second : first;
    }
    return blz_scope_check(s, blz_shape_make(rank, dims, out));
}

blz_array *blz_make_paired(blz_scope *s, blz_array *x, const blz_shape *shape)
{
    blz_shape paired = *shape;

    paired.dims[0] = blz_rows(x);
    paired.dims[1] = blz_columns(x);
    if (s->status == BLZ_OK)
        s->status = blz_shape_make(paired.rank, paired.dims, &paired);
    return blz_make_expanded(s, x, &paired);
}

blz_array *blz_make_transposed(blz_scope *s, blz_array *x)
{
    int order[BLZ_MAX_DIMS] = {1, 0};

    for (int d = 2; d < BLZ_MAX_DIMS; d++)
        order[d] = d;
    return x ? blz_make_permuted(s, x, x->rank, order) : NULL;
}

blz_array *blz_make_adjoint(blz_scope *s, blz_array *x)
{
    return blz_make_op(s, BLZ_OP_CONJUGATE, blz_make_transposed(s, x), NULL);
}

blz_array *blz_make_band_mask(blz_scope *s, blz_op comparison, int64_t rows, int64_t columns)
{
    const blz_type type = blz_max(rows, columns) <= INT32_MAX ? BLZ_INT32 : BLZ_INT64;
    blz_array *row = blz_make_iota(s, type, &(blz_shape){2, {rows, 1}});
    blz_array *column = blz_make_iota(s, type, &(blz_shape){2, {1, columns}});

    return blz_make_op(s, comparison, row, column);
}

blz_array *blz_make_mirrored(blz_scope *s, blz_array *x)
{
    const int64_t order = blz_rows(x);
    blz_array *is_upper = blz_make_band_mask(s, BLZ_OP_AT_MOST, order, order);
    blz_array *whole = blz_make_select(s, is_upper, x, blz_make_adjoint(s, x));

    if (!whole || !blz_is_complex(whole->type))
        return whole;

    blz_array *is_diagonal = blz_make_band_mask(s, BLZ_OP_EQUAL, order, order);
    return blz_make_select(s, is_diagonal, blz_make_op(s, BLZ_OP_REAL_PART, x, NULL), whole);
}

static blz_array *make_page_view(blz_scope *s, blz_array *x, const blz_shape *shape, blz_map *map)
{
    blz_map_add(map, blz_pages(x), blz_rows(x) * blz_columns(x));
    return blz_make_view(s, x, shape, map);
}

blz_array *blz_make_block(blz_scope *s, blz_array *x, int64_t row, int64_t rows, int64_t column,
                          int64_t columns)
{
    const blz_shape shape = blz_page_shape(x, rows, columns);
    blz_map map;

    blz_map_start(&map, row + column * blz_rows(x));
    blz_map_add(&map, rows, 1);
    blz_map_add(&map, columns, blz_rows(x));
    return make_page_view(s, x, &shape, &map);
}

blz_array *blz_make_diagonal(blz_scope *s, blz_array *x)
{
    const int64_t length = blz_min(blz_rows(x), blz_columns(x));
    const blz_shape shape = blz_page_shape(x, length, 1);
    blz_map map;

    blz_map_start(&map, 0);
    blz_map_add(&map, length, blz_rows(x) + 1);
    return make_page_view(s, x, &shape, &map);
}

blz_array *blz_make_triangle(blz_scope *s, blz_op comparison, blz_array *x)
{
    return blz_make_or_else(s, blz_make_band_mask(s, comparison, blz_rows(x), blz_columns(x)), x,
                            0);
}

blz_array *blz_make_identity(blz_scope *s, blz_type type, const blz_shape *shape)
{
    blz_array *mask = blz_make_band_mask(s, BLZ_OP_EQUAL, shape->dims[0], shape->dims[1]);

    return blz_make_paired(s, blz_make_cast(s, mask, type), shape);
}

double blz_epsilon(blz_type type)
{
    return blz_real_type(type) == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON;
}

blz_array *blz_make_with(blz_scope *s, blz_op op, blz_array *x, double number)
{
    return blz_make_op(s, op, x, blz_make_scalar(s, blz_real_type(blz_type_of(x)), number));
}

blz_array *blz_make_or_else(blz_scope *s, blz_array *condition, blz_array *x, double number)
{
    return blz_make_select(s, condition, x, blz_make_scalar(s, blz_type_of(x), number));
}

blz_array *blz_make_page_total(blz_scope *s, blz_reduction reduction, blz_array *x)
{
    return blz_make_reduction(s, reduction, x, BLZ_DIMENSION(0) | BLZ_DIMENSION(1));
}

blz_array *blz_make_is_finite(blz_scope *s, blz_array *x)
{
    const int mark = s->count;
    blz_array *each = blz_make_op(s, BLZ_OP_IS_FINITE, x, NULL);

    return blz_keep_since(s, mark, blz_make_page_total(s, BLZ_ALL, each));
}

blz_array *blz_make_is_number(blz_scope *s, blz_array *x)
{
    const int mark = s->count;
    blz_array *each = blz_make_op(s, BLZ_OP_EQUAL, x, x);

    return blz_keep_since(s, mark, blz_make_page_total(s, BLZ_ALL, each));
}

double blz_read_number(blz_scope *s, blz_array *x)
{
    blz_number number = {0};

    if (s->status != BLZ_OK || !blz_scope_check(s, blz_read(x, &number)))
        return 0;
    return blz_number_to_double(x->type, number);
}

blz_array *blz_keep_since(blz_scope *s, int mark, blz_array *x)
{
    if (s->status != BLZ_OK)
        return NULL;
    blz_node_retain(x);
    while (s->count > mark)
        blz_node_release(s->nodes[--s->count]);

    blz_array *kept = blz_scope_hold(s, x);
    blz_node_release(x);
    return kept;
}

blz_array *blz_make_workspace(blz_scope *s, int mark, blz_array *x)
{
    if (s->status != BLZ_OK)
        return NULL;

    blz_array *copy = blz_make_computed(s, blz_keep_since(s, mark, blz_make_copy(s, x)));
    const bool is_shared = copy && copy->numel > 0 && (copy->handles > 1 || copy->user_count > 0);
    return is_shared ? blz_make_writable_copy(s, copy) : copy;
}
