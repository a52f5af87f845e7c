/* Constant arrays and evenly spaced ones. */
#include "mlang/functions/creation/construction.h"

#include <float.h>
#include <math.h>

typedef enum { ZERO, ONE, INFINITE, NOT_A_NUMBER, FALSE_VALUE, TRUE_VALUE } constant;

static bool asks_for_device(const blz_m_call *call)
{
    for (int i = 0; i < call->count; i++) {
        if (blz_m_is_text(&call->args[i], "gpuArray") ||
            (i > 0 && call->args[i].kind == BLZ_M_DEVICE &&
             blz_m_is_text(&call->args[i - 1], "like")))
            return true;
    }
    return call->is_static;
}

static void read_options(blz_m_call *call, int first, blz_type *type)
{
    bool has_class = false;

    call->device = NULL;
    for (int i = first; i < call->count; i++) {
        const blz_m_value *option = &call->args[i];
        const blz_m_value *prototype = option + 1;

        if (blz_m_is_text(option, "like") && i + 1 < call->count && blz_m_is_numeric(prototype)) {
            *type = has_class ? *type : prototype->type;
            call->device = prototype->array ? blz_array_device(prototype->array) : NULL;
            i++;
        } else if (blz_m_find_class(option, type)) {
            has_class = true;
        } else if (option->kind != BLZ_M_TEXT || blz_m_is_text(option, "like")) {
            blz_m_fail(call, BLZ_ERR_ARGUMENT,
                       "give the sizes, and then a class, 'gpuArray', or 'like' and an array");
        } else if (!blz_m_is_text(option, "gpuArray")) {
            blz_m_fail(call, BLZ_ERR_TYPE, "unknown type '%s'", (const char *)option->data);
        }
    }
}

bool blz_m_read_construction(blz_m_call *call, int first, blz_m_construction *out)
{
    int end = first;

    if (!asks_for_device(call)) {
        call->outcome = BLZ_M_ON_HOST;
        return false;
    }
    while (end < call->count && call->args[end].kind != BLZ_M_TEXT)
        end++;
    read_options(call, end, &out->type);
    blz_m_sizes(call, end - first, call->args + first, &out->shape);
    return blz_m_ok(call);
}

static void fill(blz_m_call *call)
{
    static const double values[] = {
        [ONE] = 1, [INFINITE] = INFINITY, [NOT_A_NUMBER] = NAN, [TRUE_VALUE] = 1};
    const constant which = (constant)call->function->variant;
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!blz_m_read_construction(call, 0, &wanted))
        return;
    if (which == FALSE_VALUE || which == TRUE_VALUE)
        wanted.type = BLZ_LOGICAL;
    if (!isfinite(values[which]) && !blz_is_float(wanted.type))
        blz_m_fail(call, BLZ_ERR_TYPE, "the type must be double or single, not %s",
                   blz_type_name(wanted.type));
    blz_m_return_array(call, blz_m_filled(call, wanted.type, &wanted.shape, values[which]));
}

static void identity(blz_m_call *call)
{
    blz_m_construction wanted = {.type = BLZ_DOUBLE};
    blz_array *made;

    if (!blz_m_read_construction(call, 0, &wanted))
        return;
    if (wanted.shape.rank > 2) {
        blz_m_fail(call, BLZ_ERR_SIZE, "an identity matrix has two dimensions");
        return;
    }
    const blz_status status =
        blz_identity(call->device, wanted.type, wanted.shape.dims[0], wanted.shape.dims[1], &made);
    blz_m_return_array(call, blz_m_keep(call, status, &made));
}

/* Of the first `count` arguments. */
static blz_type common_type(blz_m_call *call, int count)
{
    blz_type type = BLZ_DOUBLE;

    for (int i = 0; i < count && blz_m_ok(call); i++)
        call->status = blz_common_type(call->function->name, type, call->args[i].type, &type);
    return type;
}

static bool are_real_scalars(blz_m_call *call)
{
    if (!call->device && !call->is_static) {
        call->outcome = BLZ_M_ON_HOST;
        return false;
    }
    for (int i = 0; i < call->count; i++) {
        const blz_m_value *x = &call->args[i];
        if (!blz_m_is_numeric(x) || blz_m_numel(x) != 1 || blz_is_complex(x->type))
            blz_m_unsupported(call, "for anything but real scalars");
    }
    return blz_m_ok(call);
}

/* The count allows for rounding, so that 0:0.1:0.3 ends at 0.3. */
static void colon(blz_m_call *call)
{
    if (!are_real_scalars(call))
        return;

    const blz_type type = common_type(call, call->count);
    const double start = blz_m_number(call, &call->args[0], "the start");
    const double step = call->count == 3 ? blz_m_number(call, &call->args[1], "the step") : 1;
    const double limit = blz_m_number(call, &call->args[call->count - 1], "the limit");
    if (isnan(start) || isnan(step) || isnan(limit)) {
        blz_m_return_array(call, blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, NAN));
        return;
    }

    const double epsilon = type == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON;
    const double slack = fmin(0.5, 2 * epsilon * fmax(fabs(start), fabs(limit)) / fabs(step));
    const double steps = step == 0 ? -1 : (limit - start) / step;
    const int64_t count = steps < 0 ? 0 : blz_m_whole(call, floor(steps + slack), "the count") + 1;
    blz_array *values = blz_m_range(call, start, count > 1 ? step : 0, count);
    values = blz_m_with(call, step > 0 ? "min" : "max", values, limit);
    blz_m_return_array(call, blz_m_convert(call, values, type));
}

static void linspace(blz_m_call *call)
{
    if (!are_real_scalars(call))
        return;

    const double first = blz_m_number(call, &call->args[0], "the start");
    const double last = blz_m_number(call, &call->args[1], "the end");
    const double wanted = call->count == 3 ? blz_m_number(call, &call->args[2], "the count") : 100;
    const int64_t count = wanted < 0 ? 0 : blz_m_whole(call, floor(wanted), "the count");
    const double steps = (double)count - 1;

    blz_array *places = blz_m_range(call, 0, 1, count);
    blz_array *rise =
        blz_m_with(call, "rdivide", blz_m_with(call, "times", places, last - first), steps);
    blz_array *values = blz_m_with(call, "plus", rise, first);
    values =
        blz_m_select(call, blz_m_with(call, "eq", places, 0), blz_m_scalar(call, first), values);
    values =
        blz_m_select(call, blz_m_with(call, "eq", places, steps), blz_m_scalar(call, last), values);
    const blz_type type = common_type(call, 2);
    blz_m_return_array(call, blz_m_convert(call, values, type == BLZ_SINGLE ? type : BLZ_DOUBLE));
}

/* clang-format off */
const blz_m_function blz_m_constructor_functions[] = {
    /* name     run       dispatch           inputs results data variant  help */
    {"zeros",    fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, ZERO,         NULL},
    {"ones",     fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, ONE,          NULL},
    {"Inf",      fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, INFINITE,     NULL},
    {"inf",      fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, INFINITE,     NULL},
    {"NaN",      fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, NOT_A_NUMBER, NULL},
    {"nan",      fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, NOT_A_NUMBER, NULL},
    {"false",    fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, FALSE_VALUE,  NULL},
    {"true",     fill,     BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, TRUE_VALUE,   NULL},
    {"eye",      identity, BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, 0,            NULL},
    {"colon",    colon,    BLZ_M_CONSTRUCTOR, 2,  3, 1, 0, 0,            NULL},
    {"linspace", linspace, BLZ_M_CONSTRUCTOR, 2,  3, 1, 2, 0,            NULL},
    {0}};
/* clang-format on */
