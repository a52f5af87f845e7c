/* The factorisations, with M's many ways of asking for their parts. */
#include "mlang/algorithms.h"
#include "mlang/functions/linalg/steps.h"

#include <float.h>

typedef enum { NULL_SPACE, RANGE } subspace;

/* The flags that end a call. */
typedef struct {
    bool economy;
    bool is_zero; /* economy was asked for in the old way, by a 0 */
    bool as_vector, as_matrix;
} flags;

static bool is_zero_flag(blz_m_call *call, const blz_m_value *value)
{
    return blz_m_is_text(value, "0") ||
           (blz_m_is_numeric(value) && blz_m_numel(value) == 1 && !blz_is_complex(value->type) &&
            blz_m_number(call, value, "the option") == 0);
}

static flags read_flags(blz_m_call *call, int first, bool has_economy)
{
    static const char *const names[] = {"econ", "vector", "matrix", NULL};
    const int skipped = has_economy ? 0 : 1;
    bool is_given[3] = {false};
    bool is_zero = false;

    for (int i = first; i < call->count; i++) {
        if (has_economy && is_zero_flag(call, &call->args[i]))
            is_zero = true;
        else
            is_given[skipped + blz_m_choice(call, &call->args[i], names + skipped, "the option")] =
                true;
    }
    return (flags){is_given[0] || is_zero, is_zero, is_given[1], is_given[2]};
}

/* The matrix P of A(:, order) = A P, or the order counted from 1. */
static blz_array *permutation(blz_m_call *call, blz_array *order, bool as_vector)
{
    order = blz_m_convert(call, order, BLZ_DOUBLE);
    if (as_vector)
        return blz_m_with(call, "plus", order, 1);

    blz_array *places = blz_m_places(call, 0, blz_m_size_of(order, 1));
    return blz_m_convert(call, blz_m_binary(call, "eq", places, order), BLZ_DOUBLE);
}

/* U's upper triangle over L's lower one. */
static blz_array *packed(blz_m_call *call, blz_array *l, blz_array *u)
{
    const int64_t steps = blz_m_size_of(u, 0);
    blz_array *rows = blz_m_places(call, 0, blz_m_size_of(l, 0));
    blz_array *columns = blz_m_places(call, 1, blz_m_size_of(u, 1));
    blz_array *below = blz_m_take(call, l, 1, blz_m_with(call, "min", columns, (double)steps - 1));
    blz_array *above = blz_m_take(call, u, 0, blz_m_with(call, "min", rows, (double)steps - 1));

    return blz_m_select(call, blz_m_binary(call, "gt", rows, columns), below, above);
}

static void lu(blz_m_call *call)
{
    const flags given = read_flags(call, 1, false);
    blz_array *made[3] = {NULL};

    if (blz_m_ok(call))
        blz_m_keep_all(call, blz_lu(call->args[0].array, &made[0], &made[1], &made[2]), 3, made);
    if (call->wanted < 2) {
        made[0] = packed(call, made[0], made[1]);
    } else if (call->wanted == 2) {
        blz_array *places = blz_m_sort_order(call, blz_m_flatten(call, made[2]), 0, false);
        made[0] = blz_m_take(call, made[0], 0, places);
    } else {
        made[2] = permutation(call, made[2], given.as_vector);
        made[2] = given.as_vector ? made[2] : blz_m_transposed(call, made[2]);
    }
    blz_m_return_wanted(call, 3, made);
}

static void cholesky(blz_m_call *call)
{
    static const char *const triangles[] = {"upper", "lower", NULL};
    const bool is_lower =
        call->count > 1 && blz_m_choice(call, &call->args[1], triangles, "the triangle") == 1;
    blz_array *a = is_lower ? blz_m_transposed(call, call->args[0].array) : call->args[0].array;
    int64_t definite = 0;
    blz_array *made;
    blz_array *r = BLZ_M_STEP(call, blz_cholesky(a, &made, call->wanted > 1 ? &definite : NULL));

    blz_m_return_array(call, is_lower ? blz_m_transposed(call, r) : r);
    if (call->wanted > 1)
        blz_m_return_array(
            call, blz_m_scalar(call, definite < blz_m_size_of(a, 0) ? (double)definite + 1 : 0));
}

