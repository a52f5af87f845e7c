/* Sums, extremes and norms of sparse matrices. */
#include "mlang/algorithms.h"
#include "mlang/functions/reduction/options.h"
#include "mlang/functions/sparse/steps.h"

#include <math.h>

/* Dense, along the first two of the dimensions, of which one at least is given. */
static blz_array *sums_along(blz_m_call *call, blz_array *a, uint32_t dimensions)
{
    const uint32_t both = BLZ_DIMENSION(0) | BLZ_DIMENSION(1);
    blz_array *made;

    if ((dimensions & both) == both)
        return blz_m_reduce(call, BLZ_SUM, blz_m_entries_of(call, a, false).values, both);
    return BLZ_M_STEP(call, blz_sparse_sum(a, dimensions & BLZ_DIMENSION(0) ? 0 : 1, &made));
}

/* As for dense arrays, NaN is neither true for any nor false for all. */
static blz_array *terms_of(blz_m_call *call, blz_array *a, blz_reduction reduction, bool omit_nan)
{
    if (reduction != BLZ_ALL && reduction != BLZ_ANY && !omit_nan)
        return a;

    blz_array *values = blz_m_entries_of(call, a, false).values;
    blz_array *is_number = blz_m_binary(call, "eq", values, values);
    if (reduction == BLZ_ALL)
        return blz_m_with_values(call, a, blz_m_typed_scalar(call, BLZ_LOGICAL, 1));
    if (reduction == BLZ_ANY)
        return blz_m_with_values(call, a, is_number);
    return blz_m_with_values(call, a, blz_m_select(call, is_number, values, blz_m_scalar(call, 0)));
}

static blz_array *finish(blz_m_call *call, blz_reduction reduction, blz_array *sums, double length)
{
    switch (reduction) {
    case BLZ_MEAN:
        return blz_m_with(call, "rdivide", sums, length);
    case BLZ_ANY:
        return blz_m_with(call, "gt", sums, 0);
    case BLZ_ALL:
        return blz_m_with(call, "eq", sums, length);
    default:
        return sums;
    }
}

static void reduce(blz_m_call *call, int variant)
{
    const blz_reduction reduction = (blz_reduction)variant;
    const bool is_logic = reduction == BLZ_ANY || reduction == BLZ_ALL;
    const unsigned flags =
        BLZ_M_TAKES_NAN_FLAG | BLZ_M_TAKES_CLASS | BLZ_M_TAKES_EXTRA | BLZ_M_TAKES_KIND_OF_MEAN;
    const blz_m_value *a = &call->args[0];
    const blz_m_options options =
        blz_m_read_options(call, a->array, 1, call->count, BLZ_M_SUMMARY | (is_logic ? 0 : flags));
    double length = 1;

    for (int d = 0; d < 2; d++)
        length *= options.dimensions & BLZ_DIMENSION(d) ? (double)a->dims[d] : 1;
    if (options.native || options.in_double || options.extra || options.geometric ||
        options.harmonic || (options.omit_nan && reduction == BLZ_MEAN))
        blz_m_unsupported(call, "with that option for sparse matrices");

    blz_array *terms = terms_of(call, a->array, reduction, options.omit_nan);
    if (length == 1) {
        const blz_type type = blz_is_float(a->type) ? a->type : BLZ_DOUBLE;
        blz_m_return_array(call, is_logic ? terms : blz_m_any_cast(call, terms, type));
        return;
    }
    blz_array *sums = sums_along(call, terms, options.dimensions);
    blz_m_return_array(call, blz_m_sparse(call, finish(call, reduction, sums, length)));
}

/* A line's zeros take part, if it has any. */
static blz_array *extremes_along(blz_m_call *call, blz_reduction reduction, uint32_t dimensions)
{
    const blz_m_value *a = &call->args[0];
    const blz_m_entries entries = blz_m_entries_of(call, a->array, false);
    const int64_t dims[] = {dimensions & BLZ_DIMENSION(0) ? 1 : a->dims[0],
                            dimensions & BLZ_DIMENSION(1) ? 1 : a->dims[1]};
    const int64_t count = dims[0] * dims[1];
    const int64_t length = blz_m_numel(a) / count;
    blz_array *lines = dims[0] == 1 ? entries.columns : entries.rows;

    if (count == 1)
        lines = blz_m_with(call, "times", lines, 0);
    blz_array *stored = blz_m_accumulate(call, reduction, lines, entries.values, count);
    blz_array *is_full = blz_m_with(call, "eq", blz_m_tally(call, lines, count), (double)length);
    blz_array *with_zero =
        blz_m_binary(call, call->function->name, stored, blz_m_typed_scalar(call, a->type, 0));
    return blz_m_reshape(call, blz_m_select(call, is_full, stored, with_zero), 2, dims);
}

