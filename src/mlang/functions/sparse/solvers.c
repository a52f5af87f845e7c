/* The iterative solvers, with MATLAB's arguments and outputs. */
#include "base/numbers.h"
#include "mlang/functions/sparse/steps.h"
#include "mlang/host.h"

#include <math.h>
#include <string.h>

/* The places of the arguments. Those from the tolerance on are one later for gmres. */
enum { MATRIX, RIGHT_SIDE, TOLERANCE, MOST_ITERATIONS, FIRST_FACTOR, SECOND_FACTOR, GUESS, EXTRAS };
enum { RESTART = TOLERANCE };

static const double default_tolerance = 1e-6;

typedef struct {
    blz_m_call *call;
    int argument;
} users_function;

static blz_iterative_method method_of(const blz_m_call *call)
{
    return (blz_iterative_method)call->function->variant;
}

static int place_of(const blz_m_call *call, int which)
{
    return which + (method_of(call) == BLZ_GMRES && which >= TOLERANCE);
}

static bool is_given(const blz_m_call *call, int place)
{
    return place < call->count &&
           (call->args[place].kind == BLZ_M_HANDLE || blz_m_numel(&call->args[place]) > 0);
}

/* A step has a call of its own, so that nothing piles up over the iterations. */
static blz_status apply_users_function(void *context, blz_array *x, bool adjoint, blz_array **out)
{
    const users_function *function = context;
    const blz_m_call *call = function->call;
    const bool has_direction = method_of(call) == BLZ_BICG || method_of(call) == BLZ_LSQR;
    const int first_extra = place_of(call, EXTRAS);
    const int extras = (int)blz_max(0, call->count - first_extra);
    blz_m_call step = {.function = call->function, .device = blz_array_device(x)};
    blz_m_value *args = blz_m_allocate(&step, 2 + (size_t)extras, sizeof *args);
    blz_m_value result = {0};

    if (args) {
        args[0] = blz_m_device_value(x);
        for (int i = 0; i < extras; i++)
            args[1 + i] = call->args[first_extra + i];
        args[1 + extras] = blz_m_text_value(&step, adjoint ? "transp" : "notransp");
    }
    if (blz_m_ok(&step))
        step.status = call->host->call(call->host->context, function->argument,
                                       1 + extras + has_direction, args, 1, &result);
    if (!blz_m_is_numeric(&result) && !blz_m_is_sparse(&result))
        blz_m_fail(&step, BLZ_ERR_TYPE, "the function must give a numeric column");
    *out = blz_retain(blz_m_dense(&step, blz_m_matrix(&step, &result)));
    blz_m_end(&step);
    return step.status;
}

static blz_array *numeric_argument(blz_m_call *call, int place, const char *what)
{
    const blz_m_value *value = &call->args[place];

    if (!blz_m_is_numeric(value) && !blz_m_is_sparse(value))
        blz_m_fail(call, BLZ_ERR_TYPE, "%s", what);
    return blz_m_matrix(call, value);
}

static blz_operator read_operator(blz_m_call *call, int place, users_function *function)
{
    const blz_m_kind kind = call->args[place].kind;

    *function = (users_function){call, place};
    if (kind != BLZ_M_HANDLE && kind != BLZ_M_TEXT)
        return (blz_operator){
            .matrix = numeric_argument(call, place, "an operator must be a matrix or a function")};
    if (!call->host || !call->host->call)
        blz_m_unsupported(call, "for a function");
    return (blz_operator){.function = apply_users_function, .context = function};
}

/* -1 if it is not given. */
static int64_t read_count(blz_m_call *call, int place, const char *what)
{
    if (!is_given(call, place))
        return -1;

    const int64_t count = blz_m_whole_at(call, place, 0, what);
    if (count < 0)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "%s cannot be negative", what);
    return count;
}

static blz_array *read_column(blz_m_call *call, int place)
{
    return blz_m_dense(call, numeric_argument(call, place, "a vector must be numeric"));
}

static blz_iterative_problem read_problem(blz_m_call *call, users_function functions[3])
{
    blz_iterative_problem problem = {.a = read_operator(call, MATRIX, &functions[0]),
                                     .b = read_column(call, RIGHT_SIDE),
                                     .tolerance = default_tolerance};

    if (method_of(call) == BLZ_GMRES)
        problem.restart = blz_max(0, read_count(call, RESTART, "the restart"));
    if (is_given(call, place_of(call, TOLERANCE)))
        problem.tolerance =
            blz_m_number(call, &call->args[place_of(call, TOLERANCE)], "the tolerance");
    problem.most_iterations =
        read_count(call, place_of(call, MOST_ITERATIONS), "the number of iterations");
    for (int i = 0; i < 2; i++) {
        const int place = place_of(call, FIRST_FACTOR + i);
        if (is_given(call, place))
            problem.preconditioners[i] = read_operator(call, place, &functions[1 + i]);
    }
    if (is_given(call, place_of(call, GUESS)))
        problem.guess = read_column(call, place_of(call, GUESS));
    for (int i = place_of(call, EXTRAS); i < call->count; i++) {
        if (call->args[i].kind != BLZ_M_DEVICE && call->args[i].kind != BLZ_M_HOST &&
            call->args[i].kind != BLZ_M_TEXT)
            blz_m_unsupported(call, "for such an extra argument; capture it in the function");
    }
    return problem;
}

