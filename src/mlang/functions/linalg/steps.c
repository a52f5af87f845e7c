#include "mlang/functions/linalg/steps.h"

#include <float.h>
#include <math.h>

blz_array *blz_m_transposed(blz_m_call *call, blz_array *x)
{
    int order[BLZ_MAX_DIMS] = {1, 0};

    for (int d = 2; d < BLZ_MAX_DIMS; d++)
        order[d] = d;
    return blz_m_permute(call, x, blz_m_shape_of(x).rank, order);
}

blz_array *blz_m_adjoint(blz_m_call *call, blz_array *x)
{
    return blz_m_unary(call, "conj", blz_m_transposed(call, x));
}

blz_array *blz_m_product(blz_m_call *call, blz_array *a, blz_array *b)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_matmul(a, b, &made));
}

static blz_array *or_zero(blz_m_call *call, blz_array *condition, blz_array *x)
{
    const blz_shape scalar = {2, {1, 1}};

    return blz_m_select(call, condition, x, blz_m_filled(call, blz_m_type_of(x), &scalar, 0));
}

blz_array *blz_m_triangle(blz_m_call *call, blz_array *x, const char *comparison, double diagonal)
{
    blz_array *rows = blz_m_places(call, 0, blz_m_size_of(x, 0));
    blz_array *columns = blz_m_range(call, -diagonal, 1, blz_m_size_of(x, 1));

    return or_zero(call, blz_m_binary(call, comparison, rows, columns), x);
}

blz_array *blz_m_on_diagonal(blz_m_call *call, blz_array *values, int64_t rows, int64_t columns)
{
    blz_array *is_diagonal =
        blz_m_binary(call, "eq", blz_m_places(call, 0, rows), blz_m_places(call, 1, columns));

    return or_zero(call, is_diagonal, rows <= columns ? values : blz_m_transposed(call, values));
}

void blz_m_keep_all(blz_m_call *call, blz_status status, int count, blz_array **made)
{
    for (int i = 0; i < count; i++)
        made[i] = blz_m_keep(call, status, &made[i]);
}

void blz_m_return_wanted(blz_m_call *call, int count, blz_array *const *results)
{
    for (int i = 0; i < count && (i == 0 || i < call->wanted); i++)
        blz_m_return_array(call, results[i]);
}

void blz_m_warn_if_singular(blz_m_call *call, double rcond, blz_type type)
{
    const double rounding = (blz_real_type(type) == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON) / 2;

    if (!blz_m_ok(call) || rcond > rounding)
        return;
    if (rcond == 0)
        blz_warn("Octave:singular-matrix", "matrix singular to machine precision");
    else
        blz_warn("Octave:nearly-singular-matrix",
                 "matrix singular to machine precision, rcond = %g", rcond);
}

/* The host solves any other shape without a word. */
blz_array *blz_m_solution(blz_m_call *call, blz_array *a, blz_array *b, double *rcond)
{
    double own = 0;
    blz_array *made;
    blz_array *x = BLZ_M_STEP(call, blz_solve(a, b, &made, rcond ? rcond : &own));

    if (!rcond && blz_m_size_of(a, 0) == blz_m_size_of(a, 1))
        blz_m_warn_if_singular(call, own, blz_m_type_of(x));
    return x;
}

blz_array *blz_m_inverse(blz_m_call *call, blz_array *a, double *rcond)
{
    double own = 0;
    blz_array *made;
    blz_array *x = BLZ_M_STEP(call, blz_inverse(a, &made, rcond ? rcond : &own));

    if (!rcond)
        blz_m_warn_if_singular(call, own, blz_m_type_of(x));
    return x;
}

blz_array *blz_m_measure(blz_m_call *call, double number, const blz_array *x)
{
    const bool is_single = blz_real_type(blz_m_type_of(x)) == BLZ_SINGLE;

    return blz_m_filled(call, is_single ? BLZ_SINGLE : BLZ_DOUBLE, &(blz_shape){2, {1, 1}}, number);
}

blz_norm blz_m_read_norm(blz_m_call *call, int index)
{
    static const char *const names[] = {"fro", "inf", NULL};

    if (index >= call->count)
        return BLZ_NORM_2;
    if (call->args[index].kind == BLZ_M_TEXT)
        return blz_m_choice(call, &call->args[index], names, "the norm") == 0 ? BLZ_NORM_FROBENIUS
                                                                              : BLZ_NORM_INFINITY;

    const double p = blz_m_number(call, &call->args[index], "the norm");
    if (p == INFINITY)
        return BLZ_NORM_INFINITY;
    if (p != 1 && p != 2)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the norm must be 1, 2, Inf or 'fro'");
    return p == 1 ? BLZ_NORM_1 : BLZ_NORM_2;
}
