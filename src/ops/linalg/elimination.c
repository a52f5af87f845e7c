/* LU and Cholesky factors, and the determinant. */
#include "ops/linalg/elimination.h"

#include "ops/linalg/problem.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static blz_solver_detail detail_of(const blz_array *x)
{
    return (blz_solver_detail){(int)blz_rows(x), (int)blz_columns(x), .pages = 1};
}

/* The swaps happen one after another, so the host turns them into an order. */
static void read_order(blz_scope *s, blz_array *swaps, blz_triangles *t)
{
    const int64_t rows = t->matrix->dims[0];
    int64_t *partners = malloc((size_t)swaps->numel * sizeof *partners);
    int32_t *order = calloc((size_t)rows, sizeof *order);

    if (!partners || !order) {
        blz_scope_check(s, blz_fail_host_memory());
    } else if (blz_scope_check(s, blz_read(swaps, partners))) {
        for (int64_t i = 0; i < rows; i++)
            order[i] = (int32_t)i;
        for (int64_t i = 0; i < swaps->numel; i++) {
            const int64_t other = partners[i] > i && partners[i] <= rows ? partners[i] - 1 : i;
            const int32_t displaced = order[i];
            order[i] = order[other];
            order[other] = displaced;
            t->is_odd ^= other != i;
        }
        t->order = blz_make_upload(s, BLZ_INT32, &(blz_shape){2, {rows, 1}}, order);
    }
    free(partners);
    free(order);
}

blz_triangles blz_make_lu(blz_scope *s, blz_array *a)
{
    const blz_solver_detail detail = detail_of(a);
    const blz_shape steps = {2, {blz_min(detail.rows, detail.columns), 1}};
    blz_triangles t = {.form = BLZ_LU_FORM};

    if (blz_read_number(s, blz_make_is_number(s, a)) == 0) {
        t.matrix = blz_make_with(s, BLZ_OP_MULTIPLY, a, NAN);
        t.order = blz_make_iota(s, BLZ_INT32, &(blz_shape){2, {detail.rows, 1}});
        return t;
    }
    t.matrix = blz_make_workspace(s, s->count, a);

    blz_array *swaps = blz_make_blank(s, BLZ_INT64, &steps);
    if (blz_invoke_now(s, &(blz_invocation){&blz_lu_procedure, .detail = &detail},
                       (blz_array *[]){t.matrix, swaps, NULL}))
        read_order(s, swaps, &t);
    return t;
}

/* Some libraries run on through a NaN. */
static int64_t read_positive_count(blz_scope *s, blz_array *factor)
{
    blz_array *diagonal = blz_make_op(s, BLZ_OP_REAL_PART, blz_make_diagonal(s, factor), NULL);
    blz_array *places = blz_make_iota(s, BLZ_INT32, &(blz_shape){2, {blz_rows(factor), 1}});
    blz_array *bad_places = blz_make_or_else(s, blz_make_op(s, BLZ_OP_IS_NAN, diagonal, NULL),
                                             places, (double)blz_rows(factor));

    return (int64_t)blz_read_number(s, blz_make_page_total(s, BLZ_MIN, bad_places));
}

blz_triangles blz_make_cholesky(blz_scope *s, blz_array *a, int64_t *definite)
{
    const blz_triangles t = {BLZ_CHOLESKY_FORM, .matrix = blz_make_workspace(s, s->count, a)};
    blz_solver_detail detail = detail_of(a);
    int info = 0;

    detail.info = &info;
    blz_invoke_now(s, &(blz_invocation){&blz_cholesky_procedure, .detail = &detail},
                   (blz_array *[]){t.matrix, NULL});
    *definite = info > 0 ? info - 1 : read_positive_count(s, t.matrix);
    return t;
}

static void substitute_triangle(blz_scope *s, const blz_triangles *t, bool is_upper,
                                bool is_adjoint, blz_array *x)
{
    blz_solver_detail detail = detail_of(t->matrix);

    detail.width = (int)blz_columns(x);
    detail.orientation = is_adjoint ? BLZ_ADJOINT : BLZ_AS_STORED;
    detail.is_upper = is_upper;
    detail.is_unit = t->form == BLZ_LU_FORM && !is_upper;
    blz_invoke_now(
        s, &(blz_invocation){&blz_substitution_procedure, .detail = &detail, .inputs = {t->matrix}},
        (blz_array *[]){x, NULL});
}

void blz_substitute(blz_scope *s, const blz_triangles *t, bool is_adjoint, blz_array *x)
{
    if (t->form == BLZ_CHOLESKY_FORM) {
        substitute_triangle(s, t, false, false, x);
        substitute_triangle(s, t, false, true, x);
    } else if (t->form == BLZ_LU_FORM) {
        substitute_triangle(s, t, is_adjoint, is_adjoint, x);
        substitute_triangle(s, t, !is_adjoint, is_adjoint, x);
    } else {
        substitute_triangle(s, t, t->form == BLZ_UPPER_FORM, is_adjoint, x);
    }
}