/* With a second matrix B, the first result is Q' B. */
static void qr(blz_m_call *call)
{
    const bool has_side =
        call->count > 1 && blz_m_is_numeric(&call->args[1]) && !is_zero_flag(call, &call->args[1]);
    const flags given = read_flags(call, has_side ? 2 : 1, true);
    blz_array *a = blz_m_operand(call, 0);
    blz_array *made[3] = {NULL};

    if (blz_m_ok(call))
        blz_m_keep_all(call,
                       blz_qr(a, given.economy, call->wanted > 1 ? &made[0] : NULL, &made[1],
                              call->wanted > 2 ? &made[2] : NULL),
                       3, made);
    if (call->wanted < 2)
        made[0] = made[1];
    else if (has_side)
        made[0] = blz_m_product(call, blz_m_adjoint(call, made[0]), blz_m_float_operand(call, 1));
    if (call->wanted > 2)
        made[2] =
            permutation(call, made[2], given.as_vector || (given.is_zero && !given.as_matrix));
    blz_m_return_wanted(call, 3, made);
}

/* A 0 saves only the columns of a tall matrix's U. */
void blz_m_run_svd(blz_m_call *call)
{
    const bool has_pages = call->function->variant, has_vectors = call->wanted > 1;
    const flags given = read_flags(call, 1, true);
    blz_array *a = call->args[0].array;
    const int64_t rows = blz_m_size_of(a, 0), columns = blz_m_size_of(a, 1);
    const bool economy = given.economy && (!given.is_zero || rows > columns);
    const int64_t count = rows < columns ? rows : columns;
    blz_array *made[3] = {NULL};

    if (blz_m_ok(call))
        blz_m_keep_all(call,
                       (has_pages ? blz_page_svd : blz_svd)(a, economy,
                                                            has_vectors ? &made[0] : NULL, &made[1],
                                                            has_vectors ? &made[2] : NULL),
                       3, made);
    if (given.as_matrix || (has_vectors && !given.as_vector))
        made[1] =
            blz_m_on_diagonal(call, made[1], economy ? count : rows, economy ? count : columns);
    blz_m_return_wanted(call, 3, has_vectors ? made : (blz_array *[]){made[1], NULL, NULL});
}

static void eigen(blz_m_call *call)
{
    static const char *const names[] = {"vector",    "matrix", "balance", "chol",
                                        "nobalance", "qz",     NULL};
    enum { VECTOR, MATRIX, BALANCE, CHOL };
    const bool is_pair = call->count > 1 && call->args[1].kind != BLZ_M_TEXT;
    bool as_matrix = call->wanted > 1;
    blz_array *a = blz_m_operand(call, 0);
    blz_array *b = is_pair ? blz_m_operand(call, 1) : NULL;
    blz_array *made[2] = {NULL};
    blz_array **vectors = call->wanted > 1 ? &made[0] : NULL;

    for (int i = is_pair ? 2 : 1; i < call->count; i++) {
        const int option = blz_m_choice(call, &call->args[i], names, "the option");
        if (option > CHOL)
            blz_m_unsupported(call, "for 'nobalance' or 'qz'");
        as_matrix = option <= MATRIX ? option == MATRIX : as_matrix;
    }
    if (blz_m_ok(call))
        blz_m_keep_all(call,
                       is_pair ? blz_generalized_eigen(a, b, &made[1], vectors)
                               : blz_eigen(a, &made[1], vectors),
                       2, made);

    const int64_t order = blz_m_size_of(a, 0);
    if (as_matrix)
        made[1] = blz_m_on_diagonal(call, made[1], order, order);
    blz_m_return_wanted(call, 2, vectors ? made : (blz_array *[]){made[1], NULL});
}

