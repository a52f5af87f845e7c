/* QR factors, and least squares. */
#include "ops/linalg/decompositions.h"
#include "ops/linalg/elimination.h"

#include <math.h>

/* Of A divided by `scale`. */
typedef struct {
    blz_array *matrix, *scales;
    blz_array *order; /* from 1; NULL without pivoting */
    blz_solver_detail detail;
} reflectors;

static reflectors make_reflectors(blz_scope *s, blz_array *a, double scale, bool pivots)
{
    const int64_t rows = blz_rows(a), columns = blz_columns(a);
    const int mark = s->count;
    reflectors f = {.detail = {(int)rows, (int)columns, .pages = 1}};

    f.matrix = blz_make_workspace(s, mark, blz_make_rescaled(s, BLZ_OP_DIVIDE, a, scale));
    f.scales = blz_make_blank(s, blz_type_of(a), &(blz_shape){2, {blz_min(rows, columns), 1}});
    if (pivots)
        f.order = blz_make_blank(s, BLZ_INT32, &(blz_shape){2, {1, columns}});

    const blz_procedure *procedure = pivots ? &blz_pivoted_qr_procedure : &blz_qr_procedure;
    blz_invoke_now(s, &(blz_invocation){procedure, .detail = &f.detail},
                   (blz_array *[]){f.matrix, f.scales, f.order, NULL});
    return f;
}

static blz_array *make_q(blz_scope *s, reflectors f, int64_t columns)
{
    const blz_shape shape = {2, {f.detail.rows, columns}};
    blz_shape checked = {.rank = 2};

    if (s->status == BLZ_OK)
        s->status = blz_shape_make(shape.rank, shape.dims, &checked);

    blz_array *q = blz_make_blank(s, blz_type_of(f.matrix), &checked);
    const blz_invocation call = {&blz_form_q_procedure, .detail = &f.detail,
                                 .inputs = {f.matrix, f.scales}};
    f.detail.width = (int)columns;
    blz_invoke_now(s, &call, (blz_array *[]){q, NULL});
    return q;
}

static blz_array *make_r(blz_scope *s, blz_array *factors, int64_t rows)
{
    const int mark = s->count;
    blz_array *top = blz_make_block(s, factors, 0, rows, 0, blz_columns(factors));

    return blz_keep_since(s, mark, blz_make_triangle(s, BLZ_OP_AT_MOST, top));
}

blz_status blz_qr(blz_array *a, bool economy, blz_array **q, blz_array **r, blz_array **order)
{
    blz_problem p = {.function = "qr", .a = a, .places = {r, q, order}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 1, BLZ_ANY_MATRIX) || !blz_problem_need_solver(&p))
        return blz_problem_close(&p);

    const int64_t rows = blz_rows(p.a), columns = blz_columns(p.a);
    const int64_t width = economy ? blz_min(rows, columns) : rows;
    if (p.a->numel == 0) {
        p.results[0] = blz_make_block(s, p.a, 0, width, 0, columns);
        p.results[1] = q ? blz_make_identity(s, p.a->type, &(blz_shape){2, {rows, width}}) : NULL;
        p.results[2] = blz_make_iota(s, BLZ_INT32, &(blz_shape){2, {1, columns}});
        return blz_problem_close(&p);
    }

    const double scale = blz_read_scale(s, p.a);
    const reflectors f = make_reflectors(s, p.a, scale, order);
    p.results[0] = blz_make_rescaled(s, BLZ_OP_MULTIPLY, make_r(s, f.matrix, width), scale);
    p.results[1] = q ? make_q(s, f, width) : NULL;
    p.results[2] = order ? blz_make_with(s, BLZ_OP_SUBTRACT, f.order, 1) : NULL;
    return blz_problem_close(&p);
}

/* R \ y, or R' \ y. An R that has lost rank goes by its singular values instead. */
static blz_array *make_divided(blz_scope *s, blz_array *factors, bool is_adjoint, blz_array *y,
                               double *rcond)
{
    const blz_triangles t = {BLZ_UPPER_FORM, .matrix = factors};
    blz_array *r = make_r(s, factors, blz_columns(factors));

    *rcond = blz_estimate_rcond(s, &t, blz_read_number(s, blz_make_greatest_sum(s, r, 0)));
    if (s->status != BLZ_OK)
        return NULL;
    if (*rcond < 2 * blz_solver_tolerance(r))
        return blz_make_least_norm(s, is_adjoint ? blz_make_adjoint(s, r) : r, y);

    blz_array *x = blz_make_workspace(s, s->count, y);
    blz_substitute(s, &t, is_adjoint, x);
    return x;
}

/* Q is formed, since cuSOLVER refuses to apply the reflectors of a very tall matrix. */
blz_array *blz_make_least_squares(blz_scope *s, blz_array *a, blz_array *b, double *rcond)
{
    const int64_t rows = blz_rows(a), columns = blz_columns(a), width = blz_columns(b);
    const double scale = blz_read_scale(s, a);
    blz_array *x;

    *rcond = 0;
    if (isnan(scale))
        return blz_make_filled(s, blz_type_of(a), &(blz_shape){2, {columns, width}}, NAN);
    if (rows >= columns) {
        const reflectors f = make_reflectors(s, a, scale, false);
        blz_array *y = blz_make_product(s, blz_make_adjoint(s, make_q(s, f, columns)), b);
        x = make_divided(s, f.matrix, false, y, rcond);
    } else {
        const reflectors f = make_reflectors(s, blz_make_adjoint(s, a), scale, false);
        blz_array *y = make_divided(s, f.matrix, true, b, rcond);
        x = blz_make_product(s, make_q(s, f, rows), y);
    }
    return blz_make_rescaled(s, BLZ_OP_DIVIDE, x, scale);
}
