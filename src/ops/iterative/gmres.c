/* One cycle of GMRES. The basis is a matrix on the device, and a new vector is made orthogonal to
 * it by classical Gram-Schmidt, twice: that is as accurate as the modified kind, and needs one
 * read. The host keeps the Hessenberg matrix triangular with rotations. */
#include "ops/iterative/solver.h"

#include <stdlib.h>

enum { FIRST_BASIS_ROOM = 32, LONGEST_CYCLE = 1 << 15 };

typedef struct {
    double cosine;
    blz_figure sine;
    blz_figure target; /* the rotated right-hand side, at this step's row */
    blz_figure unmet;  /* what back substitution has left of it */
} rotation;

typedef struct {
    int steps;
    blz_figure *triangle; /* packed by columns, with room for one figure more */
    rotation *rotations;
    int triangle_room, rotation_room;
    blz_figure rest; /* of the right-hand side: the residual */
    bool is_complex;
} small_problem;

static blz_figure *column_of(const small_problem *small, int step)
{
    return small->triangle + (ptrdiff_t)step * (step + 1) / 2;
}

static bool make_room(blz_scope *s, small_problem *small)
{
    const int figures = (small->steps + 1) * (small->steps + 2) / 2 + 1;

    return blz_scope_check(s, blz_reserve(&small->triangle, &small->triangle_room, figures,
                                          sizeof(blz_figure))) &&
           blz_scope_check(s, blz_reserve(&small->rotations, &small->rotation_room,
                                          small->steps + 1, sizeof(rotation)));
}

/* Takes in the column that has been read. False if it adds nothing, as the matrix is singular. */
static bool rotate_column(small_problem *small)
{
    const int step = small->steps;
    blz_figure *h = column_of(small, step);

    for (int i = 0; i < step; i++) {
        const rotation *g = &small->rotations[i];
        const blz_figure upper = g->cosine * h[i] + g->sine * h[i + 1];
        h[i + 1] = g->cosine * h[i + 1] - conj(g->sine) * h[i];
        h[i] = upper;
    }

    const double below = blz_root_of(h[step + 1]);
    const double length = hypot(cabs(h[step]), below);
    const blz_figure phase = h[step] == 0 ? 1 : h[step] / cabs(h[step]);
    if (length == 0)
        return false;

    rotation *g = &small->rotations[small->steps++];
    g->cosine = cabs(h[step]) / length;
    g->sine = phase * below / length;
    g->target = g->cosine * small->rest;
    small->rest *= -conj(g->sine);
    h[step] = phase * length;
    return true;
}

/* The weights of the basis vectors, by back substitution. */
static blz_array *make_weights(blz_scope *s, const small_problem *small, blz_type precision)
{
    const blz_type type = small->is_complex ? blz_complex_type(precision) : precision;
    const int parts = blz_part_count(type);
    const blz_shape column = blz_column_shape(small->steps);
    void *data = malloc((size_t)small->steps * blz_type_size(type));

    if (!data)
        return blz_scope_failed(s, blz_fail_host_memory());
    for (int step = 0; step < small->steps; step++)
        small->rotations[step].unmet = small->rotations[step].target;
    for (int step = small->steps - 1; step >= 0; step--) {
        const blz_figure *h = column_of(small, step);
        const blz_figure weight = small->rotations[step].unmet / h[step];

        for (int i = 0; i < step; i++)
            small->rotations[i].unmet -= weight * h[i];
        for (int part = 0; part < parts; part++) {
            const double value = part ? cimag(weight) : creal(weight);
            if (blz_real_type(type) == BLZ_SINGLE)
                ((float *)data)[step * parts + part] = (float)value;
            else
                ((double *)data)[step * parts + part] = value;
        }
    }

    blz_array *weights = blz_make_upload(s, type, &column, data);
    free(data);
    return weights;
}

static blz_array *make_first_columns(blz_scope *s, blz_array *basis, int64_t count)
{
    const blz_shape shape = {2, {basis ? basis->dims[0] : 0, count}};
    blz_map map;

    blz_map_start(&map, 0);
    blz_map_add(&map, blz_shape_numel(&shape), 1);
    return blz_make_view(s, basis, &shape, &map);
}

static blz_array *make_with_columns(blz_scope *s, blz_array *basis, int64_t first, blz_array *value)
{
    blz_region region = {0};
    blz_shape shape;

    if (s->status != BLZ_OK || value->numel == basis->numel)
        return value;
    blz_node_shape(basis, &shape);
    blz_region_add(&region,
                   (blz_region_axis){basis->numel, first * basis->dims[0], 1, value->numel});
    return blz_make_node(s, &(blz_node_spec){.kind = BLZ_NODE_UPDATE,
                                             .type = basis->type,
                                             .shape = &shape,
                                             .inputs = {basis, value},
                                             .detail = &region,
                                             .detail_size = blz_region_size(&region)});
}

/* The basis grows by doubling, as a long cycle most often ends early. It is stored here, once
 * nothing else holds it, so that the vector is written in place. */
