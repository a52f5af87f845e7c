/* What the iterative methods are written with. A method is a loop of steps. A step is a formula in
 * which scalars stay on the device, and ends in one read of the figures that decide what is next.
 * The scope is held throughout, but while a user's function runs. */
#ifndef BLZ_OPS_ITERATIVE_SOLVER_H
#define BLZ_OPS_ITERATIVE_SOLVER_H

#include "ops/sparse/matrix.h"

#include <complex.h>
#include <math.h>

typedef double complex blz_figure;

/* Stands for two arguments: a count, and the arrays. */
#define BLZ_ARRAYS(...) BLZ_COUNT_OF(((blz_array *[]){__VA_ARGS__})), ((blz_array *[]){__VA_ARGS__})

typedef struct {
    blz_array *x; /* the solver has a handle on it */
    double iteration, residual_norm;
} blz_iterate;

typedef struct {
    blz_scope scope;
    int mark; /* what the scope took before this lasts for the whole solve */
    const char *name;

    /* The problem, with b and the guess scaled by a power of two, so that no square overflows. */
    blz_operator a, preconditioners[2];
    bool is_inverted[2]; /* a preconditioner's matrix is multiplied, not solved */
    bool is_preconditioned;
    bool preconditions_residual;
    blz_array *b;
    blz_type precision;
    int64_t unknowns; /* -1 until a function has told */
    int64_t cycle;
    double tolerance, most_iterations;
    double b_norm;

    blz_iterate latest, best;
    blz_array *residual; /* of the latest iterate when a method starts; held until its first read */
    int stagnant_steps;
    double missed_norm; /* the true one, when the residual last seemed small enough and was not */
    bool has_ended;
    blz_iterative_result result;
    int history_room;
} blz_solver;

/* Starts from the latest iterate and its residual. Returns when the solve has ended, or to be
 * started again from there. */
typedef void blz_method(blz_solver *v);
blz_method blz_run_pcg, blz_run_bicg, blz_run_cgs, blz_run_bicgstab, blz_run_gmres, blz_run_lsqr;

/* ---- formulas.c. These leave the scope holding only their result. ---- */

blz_array *blz_solver_number(blz_solver *v, blz_figure number);
/* a + c * b, and a - c * b */
blz_array *blz_plus_multiple(blz_solver *v, blz_array *a, blz_array *c, blz_array *b);
blz_array *blz_minus_multiple(blz_solver *v, blz_array *a, blz_array *c, blz_array *b);
blz_array *blz_quotient(blz_solver *v, blz_array *a, blz_array *b);
/* a' * b and a * b for a dense a, as sums that fuse with what is around them. b is a column. */
blz_array *blz_inner_product(blz_solver *v, blz_array *a, blz_array *b);
blz_array *blz_combination(blz_solver *v, blz_array *a, blz_array *b);
/* The host takes the root, as a kernel's would have its domain checked, at the cost of a read. */
blz_array *blz_squared_norm(blz_solver *v, blz_array *x);

static inline double blz_root_of(blz_figure square)
{
    return sqrt(creal(square));
}

blz_array *blz_apply_matrix(blz_solver *v, blz_array *x, bool adjoint);
/* Gives x itself if there is no preconditioner. */
blz_array *blz_precondition(blz_solver *v, blz_array *x, bool adjoint);

/* Computes the arrays that are kept and lets go of the rest of the step. Then reads the elements of
 * the figures, one after the other. */
bool blz_end_step(blz_solver *v, int kept_count, blz_array *const *kept, int figure_count,
                  blz_array *const *figures, blz_figure *out);

/* ---- progress.c ---- */

static inline bool blz_is_finite_figure(blz_figure figure)
{
    return isfinite(creal(figure)) && isfinite(cimag(figure));
}

static inline bool blz_can_divide_by(blz_figure figure)
{
    return figure != 0 && blz_is_finite_figure(figure);
}

/* Ends the solve if `iterations` more would be too many, or at an interrupt. */
bool blz_may_go_on(blz_solver *v, double iterations);
void blz_end_solve(blz_solver *v, blz_iterative_outcome outcome);
/* A figure that is not finite straight after the preconditioner is blamed on that. */
void blz_break_down(blz_solver *v, blz_figure preconditioned);

typedef struct {
    blz_array *x;
    double iterations;
    double residual_norm; /* as the method's recurrence has it */
    double change_norm, x_norm;
} blz_progress;

/* Takes the step's iterate. False if the method must return. */
bool blz_advance(blz_solver *v, blz_progress progress);

void blz_set_iterate(blz_iterate *iterate, blz_iterate value);
/* Sets `residual` to that of x, and gives its norm. Ends the step. */
double blz_measure_residual(blz_solver *v, blz_array *x);
bool blz_meets_tolerance(const blz_solver *v, double residual_norm);
void blz_record_residual(blz_solver *v, double norm);
/* Keeps the latest iterate if it is the best, and ends the solve if it meets the tolerance. */
void blz_judge_latest(blz_solver *v);

#endif