/* The count of the singular values that exceed the call's tolerance. */
static int64_t read_rank(blz_m_call *call, blz_array *values)
{
    const blz_m_value *a = &call->args[0];
    const double epsilon = blz_m_type_of(values) == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON;
    const double side = (double)(a->dims[0] > a->dims[1] ? a->dims[0] : a->dims[1]);

    if (blz_m_numel(a) == 0)
        return 0;

    blz_array *tolerance =
        call->count > 1
            ? blz_m_scalar(call, blz_m_number(call, &call->args[1], "the tolerance"))
            : blz_m_with(call, "times", blz_m_slice(call, values, 0, 0, 1, 1), side * epsilon);
    blz_array *counts = blz_m_binary(call, "gt", values, tolerance);
    return (int64_t)blz_m_read(call, blz_m_reduce(call, BLZ_SUM, counts, BLZ_EVERY_DIMENSION));
}

static void basis(blz_m_call *call)
{
    const bool is_null = call->function->variant == NULL_SPACE;
    blz_array *a = call->args[0].array;
    const int64_t columns = blz_m_size_of(a, 1);
    const bool economy = !is_null || blz_m_size_of(a, 0) >= columns;
    blz_array *made[3] = {NULL};

    if (call->count > 1 && call->args[1].kind == BLZ_M_TEXT)
        blz_m_unsupported(call, "for a rational basis");
    if (blz_m_ok(call))
        blz_m_keep_all(call, blz_svd(a, economy, &made[0], &made[1], &made[2]), 3, made);

    const int64_t rank = read_rank(call, made[1]);
    blz_m_return_array(call, is_null ? blz_m_slice(call, made[2], 1, rank, 1, columns - rank)
                                     : blz_m_slice(call, made[0], 1, 0, 1, rank));
}

/* clang-format off */
const blz_m_function blz_m_factorisation_functions[] = {
    /* name  run            dispatch   inputs results data variant help */
    {"lu",   lu,            BLZ_M_METHOD, 1, 2, 3, 1, 0,
     "Y = lu (A)\n[L, U] = lu (A)\n[L, U, P] = lu (A)\n[L, U, P] = lu (A, 'vector')"},
    {"chol", cholesky,      BLZ_M_METHOD, 1, 2, 2, 1, 0,
     "[R, FLAG] = chol (A)\n[L, FLAG] = chol (A, 'lower')"},
    {"qr",   qr,            BLZ_M_METHOD, 1, 4, 3, 2, 0,
     "R = qr (A)\n[Q, R, P] = qr (A)\n[C, R] = qr (A, B)\n[...] = qr (..., 0 | 'econ')\n"
     "[...] = qr (..., 'vector' | 'matrix')"},
    {"svd",  blz_m_run_svd, BLZ_M_METHOD, 1, 3, 3, 1, false,
     "S = svd (A)\n[U, S, V] = svd (A)\n[...] = svd (A, 0 | 'econ')\n"
     "[...] = svd (..., 'vector' | 'matrix')"},
    {"eig",  eigen,         BLZ_M_METHOD, 1, 4, 2, 2, 0,
     "E = eig (A)\n[V, D] = eig (A)\n[...] = eig (HERMITIAN, POSITIVE_DEFINITE)\n"
     "[...] = eig (..., 'vector' | 'matrix')"},
    {"null", basis,         BLZ_M_METHOD, 1, 2, 1, 1, NULL_SPACE,
     "Z = null (A)\nZ = null (A, TOL)"},
    {"orth", basis,         BLZ_M_METHOD, 1, 2, 1, 1, RANGE,
     "Q = orth (A)\nQ = orth (A, TOL)"},
    {0}};
/* clang-format on */
