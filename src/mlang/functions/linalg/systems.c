/* Inverses, systems with a known structure, and the measures of a matrix. */
#include "mlang/functions/linalg/steps.h"

#include <math.h>
#include <string.h>

typedef enum { OF_MATRIX, OF_FACTOR } cholesky_operand;

static void return_with_rcond(blz_m_call *call, blz_array *x, double rcond)
{
    blz_m_return_wanted(call, 2, (blz_array *[]){x, blz_m_measure(call, rcond, x)});
}

/* A scalar's stays lazy, and so serves in a user's function too. */
static void inverse(blz_m_call *call)
{
    blz_array *a = blz_m_float_operand(call, 0);
    double rcond = 0;

    if (blz_m_numel(&call->args[0]) == 1 && call->wanted < 2) {
        blz_m_return_array(call, blz_m_with(call, "power", a, -1));
        return;
    }

    blz_array *x = blz_m_inverse(call, a, call->wanted > 1 ? &rcond : NULL);
    return_with_rcond(call, x, rcond);
}

/* A negative one asks for the default. */
static double read_tolerance(blz_m_call *call)
{
    if (call->count < 2 || blz_m_is_placeholder(&call->args[1]))
        return -1;

    const double tolerance = blz_m_number(call, &call->args[1], "the tolerance");
    if (!(tolerance >= 0))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the tolerance must be zero or greater");
    return tolerance;
}

static void pseudoinverse(blz_m_call *call)
{
    const double tolerance = read_tolerance(call);
    blz_array *made;

    blz_m_return_array(call,
                       BLZ_M_STEP(call, blz_pseudoinverse(call->args[0].array, tolerance, &made)));
}

static blz_array *rank_of(blz_m_call *call, blz_array *a, double tolerance)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_matrix_rank(a, tolerance, &made));
}

static void rank(blz_m_call *call)
{
    blz_m_return_array(call, rank_of(call, call->args[0].array, read_tolerance(call)));
}

static void inverse_by_cholesky(blz_m_call *call)
{
    blz_array *r = blz_m_float_operand(call, 0);
    blz_array *made;
    double rcond;

    if (call->function->variant == OF_MATRIX)
        r = BLZ_M_STEP(call, blz_cholesky(r, &made, NULL));

    blz_array *root = blz_m_inverse(call, blz_m_triangle(call, r, "le", 0), &rcond);
    blz_m_return_array(call, blz_m_product(call, root, blz_m_adjoint(call, root)));
}

static bool is_set(blz_m_call *call, const blz_m_value *options, const char *name)
{
    for (int i = 0; options && i < options->field_count; i++) {
        if (strcmp(options->fields[i].name, name) == 0)
            return blz_m_number(call, &options->fields[i], name) != 0;
    }
    return false;
}

/* What else the options promise, the solver finds out for itself. */
static void solve_with_options(blz_m_call *call)
{
    const blz_m_value *options = call->count > 2 ? &call->args[2] : NULL;
    blz_array *a = blz_m_operand(call, 0);
    blz_array *b = blz_m_operand(call, 1);
    double rcond = 0;

    if (options && options->kind != BLZ_M_STRUCT)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the options must be a struct");
    if (is_set(call, options, "UT"))
        a = blz_m_triangle(call, a, "le", 0);
    if (is_set(call, options, "LT"))
        a = blz_m_triangle(call, a, "ge", 0);
    if (is_set(call, options, "TRANSA"))
        a = blz_m_adjoint(call, a);

    blz_array *x = blz_m_solution(call, a, b, call->wanted > 1 ? &rcond : NULL);
    if (call->wanted > 1 && blz_m_size_of(a, 0) != blz_m_size_of(a, 1))
        blz_m_return_wanted(call, 2, (blz_array *[]){x, rank_of(call, a, -1)});
    else
        return_with_rcond(call, x, rcond);
}

static double rcond_of(blz_m_call *call, blz_array *a)
{
    double rcond = 0;

    if (blz_m_ok(call))
        call->status = blz_reciprocal_condition(a, &rcond);
    return rcond;
}

static void reciprocal_condition(blz_m_call *call)
{
    blz_array *a = call->args[0].array;

    blz_m_return_array(call, blz_m_measure(call, rcond_of(call, a), a));
}

static void determinant(blz_m_call *call)
{
    blz_array *a = blz_m_float_operand(call, 0);
    blz_array *made;
    blz_array *d =
        blz_m_numel(&call->args[0]) == 1 ? a : BLZ_M_STEP(call, blz_determinant(a, &made));

    return_with_rcond(call, d, call->wanted > 1 ? rcond_of(call, a) : 0);
}

/* Any norm but the 2-norm takes the inverse, and with it the warning. */
static void condition(blz_m_call *call)
{
    const bool has_power = call->count > 1 && blz_m_is_numeric(&call->args[1]);
    const double p = has_power ? blz_m_number(call, &call->args[1], "the norm") : 2;
    blz_array *made;

    if (p > 1 && p != 2 && isfinite(p))
        blz_m_unsupported(call, "but for the 1, 2, Inf and 'fro' norms");

    const blz_norm norm = blz_m_read_norm(call, 1);
    blz_array *number = BLZ_M_STEP(call, blz_condition(call->args[0].array, norm, &made));
    if (norm != BLZ_NORM_2)
        blz_m_warn_if_singular(call, 1 / blz_m_read(call, number), blz_m_type_of(number));
    blz_m_return_array(call, number);
}

/* clang-format off */
const blz_m_function blz_m_system_functions[] = {
    /* name      run                   dispatch   inputs results data variant help */
    {"inv",      inverse,              BLZ_M_METHOD, 1, 1, 2, 1, 0, "[X, RCOND] = inv (A)"},
    {"inverse",  inverse,              BLZ_M_METHOD, 1, 1, 2, 1, 0, "[X, RCOND] = inverse (A)"},
    {"pinv",     pseudoinverse,        BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "X = pinv (A)\nX = pinv (A, TOL)"},
    {"cholinv",  inverse_by_cholesky,  BLZ_M_METHOD, 1, 1, 1, 1, OF_MATRIX, "X = cholinv (A)"},
    {"chol2inv", inverse_by_cholesky,  BLZ_M_METHOD, 1, 1, 1, 1, OF_FACTOR, "X = chol2inv (R)"},
    {"linsolve", solve_with_options,   BLZ_M_METHOD, 2, 3, 2, 2, 0,
     "[X, RCOND_OR_RANK] = linsolve (A, B)\n[...] = linsolve (A, B, OPTIONS)"},
    {"det",      determinant,          BLZ_M_METHOD, 1, 1, 2, 1, 0, "[D, RCOND] = det (A)"},
    {"rank",     rank,                 BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "K = rank (A)\nK = rank (A, TOL)"},
    {"rcond",    reciprocal_condition, BLZ_M_METHOD, 1, 1, 1, 1, 0, "C = rcond (A)"},
    {"cond",     condition,            BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "C = cond (A)\nC = cond (A, 1 | 2 | Inf | 'fro')"},
    {0}};
/* clang-format on */
