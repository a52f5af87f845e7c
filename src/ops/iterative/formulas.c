#include "ops/iterative/solver.h"
#include "ops/linalg/steps.h"

#include <inttypes.h>
#include <stdlib.h>

static blz_array *only(blz_solver *v, int mark, blz_array *result)
{
    return blz_hold_only(&v->scope, mark, 1, &result) ? result : NULL;
}

blz_array *blz_solver_number(blz_solver *v, blz_figure number)
{
    const blz_type type = cimag(number) == 0 ? BLZ_DOUBLE : BLZ_COMPLEX_DOUBLE;

    return blz_make_upload(&v->scope, type, &(blz_shape){2, {1, 1}}, &number);
}

static blz_array *with_multiple(blz_solver *v, blz_op op, blz_array *a, blz_array *c, blz_array *b)
{
    blz_scope *s = &v->scope;
    const int mark = s->count;

    return only(v, mark, blz_make_op(s, op, a, blz_make_op(s, BLZ_OP_MULTIPLY, c, b)));
}

blz_array *blz_plus_multiple(blz_solver *v, blz_array *a, blz_array *c, blz_array *b)
{
    return with_multiple(v, BLZ_OP_ADD, a, c, b);
}

blz_array *blz_minus_multiple(blz_solver *v, blz_array *a, blz_array *c, blz_array *b)
{
    return with_multiple(v, BLZ_OP_SUBTRACT, a, c, b);
}

blz_array *blz_quotient(blz_solver *v, blz_array *a, blz_array *b)
{
    return blz_make_op(&v->scope, BLZ_OP_DIVIDE, a, b);
}

blz_array *blz_inner_product(blz_solver *v, blz_array *a, blz_array *b)
{
    blz_scope *s = &v->scope;
    const int mark = s->count;
    blz_array *terms =
        blz_make_op(s, BLZ_OP_MULTIPLY, blz_make_op(s, BLZ_OP_CONJUGATE, a, NULL), b);

    return only(v, mark, blz_make_flat(s, blz_make_reduction(s, BLZ_SUM, terms, BLZ_DIMENSION(0))));
}

blz_array *blz_combination(blz_solver *v, blz_array *a, blz_array *b)
{
    blz_scope *s = &v->scope;
    const int mark = s->count;
    blz_array *terms = blz_make_op(s, BLZ_OP_MULTIPLY, a, blz_make_transposed(s, b));

    return only(v, mark, blz_make_reduction(s, BLZ_SUM, terms, BLZ_DIMENSION(1)));
}

blz_array *blz_squared_norm(blz_solver *v, blz_array *x)
{
    const int mark = v->scope.count;

    return only(v, mark,
                blz_make_op(&v->scope, BLZ_OP_REAL_PART, blz_inner_product(v, x, x), NULL));
}

static blz_array *call_function(blz_solver *v, const blz_operator *map, blz_array *x, bool adjoint)
{
    blz_scope *s = &v->scope;
    blz_array *given = NULL;

    blz_device_unlock(s->device);
    s->status = map->function(map->context, x, adjoint, &given);
    blz_device_lock(s->device);

    /* The function may have reset the device. */
    const bool is_usable = blz_scope_admit(s, v->name, x) && blz_scope_admit(s, v->name, given);
    blz_array *result = is_usable ? blz_scope_hold(s, given) : NULL;
    if (given && given->device == s->device)
        blz_node_release(given);
    else
        blz_release(given);
    return result;
}

/* A negative length stands for any. */
static blz_array *apply_function(blz_solver *v, const blz_operator *map, blz_array *x, bool adjoint,
                                 int64_t length)
{
    blz_scope *s = &v->scope;
    blz_array *y = call_function(v, map, x, adjoint);

    if (!y)
        return NULL;
    if (y->rank > 2 || y->dims[1] != 1 || (length >= 0 && y->numel != length))
        return blz_scope_fail(s, BLZ_ERR_SIZE,
                              "%s: the function must give a column of %" PRId64 " elements, not %s",
                              v->name, length < 0 ? y->numel : length, blz_describe_node(y).text);
    return blz_make_cast(s, y,
                         blz_is_complex(y->type) ? blz_complex_type(v->precision) : v->precision);
}

