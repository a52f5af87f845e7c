/* sum, mean, min, max and their kin, with MATLAB's options. */
#include "mlang/call.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint32_t dimensions;
    bool has_dimensions;
    bool omit_nan, include_nan;
    bool native, in_double;
    bool linear;
} options;

static uint32_t first_non_singleton(const blz_m_value *x)
{
    for (int d = 0; d < x->rank; d++) {
        if (x->dims[d] != 1)
            return BLZ_DIMENSION(d);
    }
    return BLZ_DIMENSION(0);
}

static uint32_t read_dimensions(blz_m_call *call, const blz_m_value *list)
{
    const double *numbers = blz_m_numbers(call, list, "a dimension");
    uint32_t dimensions = 0;

    if (blz_m_numel(list) == 0)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the list of dimensions is empty");
    for (int64_t i = 0; numbers && i < blz_m_numel(list); i++) {
        const int dimension = blz_m_dimension(call, numbers[i]);
        if (dimension >= BLZ_MAX_DIMS)
            continue;
        if (dimensions & BLZ_DIMENSION(dimension))
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "dimension %d is named twice", dimension + 1);
        dimensions |= BLZ_DIMENSION(dimension);
    }
    return dimensions;
}

static void read_flag(blz_m_call *call, const blz_m_value *flag, options *out)
{
    if (blz_m_is_text(flag, "omitnan") || blz_m_is_text(flag, "omitmissing"))
        out->omit_nan = true;
    else if (blz_m_is_text(flag, "includenan") || blz_m_is_text(flag, "includemissing"))
        out->include_nan = true;
    else if (blz_m_is_text(flag, "native"))
        out->native = true;
    else if (blz_m_is_text(flag, "double"))
        out->in_double = true;
    else if (blz_m_is_text(flag, "linear"))
        out->linear = true;
    else if (!blz_m_is_text(flag, "default"))
        blz_m_unsupported(call, "with that option");
}

static options read_options(blz_m_call *call, int first)
{
    options out = {.dimensions = first_non_singleton(&call->args[0])};

    for (int i = first; i < call->count; i++) {
        const blz_m_value *option = &call->args[i];
        const bool is_all = blz_m_is_text(option, "all");

        if (option->kind == BLZ_M_TEXT && !is_all) {
            read_flag(call, option, &out);
        } else if (out.has_dimensions) {
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the dimensions are given twice");
        } else {
            out.dimensions = is_all ? BLZ_EVERY_DIMENSION : read_dimensions(call, option);
            out.has_dimensions = true;
        }
    }
    return out;
}

/* With no dimension given, [] reduces to a scalar. */
static options read_total_options(blz_m_call *call)
{
    options out = read_options(call, 1);

    if (!out.has_dimensions && blz_m_is_placeholder(&call->args[0]))
        out.dimensions = BLZ_EVERY_DIMENSION;
    return out;
}

static blz_array *total_of_numbers(blz_m_call *call, blz_reduction reduction, blz_array *x,
                                   uint32_t dimensions)
{
    blz_array *missing = blz_m_unary(call, "isnan", x);
    blz_array *numbers =
        blz_m_select(call, missing, blz_m_scalar(call, reduction == BLZ_PRODUCT), x);

    if (reduction != BLZ_MEAN)
        return blz_m_reduce(call, reduction, numbers, dimensions);
    blz_array *count = blz_m_reduce(call, BLZ_SUM, blz_m_unary(call, "not", missing), dimensions);
    return blz_m_binary(call, "rdivide", blz_m_reduce(call, BLZ_SUM, numbers, dimensions), count);
}

static void total(blz_m_call *call)
{
    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const blz_type type = call->args[0].type;
    const options wanted = read_total_options(call);
    blz_array *x = call->args[0].array;

    if (wanted.in_double)
        x = blz_m_convert(call, x, BLZ_DOUBLE);
    blz_array *result = wanted.omit_nan && blz_is_float(type)
                            ? total_of_numbers(call, reduction, x, wanted.dimensions)
                            : blz_m_reduce(call, reduction, x, wanted.dimensions);
    if (wanted.native && (type != BLZ_LOGICAL || reduction != BLZ_MEAN))
        result = blz_m_convert(call, result, type);
    blz_m_return_array(call, result);
}

static void any_or_all(blz_m_call *call)
{
    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const uint32_t dimensions = read_total_options(call).dimensions;

    blz_m_return_array(call, blz_m_reduce(call, reduction, call->args[0].array, dimensions));
}

static void sum_of_squares(blz_m_call *call)
{
    const uint32_t dimensions = read_total_options(call).dimensions;
    blz_array *x = call->args[0].array;

    if (!blz_is_float(call->args[0].type))
        x = blz_m_convert(call, x, BLZ_DOUBLE);
    blz_array *squares = blz_m_binary(call, "times", x, blz_m_unary(call, "conj", x));
    blz_m_return_array(call,
                       blz_m_reduce(call, BLZ_SUM, blz_m_unary(call, "real", squares), dimensions));
}

static void count_nonzeros(blz_m_call *call)
{
    blz_array *x = call->args[0].array;

    if (call->args[0].type != BLZ_LOGICAL)
        x = blz_m_with(call, "ne", x, 0);
    blz_m_return_array(call, blz_m_reduce(call, BLZ_SUM, x, BLZ_EVERY_DIMENSION));
}

