/* Polynomials fitted by least squares. */
#include "ops/linalg/decompositions.h"

#include <inttypes.h>
#include <math.h>

/* By squaring: a real power function would refuse a negative x, and a complex one is inexact. */
static blz_array *make_powers(blz_scope *s, blz_array *x, int64_t degree)
{
    blz_array *places = blz_make_iota(s, BLZ_INT32, &(blz_shape){2, {1, degree + 1}});
    blz_array *exponents =
        blz_make_op(s, BLZ_OP_SUBTRACT, blz_make_scalar(s, BLZ_INT32, (double)degree), places);
    blz_array *powers =
        blz_make_filled(s, blz_type_of(x), &(blz_shape){2, {blz_rows(x), degree + 1}}, 1);

    for (int64_t bit = 1; bit <= degree; bit *= 2) {
        blz_array *has_bit = blz_make_with(s, BLZ_OP_BIT_AND, exponents, (double)bit);
        powers = blz_make_select(s, has_bit, blz_make_op(s, BLZ_OP_MULTIPLY, powers, x), powers);
        x = blz_make_op(s, BLZ_OP_MULTIPLY, x, x);
    }
    return powers;
}

/* Powers differ so much in size that, unscaled, the low ones would pass for rounding errors. */
static blz_array *make_fit(blz_scope *s, blz_array *x, blz_array *y, int64_t degree, double *rcond)
{
    const blz_shape column = {2, {x->numel, 1}};
    const int mark = s->count;
    blz_array *powers =
        blz_keep_since(s, mark, make_powers(s, blz_make_reshape(s, x, &column), degree));
    blz_array *sizes =
        blz_make_reduction(s, BLZ_MAX, blz_make_op(s, BLZ_OP_ABS, powers, NULL), BLZ_DIMENSION(0));

    sizes = blz_make_or_else(s, blz_make_with(s, BLZ_OP_GREATER, sizes, 0), sizes, 1);

    blz_array *solution = blz_make_solution(s, blz_make_op(s, BLZ_OP_DIVIDE, powers, sizes),
                                            blz_make_reshape(s, y, &column), rcond);
    return blz_make_op(s, BLZ_OP_DIVIDE, blz_make_transposed(s, solution), sizes);
}

/* Of too few points, the polynomial of least degree. */
static blz_array *make_padded_fit(blz_scope *s, blz_array *x, blz_array *y, int64_t degree,
                                  double *rcond)
{
    const blz_shape row = {2, {1, degree + 1}};
    const double unused = (double)(degree + 1 - x->numel);

    if (unused <= 0)
        return make_fit(s, x, y, degree, rcond);
    *rcond = INFINITY;
    if (x->numel == 0)
        return blz_make_filled(s, x->type, &row, 0);

    blz_array *fit = make_fit(s, x, y, x->numel - 1, rcond);
    blz_array *places =
        blz_make_with(s, BLZ_OP_SUBTRACT, blz_make_iota(s, BLZ_INT32, &row), unused);
    blz_array *terms = blz_make_taken(s, fit, 1, blz_make_with(s, BLZ_OP_MAX, places, 0));
    return blz_make_or_else(s, blz_make_with(s, BLZ_OP_AT_LEAST, places, 0), terms, 0);
}

blz_status blz_polynomial_fit(blz_array *x, blz_array *y, int64_t degree, blz_array **coefficients,
                              double *rcond)
{
    blz_problem p = {.function = "polyfit", .a = x, .b = y, .places = {coefficients}};
    blz_scope *s = &p.scope;
    blz_shape powers;
    double found = 0;

    if (!blz_problem_open(&p, 2, 1, BLZ_ANY_PAGES))
        return blz_problem_close_with(&p, found, rcond);
    if (x->numel != y->numel)
        blz_scope_fail(s, BLZ_ERR_SIZE, "polyfit: X and Y must have the same number of points");
    else if (degree < 0)
        blz_scope_fail(s, BLZ_ERR_ARGUMENT, "polyfit: the degree cannot be %" PRId64, degree);
    else if (degree >= INT32_MAX || x->numel > INT32_MAX)
        blz_scope_fail(s, BLZ_ERR_LIMIT, "polyfit: the system is too large for LAPACK");
    else
        s->status = blz_shape_make(2, (int64_t[]){x->numel, degree + 1}, &powers);
    if (blz_problem_need_solver(&p))
        p.results[0] = make_padded_fit(s, p.a, p.b, degree, &found);
    return blz_problem_close_with(&p, found, rcond);
}