/* On the host, in the precision of the solve. */
static void return_column(blz_m_call *call, const blz_array *x, int64_t count,
                          const double *numbers)
{
    const blz_type type = blz_real_type(blz_array_type(x));
    const size_t size = blz_type_size(type);
    int64_t *dims = blz_m_allocate(call, 2, sizeof *dims);
    char *data = blz_m_allocate(call, (size_t)count, size);

    if (!data)
        return;
    dims[0] = count;
    dims[1] = 1;
    for (int64_t i = 0; i < count; i++) {
        const blz_number number = blz_number_from_double(type, numbers[i]);
        memcpy(data + (size_t)i * size, &number, size);
    }
    blz_m_return(
        call,
        (blz_m_value){.kind = BLZ_M_HOST, .type = type, .rank = 2, .dims = dims, .data = data});
}

/* gmres counts cycles, and the iterations in the last. */
static void return_iteration(blz_m_call *call, const blz_iterative_problem *problem, double total)
{
    const bool restarts = problem->restart > 0 && problem->restart < blz_array_numel(problem->b);
    const double cycle = restarts ? (double)problem->restart : fmax(total, 1);
    const double cycles = ceil(total / cycle);
    const double counts[] = {cycles, total - fmax(cycles - 1, 0) * cycle};

    if (method_of(call) == BLZ_GMRES)
        blz_m_return(call, blz_m_row_value(call, BLZ_DOUBLE, 2, counts));
    else
        blz_m_return(call, blz_m_number_value(call, total));
}

static void warn_of_failure(const blz_m_call *call, const blz_iterative_result *result)
{
    static const char *const causes[] = {
        [BLZ_OUT_OF_ITERATIONS] = "it ran out of iterations",
        [BLZ_SINGULAR_PRECONDITIONER] = "the preconditioner is singular",
        [BLZ_STAGNATED] = "it stagnated",
        [BLZ_BROKE_DOWN] = "a divisor became too small or too large"};

    blz_warn("blazer:no-convergence",
             "%s did not converge: %s. The result is iterate %g, with a relative residual of %.2g",
             call->function->name, causes[result->outcome], result->iteration,
             result->relative_residual);
}

static void solve(blz_m_call *call)
{
    users_function functions[3];
    const blz_iterative_problem problem = read_problem(call, functions);
    blz_iterative_result result;

    if (!blz_m_ok(call) ||
        !blz_m_check(call, blz_solve_iteratively(method_of(call), &problem, &result)))
        return;

    blz_array *x = blz_retain(result.x);
    blz_m_return_array(call, blz_m_keep(call, BLZ_OK, &x));
    if (call->wanted > 1)
        blz_m_return(call, blz_m_number_value(call, result.outcome));
    else if (result.outcome != BLZ_CONVERGED)
        warn_of_failure(call, &result);
    if (call->wanted > 2)
        return_column(call, result.x, 1, &result.relative_residual);
    if (call->wanted > 3)
        return_iteration(call, &problem, result.iteration);
    if (call->wanted > 4)
        return_column(call, result.x, result.step_count + 1, result.residuals);
    if (call->wanted > 5)
        return_column(call, result.x, result.step_count, result.normal_residuals);
    blz_free_iterative_result(&result);
}

#define FORMS(name, limits, outputs)                                                               \
    "X = " name " (A, B)\n"                                                                        \
    "X = " name " (A, B, " limits ", M1, M2, X0)\n"                                                \
    "X = " name " (FUNCTION, B, ...)\n"                                                            \
    "[X, FLAG, RELRES, ITER, " outputs "] = " name " (...)"

/* clang-format off */
const blz_m_function blz_m_iterative_solver_functions[] = {
    /* name      run    dispatch   inputs results data variant help */
    {"pcg",      solve, BLZ_M_METHOD, 2, -1, 5, 0, BLZ_PCG,  FORMS("pcg", "TOL, MAXIT", "RESVEC")},
    {"bicg",     solve, BLZ_M_METHOD, 2, -1, 5, 0, BLZ_BICG, FORMS("bicg", "TOL, MAXIT", "RESVEC")},
    {"cgs",      solve, BLZ_M_METHOD, 2, -1, 5, 0, BLZ_CGS,  FORMS("cgs", "TOL, MAXIT", "RESVEC")},
    {"bicgstab", solve, BLZ_M_METHOD, 2, -1, 5, 0, BLZ_BICGSTAB,
     FORMS("bicgstab", "TOL, MAXIT", "RESVEC")},
    {"gmres",    solve, BLZ_M_METHOD, 2, -1, 5, 0, BLZ_GMRES,
     FORMS("gmres", "RESTART, TOL, MAXIT", "RESVEC")},
    {"lsqr",     solve, BLZ_M_METHOD, 2, -1, 6, 0, BLZ_LSQR,
     FORMS("lsqr", "TOL, MAXIT", "RESVEC, LSVEC") "\n\n"
     "The X that makes norm (B - A * X) least, found iteratively. A may have any\n"
     "shape. A function stands for A as F (X, 'notransp') and for A' as\n"
     "F (X, 'transp'), and likewise for solving with M1 or M2. FLAG is 0 if the\n"
     "residual or its estimated normal residual, LSVEC, came within TOL."},
    {0}};
/* clang-format on */