static blz_array *nan_where(blz_m_call *call, blz_array *condition, blz_array *otherwise)
{
    if (!otherwise || !blz_is_float(blz_array_type(otherwise)))
        return otherwise;
    return blz_m_select(call, condition, blz_m_scalar(call, NAN), otherwise);
}

static void extreme_of_two(blz_m_call *call)
{
    const options wanted = read_options(call, 2);
    blz_array *a = blz_m_array(call, &call->args[0]);
    blz_array *b = blz_m_array(call, &call->args[1]);

    if (wanted.has_dimensions || call->wanted > 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "two arrays take no dimension and give one output");
    blz_array *result = blz_m_binary(call, call->function->name, a, b);
    if (wanted.include_nan) {
        blz_array *first_missing = blz_m_unary(call, "isnan", a);
        result = nan_where(
            call, blz_m_binary(call, "or", first_missing, blz_m_unary(call, "isnan", b)), result);
    }
    blz_m_return_array(call, result);
}

static blz_array *locate(blz_m_call *call, blz_reduction reduction, blz_array *x,
                         uint32_t dimensions)
{
    blz_array *made;

    if (!blz_m_ok(call))
        return NULL;
    blz_array *place = blz_m_keep(call, blz_locate(reduction, x, dimensions, &made), &made);
    return blz_m_with(call, "plus", blz_m_convert(call, place, BLZ_DOUBLE), 1);
}

static void extreme(blz_m_call *call)
{
    if (call->count == 2 || (call->count > 2 && !blz_m_is_placeholder(&call->args[1]))) {
        extreme_of_two(call);
        return;
    }

    const blz_reduction reduction = (blz_reduction)call->function->variant;
    const options wanted = read_options(call, 2);
    blz_array *x = blz_m_array(call, &call->args[0]);
    if (wanted.linear && wanted.dimensions != BLZ_EVERY_DIMENSION)
        blz_m_unsupported(call, "with 'linear' along a dimension");

    blz_array *best = blz_m_reduce(call, reduction, x, wanted.dimensions);
    blz_array *place = call->wanted > 1 ? locate(call, reduction, x, wanted.dimensions) : NULL;
    if (wanted.include_nan) {
        blz_array *missing = blz_m_unary(call, "isnan", x);
        blz_array *any_missing = blz_m_reduce(call, BLZ_MAX, missing, wanted.dimensions);
        best = nan_where(call, any_missing, best);
        if (place)
            place = blz_m_select(call, any_missing,
                                 locate(call, BLZ_MAX, missing, wanted.dimensions), place);
    }
    blz_m_return_array(call, best);
    if (place)
        blz_m_return_array(call, place);
}

static bool are_equal(blz_m_call *call, const blz_m_value *a, const blz_m_value *b)
{
    uint8_t equal = 0;

    if (a->rank != b->rank || memcmp(a->dims, b->dims, (size_t)a->rank * sizeof *a->dims) != 0)
        return false;

    blz_array *first = blz_m_array(call, a);
    blz_array *alike = blz_m_binary(call, "eq", first, blz_m_array(call, b));
    blz_array *all = blz_m_reduce(call, BLZ_ALL, alike, BLZ_EVERY_DIMENSION);
    return all && blz_m_check(call, blz_download(all, &equal, 1)) && equal;
}

static void is_equal(blz_m_call *call)
{
    bool equal = true;

    for (int i = 0; i < call->count; i++) {
        if (!blz_m_is_numeric(&call->args[i])) {
            call->outcome = BLZ_M_ON_HOST;
            return;
        }
    }
    for (int i = 1; i < call->count && equal; i++)
        equal = are_equal(call, &call->args[0], &call->args[i]);
    blz_m_return(call, blz_m_truth_value(call, equal));
}

/* clang-format off */
const blz_m_function blz_m_reduction_functions[] = {
    /* name    run             dispatch      inputs results data variant help */
    {"sum",     total,          BLZ_M_METHOD, 1,  4, 1, 1, BLZ_SUM,     NULL},
    {"prod",    total,          BLZ_M_METHOD, 1,  4, 1, 1, BLZ_PRODUCT, NULL},
    {"mean",    total,          BLZ_M_METHOD, 1,  4, 1, 1, BLZ_MEAN,    NULL},
    {"any",     any_or_all,     BLZ_M_METHOD, 1,  2, 1, 1, BLZ_ANY,     NULL},
    {"all",     any_or_all,     BLZ_M_METHOD, 1,  2, 1, 1, BLZ_ALL,     NULL},
    {"min",     extreme,        BLZ_M_METHOD, 1,  5, 2, 2, BLZ_MIN,     NULL},
    {"max",     extreme,        BLZ_M_METHOD, 1,  5, 2, 2, BLZ_MAX,     NULL},
    {"sumsq",   sum_of_squares, BLZ_M_METHOD, 1,  2, 1, 1, 0,           NULL},
    {"nnz",     count_nonzeros, BLZ_M_METHOD, 1,  1, 1, 1, 0,           NULL},
    {"isequal", is_equal,       BLZ_M_METHOD, 2, -1, 1, 0, 0,           NULL},
    {0}};
/* clang-format on */
