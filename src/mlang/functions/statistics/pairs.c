/* Distances between the rows of one matrix. */
#include "mlang/functions/elementwise/formulas.h"

/* The positions below the diagonal of a square matrix, in order. Counted from the end, the columns
 * hold 1, 2, 3, ... of them, so a square root finds the column. */
static blz_array *below_the_diagonal(blz_m_call *call, int64_t order)
{
    const double n = (double)order;
    const double count = fmin(n * (n - 1) / 2, (double)BLZ_MAX_ELEMENTS);
    blz_array *from_end = blz_m_range(call, count - 1, -1, (int64_t)count);
    blz_array *root = blz_m_unary(call, "sqrt", shifted(call, scaled(call, from_end, 2), 0.25));
    blz_array *later = blz_m_unary(call, "floor", shifted(call, root, -0.5));
    blz_array *in_later = scaled(call, times(call, later, shifted(call, later, 1)), 0.5);
    blz_array *column_end = shifted(call, scaled(call, later, -n), n * (n - 1) - 1);

    return minus(call, column_end, minus(call, from_end, in_later));
}

static void distances_within(blz_m_call *call)
{
    blz_m_value args[4] = {call->args[0]};

    for (int i = 0; i < call->count; i++)
        args[i + 1] = call->args[i];
    if (call->count == 3 &&
        (blz_m_is_text(&args[2], "Smallest") || blz_m_is_text(&args[2], "Largest")))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "'Smallest' and 'Largest' are options of pdist2");

    blz_array *square = blz_m_apply(call, "pdist2", call->count + 1, args);
    blz_array *positions = below_the_diagonal(call, blz_m_size_of(square, 0));
    blz_m_return_array(call, blz_m_gather(call, square, positions));
}

/* clang-format off */
const blz_m_function blz_m_pair_functions[] = {
    {"pdist", distances_within, BLZ_M_METHOD, 1, 3, 1, 1, 0,
     "D = pdist (X)\nD = pdist (X, DISTANCE)\nD = pdist (X, DISTANCE, PARAMETER)\n\n"
     "A row of the distances between the rows (2, 1), (3, 1), ..., (3, 2), ... of X; see pdist2."},
    {0}};
/* clang-format on */
