/* Singular values, and the inverses that are made of them. */
#include "library/dense/pages.h"
#include "library/dense/solver.h"
#include "ops/linalg/decompositions.h"
#include "ops/linalg/survey.h"

#include <math.h>

/* A wide page is factorised as its adjoint. */
static struct blz_page_work work_of(const blz_array *a, blz_svd_form form)
{
    struct blz_page_work work = {.rows = blz_max(blz_rows(a), blz_columns(a)),
                                 .columns = blz_min(blz_rows(a), blz_columns(a)),
                                 .pages = blz_pages(a)};

    if (form != BLZ_VALUES_ONLY)
        work.width = form == BLZ_THIN_VECTORS ? work.columns : work.rows;
    return work;
}

/* One matrix gets the library's factors, with the signs that a host would give. */
static bool suits_jacobi(const blz_array *a, blz_svd_form form)
{
    const struct blz_page_work work = work_of(a, form);

    return work.pages > 1 && blz_jacobi_suits(a->device, &work);
}

bool blz_problem_need_svd(blz_problem *p, blz_svd_form form)
{
    return p->scope.status == BLZ_OK && (suits_jacobi(p->a, form) || blz_problem_need_solver(p));
}

static blz_array *make_blank_pages(blz_scope *s, blz_type type, const blz_array *x, int64_t rows,
                                   int64_t columns)
{
    blz_shape shape = blz_page_shape(x, rows, columns);

    if (s->status != BLZ_OK || !blz_scope_check(s, blz_shape_make(shape.rank, shape.dims, &shape)))
        return NULL;
    return blz_make_blank(s, type, &shape);
}

/* The pages, with room for more columns. What those hold does not matter. */
static blz_array *make_widened(blz_scope *s, blz_array *a, int64_t columns)
{
    if (columns <= blz_columns(a))
        return a;

    blz_array *places = blz_make_iota(s, BLZ_INT32, &(blz_shape){2, {1, columns}});
    return blz_make_taken(s, a, 1,
                          blz_make_with(s, BLZ_OP_MIN, places, (double)blz_columns(a) - 1));
}

/* These two take tall, finite pages, made since `mark`. */
static blz_svd_factors run_jacobi(blz_scope *s, int mark, blz_array *a, struct blz_page_work work)
{
    const blz_type type = blz_type_of(a);
    blz_array *by_rows = blz_make_transposed(s, make_widened(s, a, work.width));
    blz_svd_factors f = {.u = blz_make_workspace(s, mark, by_rows)};

    f.s = make_blank_pages(s, blz_real_type(type), f.u, work.columns, 1);
    if (work.width > 0)
        f.v = make_blank_pages(s, type, f.u, work.columns, work.columns);
    blz_invoke_now(s, &(blz_invocation){&blz_jacobi_procedure, .detail = &work},
                   (blz_array *[]){f.u, f.s, f.v, NULL});
    return (blz_svd_factors){blz_make_transposed(s, f.u), f.s, blz_make_transposed(s, f.v)};
}

static blz_svd_factors run_library(blz_scope *s, int mark, blz_array *a, struct blz_page_work work)
{
    int info = 0;
    const blz_solver_detail detail = {(int)work.rows, (int)work.columns, (int)work.width,
                                      .pages = work.pages, .info = &info};
    const blz_type type = blz_type_of(a);
    blz_array *spent = blz_make_workspace(s, mark, a);
    blz_svd_factors f = {.s = make_blank_pages(s, blz_real_type(type), spent, work.columns, 1)};

    if (work.width > 0) {
        f.u = make_blank_pages(s, type, spent, work.rows, work.width);
        f.v = make_blank_pages(s, type, spent, work.columns, work.columns);
    }
    if (blz_invoke_now(s, &(blz_invocation){&blz_svd_procedure, .detail = &detail},
                       (blz_array *[]){spent, f.s, f.u, f.v, NULL}) &&
        info != 0)
        blz_scope_fail(s, BLZ_ERR_DOMAIN, "svd: failed to converge");
    f.v = work.width > 0 ? blz_make_adjoint(s, f.v) : NULL;
    return f;
}

