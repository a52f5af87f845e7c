/* Functions of each page of an array. */
#include "mlang/functions/linalg/steps.h"

#include <math.h>

typedef enum { AS_IT_IS, TRANSPOSED, ADJOINT } orientation;
typedef enum { LEFT, RIGHT } divisor_side;

static blz_array *oriented(blz_m_call *call, blz_array *x, orientation how)
{
    if (how == AS_IT_IS)
        return x;
    return how == ADJOINT ? blz_m_adjoint(call, x) : blz_m_transposed(call, x);
}

/* The argument at `index`, turned as the one after it says. */
static blz_array *read_oriented(blz_m_call *call, int index)
{
    static const char *const names[] = {"none", "transpose", "ctranspose", NULL};
    const int how = blz_m_choice(call, &call->args[index + 1], names, "the transposition");

    return oriented(call, blz_m_operand(call, index), (orientation)how);
}

static bool has_scalar_pages(const blz_array *x)
{
    return blz_m_size_of(x, 0) == 1 && blz_m_size_of(x, 1) == 1;
}

static void transpose_pages(blz_m_call *call)
{
    blz_m_return_array(call,
                       oriented(call, call->args[0].array, (orientation)call->function->variant));
}

static void multiply_pages(blz_m_call *call)
{
    if (call->count == 3) {
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give a transposition for both factors, or for neither");
        return;
    }

    blz_array *a = call->count == 2 ? blz_m_operand(call, 0) : read_oriented(call, 0);
    blz_array *b = call->count == 2 ? blz_m_operand(call, 1) : read_oriented(call, 2);
    blz_m_return_array(call, has_scalar_pages(a) || has_scalar_pages(b)
                                 ? blz_m_binary(call, "times", a, b)
                                 : blz_m_product(call, a, b));
}

static blz_array *norms_of(blz_m_call *call, blz_array *x, blz_norm norm)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_page_norm(x, norm, &made));
}

static blz_array *inverses_of(blz_m_call *call, blz_array *x)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_page_inverse(x, &made));
}

/* With the inverses at hand, these are exact and no estimates. */
static blz_array *rconds_of(blz_m_call *call, blz_array *a, blz_array *inverses)
{
    blz_array *size = norms_of(call, a, BLZ_NORM_1);
    blz_array *inverse_size = norms_of(call, inverses, BLZ_NORM_1);
    blz_array *rconds =
        blz_m_with(call, "power", blz_m_binary(call, "times", size, inverse_size), -1);

    return blz_m_select(call, blz_m_unary(call, "isinf", inverse_size), blz_m_scalar(call, 0),
                        rconds);
}

static void invert_pages(blz_m_call *call)
{
    blz_array *inverses = inverses_of(call, call->args[0].array);

    blz_m_return_array(call, inverses);
    if (call->wanted > 1)
        blz_m_return_array(call, rconds_of(call, call->args[0].array, inverses));
}

static void divide_pages(blz_m_call *call)
{
    const divisor_side side = (divisor_side)call->function->variant;
    const orientation turn = side == LEFT ? AS_IT_IS : TRANSPOSED;
    const int divisor = side == LEFT ? 0 : 1;
    blz_array *a = call->count == 3 ? read_oriented(call, divisor) : blz_m_operand(call, divisor);
    blz_array *b = blz_m_operand(call, side == LEFT ? call->count - 1 : 0);
    blz_array *made;

    if (has_scalar_pages(a)) {
        blz_m_return_array(call, blz_m_binary(call, "rdivide", b, a));
    } else {
        blz_array *left = oriented(call, a, turn), *right = oriented(call, b, turn);
        blz_array *x = BLZ_M_STEP(call, blz_page_solve(left, right, &made));
        blz_m_return_array(call, oriented(call, x, turn));
    }
    if (call->wanted < 2)
        return;

    blz_shape pages = blz_m_shape_of(a);
    pages.dims[0] = pages.dims[1] = 1;
    if (blz_m_size_of(a, 0) == blz_m_size_of(a, 1))
        blz_m_return_array(call, rconds_of(call, a, inverses_of(call, a)));
    else
        blz_m_return_array(call, blz_m_expand(call, blz_m_measure(call, NAN, a), &pages));
}

/* As for norm, a row has the norms of a vector, which are those of a column. */
static void measure_pages(blz_m_call *call)
{
    blz_array *x = call->args[0].array;
    const blz_norm norm = blz_m_read_norm(call, 1);

    blz_m_return_array(
        call, norms_of(call, blz_m_size_of(x, 0) == 1 ? blz_m_transposed(call, x) : x, norm));
}

/* clang-format off */
const blz_m_function blz_m_page_functions[] = {
    /* name            run              dispatch   inputs results data variant help */
    {"pagetranspose",  transpose_pages, BLZ_M_METHOD, 1, 1, 1, 1, TRANSPOSED,
     "Y = pagetranspose (X)\n\nThe transpose of each page."},
    {"pagectranspose", transpose_pages, BLZ_M_METHOD, 1, 1, 1, 1, ADJOINT,
     "Y = pagectranspose (X)\n\nThe conjugate transpose of each page."},
    {"pagemtimes",     multiply_pages,  BLZ_M_METHOD, 2, 4, 1, 0, 0,
     "Z = pagemtimes (X, Y)\nZ = pagemtimes (X, TURN, Y, TURN)\n\n"
     "The matrix product of each pair of pages. Dimensions of size 1 beyond the second expand.\n"
     "TURN is 'none', 'transpose' or 'ctranspose'."},
    {"pagemldivide",   divide_pages,    BLZ_M_METHOD, 2, 3, 2, 0, LEFT,
     "[X, RCOND] = pagemldivide (A, B)\n[X, RCOND] = pagemldivide (A, TURN, B)\n\n"
     "A \\ B for each pair of pages, with no warning. TURN is as for pagemtimes. RCOND is NaN\n"
     "unless A's pages are square."},
    {"pagemrdivide",   divide_pages,    BLZ_M_METHOD, 2, 3, 2, 0, RIGHT,
     "[X, RCOND] = pagemrdivide (B, A)\n[X, RCOND] = pagemrdivide (B, A, TURN)\n\n"
     "B / A for each pair of pages; see pagemldivide."},
    {"pageinv",        invert_pages,    BLZ_M_METHOD, 1, 1, 2, 1, 0,
     "[Y, RCOND] = pageinv (X)\n\n"
     "The inverse of each page, with no warning. That of a singular page is Inf."},
    {"pagesvd",        blz_m_run_svd,   BLZ_M_METHOD, 1, 3, 3, 1, true,
     "S = pagesvd (X)\n[U, S, V] = pagesvd (X)\n[...] = pagesvd (X, 'econ')\n"
     "[...] = pagesvd (..., 'vector' | 'matrix')\n\n"
     "The singular value decomposition of each page. A page with Inf or NaN gives NaN."},
    {"pagenorm",       measure_pages,   BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "N = pagenorm (X)\nN = pagenorm (X, 1 | 2 | Inf | 'fro')\n\nThe norm of each page."},
    {0}};
/* clang-format on */
