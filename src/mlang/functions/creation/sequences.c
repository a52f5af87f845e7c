/* Evenly spaced values. */
#include "mlang/call.h"

#include <float.h>
#include <math.h>

typedef struct {
    double start, step, limit;
} range;

/* False if the call has failed, or is the host's because nothing asks for the device. */
static bool is_for_device(blz_m_call *call)
{
    if (!call->device && !call->is_static) {
        call->outcome = BLZ_M_ON_HOST;
        return false;
    }
    for (int i = 0; i < call->count; i++) {
        if (!blz_m_is_numeric(&call->args[i]) && call->args[i].kind != BLZ_M_TEXT)
            blz_m_fail(call, BLZ_ERR_TYPE, "input %d is no full numeric array", i + 1);
    }
    return blz_m_ok(call);
}

/* The real part of the first element, which is all that a colon uses. */
static blz_array *operand(blz_m_call *call, const blz_m_value *value)
{
    blz_array *first = blz_m_slice(call, blz_m_flatten(call, blz_m_array(call, value)), 0, 0, 1, 1);

    return blz_is_complex(value->type) ? blz_m_unary(call, "real", first) : first;
}

static double read_operand(blz_m_call *call, const blz_m_value *value)
{
    if (blz_m_is_numeric(value) && blz_m_numel(value) == 1 && !blz_is_complex(value->type))
        return blz_m_number(call, value, "an operand");
    return blz_m_read(call, operand(call, value));
}

static range read_range(blz_m_call *call)
{
    range out = {.step = 1};

    out.start = read_operand(call, &call->args[0]);
    if (call->count == 3)
        out.step = read_operand(call, &call->args[1]);
    out.limit = read_operand(call, &call->args[call->count - 1]);
    return out;
}

/* The count allows for rounding, so that 0:0.1:0.3 ends at 0.3. */
static blz_array *real_range(blz_m_call *call, range r, blz_type type)
{
    const bool is_empty = r.step == 0 || (r.step > 0 ? r.limit < r.start : r.limit > r.start);
    const double steps = is_empty ? -1 : (r.limit - r.start) / r.step;

    if (isnan(r.start) || isnan(r.step) || isnan(r.limit) || isnan(steps))
        return blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, NAN);

    const double epsilon = type == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON;
    const double size = fmax(fabs(r.start), fabs(r.limit));
    const double slack = fmin(0.5, 2 * epsilon * size / fabs(r.step));
    const int64_t count = is_empty ? 0 : blz_m_whole(call, floor(steps + slack), "the count") + 1;
    blz_array *values = blz_m_range(call, r.start, count > 1 ? r.step : 0, count);
    values = blz_m_with(call, r.step > 0 ? "min" : "max", values, r.limit);
    return blz_m_convert(call, values, type);
}

/* limit - start, exactly where doubles cannot hold the two. */
static double wide_span(blz_m_call *call, blz_array *start, blz_type type)
{
    blz_array *limit = blz_m_convert(call, operand(call, &call->args[call->count - 1]), type);
    const double rise = blz_m_read(call, blz_m_binary(call, "minus", limit, start));

    return rise > 0 ? rise : -blz_m_read(call, blz_m_binary(call, "minus", start, limit));
}

static blz_array *integer_range(blz_m_call *call, range r, blz_type type)
{
    const double exact_limit = 0x1p53;
    blz_array *start = blz_m_convert(call, operand(call, &call->args[0]), type);
    const bool is_exact = fmax(fabs(r.start), fabs(r.limit)) < exact_limit;

    if (r.start != floor(r.start) || r.step != floor(r.step) || r.limit != floor(r.limit))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the operands of an integer range must be whole");
    if (fmin(r.start, r.limit) < blz_integer_limit(type, -INFINITY) ||
        fmax(r.start, r.limit) > blz_integer_limit(type, INFINITY))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the ends must be in the range of %s",
                   blz_type_name(type));

    const double span = is_exact ? r.limit - r.start : wide_span(call, start, type);
    if (fabs(span) >= exact_limit)
        blz_m_unsupported(call, "for integers that are 2^53 or more apart");
    const double whole_steps = r.step == 0 ? -1 : (span - fmod(span, r.step)) / r.step;
    const bool is_empty = r.step == 0 || span * r.step < 0;
    const int64_t count = is_empty ? 0 : blz_m_whole(call, whole_steps, "the count") + 1;
    return blz_m_binary(call, "plus", start, blz_m_range(call, 0, count > 1 ? r.step : 0, count));
}

static void colon(blz_m_call *call)
{
    blz_type type = BLZ_DOUBLE;
    bool any_empty = false;

    if (!is_for_device(call))
        return;
    for (int i = 0; i < call->count && blz_m_ok(call); i++) {
        const blz_m_value *x = &call->args[i];
        any_empty |= blz_m_numel(x) == 0;
        if (x->kind != BLZ_M_TEXT)
            call->status = blz_common_type("colon", type, blz_real_type(x->type), &type);
    }

    if (any_empty)
        blz_m_return_array(call, blz_m_filled(call, type, &(blz_shape){2, {1, 0}}, 0));
    else if (blz_is_integer(type))
        blz_m_return_array(call, integer_range(call, read_range(call), type));
    else
        blz_m_return_array(call, real_range(call, read_range(call), type));
}