static blz_svd_factors make_empty_factors(blz_scope *s, blz_array *a, blz_svd_form form)
{
    const int64_t rows = blz_rows(a), columns = blz_columns(a), count = blz_min(rows, columns);
    const bool is_square = form == BLZ_SQUARE_VECTORS;
    const blz_shape values = blz_page_shape(a, count, 1);
    const blz_shape left = blz_page_shape(a, rows, is_square ? rows : count);
    const blz_shape right = blz_page_shape(a, columns, is_square ? columns : count);

    return (blz_svd_factors){blz_make_identity(s, a->type, &left),
                             blz_make_filled(s, blz_real_type(a->type), &values, 0),
                             blz_make_identity(s, a->type, &right)};
}

/* For each page, a power of two that brings its largest element near 1. */
static blz_array *make_page_scales(blz_scope *s, blz_array *a)
{
    const int mark = s->count;
    blz_array *largest = blz_make_largest(s, a);
    blz_array *scales = blz_make_with(
        s, BLZ_OP_DIVIDE, blz_make_op(s, BLZ_OP_SPACING, largest, NULL), blz_epsilon(a->type));

    return blz_keep_since(s, mark, scales);
}

blz_svd_factors blz_make_svd(blz_scope *s, blz_array *a, blz_svd_form form)
{
    if (s->status != BLZ_OK)
        return (blz_svd_factors){0};
    if (a->numel == 0)
        return make_empty_factors(s, a, form);

    const struct blz_page_work work = work_of(a, form);
    const bool is_wide = blz_rows(a) < blz_columns(a), is_small = suits_jacobi(a, form);
    blz_array *is_finite = blz_make_is_finite(s, a);
    blz_array *scales = make_page_scales(s, a);
    const int mark = s->count;
    blz_array *tall = blz_make_op(s, BLZ_OP_DIVIDE, is_wide ? blz_make_adjoint(s, a) : a, scales);

    tall = blz_make_or_else(s, is_finite, tall, 0);

    blz_svd_factors f =
        is_small ? run_jacobi(s, mark, tall, work) : run_library(s, mark, tall, work);
    f.s = blz_make_or_else(s, is_finite, blz_make_op(s, BLZ_OP_MULTIPLY, f.s, scales), NAN);
    if (form == BLZ_VALUES_ONLY)
        return (blz_svd_factors){.s = f.s};
    return (blz_svd_factors){blz_make_or_else(s, is_finite, is_wide ? f.v : f.u, NAN), f.s,
                             blz_make_or_else(s, is_finite, is_wide ? f.u : f.v, NAN)};
}

bool blz_require_finite(blz_problem *p)
{
    blz_scope *s = &p->scope;

    if (blz_read_number(s, blz_make_is_finite(s, p->a)) == 0 && s->status == BLZ_OK)
        blz_scope_fail(s, BLZ_ERR_DOMAIN, "%s: the matrix must not contain Inf or NaN values",
                       p->function);
    return s->status == BLZ_OK;
}

static blz_status decompose(blz_problem *p, bool economy, blz_operand_form operand)
{
    const bool has_vectors = p->places[1] || p->places[2];
    const blz_svd_form vectors = economy ? BLZ_THIN_VECTORS : BLZ_SQUARE_VECTORS;
    const blz_svd_form form = has_vectors ? vectors : BLZ_VALUES_ONLY;

    if (blz_problem_open(p, 1, 1, operand) && blz_problem_need_svd(p, form) &&
        (operand == BLZ_ANY_PAGES || blz_require_finite(p))) {
        const blz_svd_factors f = blz_make_svd(&p->scope, p->a, form);
        p->results[0] = f.s;
        p->results[1] = f.u;
        p->results[2] = f.v;
    }
    return blz_problem_close(p);
}

blz_status blz_svd(blz_array *a, bool economy, blz_array **u, blz_array **s, blz_array **v)
{
    blz_problem p = {.function = "svd", .a = a, .places = {s, u, v}};

    return decompose(&p, economy, BLZ_ANY_MATRIX);
}