/* A sparse product starts at once, so that a GPU has work while the rest of the step is planned. */
static blz_array *multiply(blz_solver *v, blz_array *a, blz_array *x, bool adjoint)
{
    blz_scope *s = &v->scope;
    const int mark = s->count;

    if (!blz_node_is_sparse(a))
        return adjoint ? blz_inner_product(v, a, x) : blz_combination(v, a, x);

    blz_array *y =
        blz_make_sparse_product(s, adjoint ? blz_make_sparse_transposed(s, a, true) : a, x);
    return blz_store_only(s, mark, 1, &y) ? y : NULL;
}

blz_array *blz_apply_matrix(blz_solver *v, blz_array *x, bool adjoint)
{
    const int mark = v->scope.count;
    const int64_t length = adjoint ? v->unknowns : v->b->numel;

    if (v->scope.status != BLZ_OK)
        return NULL;
    if (v->a.matrix)
        return only(v, mark, multiply(v, v->a.matrix, x, adjoint));
    return only(v, mark, v->a.function ? apply_function(v, &v->a, x, adjoint, length) : x);
}

static blz_array *divide_by_factor(blz_solver *v, int which, blz_array *x, bool adjoint)
{
    const blz_operator *factor = &v->preconditioners[which];
    blz_scope *s = &v->scope;
    blz_array *matrix = factor->matrix;

    if (!matrix)
        return factor->function ? apply_function(v, factor, x, adjoint, x->numel) : x;
    if (v->is_inverted[which])
        return multiply(v, matrix, x, adjoint);
    return blz_make_sparse_solution(
        s, adjoint ? blz_make_sparse_transposed(s, matrix, true) : matrix, x);
}

blz_array *blz_precondition(blz_solver *v, blz_array *x, bool adjoint)
{
    const int mark = v->scope.count;

    for (int i = 0; i < 2 && v->scope.status == BLZ_OK; i++)
        x = only(v, mark, divide_by_factor(v, adjoint ? 1 - i : i, x, adjoint));
    return v->scope.status == BLZ_OK ? x : NULL;
}

static void read_figures(blz_scope *s, blz_array *column, blz_figure *out)
{
    const blz_type part_type = blz_real_type(column->type);
    const int parts = blz_part_count(column->type);
    void *data = malloc((size_t)blz_node_bytes(column));

    blz_scope_check(s, data ? blz_read(column, data) : blz_fail_host_memory());
    for (int64_t i = 0; data && s->status == BLZ_OK && i < column->numel; i++) {
        double figure[2] = {0, 0};
        for (int part = 0; part < parts; part++)
            figure[part] = part_type == BLZ_SINGLE ? ((float *)data)[i * parts + part]
                                                   : ((double *)data)[i * parts + part];
        out[i] = __builtin_complex(figure[0], figure[1]);
    }
    free(data);
}

bool blz_end_step(blz_solver *v, int kept_count, blz_array *const *kept, int figure_count,
                  blz_array *const *figures, blz_figure *out)
{
    enum { MOST_KEPT = 8 };
    blz_scope *s = &v->scope;
    blz_array *wanted[MOST_KEPT + 1] = {figures[0]};

    for (int i = 1; i < figure_count; i++)
        wanted[0] = blz_make_stacked(s, wanted[0], figures[i]);
    for (int i = 0; i < kept_count; i++)
        wanted[i + 1] = kept[i];
    if (blz_store_only(s, v->mark, kept_count + 1, wanted))
        read_figures(s, wanted[0], out);
    return s->status == BLZ_OK;
}