static void find_extremes(blz_m_call *call, int reduction)
{
    const blz_m_value *a = &call->args[0];

    if (call->count == 2 && call->wanted <= 1) {
        blz_m_run_sparse_elementwise(call);
        return;
    }
    if (!blz_array_is_sparse(a->array) || call->wanted > 1 || blz_m_numel(a) == 0 ||
        (call->count > 1 && !blz_m_is_placeholder(&call->args[1]))) {
        blz_m_unsupported(call, "in this form for sparse matrices");
        return;
    }

    const blz_m_options options =
        blz_m_read_options(call, a->array, 2, call->count,
                           BLZ_M_TAKES_DIMENSIONS | BLZ_M_TAKES_NAN_FLAG | BLZ_M_OMITS_NAN);
    if (!options.omit_nan)
        blz_m_unsupported(call, "with that option for sparse matrices");
    else if (!(options.dimensions & (BLZ_DIMENSION(0) | BLZ_DIMENSION(1))))
        blz_m_return_array(call, a->array);
    else
        blz_m_return_array(call, blz_m_sparse(call, extremes_along(call, (blz_reduction)reduction,
                                                                   options.dimensions)));
}

static void trace(blz_m_call *call, int variant)
{
    const blz_m_value *a = &call->args[0];
    const blz_m_entries all = blz_m_entries_of(call, a->array, false);
    blz_array *is_diagonal = blz_m_binary(call, "eq", all.rows, all.columns);
    blz_array *terms = blz_m_select(call, is_diagonal, all.values, blz_m_scalar(call, 0));

    (void)variant;
    if (a->dims[0] != a->dims[1])
        blz_m_fail(call, BLZ_ERR_SIZE, "the matrix must be square");
    blz_m_return_array(call, blz_m_reduce(call, BLZ_SUM, terms, BLZ_EVERY_DIMENSION));
}

static blz_array *vector_norm(blz_m_call *call, blz_array *x, double order)
{
    const blz_m_value args[] = {blz_m_argument(x), blz_m_number_value(call, order)};

    return blz_m_apply(call, "norm", 2, args);
}

/* NaN for one that is given in some other way. */
static double read_order(blz_m_call *call)
{
    const blz_m_value *order = &call->args[call->count - 1];

    if (call->count == 2 && blz_m_is_text(order, "inf"))
        return INFINITY;
    if (call->count == 2 && blz_m_is_numeric(order) && !blz_m_is_sparse(order))
        return blz_m_number(call, order, "the order");
    return NAN;
}

static void norm(blz_m_call *call, int variant)
{
    blz_array *a = call->args[0].array;
    const double order = read_order(call);
    blz_array *made;

    (void)variant;
    if (call->count == 2 && blz_m_is_text(&call->args[1], "fro")) {
        blz_m_return_array(call, vector_norm(call, blz_m_entries_of(call, a, false).values, 2));
    } else if (blz_m_is_vector(&call->args[0]) && (call->count == 1 || order > 0)) {
        blz_m_return_array(call, blz_m_apply_to(call, blz_m_entries_of(call, a, false).values));
    } else if (blz_m_is_vector(&call->args[0])) {
        blz_m_run_on_dense(call);
    } else if (order == 1 || order == INFINITY) {
        blz_array *sizes = BLZ_M_STEP(call, blz_sparse_unary("abs", a, &made));
        blz_array *sums = sums_along(call, sizes, BLZ_DIMENSION(order == 1 ? 0 : 1));
        blz_m_return_array(call, vector_norm(call, sums, INFINITY));
    } else {
        blz_m_unsupported(call, "for that norm of a sparse matrix");
    }
}

/* The host computes it, but Octave's never returns from a matrix that holds an Inf. */
static void determinant(blz_m_call *call, int variant)
{
    blz_array *values = blz_m_entries_of(call, call->args[0].array, false).values;
    blz_array *infinite = blz_m_unary(call, "isinf", values);

    (void)variant;
    if (blz_m_read(call, blz_m_reduce(call, BLZ_ANY, infinite, BLZ_EVERY_DIMENSION)) != 0)
        blz_m_run_on_dense(call);
    else
        blz_m_unsupported(call, "for a sparse matrix");
}

/* clang-format off */
const blz_m_sparse_version blz_m_sparse_totals[] = {
    {"sum",   reduce,        BLZ_SUM,  false},
    {"mean",  reduce,        BLZ_MEAN, false},
    {"any",   reduce,        BLZ_ANY,  false},
    {"all",   reduce,        BLZ_ALL,  false},
    {"min",   find_extremes, BLZ_MIN,  true},
    {"max",   find_extremes, BLZ_MAX,  true},
    {"trace", trace,         0,        false},
    {"norm",  norm,          0,        false},
    {"det",   determinant,   0,        false},
    {0}};
/* clang-format on */
