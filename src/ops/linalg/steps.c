#include "ops/linalg/steps.h"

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
