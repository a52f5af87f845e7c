/* Matrix products with a sparse operand. */
#include "ops/linalg/steps.h"
#include "ops/sparse/matrix.h"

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

    if (!x || s->status != BLZ_OK ||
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

blz_array *blz_make_sparse_product(blz_scope *s, blz_array *a, blz_array *b)
{
    blz_shape shape;

    if (s->status != BLZ_OK)
        return NULL;
    if (a->rank > 2 || b->rank > 2 || a->dims[1] != b->dims[0])
        return blz_fail_nonconformant(s, "mtimes", a, b);
    if (blz_is_integer(a->type) || blz_is_integer(b->type))
        return blz_scope_fail(s, BLZ_ERR_TYPE,
                              "mtimes: a sparse matrix cannot be multiplied by integers");
    if (!blz_scope_check(s, blz_shape_make(2, (int64_t[]){a->dims[0], b->dims[1]}, &shape)))
        return NULL;

    if (!blz_node_is_sparse(b))
        return make_with_dense(s, a, BLZ_BY_ROWS, b);
    if (!blz_node_is_sparse(a))
        return blz_make_transposed(
            s, make_with_dense(s, b, BLZ_BY_COLUMNS, blz_make_transposed(s, a)));
    return blz_make_expanded_product(s, a, b);
}

blz_status blz_sparse_multiply(blz_array *a, blz_array *b, blz_array **out)
{
    blz_scope s;
    const bool open = blz_scope_open_on_sparse(&s, "mtimes", 2, (blz_array *[]){a, b});

    return blz_scope_close(&s, open ? blz_make_sparse_product(&s, a, b) : NULL, out);
}
