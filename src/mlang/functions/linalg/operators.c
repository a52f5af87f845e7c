/* The matrix operators. With a scalar in the right place, each is the element-wise one. */
#include "mlang/functions/linalg/steps.h"

#include <math.h>

typedef enum { LEFT, RIGHT } divisor_side;

static bool is_scalar(const blz_array *x)
{
    return x && blz_array_numel(x) == 1;
}

static blz_array *product(blz_m_call *call, blz_array *a, blz_array *b)
{
    if (is_scalar(a) || is_scalar(b))
        return blz_m_binary(call, "times", a, b);
    if (blz_m_shape_of(a).rank > 2 || blz_m_shape_of(b).rank > 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the factors must be 2-D or scalar; use pagemtimes or .*");
    return blz_m_product(call, a, b);
}

static void multiply(blz_m_call *call)
{
    blz_array *result = blz_m_array(call, &call->args[0]);

    for (int i = 1; i < call->count; i++)
        result = product(call, result, blz_m_array(call, &call->args[i]));
    blz_m_return_array(call, result);
}

static void refuse_integers(blz_m_call *call, const blz_array *x)
{
    if (blz_is_integer(blz_m_type_of(x)))
        blz_m_fail(call, BLZ_ERR_TYPE, "not implemented for %s matrices; convert them to double",
                   blz_type_name(blz_m_type_of(x)));
}

static void divide(blz_m_call *call)
{
    const divisor_side side = (divisor_side)call->function->variant;
    const blz_m_value *first = &call->args[0], *second = &call->args[1];
    blz_array *a = blz_m_operand(call, side == LEFT ? 0 : 1);
    blz_array *b = blz_m_operand(call, side == LEFT ? 1 : 0);
    const int shared = side == LEFT ? 0 : 1;

    if (!blz_m_ok(call) || is_scalar(a)) {
        blz_m_return_array(call, blz_m_binary(call, "rdivide", b, a));
        return;
    }
    refuse_integers(call, a);
    refuse_integers(call, b);
    if (first->rank > 2 || second->rank > 2 || first->dims[shared] != second->dims[shared])
        blz_m_fail(call, BLZ_ERR_SIZE, "nonconformant arguments: sizes %s and %s are incompatible",
                   blz_describe_dims(first->rank, first->dims).text,
                   blz_describe_dims(second->rank, second->dims).text);
    if (side == LEFT) {
        blz_m_return_array(call, blz_m_solution(call, a, b, NULL));
        return;
    }

    blz_array *x = blz_m_solution(call, blz_m_transposed(call, a), blz_m_transposed(call, b), NULL);
    blz_m_return_array(call, blz_m_transposed(call, x));
}

static blz_array *as_complex(blz_m_call *call, blz_array *x)
{
    return blz_is_complex(blz_m_type_of(x)) ? x : blz_m_with(call, "complex", x, 0);
}

/* Whether any element lies on the cut of the logarithm. */
static bool has_negative(blz_m_call *call, blz_array *x)
{
    blz_array *is_real = blz_m_with(call, "eq", blz_m_unary(call, "imag", x), 0);
    blz_array *is_left = blz_m_with(call, "lt", blz_m_unary(call, "real", x), 0);
    blz_array *is_negative = blz_m_binary(call, "and", is_real, is_left);

    return blz_m_read(call, blz_m_reduce(call, BLZ_ANY, is_negative, BLZ_EVERY_DIMENSION)) != 0;
}

/* V D^p / V. Of real operands it is real, unless an eigenvalue is negative. */
static blz_array *power_by_eigenvalues(blz_m_call *call, blz_array *a, blz_array *exponent)
{
    blz_array *made[2] = {NULL};

    if (blz_m_ok(call))
        blz_m_keep_all(call, blz_eigen(a, &made[0], &made[1]), 2, made);

    const bool is_cut = has_negative(call, made[0]);
    blz_array *values = is_cut ? as_complex(call, made[0]) : made[0];
    blz_array *rows = blz_m_transposed(call, made[1]);
    blz_array *scaled =
        blz_m_binary(call, "times", blz_m_binary(call, "power", values, exponent), rows);
    blz_array *result = blz_m_transposed(call, blz_m_solution(call, rows, scaled, NULL));

    if (is_cut || blz_is_complex(blz_m_type_of(a)) || blz_is_complex(blz_m_type_of(exponent)))
        return result;
    return blz_m_unary(call, "real", result);
}

static blz_array *power_of_matrix(blz_m_call *call, blz_array *a, blz_array *exponent)
{
    const bool is_real = !blz_is_complex(blz_m_type_of(exponent));
    const double number = is_real ? blz_m_read(call, blz_m_floating(call, exponent)) : NAN;
    blz_array *made;

    if (blz_real_type(blz_m_type_of(exponent)) == BLZ_SINGLE)
        a = blz_m_convert(call, a, BLZ_SINGLE);
    if (number != floor(number) || fabs(number) >= 0x1p64)
        return power_by_eigenvalues(call, a, blz_m_floating(call, exponent));
    if (number < 0)
        a = blz_m_inverse(call, a, NULL);
    return BLZ_M_STEP(call, blz_matrix_power(a, (uint64_t)fabs(number), &made));
}

static blz_array *power_of_scalar(blz_m_call *call, blz_array *base, blz_array *a)
{
    blz_array *made;

    base = blz_m_floating(call, base);
    if (blz_m_read(call, blz_m_with(call, "eq", base, 0)) != 0)
        blz_m_unsupported(call, "for 0 to the power of a matrix");
    if (has_negative(call, base))
        base = as_complex(call, base);

    blz_array *exponent = blz_m_binary(call, "times", blz_m_unary(call, "log", base), a);
    return BLZ_M_STEP(call, blz_matrix_exponential(exponent, &made));
}

static void power(blz_m_call *call)
{
    blz_array *base = blz_m_operand(call, 0);
    blz_array *exponent = blz_m_operand(call, 1);
    blz_array *matrix = is_scalar(base) ? exponent : base;

    if (is_scalar(matrix)) {
        blz_m_return_array(call, blz_m_binary(call, "power", base, exponent));
        return;
    }
    refuse_integers(call, matrix);
    if ((!is_scalar(base) && !is_scalar(exponent)) || blz_m_shape_of(matrix).rank > 2 ||
        blz_m_size_of(matrix, 0) != blz_m_size_of(matrix, 1))
        blz_m_fail(call, BLZ_ERR_SIZE,
                   "for x^y, one must be a square matrix and the other a scalar; use .^ for the "
                   "power of each element");
    blz_m_return_array(call, is_scalar(base) ? power_of_scalar(call, base, matrix)
                                             : power_of_matrix(call, matrix, exponent));
}

static void kronecker(blz_m_call *call)
{
    blz_array *result = blz_m_operand(call, 0);
    blz_array *made;

    for (int i = 1; i < call->count; i++) {
        blz_array *next = blz_m_operand(call, i);
        result = BLZ_M_STEP(call, blz_kronecker(result, next, &made));
    }
    blz_m_return_array(call, result);
}

static void exponential(blz_m_call *call)
{
    blz_array *made;

    blz_m_return_array(call, BLZ_M_STEP(call, blz_matrix_exponential(call->args[0].array, &made)));
}

/* clang-format off */
const blz_m_function blz_m_matrix_operator_functions[] = {
    /* name      run          dispatch   inputs results data variant help */
    {"mtimes",   multiply,    BLZ_M_METHOD, 2, -1, 1, 0, 0,
     "C = A * B\nC = mtimes (A, B, ...)"},
    {"mldivide", divide,      BLZ_M_METHOD, 2,  2, 1, 0, LEFT,  "X = A \\ B\nX = mldivide (A, B)"},
    {"mrdivide", divide,      BLZ_M_METHOD, 2,  2, 1, 0, RIGHT, "X = B / A\nX = mrdivide (B, A)"},
    {"mpower",   power,       BLZ_M_METHOD, 2,  2, 1, 0, 0,
     "C = A ^ SCALAR\nC = SCALAR ^ A\nC = mpower (A, B)"},
    {"kron",     kronecker,   BLZ_M_METHOD, 2, -1, 1, 0, 0,     "K = kron (A, B, ...)"},
    {"expm",     exponential, BLZ_M_METHOD, 1,  1, 1, 1, 0,     "E = expm (A)"},
    {0}};
/* clang-format on */
