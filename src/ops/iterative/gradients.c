/* Conjugate gradients, and the methods that extend them to other matrices. The names of vectors and
 * scalars are those of Barrett and others, "Templates for the Solution of Linear Systems". */
#include "ops/iterative/solver.h"

/* What every step reads first; see progress_of. */
enum { RESIDUAL, DIRECTION, SOLUTION, FACTOR, FIRST_OWN_FIGURE };

/* x has changed by a factor times a direction. */
static blz_progress progress_of(blz_array *x, double iterations, const blz_figure *figures)
{
    return (blz_progress){.x = x,
                          .iterations = iterations,
                          .residual_norm = blz_root_of(figures[RESIDUAL]),
                          .change_norm = cabs(figures[FACTOR]) * blz_root_of(figures[DIRECTION]),
                          .x_norm = blz_root_of(figures[SOLUTION])};
}

/* The figures up to FIRST_OWN_FIGURE. */
#define STEP_FIGURES(v, residual, direction, x, factor)                                            \
    blz_squared_norm(v, residual), blz_squared_norm(v, direction), blz_squared_norm(v, x), factor

static bool can_go_on_with(blz_solver *v, blz_figure rho, double iterations)
{
    if (blz_may_go_on(v, iterations) && !blz_can_divide_by(rho))
        blz_break_down(v, rho);
    return blz_may_go_on(v, iterations);
}

void blz_run_pcg(blz_solver *v)
{
    enum { RHO = FIRST_OWN_FIGURE, CURVATURE, FIGURES };
    blz_array *r = v->residual;
    blz_array *z = blz_precondition(v, r, false);
    blz_array *p = z;
    blz_figure f[FIGURES];
    blz_figure rho;

    if (!blz_end_step(v, BLZ_ARRAYS(r, z), BLZ_ARRAYS(blz_inner_product(v, r, z)), &rho))
        return;
    while (can_go_on_with(v, rho, 1)) {
        blz_array *q = blz_apply_matrix(v, p, false);
        blz_array *curvature = blz_inner_product(v, p, q);
        blz_array *real_curvature = blz_make_op(&v->scope, BLZ_OP_REAL_PART, curvature, NULL);
        blz_array *alpha = blz_quotient(v, blz_solver_number(v, creal(rho)), real_curvature);
        blz_array *x = blz_plus_multiple(v, v->latest.x, alpha, p);

        r = blz_minus_multiple(v, r, alpha, q);
        z = blz_precondition(v, r, false);
        if (!blz_end_step(
                v, BLZ_ARRAYS(x, r, z, p, alpha),
                BLZ_ARRAYS(STEP_FIGURES(v, r, p, x, alpha), blz_inner_product(v, r, z), curvature),
                f))
            return;
        if (!(creal(f[CURVATURE]) > 0))
            blz_end_solve(v, BLZ_BROKE_DOWN);
        if (v->has_ended || !blz_advance(v, progress_of(x, 1, f)))
            return;
        p = blz_plus_multiple(v, z, blz_solver_number(v, creal(f[RHO]) / creal(rho)), p);
        rho = f[RHO];
    }
}

void blz_run_bicg(blz_solver *v)
{
    enum { RHO = FIRST_OWN_FIGURE, FIGURES };
    blz_array *r = v->residual;
    blz_array *shadow_r = r;
    blz_array *p = blz_precondition(v, r, false);
    blz_array *shadow_p = blz_precondition(v, r, true);
    blz_figure f[FIGURES];
    blz_figure rho;

    if (!blz_end_step(v, BLZ_ARRAYS(r, p, shadow_p), BLZ_ARRAYS(blz_inner_product(v, r, p)), &rho))
        return;
    while (can_go_on_with(v, rho, 1)) {
        blz_array *q = blz_apply_matrix(v, p, false);
        blz_array *shadow_q = blz_apply_matrix(v, shadow_p, true);
        blz_array *divisor = blz_inner_product(v, shadow_p, q);
        blz_array *alpha = blz_quotient(v, blz_solver_number(v, rho), divisor);
        blz_array *shadow_alpha = blz_make_op(&v->scope, BLZ_OP_CONJUGATE, alpha, NULL);
        blz_array *x = blz_plus_multiple(v, v->latest.x, alpha, p);

        r = blz_minus_multiple(v, r, alpha, q);
        shadow_r = blz_minus_multiple(v, shadow_r, shadow_alpha, shadow_q);
        blz_array *z = blz_precondition(v, r, false);
        blz_array *shadow_z = blz_precondition(v, shadow_r, true);
        if (!blz_end_step(
                v, BLZ_ARRAYS(x, r, shadow_r, z, shadow_z, p, shadow_p, alpha),
                BLZ_ARRAYS(STEP_FIGURES(v, r, p, x, alpha), blz_inner_product(v, shadow_r, z)),
                f) ||
            !blz_advance(v, progress_of(x, 1, f)))
            return;

        const blz_figure beta = f[RHO] / rho;
        p = blz_plus_multiple(v, z, blz_solver_number(v, beta), p);
        shadow_p = blz_plus_multiple(v, shadow_z, blz_solver_number(v, conj(beta)), shadow_p);
        rho = f[RHO];
    }
}