/* A column of doubles. */
static blz_array *read_ends(blz_m_call *call, const blz_m_value *ends)
{
    if (!blz_m_is_vector(ends))
        blz_m_fail(call, BLZ_ERR_SIZE, "the ends must be scalars or vectors");
    return blz_m_convert(call, blz_m_flatten(call, blz_m_array(call, ends)), BLZ_DOUBLE);
}

static blz_array *zero_where(blz_m_call *call, blz_array *condition, blz_array *otherwise)
{
    return blz_m_select(call, condition, blz_m_scalar(call, 0), otherwise);
}

/* The values between the ends. Those of opposite ends are counted from the middle, so that they are
 * symmetric. Huge ends are scaled down first, or their distance would overflow. */
static blz_array *interpolated(blz_m_call *call, blz_array *first, blz_array *last,
                               blz_array *places, double steps)
{
    blz_array *size =
        blz_m_binary(call, "max", blz_m_unary(call, "abs", first), blz_m_unary(call, "abs", last));
    blz_array *scale = blz_m_select(call, blz_m_with(call, "gt", size, 0x1p900),
                                    blz_m_scalar(call, 0x1p64), blz_m_scalar(call, 1));
    blz_array *from = blz_m_binary(call, "rdivide", first, scale);
    blz_array *to = blz_m_binary(call, "rdivide", last, scale);
    blz_array *span =
        zero_where(call, blz_m_binary(call, "eq", from, to), blz_m_binary(call, "minus", to, from));

    blz_array *is_opposite = blz_m_binary(call, "eq", from, blz_m_unary(call, "uminus", to));
    blz_array *origin = blz_m_with(call, "times", is_opposite, steps / 2);
    blz_array *distance = blz_m_binary(call, "minus", places, origin);
    blz_array *rise =
        blz_m_with(call, "rdivide", blz_m_binary(call, "times", distance, span), steps);
    rise = zero_where(call, blz_m_with(call, "eq", distance, 0), rise);
    blz_array *values = blz_m_binary(call, "plus", zero_where(call, is_opposite, from), rise);
    return blz_m_binary(call, "times", values, scale);
}

/* A row of doubles for each pair of ends. */
static blz_array *evenly_spaced(blz_m_call *call, blz_array *first, blz_array *last, double wanted)
{
    const int64_t rows[] = {blz_m_size_of(first, 0), blz_m_size_of(last, 0)};

    if (rows[0] != rows[1] && rows[0] != 1 && rows[1] != 1)
        blz_m_fail(call, BLZ_ERR_SIZE, "vectors of ends must have the same length");
    if (call->count == 3)
        wanted = blz_m_number(call, &call->args[2], "the count");

    const int64_t count = wanted < 0 ? 0 : blz_m_whole(call, floor(wanted), "the count");
    const double steps = (double)count - 1;
    blz_array *places = blz_m_range(call, 0, 1, count);
    blz_array *values = interpolated(call, first, last, places, steps);
    values = blz_m_select(call, blz_m_with(call, "eq", places, 0), first, values);
    return blz_m_select(call, blz_m_with(call, "eq", places, steps), last, values);
}

static void return_spaced(blz_m_call *call, blz_array *values)
{
    const bool is_single = blz_real_type(call->args[0].type) == BLZ_SINGLE ||
                           blz_real_type(call->args[1].type) == BLZ_SINGLE;

    blz_m_return_array(call, blz_m_convert(call, values, is_single ? BLZ_SINGLE : BLZ_DOUBLE));
}

static void linspace(blz_m_call *call)
{
    if (!is_for_device(call))
        return;

    blz_array *first = read_ends(call, &call->args[0]);
    return_spaced(call, evenly_spaced(call, first, read_ends(call, &call->args[1]), 100));
}

/* A last exponent of pi stands for a last value of pi. */
static void logspace(blz_m_call *call)
{
    if (!is_for_device(call))
        return;

    const double pi = blz_real_type(call->args[1].type) == BLZ_SINGLE ? (float)M_PI : M_PI;
    blz_array *first = read_ends(call, &call->args[0]);
    blz_array *last = read_ends(call, &call->args[1]);
    blz_array *is_pi = blz_m_with(call, "eq", last, pi);
    last = blz_m_select(call, is_pi, blz_m_scalar(call, log10(M_PI)), last);
    blz_array *exponents = evenly_spaced(call, first, last, 50);
    return_spaced(call, blz_m_binary(call, "power", blz_m_scalar(call, 10), exponents));
}

/* clang-format off */
const blz_m_function blz_m_sequence_functions[] = {
    /* name      run       dispatch       inputs results data variant help */
    {"colon",    colon,    BLZ_M_CONSTRUCTOR, 2, 3, 1, 0, 0,
     "V = A:B\nV = A:STEP:B\nV = gpuArray.colon (A, B)\nV = gpuArray.colon (A, STEP, B)"},
    {"linspace", linspace, BLZ_M_CONSTRUCTOR, 2, 3, 1, 2, 0,
     "V = linspace (A, B)\nV = linspace (A, B, N)\nV = gpuArray.linspace (A, B, N)"},
    {"logspace", logspace, BLZ_M_CONSTRUCTOR, 2, 3, 1, 2, 0,
     "V = logspace (A, B)\nV = logspace (A, B, N)\nV = logspace (A, pi, N)\n"
     "V = gpuArray.logspace (A, B, N)"},
    {0}};
/* clang-format on */
