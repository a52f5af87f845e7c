/* The least and the greatest elements, and where they lie. */
#include "mlang/functions/reduction/steps.h"

#include <math.h>

typedef enum { AUTOMATIC, BY_REAL_PART, BY_MAGNITUDE } comparison;

/* Real values that order the elements: the second decides where the first ties. */
typedef struct {
    blz_array *first, *second;
} keys;

typedef struct {
    blz_reduction reduction;
    comparison method;
    blz_m_options along;
} request;

/* The magnitude of an integer type's least value does not fit the type. */
static blz_array *magnitudes_of(blz_m_call *call, blz_array *x)
{
    const blz_type type = blz_m_type_of(x);
    blz_array *sizes =
        blz_m_unary(call, "abs", blz_is_wide_integer(type) ? x : blz_m_floating(call, x));

    if (type != BLZ_INT64)
        return sizes;
    blz_array *is_least = blz_m_with(call, "eq", x, -0x1p63);
    return blz_m_binary(call, "plus", blz_m_convert(call, sizes, BLZ_UINT64), is_least);
}

static keys keys_of(blz_m_call *call, blz_array *x, comparison method)
{
    const blz_type type = blz_m_type_of(x);

    if (method == BY_REAL_PART) {
        blz_array *real = blz_m_unary(call, "real", x);
        real = blz_m_replace(call, real, blz_m_unary(call, "isnan", x), NAN);
        return (keys){real, blz_m_unary(call, "imag", x)};
    }

    blz_array *angles = blz_is_complex(type) ? blz_m_unary(call, "angle", x)
                                             : blz_m_floating(call, blz_m_with(call, "lt", x, 0));
    return (keys){magnitudes_of(call, x), angles};
}

static bool is_usual_order(const blz_array *x, comparison method)
{
    return method != (blz_is_complex(blz_m_type_of(x)) ? BY_REAL_PART : BY_MAGNITUDE);
}

static blz_array *better_by_keys(blz_m_call *call, const request *wanted, blz_array *a,
                                 blz_array *b)
{
    const char *beats = wanted->reduction == BLZ_MIN ? "lt" : "gt";
    const keys of_a = keys_of(call, a, wanted->method);
    const keys of_b = keys_of(call, b, wanted->method);
    blz_array *wins = blz_m_select(call, blz_m_binary(call, "eq", of_b.first, of_a.first),
                                   blz_m_binary(call, beats, of_b.second, of_a.second),
                                   blz_m_binary(call, beats, of_b.first, of_a.first));

    return blz_m_select(call, blz_m_binary(call, "or", wins, blz_m_unary(call, "isnan", a)), b, a);
}

static void extreme_of_two(blz_m_call *call, const request *wanted, blz_array *a)
{
    blz_array *b = blz_m_array(call, &call->args[1]);

    if (wanted->along.has_dimensions || call->wanted > 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "two arrays take no dimension and give one output");
    blz_array *result = blz_m_binary(call, wanted->reduction == BLZ_MIN ? "min" : "max", a, b);
    const blz_type type = blz_m_type_of(result);
    if (!is_usual_order(result, wanted->method))
        result = better_by_keys(call, wanted, blz_m_convert(call, a, type),
                                blz_m_convert(call, b, type));
    if (!wanted->along.omit_nan && blz_is_float(type)) {
        blz_array *first_missing = blz_m_unary(call, "isnan", a);
        blz_array *missing = blz_m_binary(call, "or", first_missing, blz_m_unary(call, "isnan", b));
        result = blz_m_replace(call, result, missing, NAN);
    }
    blz_m_return_array(call, result);
}

static blz_array *place_of_extreme(blz_m_call *call, const request *wanted, blz_array *x)
{
    const uint32_t dimensions = wanted->along.dimensions;
    blz_array *ordered = x;

    if (!is_usual_order(x, wanted->method)) {
        const keys order = keys_of(call, x, wanted->method);
        blz_array *best = blz_m_reduce(call, wanted->reduction, order.first, dimensions);
        ordered =
            blz_m_replace(call, order.second, blz_m_binary(call, "ne", order.first, best), NAN);
    }
    blz_array *place = blz_m_locate(call, wanted->reduction, ordered, dimensions);
    if (wanted->along.omit_nan || !blz_is_float(blz_m_type_of(x)))
        return place;

    blz_array *missing = blz_m_unary(call, "isnan", x);
    return blz_m_select(call, blz_m_reduce(call, BLZ_MAX, missing, dimensions),
                        blz_m_locate(call, BLZ_MAX, missing, dimensions), place);
}

static blz_array *element_at(blz_m_call *call, blz_array *x, const blz_m_options *along,
                             blz_array *place)
{
    return blz_m_take(call, blz_m_merge_dimensions(call, x, along), along->dimension, place);
}