/* Before the first step, the shadow residual is the residual. */
static blz_figure first_rho(const blz_solver *v)
{
    return v->latest.residual_norm * v->latest.residual_norm;
}

void blz_run_cgs(blz_solver *v)
{
    enum { RHO = FIRST_OWN_FIGURE, PRECONDITIONED, FIGURES };
    blz_array *shadow = v->residual;
    blz_array *r = shadow;
    blz_array *u = r;
    blz_array *p = r;
    blz_figure rho = first_rho(v);
    blz_figure f[FIGURES];

    while (can_go_on_with(v, rho, 1)) {
        blz_array *p_hat = blz_precondition(v, p, false);
        blz_array *v_hat = blz_apply_matrix(v, p_hat, false);
        blz_array *divisor = blz_inner_product(v, shadow, v_hat);
        blz_array *alpha = blz_quotient(v, blz_solver_number(v, rho), divisor);
        blz_array *q = blz_minus_multiple(v, u, alpha, v_hat);
        blz_array *u_hat = blz_precondition(v, blz_make_op(&v->scope, BLZ_OP_ADD, u, q), false);
        blz_array *x = blz_plus_multiple(v, v->latest.x, alpha, u_hat);

        r = blz_minus_multiple(v, r, alpha, blz_apply_matrix(v, u_hat, false));
        if (!blz_end_step(v, BLZ_ARRAYS(x, r, shadow, p, q, alpha),
                          BLZ_ARRAYS(STEP_FIGURES(v, r, u_hat, x, alpha),
                                     blz_inner_product(v, shadow, r), blz_squared_norm(v, p_hat)),
                          f))
            return;
        if (!blz_is_finite_figure(f[PRECONDITIONED]))
            blz_break_down(v, f[PRECONDITIONED]);
        if (v->has_ended || !blz_advance(v, progress_of(x, 1, f)))
            return;

        blz_array *beta = blz_solver_number(v, f[RHO] / rho);
        u = blz_plus_multiple(v, r, beta, q);
        p = blz_plus_multiple(v, u, beta, blz_plus_multiple(v, q, beta, p));
        rho = f[RHO];
    }
}

/* The direction has just been preconditioned. */
static bool advance_by_half(blz_solver *v, blz_array *x, const blz_figure *figures)
{
    if (!blz_is_finite_figure(figures[DIRECTION]))
        blz_break_down(v, figures[DIRECTION]);
    return !v->has_ended && blz_advance(v, progress_of(x, 0.5, figures));
}

void blz_run_bicgstab(blz_solver *v)
{
    enum { RHO = FIRST_OWN_FIGURE, FIGURES };
    blz_array *shadow = v->residual;
    blz_array *r = shadow;
    blz_array *p = r;
    blz_figure rho = first_rho(v);
    blz_figure first[FIRST_OWN_FIGURE];
    blz_figure second[FIGURES];

    while (can_go_on_with(v, rho, 0.5)) {
        blz_array *p_hat = blz_precondition(v, p, false);
        blz_array *w = blz_apply_matrix(v, p_hat, false);
        blz_array *divisor = blz_inner_product(v, shadow, w);
        blz_array *alpha = blz_quotient(v, blz_solver_number(v, rho), divisor);
        blz_array *x = blz_plus_multiple(v, v->latest.x, alpha, p_hat);
        blz_array *s = blz_minus_multiple(v, r, alpha, w);

        if (!blz_end_step(v, BLZ_ARRAYS(x, s, shadow, p, w, alpha),
                          BLZ_ARRAYS(STEP_FIGURES(v, s, p_hat, x, alpha)), first) ||
            !advance_by_half(v, x, first) || !blz_may_go_on(v, 0.5))
            return;

        blz_array *s_hat = blz_precondition(v, s, false);
        blz_array *t = blz_apply_matrix(v, s_hat, false);
        blz_array *omega = blz_inner_product(v, t, s);
        omega = blz_quotient(v, omega, blz_inner_product(v, t, t));
        x = blz_plus_multiple(v, x, omega, s_hat);
        r = blz_minus_multiple(v, s, omega, t);
        if (!blz_end_step(
                v, BLZ_ARRAYS(x, r, shadow, p, w, omega),
                BLZ_ARRAYS(STEP_FIGURES(v, r, s_hat, x, omega), blz_inner_product(v, shadow, r)),
                second) ||
            !advance_by_half(v, x, second))
            return;
        if (second[FACTOR] == 0) {
            blz_end_solve(v, BLZ_BROKE_DOWN);
            return;
        }

        const blz_figure beta = second[RHO] / rho * (first[FACTOR] / second[FACTOR]);
        p = blz_minus_multiple(v, p, blz_solver_number(v, second[FACTOR]), w);
        p = blz_plus_multiple(v, r, blz_solver_number(v, beta), p);
        rho = second[RHO];
    }
}
