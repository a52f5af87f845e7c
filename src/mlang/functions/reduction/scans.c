/* Running sums, products and extremes, and the unwrapping of phases. */
#include "algorithm/algorithm.h"
#include "mlang/algorithms.h"
#include "mlang/functions/reduction/steps.h"

#include <math.h>

static blz_array *in_direction(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    return along->reverse ? blz_m_reversed(call, x, along->dimension) : x;
}

/* Whether the condition has held up to each element. A reduction costs less than a scan. */
static blz_array *held_so_far(blz_m_call *call, blz_array *condition, const blz_m_options *along)
{
    const int64_t length = blz_m_size_of(condition, along->dimension);
    blz_array *places = blz_m_places(call, along->dimension, length);
    blz_array *marked = blz_m_select(call, condition, places, blz_m_scalar(call, INFINITY));

    return blz_m_binary(call, "ge", places, blz_m_reduce(call, BLZ_MIN, marked, along->dimensions));
}

/* From a line's first zero until its first element that is not finite. */
static blz_array *zero_so_far(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    blz_array *has_zero = held_so_far(call, blz_m_with(call, "eq", x, 0), along);
    blz_array *is_wild = blz_m_unary(call, "not", blz_m_unary(call, "isfinite", x));

    return blz_m_binary(call, "gt", has_zero, held_so_far(call, is_wild, along));
}

static void running_total(blz_m_call *call)
{
    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const unsigned takes = BLZ_M_TAKES_DIRECTION | BLZ_M_TAKES_NAN_FLAG | BLZ_M_TAKES_CLASS;
    blz_array *x = call->args[0].array;
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, takes);

    if (along.in_double)
        x = blz_m_convert(call, x, BLZ_DOUBLE);
    if (along.omit_nan)
        x = blz_m_replace_nan(call, x, reduction == BLZ_PRODUCT);
    x = in_direction(call, x, &along);

    blz_array *totals = blz_m_scan(call, reduction, x, along.dimension);
    if (reduction == BLZ_PRODUCT && blz_m_size_of(x, along.dimension) > BLZ_SCAN_GROUP)
        totals = blz_m_heed_zeros(call, totals, zero_so_far(call, x, &along));
    if (along.native)
        totals = blz_m_convert(call, totals, call->args[0].type);
    blz_m_return_array(call, in_direction(call, totals, &along));
}

/* Where each running extreme was first reached. */
static blz_array *places_of_records(blz_m_call *call, blz_array *extremes, int dimension)
{
    blz_array *before = blz_m_predecessors(call, extremes, dimension);
    blz_array *changes = blz_m_binary(call, "ne", extremes, before);
    blz_array *is_number = blz_m_binary(call, "eq", extremes, extremes);

    return blz_m_latest_marks(call, blz_m_binary(call, "and", changes, is_number), dimension);
}

static void running_extreme(blz_m_call *call)
{
    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const unsigned takes = BLZ_M_TAKES_DIRECTION | BLZ_M_TAKES_NAN_FLAG | BLZ_M_OMITS_NAN;
    const blz_m_options along =
        blz_m_read_options(call, call->args[0].array, 1, call->count, takes);
    const int dimension = along.dimension;
    blz_array *x = in_direction(call, call->args[0].array, &along);
    blz_array *extremes = blz_m_scan(call, reduction, x, dimension);
    blz_array *places = call->wanted > 1 ? places_of_records(call, extremes, dimension) : NULL;

    if (!along.omit_nan && blz_is_float(call->args[0].type)) {
        blz_array *spoiled = blz_m_scan(call, BLZ_MAX, blz_m_unary(call, "isnan", x), dimension);
        extremes = blz_m_replace(call, extremes, spoiled, NAN);
        if (places)
            places =
                blz_m_select(call, spoiled, places_of_records(call, spoiled, dimension), places);
    }

    blz_m_return_array(call, in_direction(call, extremes, &along));
    if (call->wanted < 2)
        return;
    blz_array *length = blz_m_scalar(call, (double)blz_m_size_of(x, dimension));
    blz_array *subscripts = along.reverse ? blz_m_binary(call, "minus", length, places)
                                          : blz_m_with(call, "plus", places, 1);
    blz_m_return_array(call, in_direction(call, subscripts, &along));
}

/* Each phase less the latest finite one before it; not finite if either is missing. */
static blz_array *jumps_of(blz_m_call *call, blz_array *phases, int dimension)
{
    blz_array *latest = blz_m_latest_marks(call, blz_m_unary(call, "isfinite", phases), dimension);
    blz_array *before =
        blz_m_take(call, phases, dimension, blz_m_predecessors(call, latest, dimension));

    return blz_m_binary(call, "minus", phases, before);
}

static void unwrap(blz_m_call *call)
{
    const bool has_tolerance = call->count > 1 && !blz_m_is_placeholder(&call->args[1]);
    const double tolerance =
        has_tolerance ? blz_m_number(call, &call->args[1], "the tolerance") : M_PI;
    blz_array *phases = blz_m_floating(call, blz_m_real_data(call, &call->args[0]));
    const int dimension = blz_m_read_options(call, phases, 2, call->count, 0).dimension;
    blz_array *jumps = jumps_of(call, phases, dimension);
    blz_array *sizes = blz_m_unary(call, "abs", jumps);

    /* A jump of just half a turn stays. */
    blz_array *turns = blz_m_with(call, "rdivide", sizes, 2 * M_PI);
    turns = blz_m_unary(call, "ceil", blz_m_with(call, "minus", turns, 0.5));
    turns = blz_m_binary(call, "times", turns, blz_m_unary(call, "sign", jumps));
    blz_array *counts = blz_m_binary(call, "and", blz_m_with(call, "ge", sizes, fabs(tolerance)),
                                     blz_m_unary(call, "isfinite", jumps));
    turns = blz_m_select(call, counts, turns, blz_m_scalar(call, 0));

    blz_array *shifts =
        blz_m_with(call, "times", blz_m_scan(call, BLZ_SUM, turns, dimension), 2 * M_PI);
    blz_m_return_array(call, blz_m_binary(call, "minus", phases, shifts));
}

/* clang-format off */
const blz_m_function blz_m_scan_functions[] = {
    {"cumsum", running_total, BLZ_M_METHOD, 1, 5, 1, 1, BLZ_SUM,
     "Y = cumsum (X)\nY = cumsum (X, DIM)\nY = cumsum (..., 'reverse', 'omitnan')\n"
     "Y = cumsum (..., 'native' | 'double')"},
    {"cumprod", running_total, BLZ_M_METHOD, 1, 5, 1, 1, BLZ_PRODUCT,
     "Y = cumprod (X)\nY = cumprod (X, DIM)\nY = cumprod (..., 'reverse', 'omitnan')"},
    {"cummin", running_extreme, BLZ_M_METHOD, 1, 4, 2, 1, BLZ_MIN,
     "[M, I] = cummin (X)\n[M, I] = cummin (X, DIM)\n"
     "[M, I] = cummin (..., 'reverse', 'includenan')"},
    {"cummax", running_extreme, BLZ_M_METHOD, 1, 4, 2, 1, BLZ_MAX,
     "[M, I] = cummax (X)\n[M, I] = cummax (X, DIM)\n"
     "[M, I] = cummax (..., 'reverse', 'includenan')"},
    {"unwrap", unwrap, BLZ_M_METHOD, 1, 3, 1, 1, 0,
     "Q = unwrap (P)\nQ = unwrap (P, TOLERANCE)\nQ = unwrap (P, TOLERANCE, DIM)"},
    {0}};
/* clang-format on */
