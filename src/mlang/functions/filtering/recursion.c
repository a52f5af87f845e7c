/* Recursive filters, and the division of polynomials that is one. */
#include "base/numbers.h"
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/filtering/steps.h"

#include <string.h>

static bool starts_with_zero(blz_m_call *call, const blz_m_value *value, blz_array *array)
{
    if (value->kind == BLZ_M_HOST && !blz_is_complex(value->type)) {
        blz_number first = {0};

        memcpy(&first, value->data, blz_type_size(value->type));
        return blz_number_to_double(value->type, first) == 0;
    }
    blz_array *first = blz_m_slice(call, blz_m_flatten(call, array), 0, 0, 1, 1);
    return blz_m_read(call, blz_m_with(call, "eq", first, 0)) != 0;
}

static blz_array *denominator_at(blz_m_call *call, int index)
{
    const blz_m_value *value = &call->args[index];
    blz_array *array = blz_m_array(call, value);

    if (array && (blz_m_numel(value) == 0 || starts_with_zero(call, value, array)))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the first element of A must be nonzero");
    return array;
}

/* M has the delays along the first dimension, and then the other dimensions of the data. */
static blz_array *delays_moved(blz_m_call *call, blz_array *delays, int dimension, bool to_first)
{
    int order[BLZ_MAX_DIMS];

    for (int d = 0; d < BLZ_MAX_DIMS; d++) {
        const int source = d == 0 ? dimension : d <= dimension ? d - 1 : d;

        order[to_first ? d : source] = to_first ? source : d;
    }
    return blz_m_permute(call, delays, BLZ_MAX_DIMS, order);
}

/* One vector of delays serves every line. */
static blz_array *read_delays(blz_m_call *call, int64_t order, int dimension)
{
    if (call->count < 4 || blz_m_numel(&call->args[3]) == 0)
        return NULL;

    const blz_m_value *given = &call->args[3];
    blz_array *delays = blz_m_array(call, given);
    if (blz_m_is_vector(given) && blz_m_numel(given) == order)
        return blz_m_lay_along(call, delays, dimension);
    if (blz_m_dim(given, 0) != order)
        blz_m_fail(call, BLZ_ERR_SIZE,
                   "the initial conditions must have max (numel (A), numel (B)) - 1 rows");
    return delays_moved(call, delays, dimension, false);
}

static void filter(blz_m_call *call)
{
    const bool has_dimension = call->count > 4 && !blz_m_is_placeholder(&call->args[4]);
    const int dimension =
        has_dimension ? blz_m_dimension_at(call, 4) : blz_m_default_dimension(&call->args[2]);
    const int64_t order = blz_max(blz_m_numel(&call->args[0]), blz_m_numel(&call->args[1])) - 1;
    blz_array *final = NULL;
    blz_array *made;

    if (dimension >= BLZ_MAX_DIMS) {
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
        return;
    }

    blz_array *b = blz_m_array(call, &call->args[0]);
    blz_array *a = denominator_at(call, 1);
    blz_array *x = blz_m_array(call, &call->args[2]);
    blz_array *initial = read_delays(call, order, dimension);
    blz_array **wanted = call->wanted > 1 ? &final : NULL;
    blz_array *y = BLZ_M_STEP(call, blz_filter(b, a, x, dimension, initial, &made, wanted));

    blz_m_return_array(call, y);
    if (final)
        blz_m_return_array(call,
                           delays_moved(call, blz_m_keep(call, BLZ_OK, &final), dimension, true));
}

/* The quotient is the start of the dividend, filtered with the divisor as the denominator. */
static void divide_polynomials(blz_m_call *call)
{
    const int64_t length = blz_m_numel(&call->args[0]);
    const int64_t count = length - blz_m_numel(&call->args[1]) + 1;
    const int dimension = blz_m_dim(&call->args[0], 0) == 1;
    blz_array *made;

    if (!blz_m_is_vector(&call->args[0]) || !blz_m_is_vector(&call->args[1]))
        blz_m_fail(call, BLZ_ERR_SIZE, "both arguments must be vectors");

    blz_array *dividend = blz_m_floating(call, blz_m_array(call, &call->args[0]));
    blz_array *divisor = blz_m_lay_along(call, denominator_at(call, 1), dimension);
    if (count < 1) {
        const bool is_single = blz_real_type(blz_m_type_of(dividend)) == BLZ_SINGLE ||
                               blz_real_type(blz_m_type_of(divisor)) == BLZ_SINGLE;
        const blz_type precision = is_single ? BLZ_SINGLE : BLZ_DOUBLE;

        blz_m_return_array(call, blz_m_convert(call, blz_m_scalar(call, 0), precision));
        blz_m_return_array(call, blz_m_convert(call, dividend, precision));
        return;
    }

    blz_array *start = blz_m_slice(call, dividend, dimension, 0, 1, count);
    blz_array *one = blz_m_scalar(call, 1);
    blz_array *quotient =
        BLZ_M_STEP(call, blz_filter(one, divisor, start, dimension, NULL, &made, NULL));
    blz_m_return_array(call, quotient);
    if (call->wanted < 2)
        return;

    blz_array *product = blz_m_convolve(call, quotient, divisor, BLZ_CONVOLVE_FULL);
    blz_array *cancels =
        blz_m_with(call, "lt", blz_m_places(call, dimension, length), (double)count);
    blz_m_return_array(call, except(call, minus(call, dividend, product), cancels, 0));
}

/* clang-format off */
const blz_m_function blz_m_recursion_functions[] = {
    {"filter", filter, BLZ_M_METHOD, 3, 5, 2, 4, 0,
     "Y = filter (B, A, X)\n[Y, ZF] = filter (B, A, X, ZI)\n[Y, ZF] = filter (B, A, X, ZI, DIM)"},
    {"deconv", divide_polynomials, BLZ_M_METHOD, 2, 2, 2, 0, 0, "[Q, R] = deconv (Y, A)"},
    {0}};
/* clang-format on */