static void extreme_of_lines(blz_m_call *call, const request *wanted, blz_array *x)
{
    const bool is_empty = blz_m_count_of(x) == 0;
    const bool is_usual = is_empty || is_usual_order(x, wanted->method);
    blz_array *place = call->wanted > 1 || !is_usual ? place_of_extreme(call, wanted, x) : NULL;

    blz_m_return_array(call, is_usual ? blz_m_total(call, wanted->reduction, x, &wanted->along)
                                      : element_at(call, x, &wanted->along, place));
    if (call->wanted < 2)
        return;
    if (wanted->along.linear && !is_empty) {
        const blz_shape shape = blz_m_shape_of(x);
        blz_array *positions = blz_m_range(call, 0, 1, blz_m_count_of(x));
        positions = blz_m_reshape(call, positions, shape.rank, shape.dims);
        place = element_at(call, positions, &wanted->along, place);
    }
    blz_m_return_array(call, blz_m_with(call, "plus", place, 1));
}

static void extreme(blz_m_call *call)
{
    static const char *const names[] = {"ComparisonMethod", NULL};
    static const char *const methods[] = {"auto", "real", "abs", NULL};
    const unsigned takes =
        BLZ_M_TAKES_DIMENSIONS | BLZ_M_TAKES_NAN_FLAG | BLZ_M_OMITS_NAN | BLZ_M_TAKES_LINEAR;
    const blz_m_value *method = NULL;
    const int end = blz_m_read_pairs(call, 2, names, &method);
    blz_array *x = blz_m_array(call, &call->args[0]);
    const request wanted = {(blz_reduction)call->function->variant,
                            (comparison)blz_m_read_choice(call, method, "the comparison", methods),
                            blz_m_read_options(call, x, 2, end, takes)};

    if (call->count == 2 || (call->count > 2 && !blz_m_is_placeholder(&call->args[1])))
        extreme_of_two(call, &wanted, x);
    else
        extreme_of_lines(call, &wanted, x);
}

enum { BOTH_BOUNDS, THEIR_DISTANCE };

static void bounds(blz_m_call *call)
{
    const unsigned takes = BLZ_M_TAKES_DIMENSIONS | BLZ_M_TAKES_NAN_FLAG | BLZ_M_OMITS_NAN;
    blz_array *x = call->args[0].array;
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, takes);
    blz_array *least = blz_m_total(call, BLZ_MIN, x, &along);
    blz_array *greatest = blz_m_total(call, BLZ_MAX, x, &along);

    if (call->function->variant == THEIR_DISTANCE) {
        blz_m_return_array(call, blz_m_binary(call, "minus", greatest, least));
        return;
    }
    blz_m_return_array(call, least);
    if (call->wanted > 1)
        blz_m_return_array(call, greatest);
}

/* clang-format off */
#define EXTREME_FORMS(name)                                                                        \
    "[M, I] = " name " (X)\n[M, I] = " name " (X, [], DIMS | 'all')\nM = " name " (A, B)"
#define EXTREME_OPTIONS(name)                                                                      \
    "\n[M, I] = " name " (X, [], ..., 'linear')\nM = " name " (..., 'includenan')\n"               \
    "M = " name " (..., 'ComparisonMethod', 'real' | 'abs')"

const blz_m_function blz_m_extreme_functions[] = {
    {"min", extreme, BLZ_M_METHOD, 1, 7, 2, 2, BLZ_MIN,
     EXTREME_FORMS("min") EXTREME_OPTIONS("min")},
    {"max", extreme, BLZ_M_METHOD, 1, 7, 2, 2, BLZ_MAX,
     EXTREME_FORMS("max") EXTREME_OPTIONS("max")},
    {"nanmin", extreme, BLZ_M_METHOD, 1, 3, 2, 2, BLZ_MIN,
     EXTREME_FORMS("nanmin") "\n\nThe least value that is not NaN."},
    {"nanmax", extreme, BLZ_M_METHOD, 1, 3, 2, 2, BLZ_MAX,
     EXTREME_FORMS("nanmax") "\n\nThe greatest value that is not NaN."},
    {"bounds", bounds, BLZ_M_METHOD, 1, 3, 2, 1, BOTH_BOUNDS,
     "[LOW, HIGH] = bounds (X)\n[LOW, HIGH] = bounds (X, DIMS | 'all')\n"
     "[LOW, HIGH] = bounds (..., 'includenan')"},
    {"range", bounds, BLZ_M_METHOD, 1, 2, 1, 1, THEIR_DISTANCE,
     "R = range (X)\nR = range (X, DIMS | 'all')"},
    {0}};
/* clang-format on */
