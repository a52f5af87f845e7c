/* Questions about the symmetry and the bands of a matrix. */
#include "mlang/functions/query/values.h"
#include "mlang/functions/shape/diagonals.h"

#include <math.h>

typedef enum { NO_UPPER = 1, NO_LOWER = 2 } empty_triangles;

/* The greatest sum of a row's magnitudes; NaN if any is. */
static blz_array *row_norm(blz_m_call *call, blz_array *x)
{
    blz_array *sums = blz_m_reduce(call, BLZ_SUM, blz_m_unary(call, "abs", x), BLZ_DIMENSION(1));
    blz_array *has_nan =
        blz_m_reduce(call, BLZ_ANY, blz_m_unary(call, "isnan", sums), BLZ_EVERY_DIMENSION);

    return blz_m_select(call, has_nan, blz_m_scalar(call, NAN),
                        blz_m_reduce(call, BLZ_MAX, sums, BLZ_EVERY_DIMENSION));
}

/* A tolerance is relative to the matrix's norm. */
static bool mirrors_itself(blz_m_call *call, bool skew, double tolerance)
{
    const bool conjugates = call->function->variant;
    blz_array *x = call->args[0].array;

    if (!blz_is_float(call->args[0].type) && tolerance > 0)
        x = blz_m_convert(call, x, BLZ_DOUBLE);
    blz_array *mirror = blz_m_permute(call, x, 2, (const int[]){1, 0});
    if (conjugates && blz_is_complex(call->args[0].type))
        mirror = blz_m_unary(call, "conj", mirror);
    if (skew)
        mirror = blz_m_unary(call, "uminus", mirror);
    if (tolerance == 0 || blz_m_numel(&call->args[0]) == 0)
        return blz_m_all_hold(call, blz_m_binary(call, "eq", x, mirror));

    blz_array *error = row_norm(call, blz_m_binary(call, "minus", x, mirror));
    blz_array *allowed = blz_m_with(call, "times", row_norm(call, x), tolerance);
    return blz_m_all_hold(call, blz_m_binary(call, "le", error, allowed));
}

static void is_symmetric(blz_m_call *call)
{
    static const char *const kinds[] = {"nonskew", "skew", NULL};
    const blz_m_value *x = &call->args[0];
    double tolerance = 0;
    bool skew = false;

    for (int i = 1; i < call->count; i++) {
        if (call->args[i].kind == BLZ_M_TEXT)
            skew = blz_m_choice(call, &call->args[i], kinds, "the kind of symmetry");
        else
            tolerance = blz_m_number(call, &call->args[i], "the tolerance");
    }
    if (!(tolerance >= 0))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the tolerance must be 0 or more");

    const bool is_square = x->rank == 2 && x->dims[0] == x->dims[1];
    blz_m_return(call, blz_m_truth_value(call, is_square && mirrors_itself(call, skew, tolerance)));
}

/* The diagonal of each nonzero element of a matrix, and 0 for the others. */
static blz_array *occupied_diagonals(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    blz_array *numbers = blz_m_diagonal_numbers(call, x->dims[0], x->dims[1]);

    return blz_m_select(call, blz_m_with(call, "ne", x->array, 0), numbers, blz_m_scalar(call, 0));
}

static void return_whether_banded(blz_m_call *call, double lower, double upper)
{
    bool is_banded = call->args[0].rank == 2;

    if (is_banded) {
        blz_array *numbers = occupied_diagonals(call);
        blz_array *above_lower = blz_m_with(call, "ge", numbers, -lower);
        blz_array *below_upper = blz_m_with(call, "le", numbers, upper);
        is_banded = blz_m_all_hold(call, blz_m_binary(call, "and", above_lower, below_upper));
    }
    blz_m_return(call, blz_m_truth_value(call, is_banded));
}

static void is_triangular(blz_m_call *call)
{
    const int empty = call->function->variant;

    return_whether_banded(call, empty & NO_LOWER ? 0 : INFINITY, empty & NO_UPPER ? 0 : INFINITY);
}

static void is_banded(blz_m_call *call)
{
    const int64_t lower = blz_m_whole_at(call, 1, 0, "a bandwidth");
    const int64_t upper = blz_m_whole_at(call, 2, 0, "a bandwidth");

    if (lower < 0 || upper < 0)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "a bandwidth cannot be negative");
    return_whether_banded(call, (double)lower, (double)upper);
}

static void bandwidth(blz_m_call *call)
{
    static const char *const sides[] = {"lower", "upper", NULL};
    const int first = call->count > 1 ? blz_m_choice(call, &call->args[1], sides, "the side") : 0;
    const int count = call->wanted > 1 ? 2 : 1;

    if (call->args[0].rank > 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the input must be a matrix");
    if (call->count > 1 && count > 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "one side gives one output");
    for (int side = first; side < first + count; side++) {
        blz_array *numbers = occupied_diagonals(call);
        blz_array *farthest =
            blz_m_reduce(call, side == 0 ? BLZ_MIN : BLZ_MAX, numbers, BLZ_EVERY_DIMENSION);
        const bool is_empty = blz_m_numel(&call->args[0]) == 0;
        const double width = is_empty ? 0 : fabs(blz_m_read_answer(call, farthest));
        blz_m_return(call, blz_m_number_value(call, width));
    }
}

/* clang-format off */
const blz_m_function blz_m_structure_functions[] = {
    /* name         run              dispatch   inputs results data variant help */
    {"issymmetric", is_symmetric,    BLZ_M_METHOD, 1,  3, 1, 1, false,
     "TF = issymmetric (A)\nTF = issymmetric (A, 'skew')\nTF = issymmetric (..., TOLERANCE)"},
    {"ishermitian", is_symmetric,    BLZ_M_METHOD, 1,  3, 1, 1, true,
     "TF = ishermitian (A)\nTF = ishermitian (A, 'skew')\nTF = ishermitian (..., TOLERANCE)"},
    {"isdiag",      is_triangular,   BLZ_M_METHOD, 1,  1, 1, 1, NO_UPPER | NO_LOWER,
     "TF = isdiag (A)"},
    {"istril",      is_triangular,   BLZ_M_METHOD, 1,  1, 1, 1, NO_UPPER, "TF = istril (A)"},
    {"istriu",      is_triangular,   BLZ_M_METHOD, 1,  1, 1, 1, NO_LOWER, "TF = istriu (A)"},
    {"isbanded",    is_banded,       BLZ_M_METHOD, 3,  3, 1, 1, 0,
     "TF = isbanded (A, LOWER, UPPER)"},
    {"bandwidth",   bandwidth,       BLZ_M_METHOD, 1,  2, 2, 1, 0,
     "[LOWER, UPPER] = bandwidth (A)\nN = bandwidth (A, 'lower')\nN = bandwidth (A, 'upper')"},
    {0}};
/* clang-format on */