blz_array *blz_make_substituted(blz_scope *s, const blz_triangles *t, blz_array *b)
{
    const int mark = s->count;
    blz_array *x = blz_make_workspace(s, mark, t->order ? blz_make_taken(s, b, 0, t->order) : b);

    blz_substitute(s, t, false, x);
    return x;
}

blz_status blz_lu(blz_array *a, blz_array **l, blz_array **u, blz_array **order)
{
    blz_problem p = {.function = "lu", .a = a, .places = {l, u, order}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 2, BLZ_ANY_MATRIX) || !blz_problem_need_solver(&p))
        return blz_problem_close(&p);

    const int64_t rows = blz_rows(p.a), columns = blz_columns(p.a), steps = blz_min(rows, columns);
    const blz_shape row = {2, {1, rows}};
    const blz_triangles t = steps > 0 ? blz_make_lu(s, p.a) : (blz_triangles){.matrix = p.a};
    blz_array *left = blz_make_block(s, t.matrix, 0, rows, 0, steps);

    p.results[0] = blz_make_select(s, blz_make_band_mask(s, BLZ_OP_GREATER, rows, steps), left,
                                   blz_make_band_mask(s, BLZ_OP_EQUAL, rows, steps));
    p.results[1] =
        blz_make_triangle(s, BLZ_OP_AT_MOST, blz_make_block(s, t.matrix, 0, steps, 0, columns));
    p.results[2] =
        steps > 0 ? blz_make_reshape(s, t.order, &row) : blz_make_iota(s, BLZ_INT32, &row);
    return blz_problem_close(&p);
}

blz_status blz_cholesky(blz_array *a, blz_array **r, int64_t *definite)
{
    blz_problem p = {.function = "chol", .a = a, .places = {r}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 1, BLZ_SQUARE_MATRIX) || !blz_problem_need_solver(&p))
        return blz_problem_close(&p);

    /* After a failure, what the library has left is no factor even of the leading block. */
    int64_t order = blz_rows(p.a), tried;
    blz_array *factor;
    do {
        tried = order;
        factor = blz_make_transposed(s, blz_make_block(s, p.a, 0, order, 0, order));
        if (order > 0)
            factor = blz_make_cholesky(s, factor, &order).matrix;
    } while (order < tried && definite && s->status == BLZ_OK);

    if (order < tried && s->status == BLZ_OK)
        blz_scope_fail(s, BLZ_ERR_DOMAIN,
                       "chol: input matrix must be positive definite, and its leading block of "
                       "order %" PRId64 " is not",
                       order + 1);
    if (definite)
        *definite = order;
    p.results[0] = blz_make_triangle(s, BLZ_OP_AT_MOST, blz_make_transposed(s, factor));
    return blz_problem_close(&p);
}

/* A partial product can leave the range although the whole does not. Logarithms then serve. */
static blz_array *make_wide_product(blz_scope *s, blz_array *factors)
{
    blz_array *sizes = blz_make_op(s, BLZ_OP_ABS, factors, NULL);
    blz_array *logarithm = blz_make_page_total(s, BLZ_SUM, blz_make_op(s, BLZ_OP_LOG, sizes, NULL));
    blz_array *sign =
        blz_make_page_total(s, BLZ_PRODUCT, blz_make_op(s, BLZ_OP_SIGN, factors, NULL));
    blz_array *rough =
        blz_make_op(s, BLZ_OP_MULTIPLY, sign, blz_make_op(s, BLZ_OP_EXP, logarithm, NULL));
    blz_array *plain = blz_make_page_total(s, BLZ_PRODUCT, factors);
    blz_array *is_sound = blz_make_op(s, BLZ_OP_AND, blz_make_op(s, BLZ_OP_IS_FINITE, plain, NULL),
                                      blz_make_with(s, BLZ_OP_UNEQUAL, plain, 0));

    return blz_make_select(s, is_sound, plain, rough);
}

blz_status blz_determinant(blz_array *a, blz_array **out)
{
    blz_problem p = {.function = "det", .a = a, .places = {out}};
    blz_scope *s = &p.scope;

    if (!blz_problem_open(&p, 1, 1, BLZ_SQUARE_MATRIX) || !blz_problem_need_solver(&p))
        return blz_problem_close(&p);

    const blz_type type = p.a->type;
    const blz_triangles t = p.a->numel > 0 ? blz_make_lu(s, p.a) : (blz_triangles){.matrix = p.a};
    blz_array *pivots = blz_make_cast(s, blz_make_diagonal(s, t.matrix),
                                      blz_is_complex(type) ? BLZ_COMPLEX_DOUBLE : BLZ_DOUBLE);
    blz_array *product = make_wide_product(s, pivots);

    product = blz_make_with(s, BLZ_OP_MULTIPLY, product, t.is_odd ? -1 : 1);
    p.results[0] = blz_make_cast(s, blz_make_with(s, BLZ_OP_ADD, product, 0), type); /* no -0 */
    return blz_problem_close(&p);
}
