/* Covariance and correlation. The variables are laid along two dimensions and the observations
 * along the first. Where all pairs share their observations, the sums are a matrix product;
 * otherwise one fused reduction takes every pair. */
#include "blazer/linalg.h"
#include "mlang/algorithms.h"
#include "mlang/functions/statistics/statistics.h"

#include <math.h>

/* Which observations with a NaN are left out. */
typedef enum { NONE, WHOLE_ROWS, PAIRWISE } omission;

typedef struct {
    blz_array *a, *b;  /* n x p x 1 and n x 1 x q */
    blz_array *absent; /* NULL, n x 1, or n x p x q */
    bool is_square;    /* b holds the variables of a */
} variables;

static variables pair_up(blz_m_call *call, blz_array *x, blz_array *y, omission rule)
{
    const int64_t dims[] = {blz_m_size_of(y, 0), 1, blz_m_size_of(y, 1)};
    variables v = {x, blz_m_reshape(call, y, 3, dims), NULL, x == y};

    if (rule == NONE)
        return v;
    blz_array *in_a = blz_m_unary(call, "isnan", v.a);
    blz_array *in_b = blz_m_unary(call, "isnan", v.b);
    if (rule == WHOLE_ROWS) {
        in_a = blz_m_reduce(call, BLZ_ANY, in_a, BLZ_DIMENSION(1));
        in_b = blz_m_reduce(call, BLZ_ANY, in_b, BLZ_DIMENSION(2));
    }
    v.absent = blz_m_binary(call, "or", in_a, in_b);
    return v;
}

static blz_array *sum_present(blz_m_call *call, const variables *v, blz_array *terms)
{
    if (v->absent)
        terms = blz_m_replace(call, terms, v->absent, 0);
    return blz_m_reduce(call, BLZ_SUM, terms, BLZ_DIMENSION(0));
}

static blz_array *count_present(blz_m_call *call, const variables *v)
{
    if (!v->absent)
        return blz_m_scalar(call, (double)blz_m_size_of(v->a, 0));
    return blz_m_reduce(call, BLZ_SUM, blz_m_unary(call, "not", v->absent), BLZ_DIMENSION(0));
}

static blz_array *deviations_of(blz_m_call *call, const variables *v, blz_array *x)
{
    blz_array *mean =
        blz_m_binary(call, "rdivide", sum_present(call, v, x), count_present(call, v));

    return blz_m_binary(call, "minus", x, mean);
}

/* The deviations as a matrix, with 0 for those that are left out. */
static blz_array *factor_of(blz_m_call *call, const variables *v, blz_array *x)
{
    const int64_t dims[] = {blz_m_size_of(x, 0), blz_m_size_of(x, 1) * blz_m_size_of(x, 2)};
    blz_array *deviations = deviations_of(call, v, x);

    if (v->absent)
        deviations = blz_m_replace(call, deviations, v->absent, 0);
    return blz_m_reshape(call, deviations, 2, dims);
}

static blz_array *sums_by_product(blz_m_call *call, const variables *v)
{
    const int64_t dims[] = {1, blz_m_size_of(v->a, 1), blz_m_size_of(v->b, 2)};
    blz_array *first = factor_of(call, v, v->a);
    blz_array *second = v->is_square ? first : factor_of(call, v, v->b);
    blz_array *adjoint = blz_m_unary(call, "conj", blz_m_permute(call, first, 2, (int[]){1, 0}));
    blz_array *made;

    return blz_m_reshape(call, BLZ_M_STEP(call, blz_matmul(adjoint, second, &made)), 3, dims);
}

static blz_array *sums_of_products(blz_m_call *call, const variables *v)
{
    if (blz_m_size_of(v->absent, 1) == 1 && blz_m_size_of(v->absent, 2) == 1)
        return sums_by_product(call, v);

    blz_array *first = blz_m_unary(call, "conj", deviations_of(call, v, v->a));
    return sum_present(call, v, blz_m_binary(call, "times", first, deviations_of(call, v, v->b)));
}

