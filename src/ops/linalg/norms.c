/* Matrix norms and condition numbers. */
#include "ops/linalg/decompositions.h"
#include "ops/linalg/survey.h"

#include <math.h>

static blz_array *make_frobenius(blz_scope *s, blz_array *a)
{
    blz_array *largest = blz_make_largest(s, a);
    blz_array *scale =
        blz_make_or_else(s, blz_make_with(s, BLZ_OP_GREATER, largest, 0), largest, 1);
    blz_array *shares = blz_make_op(s, BLZ_OP_DIVIDE, blz_make_op(s, BLZ_OP_ABS, a, NULL), scale);
    blz_array *sum =
        blz_make_page_total(s, BLZ_SUM, blz_make_op(s, BLZ_OP_MULTIPLY, shares, shares));

    return blz_make_op(s, BLZ_OP_MULTIPLY, blz_make_op(s, BLZ_OP_SQRT, sum, NULL), scale);
}

static bool needs_svd(const blz_array *a, blz_norm norm)
{
    return norm == BLZ_NORM_2 && blz_min(blz_rows(a), blz_columns(a)) > 1;
}

static blz_array *make_finite_norm(blz_scope *s, blz_array *a, blz_norm norm)
{
    if (needs_svd(a, norm))
        return blz_make_block(s, blz_make_svd(s, a, BLZ_VALUES_ONLY).s, 0, 1, 0, 1);
    if (norm == BLZ_NORM_2 || norm == BLZ_NORM_FROBENIUS)
        return make_frobenius(s, a);
    return blz_make_greatest_sum(s, a, norm == BLZ_NORM_1 ? 0 : 1);
}

/* The sum of a page that is not finite is NaN if it has one, and otherwise Inf. */
static blz_array *make_norm(blz_scope *s, blz_array *a, blz_norm norm)
{
    const int mark = s->count;
    blz_array *sum = blz_make_page_total(s, BLZ_SUM, blz_make_op(s, BLZ_OP_ABS, a, NULL));

    if (s->status != BLZ_OK || a->numel == 0)
        return sum;
    sum = blz_keep_since(s, mark, sum);
    return blz_make_select(s, blz_make_is_finite(s, a), make_finite_norm(s, a, norm), sum);
}

static bool check_norm(blz_problem *p, blz_norm norm)
{
    if ((unsigned)norm > BLZ_NORM_FROBENIUS)
        blz_scope_fail(&p->scope, BLZ_ERR_ARGUMENT, "%s: unknown norm %d", p->function, (int)norm);
    return p->scope.status == BLZ_OK;
}

blz_status blz_page_norm(blz_array *a, blz_norm norm, blz_array **out)
{
    blz_problem p = {.function = "norm", .a = a, .places = {out}};

    if (blz_problem_open(&p, 1, 1, BLZ_ANY_PAGES) && check_norm(&p, norm) &&
        (!needs_svd(a, norm) || blz_problem_need_svd(&p, BLZ_VALUES_ONLY)))
        p.results[0] = make_norm(&p.scope, p.a, norm);
    return blz_problem_close(&p);
}

static blz_array *make_condition(blz_scope *s, blz_array *a, blz_norm norm)
{
    blz_array *size, *ratio;
    double rcond;

    if (a->numel == 0)
        return blz_make_scalar(s, blz_real_type(a->type), 0);
    if (norm == BLZ_NORM_2) {
        blz_array *values = blz_make_svd(s, a, BLZ_VALUES_ONLY).s;
        blz_array *least = blz_make_block(s, values, blz_rows(values) - 1, 1, 0, 1);
        size = blz_make_block(s, values, 0, 1, 0, 1);
        ratio = blz_make_op(s, BLZ_OP_DIVIDE, size, least);
    } else {
        size = make_norm(s, a, norm);
        ratio = blz_make_op(s, BLZ_OP_MULTIPLY, size,
                            make_norm(s, blz_make_inverse(s, a, &rcond), norm));
    }
    return blz_make_or_else(s, blz_make_with(s, BLZ_OP_UNEQUAL, size, 0), ratio, INFINITY);
}

blz_status blz_condition(blz_array *a, blz_norm norm, blz_array **out)
{
    blz_problem p = {.function = "cond", .a = a, .places = {out}};

    if (blz_problem_open(&p, 1, 1, norm == BLZ_NORM_2 ? BLZ_ANY_MATRIX : BLZ_SQUARE_MATRIX) &&
        check_norm(&p, norm) && blz_problem_need_solver(&p) &&
        (norm != BLZ_NORM_2 || blz_require_finite(&p)))
        p.results[0] = make_condition(&p.scope, p.a, norm);
    return blz_problem_close(&p);
}
