/* When a solve ends. A recurrence's residual drifts from the true one, so convergence is confirmed;
 * if it is not, the method starts again from the true residual, for as long as that helps. */
#include "base/interrupt.h"
#include "ops/iterative/solver.h"

#include <float.h>
#include <stdlib.h>

enum { MOST_STAGNANT_STEPS = 3 };

/* By which a new start must have reduced the true residual. */
static const double least_gain = 0.9;

void blz_end_solve(blz_solver *v, blz_iterative_outcome outcome)
{
    v->has_ended = true;
    v->result.outcome = outcome;
}

bool blz_may_go_on(blz_solver *v, double iterations)
{
    if (v->scope.status == BLZ_OK && blz_is_interrupted())
        blz_scope_fail(&v->scope, BLZ_ERR_INTERRUPTED, "%s was interrupted", v->name);
    if (!v->has_ended && v->latest.iteration + iterations > v->most_iterations)
        blz_end_solve(v, BLZ_OUT_OF_ITERATIONS);
    return v->scope.status == BLZ_OK && !v->has_ended;
}

void blz_break_down(blz_solver *v, blz_figure preconditioned)
{
    const bool is_to_blame = v->is_preconditioned && !blz_is_finite_figure(preconditioned);

    blz_end_solve(v, is_to_blame ? BLZ_SINGULAR_PRECONDITIONER : BLZ_BROKE_DOWN);
}

void blz_set_iterate(blz_iterate *iterate, blz_iterate value)
{
    if (value.x)
        blz_node_retain(value.x);
    if (iterate->x)
        blz_node_release(iterate->x);
    *iterate = value;
}

double blz_measure_residual(blz_solver *v, blz_array *x)
{
    blz_figure square = NAN;

    v->residual = blz_make_op(&v->scope, BLZ_OP_SUBTRACT, v->b, blz_apply_matrix(v, x, false));
    if (v->preconditions_residual)
        v->residual = blz_precondition(v, v->residual, false);
    blz_end_step(v, BLZ_ARRAYS(v->residual), BLZ_ARRAYS(blz_squared_norm(v, v->residual)), &square);
    return blz_root_of(square);
}

bool blz_meets_tolerance(const blz_solver *v, double residual_norm)
{
    return isfinite(residual_norm) && residual_norm <= v->tolerance * v->b_norm;
}

/* The first call records the guess's, which is no step. */
void blz_record_residual(blz_solver *v, double norm)
{
    blz_iterative_result *result = &v->result;
    const int64_t place = result->residuals ? result->step_count + 1 : 0;
    int room = v->history_room;

    if (place >= INT32_MAX / 2)
        blz_scope_fail(&v->scope, BLZ_ERR_LIMIT, "%s: too many iterations", v->name);
    if (v->scope.status != BLZ_OK ||
        !blz_scope_check(&v->scope,
                         blz_reserve(&result->residuals, &room, (int)place + 1, sizeof(double))) ||
        !blz_scope_check(&v->scope, blz_reserve(&result->normal_residuals, &v->history_room,
                                                (int)place + 1, sizeof(double))))
        return;
    result->residuals[place] = norm;
    result->normal_residuals[blz_max(place - 1, 0)] = NAN;
    result->step_count = place;
}

void blz_judge_latest(blz_solver *v)
{
    if (!v->best.x || v->latest.residual_norm <= v->best.residual_norm)
        blz_set_iterate(&v->best, v->latest);
    if (blz_meets_tolerance(v, v->latest.residual_norm))
        blz_end_solve(v, BLZ_CONVERGED);
}

bool blz_advance(blz_solver *v, blz_progress progress)
{
    const double epsilon = v->precision == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON;
    const bool is_stagnant = progress.change_norm < epsilon * progress.x_norm;

    if (!isfinite(progress.residual_norm) || !isfinite(progress.x_norm)) {
        blz_end_solve(v, BLZ_BROKE_DOWN);
        return false;
    }
    blz_set_iterate(&v->latest, (blz_iterate){progress.x, v->latest.iteration + progress.iterations,
                                              progress.residual_norm});
    v->stagnant_steps = is_stagnant ? v->stagnant_steps + 1 : 0;

    const bool is_stuck = v->stagnant_steps >= MOST_STAGNANT_STEPS;
    const bool is_in_doubt = is_stuck || blz_meets_tolerance(v, progress.residual_norm);
    if (is_in_doubt) {
        v->latest.residual_norm = blz_measure_residual(v, v->latest.x);
        if (is_stuck || !(v->latest.residual_norm < least_gain * v->missed_norm))
            blz_end_solve(v, BLZ_STAGNATED);
        v->missed_norm = v->latest.residual_norm;
    }
    blz_record_residual(v, v->latest.residual_norm);
    blz_judge_latest(v);
    return !is_in_doubt && v->scope.status == BLZ_OK;
}