static blz_array *as_matrix(blz_m_call *call, blz_array *pairs)
{
    const int64_t dims[] = {blz_m_size_of(pairs, 1), blz_m_size_of(pairs, 2)};

    return blz_m_reshape(call, pairs, 2, dims);
}

/* A vector is one variable, and so is []. */
static blz_array *read_variables(blz_m_call *call, const blz_m_value *value)
{
    blz_array *x = blz_m_floating(call, blz_m_array(call, value));
    const bool is_row = blz_m_size_of(x, 0) == 1;

    if (value->rank > 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the data must be a vector or a matrix");
    return is_row || blz_m_is_placeholder(value) ? blz_m_flatten(call, x) : x;
}

/* Two arrays of any shape, as two variables. */
static blz_array *read_two_variables(blz_m_call *call)
{
    blz_array *columns[2];

    for (int i = 0; i < 2; i++)
        columns[i] = blz_m_flatten(call, blz_m_floating(call, blz_m_array(call, &call->args[i])));
    if (blz_m_count_of(columns[0]) != blz_m_count_of(columns[1]))
        blz_m_fail(call, BLZ_ERR_SIZE, "the two arrays must have as many elements");
    return blz_m_join(call, 1, 2, columns);
}

/* A scalar after a scalar is data, unless it can be a weight. */
static bool has_second_array(blz_m_call *call)
{
    const blz_m_value *second = blz_m_parameter(call, 1);

    if (!second || blz_m_numel(second) != 1)
        return second;
    if (blz_m_numel(&call->args[0]) != 1)
        return false;
    if (blz_m_parameter(call, 2) || blz_is_complex(second->type))
        return true;
    const double number = blz_m_number(call, second, "the weight");
    return number != 0 && number != 1;
}

static void covariance(blz_m_call *call)
{
    static const char *const rules[] = {"includenan", "omitrows", "partialrows", NULL};
    const int arrays = 1 + has_second_array(call);
    const int last = blz_m_after_parameter(call, arrays);
    const bool is_biased = blz_m_read_switch(call, arrays, "the weight", false);
    const int rule = blz_m_read_choice(call, last < call->count ? &call->args[last] : NULL,
                                       "the rule for NaN", rules);
    blz_array *x = arrays == 2 ? read_two_variables(call) : read_variables(call, &call->args[0]);

    if (call->count > last + 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the rule for NaN must come last");
    const variables v = pair_up(call, x, x, (omission)rule);
    blz_array *result =
        blz_m_variance_from(call, sums_of_products(call, &v), count_present(call, &v), is_biased);
    if (blz_m_count_of(result) == 1)
        result = blz_m_unary(call, "real", result);
    blz_m_return_array(call, as_matrix(call, result));
}

static blz_array *length_of(blz_m_call *call, const variables *v, blz_array *x)
{
    blz_array *squares = blz_m_squared_magnitude(call, deviations_of(call, v, x));

    return blz_m_unary(call, "sqrt", sum_present(call, v, squares));
}

/* Rounding must not take a coefficient past 1, nor a variable's with itself off it. */
static blz_array *correlations_of(blz_m_call *call, const variables *v, bool is_square)
{
    blz_array *lengths =
        blz_m_binary(call, "times", length_of(call, v, v->a), length_of(call, v, v->b));
    blz_array *r =
        as_matrix(call, blz_m_binary(call, "rdivide", sums_of_products(call, v), lengths));

    r = blz_m_binary(call, "rdivide", r, blz_m_with(call, "max", blz_m_unary(call, "abs", r), 1));
    if (!is_square)
        return r;

    const int64_t order = blz_m_size_of(r, 0);
    blz_array *diagonal =
        blz_m_binary(call, "eq", blz_m_places(call, 0, order), blz_m_places(call, 1, order));
    return blz_m_replace(call, r,
                         blz_m_binary(call, "and", diagonal, blz_m_binary(call, "eq", r, r)), 1);
}

static omission read_rows(blz_m_call *call, const blz_m_value *value)
{
    static const char *const rules[] = {"all", "complete", "pairwise", NULL};

    return (omission)blz_m_read_choice(call, value, "'Rows'", rules);
}

static int read_arrays_and_pairs(blz_m_call *call, const char *const *names,
                                 const blz_m_value **values)
{
    const int arrays = blz_m_after_parameter(call, 1);

    if (blz_m_read_pairs(call, arrays, names, values) != arrays)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "input %d must be '%s' or '%s'", arrays + 1, names[0],
                   names[1]);
    return arrays;
}

static void coefficients(blz_m_call *call)
{
    static const char *const names[] = {"Rows", "Alpha", NULL};
    const blz_m_value *values[2] = {NULL, NULL};
    const int arrays = read_arrays_and_pairs(call, names, values);
    blz_array *x = arrays == 2 ? read_two_variables(call) : read_variables(call, &call->args[0]);
    const variables v = pair_up(call, x, x, read_rows(call, values[0]));

    blz_m_return_array(call, correlations_of(call, &v, true));
}

/* Equal values share the mean of their places. NaN stays. */
static blz_array *ranks_of(blz_m_call *call, const variables *v, blz_array *x)
{
    if (v->absent)
        x = blz_m_replace(call, x, v->absent, NAN);

    blz_array *order = blz_m_sort_order(call, x, 0, false);
    blz_array *sorted = blz_m_take(call, x, 0, order);
    blz_array *before = blz_m_run_starts(call, sorted, 0);
    blz_array *after = blz_m_run_starts(call, blz_m_reversed(call, sorted, 0), 0);

    /* These are the ranks but for a shift and a scale, which a correlation ignores. */
    blz_array *ranks = blz_m_binary(call, "minus", before, blz_m_reversed(call, after, 0));
    ranks = blz_m_take(call, ranks, 0, blz_m_sort_order(call, order, 0, false));
    return blz_m_replace(call, ranks, blz_m_unary(call, "isnan", x), NAN);
}

static void correlation(blz_m_call *call)
{
    static const char *const names[] = {"Rows", "Type", NULL};
    static const char *const types[] = {"Pearson", "Spearman", NULL};
    const blz_m_value *values[2] = {NULL, NULL};
    const int arrays = read_arrays_and_pairs(call, names, values);
    blz_array *x = read_variables(call, &call->args[0]);
    blz_array *y = arrays == 2 ? read_variables(call, &call->args[1]) : x;

    if (blz_m_size_of(x, 0) != blz_m_size_of(y, 0))
        blz_m_fail(call, BLZ_ERR_SIZE, "the two arrays must have as many rows");
    variables v = pair_up(call, x, y, read_rows(call, values[0]));
    if (blz_m_read_choice(call, values[1], "'Type'", types) == 1) {
        v.a = ranks_of(call, &v, v.a);
        v.b = ranks_of(call, &v, v.b);
    }

    blz_array *r = correlations_of(call, &v, arrays == 1);
    if (blz_real_type(blz_m_type_of(x)) == BLZ_SINGLE ||
        blz_real_type(blz_m_type_of(y)) == BLZ_SINGLE)
        r = blz_m_convert(call, r, BLZ_SINGLE);
    blz_m_return_array(call, r);
}

/* clang-format off */
const blz_m_function blz_m_covariance_functions[] = {
    {"cov", covariance, BLZ_M_METHOD, 1, 4, 1, 2, 0,
     "C = cov (X)\nC = cov (A, B)\nC = cov (..., 0 | 1)\n"
     "C = cov (..., 'omitrows' | 'partialrows')"},
    {"corrcoef", coefficients, BLZ_M_METHOD, 1, 6, 1, 2, 0,
     "R = corrcoef (X)\nR = corrcoef (A, B)\nR = corrcoef (..., 'Rows', 'complete' | 'pairwise')"},
    {"corr", correlation, BLZ_M_METHOD, 1, 6, 1, 2, 0,
     "R = corr (X)\nR = corr (X, Y)\nR = corr (..., 'Type', 'Pearson' | 'Spearman')\n"
     "R = corr (..., 'Rows', 'complete' | 'pairwise')"},
    {0}};
/* clang-format on */