blz_status blz_page_svd(blz_array *a, bool economy, blz_array **u, blz_array **s, blz_array **v)
{
    blz_problem p = {.function = "pagesvd", .a = a, .places = {s, u, v}};

    return decompose(&p, economy, BLZ_ANY_PAGES);
}

static blz_array *make_share_of_largest(blz_scope *s, blz_array *values, double share)
{
    return blz_make_with(s, BLZ_OP_MULTIPLY, blz_make_block(s, values, 0, 1, 0, 1), share);
}

/* The public functions' own tolerance, for the singular values of `a`. */
static blz_array *make_tolerance(blz_problem *p, blz_array *values, double tolerance)
{
    blz_scope *s = &p->scope;
    const double side = (double)blz_max(blz_rows(p->a), blz_columns(p->a));

    if (isnan(tolerance) && s->status == BLZ_OK)
        return blz_scope_fail(s, BLZ_ERR_ARGUMENT, "%s: the tolerance is NaN", p->function);
    if (tolerance >= 0 || p->a->numel == 0)
        return blz_make_scalar(s, blz_type_of(values), tolerance);
    return make_share_of_largest(s, values, side * blz_epsilon(p->a->type));
}

/* Each row of x over its singular value, or 0 if that is within the tolerance. */
static blz_array *make_divided_rows(blz_scope *s, blz_array *x, blz_array *values,
                                    blz_array *tolerance)
{
    blz_array *is_lost = blz_make_op(s, BLZ_OP_AT_MOST, values, tolerance);

    return blz_make_or_else(s, blz_make_op(s, BLZ_OP_NOT, is_lost, NULL),
                            blz_make_op(s, BLZ_OP_DIVIDE, x, values), 0);
}

double blz_solver_tolerance(const blz_array *a)
{
    const double count = (double)blz_min(blz_rows(a), blz_columns(a));

    return fmax(4, sqrt(count)) * blz_epsilon(blz_type_of(a));
}

blz_array *blz_make_least_norm(blz_scope *s, blz_array *a, blz_array *b)
{
    const blz_svd_factors f = blz_make_svd(s, a, BLZ_THIN_VECTORS);
    blz_array *tolerance = make_share_of_largest(s, f.s, blz_solver_tolerance(a));
    blz_array *parts = blz_make_product(s, blz_make_adjoint(s, f.u), b);

    return blz_make_product(s, f.v, make_divided_rows(s, parts, f.s, tolerance));
}

blz_status blz_pseudoinverse(blz_array *a, double tolerance, blz_array **out)
{
    blz_problem p = {.function = "pinv", .a = a, .places = {out}};
    blz_scope *s = &p.scope;

    if (blz_problem_open(&p, 1, 1, BLZ_ANY_MATRIX) && blz_problem_need_solver(&p)) {
        const blz_svd_factors f = blz_make_svd(s, p.a, BLZ_THIN_VECTORS);
        blz_array *least = make_tolerance(&p, f.s, tolerance);
        blz_array *right = make_divided_rows(s, blz_make_adjoint(s, f.u), f.s, least);
        p.results[0] = blz_make_product(s, f.v, right);
    }
    return blz_problem_close(&p);
}

blz_status blz_matrix_rank(blz_array *a, double tolerance, blz_array **out)
{
    blz_problem p = {.function = "rank", .a = a, .places = {out}};
    blz_scope *s = &p.scope;

    if (blz_problem_open(&p, 1, 1, BLZ_ANY_MATRIX) && blz_problem_need_solver(&p) &&
        blz_require_finite(&p)) {
        blz_array *values = blz_make_svd(s, p.a, BLZ_VALUES_ONLY).s;
        blz_array *least = make_tolerance(&p, values, tolerance);
        p.results[0] =
            blz_make_page_total(s, BLZ_SUM, blz_make_op(s, BLZ_OP_GREATER, values, least));
    }
    return blz_problem_close(&p);
}
