/* Systems of equations and inverses, by the cheapest factors that a matrix allows. */
#include "ops/linalg/decompositions.h"
#include "ops/linalg/elimination.h"

#include <math.h>

typedef struct {
    blz_triangles triangles;
    blz_survey survey;
    double rcond;
    bool is_singular; /* a pivot is 0 */
} square_system;

static bool has_zero_pivot(blz_scope *s, const blz_triangles *t)
{
    blz_array *is_zero = blz_make_with(s, BLZ_OP_EQUAL, blz_make_diagonal(s, t->matrix), 0);

    return blz_read_number(s, blz_make_page_total(s, BLZ_ANY, is_zero)) != 0;
}

/* Rounding lets Cholesky's method through some singular matrices, which LU then shows up. */
static bool try_cholesky(blz_scope *s, blz_array *a, square_system *system)
{
    const int mark = s->count;
    int64_t definite;

    system->triangles = blz_make_cholesky(s, a, &definite);
    if (definite == blz_rows(a))
        system->rcond = blz_estimate_rcond(s, &system->triangles, system->survey.norm);
    if (system->rcond >= blz_epsilon(a->type))
        return true;
    blz_keep_since(s, mark, a);
    return false;
}

static square_system factorise(blz_scope *s, blz_array *a)
{
    square_system system = {.survey = blz_survey_matrix(s, a)};
    const blz_survey *survey = &system.survey;

    if (survey->is_upper || survey->is_lower)
        system.triangles =
            (blz_triangles){survey->is_upper ? BLZ_UPPER_FORM : BLZ_LOWER_FORM, .matrix = a};
    else if (survey->is_finite && survey->is_hermitian && survey->has_positive_diagonal &&
             try_cholesky(s, a, &system))
        return system;
    else
        system.triangles = blz_make_lu(s, a);

    system.rcond = survey->is_finite ? blz_estimate_rcond(s, &system.triangles, survey->norm) : 0;
    system.is_singular = system.rcond == 0 && has_zero_pivot(s, &system.triangles);
    return system;
}

blz_array *blz_make_solution(blz_scope *s, blz_array *a, blz_array *b, double *rcond)
{
    blz_shape shape;

    *rcond = INFINITY;
    if (!blz_pair_pages(s, "mldivide", a, b, blz_columns(a), blz_columns(b), &shape))
        return NULL;
    if (a->numel == 0 || b->numel == 0)
        return blz_make_filled(s, a->type, &shape, 0);
    if (blz_rows(a) != blz_columns(a))
        return blz_make_least_squares(s, a, b, rcond);

    const square_system system = factorise(s, a);
    *rcond = system.rcond;
    if (system.is_singular && system.survey.is_finite)
        return blz_make_least_norm(s, a, b);
    return blz_make_substituted(s, &system.triangles, b);
}

blz_status blz_solve(blz_array *a, blz_array *b, blz_array **x, double *rcond)
{
    blz_problem p = {.function = "mldivide", .a = a, .b = b, .places = {x}};
    double found = 0;

    if (blz_problem_open(&p, 2, 1, BLZ_ANY_MATRIX) && blz_rows(a) != blz_rows(b))
        blz_fail_nonconformant(&p.scope, p.function, a, b);
    if (blz_problem_need_solver(&p))
        p.results[0] = blz_make_solution(&p.scope, p.a, p.b, &found);
    return blz_problem_close_with(&p, found, rcond);
}

blz_array *blz_make_inverse(blz_scope *s, blz_array *a, double *rcond)
{
    const blz_shape shape = blz_page_shape(a, blz_rows(a), blz_rows(a));

    *rcond = INFINITY;
    if (a->numel == 0)
        return a;

    square_system system = factorise(s, a);
    blz_triangles *t = &system.triangles;
    *rcond = system.rcond;
    if (system.is_singular)
        return blz_make_filled(s, a->type, &shape, INFINITY);
    if (!system.survey.is_finite && t->form == BLZ_LU_FORM)
        return blz_make_or_else(s, blz_make_is_number(s, a),
                                blz_make_filled(s, a->type, &shape, INFINITY), NAN);

    const int mark = s->count;
    blz_array *identity = blz_keep_since(s, mark, blz_make_identity(s, a->type, &shape));
    if (t->form != BLZ_CHOLESKY_FORM)
        return blz_make_substituted(s, t, identity);

    /* As a product of adjoints, the inverse is exactly Hermitian. */
    t->form = BLZ_LOWER_FORM;
    blz_array *root = blz_make_substituted(s, t, identity);
    return blz_make_product(s, blz_make_adjoint(s, root), root);
}

blz_status blz_inverse(blz_array *a, blz_array **out, double *rcond)
{
    blz_problem p = {.function = "inv", .a = a, .places = {out}};
    double found = 0;

    if (blz_problem_open(&p, 1, 1, BLZ_SQUARE_MATRIX) && blz_problem_need_solver(&p))
        p.results[0] = blz_make_inverse(&p.scope, p.a, &found);
    return blz_problem_close_with(&p, found, rcond);
}

blz_status blz_reciprocal_condition(blz_array *a, double *rcond)
{
    blz_problem p = {.function = "rcond", .a = a};
    double found = 0;

    BLZ_REQUIRE(rcond);
    if (blz_problem_open(&p, 1, 0, BLZ_SQUARE_MATRIX) && blz_problem_need_solver(&p))
        found = p.a->numel == 0 ? INFINITY : factorise(&p.scope, p.a).rcond;
    return blz_problem_close_with(&p, found, rcond);
}
