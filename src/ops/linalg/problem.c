#include "ops/linalg/problem.h"

#include "base/fallback.h"
#include "device/tracer.h"
#include "library/dense/solver.h"

static blz_status check_form(const char *function, const blz_array *x, blz_operand_form form)
{
    const bool is_square = form == BLZ_SQUARE_PAGES || form == BLZ_SQUARE_MATRIX;

    if (form >= BLZ_ANY_MATRIX && x->rank > 2)
        return blz_fail(BLZ_ERR_SIZE, "%s: the input must be a 2-D matrix, not %s", function,
                        blz_describe_node(x).text);
    if (is_square && blz_rows(x) != blz_columns(x))
        return blz_fail(BLZ_ERR_SIZE, "%s: %s must be a square matrix, not %s", function,
                        form == BLZ_SQUARE_PAGES ? "each page" : "A", blz_describe_node(x).text);
    if (x->numel > 0 && blz_max(blz_rows(x), blz_columns(x)) > INT32_MAX)
        return blz_fail(BLZ_ERR_LIMIT, "%s: a side of a %s matrix is too long for LAPACK", function,
                        blz_describe_node(x).text);
    return BLZ_OK;
}

static blz_array *make_float(blz_scope *s, blz_array *x)
{
    return blz_is_float(x->type) ? x : blz_make_cast(s, x, BLZ_DOUBLE);
}

static void make_one_type(blz_problem *p)
{
    blz_scope *s = &p->scope;
    blz_type type;

    p->a = make_float(s, p->a);
    if (!p->b)
        return;
    p->b = make_float(s, p->b);
    if (s->status == BLZ_OK &&
        blz_scope_check(s, blz_common_type(p->function, p->a->type, p->b->type, &type))) {
        p->a = blz_make_cast(s, p->a, type);
        p->b = blz_make_cast(s, p->b, type);
    }
}

bool blz_problem_open(blz_problem *p, int operands, int required, blz_operand_form form)
{
    blz_scope *s = &p->scope;

    if (!blz_scope_open_on(s, p->function, operands, (blz_array *[]){p->a, p->b}))
        return false;
    p->home = s->device;
    for (int i = 0; i < required; i++) {
        if (!p->places[i])
            blz_scope_fail(s, BLZ_ERR_ARGUMENT, "%s: the place for a result is NULL", p->function);
    }
    if (s->device->only_records)
        blz_scope_check(s, blz_tracer_refuse());
    if (s->status == BLZ_OK)
        s->status = check_form(p->function, p->a, form);
    if (s->status == BLZ_OK && p->b)
        s->status =
            check_form(p->function, p->b, form >= BLZ_ANY_MATRIX ? BLZ_ANY_MATRIX : BLZ_ANY_PAGES);
    if (s->status == BLZ_OK)
        make_one_type(p);
    return s->status == BLZ_OK;
}

/* Replaces each reference that is not NULL by one on the device, or all by NULL. No lock is held.
 */
static blz_status move_all(int count, blz_array **arrays, blz_device *device, blz_status status)
{
    for (int i = 0; i < count; i++) {
        blz_array *moved = NULL;
        if (arrays[i] && status == BLZ_OK)
            status = blz_move(arrays[i], device, &moved);
        blz_release(arrays[i]);
        arrays[i] = moved;
    }
    for (int i = 0; i < count && status != BLZ_OK; i++) {
        blz_release(arrays[i]);
        arrays[i] = NULL;
    }
    return status;
}

static blz_status find_host(const char *function, blz_device **host)
{
    BLZ_TRY(blz_device_find("cpu", host));
    BLZ_TRY(blz_solver_prepare(*host));
    blz_set_error("%s has no device version for OpenCL", function);
    return blz_announce_fallback(function);
}

static void move_to_host(blz_problem *p)
{
    blz_array *operands[] = {p->a, p->b};
    blz_scope *s = &p->scope;
    blz_device *host = NULL;

    blz_node_retain(p->a);
    if (p->b)
        blz_node_retain(p->b);
    blz_scope_end(s);

    blz_status status = find_host(p->function, &host);
    status = move_all(BLZ_COUNT_OF(operands), operands, host, status);
    *s = (blz_scope){.status = status};
    p->a = p->b = NULL;
    if (status != BLZ_OK)
        return;

    blz_scope_open(s, host); /* cannot fail, as the operands are there */
    p->a = blz_scope_hold(s, operands[0]);
    blz_node_release(operands[0]);
    if (operands[1]) {
        p->b = blz_scope_hold(s, operands[1]);
        blz_node_release(operands[1]);
    }
}

bool blz_problem_need_solver(blz_problem *p)
{
    blz_scope *s = &p->scope;

    if (s->status != BLZ_OK || p->a->numel == 0)
        return s->status == BLZ_OK;
    if (s->device->backend == &blz_opencl_backend)
        move_to_host(p);
    else
        s->status = blz_solver_prepare(s->device);
    return s->status == BLZ_OK;
}

blz_status blz_problem_close(blz_problem *p)
{
    blz_array *results[BLZ_MAX_PROBLEM_RESULTS] = {NULL};

    for (int i = 0; i < BLZ_MAX_PROBLEM_RESULTS && p->scope.status == BLZ_OK; i++) {
        results[i] = p->places[i] ? p->results[i] : NULL;
        if (results[i])
            blz_node_retain(results[i]);
    }

    blz_status status = blz_scope_end(&p->scope);
    for (int i = 0; i < BLZ_MAX_PROBLEM_RESULTS && !blz_fusion_enabled(); i++) {
        if (results[i] && status == BLZ_OK)
            status = blz_evaluate(1, &results[i]);
    }
    status = move_all(BLZ_MAX_PROBLEM_RESULTS, results, p->home, status);
    for (int i = 0; i < BLZ_MAX_PROBLEM_RESULTS; i++) {
        if (p->places[i])
            *p->places[i] = results[i];
    }
    return status;
}

blz_status blz_problem_close_with(blz_problem *p, double number, double *place)
{
    if (place)
        *place = number;
    return blz_problem_close(p);
}