static blz_array *extend_basis(blz_solver *v, blz_array *basis, int step, blz_array *vector,
                               int64_t longest)
{
    blz_scope *s = &v->scope;

    if (s->status != BLZ_OK)
        return NULL;
    if (!basis || step == basis->dims[1] || basis->type != vector->type) {
        const int64_t room = blz_min(longest, blz_max(FIRST_BASIS_ROOM, 2 * (int64_t)step));
        const blz_shape shape = {2, {vector->numel, room}};
        blz_array *earlier =
            basis ? blz_make_cast(s, make_first_columns(s, basis, step), vector->type) : NULL;

        basis = blz_make_filled(s, vector->type, &shape, 0);
        if (earlier)
            basis = make_with_columns(s, basis, 0, earlier);
    }
    basis = make_with_columns(s, basis, step, vector);
    return blz_store_only(s, v->mark, BLZ_ARRAYS(basis, vector)) ? basis : NULL;
}

/* Reads the next column of the Hessenberg matrix, with its last figure squared. Gives the next
 * vector before it is scaled. */
static blz_array *orthogonalise(blz_solver *v, blz_array *basis, blz_array *vector,
                                small_problem *small)
{
    blz_scope *s = &v->scope;
    blz_array *w = blz_precondition(v, blz_apply_matrix(v, vector, false), false);
    blz_array *known = make_first_columns(s, basis, small->steps + 1);
    blz_array *weights[2];

    for (int pass = 0; pass < 2; pass++) {
        weights[pass] = blz_inner_product(v, known, w);
        w = blz_make_op(s, BLZ_OP_SUBTRACT, w, blz_combination(v, known, weights[pass]));
    }

    blz_array *column = blz_make_op(s, BLZ_OP_ADD, weights[0], weights[1]);
    blz_array *square = blz_squared_norm(v, w);
    const bool is_read =
        make_room(s, small) && blz_end_step(v, BLZ_ARRAYS(basis, w), BLZ_ARRAYS(column, square),
                                            column_of(small, small->steps));
    return is_read ? w : NULL;
}

/* Gives the basis, which has a column for each of the small problem's steps. */
static blz_array *run_cycle(blz_solver *v, small_problem *small)
{
    const double allowed = fmin(v->most_iterations - v->latest.iteration, LONGEST_CYCLE);
    const int64_t longest = blz_min(v->cycle, (int64_t)allowed);
    double norm = v->latest.residual_norm;
    blz_array *w = v->residual;
    blz_array *basis = NULL;

    small->rest = norm;
    while (small->steps < longest && blz_may_go_on(v, small->steps + 1)) {
        blz_array *vector = blz_quotient(v, w, blz_solver_number(v, norm));
        basis = extend_basis(v, basis, small->steps, vector, longest);
        w = basis ? orthogonalise(v, basis, vector, small) : NULL;
        if (!w)
            return NULL;

        small->is_complex = blz_is_complex(w->type);
        norm = blz_root_of(column_of(small, small->steps)[small->steps + 1]);
        if (!isfinite(norm))
            blz_break_down(v, norm);
        if (v->has_ended || !rotate_column(small))
            break;
        blz_record_residual(v, cabs(small->rest));
        if (norm == 0 || blz_meets_tolerance(v, cabs(small->rest)))
            break;
    }
    return basis;
}

static void take_steps(blz_solver *v, blz_iterate start, blz_array *basis,
                       const small_problem *small)
{
    blz_scope *s = &v->scope;
    blz_array *weights = make_weights(s, small, v->precision);
    blz_array *change = blz_combination(v, make_first_columns(s, basis, small->steps), weights);
    blz_array *x = blz_make_op(s, BLZ_OP_ADD, start.x, change);

    if (!blz_store_only(s, v->mark, 1, &x))
        return;
    blz_set_iterate(&v->latest, (blz_iterate){.x = x, .iteration = start.iteration + small->steps});
    v->latest.residual_norm = blz_measure_residual(v, x);
    v->result.residuals[v->result.step_count] = v->latest.residual_norm;
}

/* Where the matrix is singular, rounding may ruin the last steps. Earlier ones then serve. */
static void take_cycle(blz_solver *v, blz_array *basis, small_problem *small)
{
    blz_iterate start = {0};

    blz_set_iterate(&start, v->latest);
    blz_node_retain(basis);
    take_steps(v, start, basis, small);
    while (v->scope.status == BLZ_OK && small->steps > 1 &&
           !(v->latest.residual_norm <= start.residual_norm)) {
        if (!v->has_ended)
            blz_end_solve(v, BLZ_STAGNATED);
        small->steps /= 2;
        take_steps(v, start, basis, small);
    }
    blz_node_release(basis);
    blz_set_iterate(&start, (blz_iterate){0});
}

void blz_run_gmres(blz_solver *v)
{
    const double norm_before = v->latest.residual_norm;
    small_problem small = {0};

    if (!blz_may_go_on(v, 1))
        return;

    blz_array *basis = run_cycle(v, &small);
    if (v->scope.status == BLZ_OK && small.steps > 0)
        take_cycle(v, basis, &small);
    if (!v->has_ended && !(v->latest.residual_norm < norm_before))
        blz_end_solve(v, BLZ_STAGNATED);
    blz_judge_latest(v);
    free(small.triangle);
    free(small.rotations);
}
