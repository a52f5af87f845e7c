/* Paige and Saunders's LSQR, on A times the inverse of the preconditioner. The bidiagonalisation
 * runs on the device, and its rotations on the host. */
#include "ops/iterative/solver.h"
#include "ops/linalg/steps.h"

static blz_array *apply_adjoint(blz_solver *v, blz_array *u)
{
    return blz_precondition(v, blz_apply_matrix(v, u, true), true);
}

static blz_array *number(blz_solver *v, double value)
{
    return blz_solver_number(v, value);
}

/* The residual is orthogonal to the matrix's columns, within the tolerance. */
static void end_at_least_squares(blz_solver *v)
{
    v->latest.residual_norm = blz_measure_residual(v, v->latest.x);
    blz_end_solve(v, BLZ_CONVERGED);
}

/* A length of 0 does not prove it, as the squares may have underflowed. */
static bool is_zero(blz_solver *v, blz_array *x)
{
    return blz_read_number(&v->scope, blz_make_page_total(&v->scope, BLZ_ANY, x)) == 0;
}

typedef struct {
    double alpha, beta; /* of the bidiagonal matrix */
    double rho_bar, phi_bar;
    double matrix_norm;
    double carried; /* the part of the last direction that the next one loses */
} recurrence;

/* Takes in the next beta and alpha, and gives the factor of the direction in x. */
static double rotate(recurrence *r, double beta, double alpha)
{
    const double rho = hypot(r->rho_bar, beta);
    const double cosine = r->rho_bar / rho;
    const double sine = beta / rho;
    const double phi = cosine * r->phi_bar;

    *r = (recurrence){.alpha = alpha,
                      .beta = beta,
                      .rho_bar = -cosine * alpha,
                      .phi_bar = sine * r->phi_bar,
                      .matrix_norm = hypot(r->matrix_norm, hypot(r->alpha, beta)),
                      .carried = sine * alpha / rho};
    return phi / rho;
}

/* False if the method must return. */
static bool advance(blz_solver *v, const recurrence *r, blz_progress progress)
{
    const double normal_residual = fabs(r->rho_bar) / r->matrix_norm;
    const int64_t step = v->result.step_count;
    const bool goes_on = blz_advance(v, progress);

    if (v->result.step_count == step)
        return false;
    v->result.normal_residuals[step] = normal_residual;
    if (normal_residual <= v->tolerance)
        end_at_least_squares(v);
    return goes_on;
}

/* The left and right vectors are scaled to length 1 only as they are used, when the host knows
 * their lengths. The right one is kept as alpha / beta times that. */
void blz_run_lsqr(blz_solver *v)
{
    enum { LEFT, RIGHT, DIRECTION, SOLUTION, FIGURES };
    recurrence r = {.beta = v->latest.residual_norm, .phi_bar = v->latest.residual_norm};
    blz_array *left = v->residual;
    blz_array *right = blz_quotient(v, apply_adjoint(v, left), number(v, r.beta));
    blz_array *direction = NULL;
    blz_figure f[FIGURES];

    if (!blz_end_step(v, BLZ_ARRAYS(left, right), BLZ_ARRAYS(blz_squared_norm(v, right)),
                      &f[RIGHT]))
        return;
    r.alpha = r.rho_bar = blz_root_of(f[RIGHT]);
    if (r.alpha == 0 && is_zero(v, right))
        end_at_least_squares(v);
    else if (r.alpha == 0 || !isfinite(r.alpha))
        blz_break_down(v, r.alpha);

    while (blz_may_go_on(v, 1)) {
        blz_array *unit = blz_quotient(v, right, number(v, blz_root_of(f[RIGHT])));
        blz_array *z = blz_precondition(v, unit, false);

        left =
            blz_minus_multiple(v, blz_apply_matrix(v, z, false), number(v, r.alpha / r.beta), left);
        blz_array *left_square = blz_squared_norm(v, left);
        right = blz_quotient(v, apply_adjoint(v, left), left_square);
        right = blz_make_op(&v->scope, BLZ_OP_SUBTRACT, right, unit);
        direction = direction ? blz_minus_multiple(v, z, number(v, r.carried), direction) : z;
        if (!blz_end_step(v, BLZ_ARRAYS(left, right, direction, v->latest.x),
                          BLZ_ARRAYS(left_square, blz_squared_norm(v, right),
                                     blz_squared_norm(v, direction),
                                     blz_squared_norm(v, v->latest.x)),
                          f))
            return;

        const double beta = blz_root_of(f[LEFT]);
        const double alpha = beta == 0 ? 0 : beta * blz_root_of(f[RIGHT]);
        if (!blz_is_finite_figure(alpha + f[DIRECTION])) {
            blz_break_down(v, f[DIRECTION]);
            return;
        }

        const double factor = rotate(&r, beta, alpha);
        const blz_progress progress = {
            .x = blz_plus_multiple(v, v->latest.x, number(v, factor), direction),
            .iterations = 1,
            .residual_norm = r.phi_bar,
            .change_norm = fabs(factor) * blz_root_of(f[DIRECTION]),
            .x_norm = blz_root_of(f[SOLUTION])};
        if (!advance(v, &r, progress))
            return;
    }
}
