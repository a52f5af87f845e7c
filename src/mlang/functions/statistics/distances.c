/* Distances between all pairs of rows. The coordinates lie along a third dimension, which a fused
 * reduction removes, so only the n x m result is stored. */
#include "base/numbers.h"
#include "mlang/algorithms.h"
#include "mlang/functions/statistics/statistics.h"

#include <math.h>

typedef enum {
    EUCLIDEAN,
    SQUARED,
    STANDARDISED,
    CITY_BLOCK,
    CHEBYCHEV,
    MINKOWSKI,
    COSINE,
    CORRELATION,
    HAMMING,
    JACCARD
} metric;

enum { COORDINATES = 2 };

/* The rows of a matrix, laid along dimension 0 or 1. */
static blz_array *read_points(blz_m_call *call, int index)
{
    const blz_m_value *value = &call->args[index];
    int64_t dims[] = {1, 1, blz_m_dim(value, 1)};

    if (!blz_m_is_numeric(value) || value->rank != 2 || dims[2] != blz_m_dim(&call->args[0], 1))
        blz_m_fail(call, BLZ_ERR_SIZE, "the points must be matrices with as many columns");
    dims[index] = blz_m_dim(value, 0);
    return blz_m_reshape(call, blz_m_floating(call, blz_m_real_data(call, value)), 3, dims);
}

static blz_array *sum_of(blz_m_call *call, blz_array *terms)
{
    return blz_m_reduce(call, BLZ_SUM, terms, BLZ_DIMENSION(COORDINATES));
}

static blz_array *direction_of(blz_m_call *call, blz_array *points, metric kind)
{
    const blz_m_options along = blz_m_along(COORDINATES);

    if (kind == CORRELATION)
        points = blz_m_centred(call, points, &along);
    return blz_m_binary(call, "rdivide", points,
                        blz_m_vector_norm(call, points, 2, along.dimensions));
}

static blz_array *angular_distances(blz_m_call *call, blz_array *x, blz_array *y, metric kind)
{
    blz_array *products =
        blz_m_binary(call, "times", direction_of(call, x, kind), direction_of(call, y, kind));
    blz_array *distances =
        blz_m_binary(call, "minus", blz_m_scalar(call, 1), sum_of(call, products));

    return blz_m_limit(call, distances, blz_m_scalar(call, 0), blz_m_scalar(call, 2));
}

static blz_array *either(blz_m_call *call, const char *test, blz_array *x, blz_array *y)
{
    return blz_m_binary(call, "or", blz_m_unary(call, test, x), blz_m_unary(call, test, y));
}

static blz_array *shares_that_differ(blz_m_call *call, blz_array *x, blz_array *y, metric kind)
{
    const bool is_single = blz_m_type_of(x) == BLZ_SINGLE || blz_m_type_of(y) == BLZ_SINGLE;
    blz_array *differs =
        blz_m_convert(call, blz_m_binary(call, "ne", x, y), is_single ? BLZ_SINGLE : BLZ_DOUBLE);
    blz_array *count = blz_m_scalar(call, (double)blz_m_size_of(x, COORDINATES));

    if (kind == JACCARD)
        count = sum_of(call, blz_m_binary(call, "or", blz_m_with(call, "ne", x, 0),
                                          blz_m_with(call, "ne", y, 0)));
    differs = blz_m_replace(call, differs, either(call, "isnan", x, y), NAN);
    return blz_m_binary(call, "rdivide", sum_of(call, differs), count);
}

static blz_array *scales_of(blz_m_call *call, blz_array *x, const blz_m_value *given)
{
    const blz_m_options numbers = {.dimensions = BLZ_DIMENSION(0), .omit_nan = true};

    if (!given)
        return blz_m_standard_deviation(call, x, &numbers, false);
    if (blz_m_numel(given) != blz_m_size_of(x, COORDINATES))
        blz_m_fail(call, BLZ_ERR_SIZE, "there must be a scale for each column");
    return blz_m_lay_along(call, blz_m_floating(call, blz_m_real_data(call, given)), COORDINATES);
}

static blz_array *distances_of(blz_m_call *call, blz_array *x, blz_array *y, metric kind,
                               const blz_m_value *parameter)
{
    double p = kind == CITY_BLOCK ? 1 : kind == CHEBYCHEV ? INFINITY : 2;

    if (parameter && kind != MINKOWSKI && kind != STANDARDISED)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "only 'minkowski' and 'seuclidean' take a parameter");
    if (kind == COSINE || kind == CORRELATION)
        return angular_distances(call, x, y, kind);
    if (kind == HAMMING || kind == JACCARD)
        return shares_that_differ(call, x, y, kind);

    blz_array *gaps = blz_m_binary(call, "minus", x, y);
    if (kind == STANDARDISED)
        gaps = blz_m_binary(call, "rdivide", gaps, scales_of(call, x, parameter));
    if (kind == MINKOWSKI && parameter)
        p = blz_m_number(call, parameter, "the power");
    if (!(p > 0))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the power must be positive, not %g", p);
    if (p == 1 || isinf(p))
        return blz_m_vector_norm(call, gaps, p, BLZ_DIMENSION(COORDINATES));
    if (p != 2) {
        blz_array *powers = blz_m_with(call, "power", blz_m_unary(call, "abs", gaps), p);
        return blz_m_with(call, "power", sum_of(call, powers), 1 / p);
    }
    blz_array *squares = sum_of(call, blz_m_squared_magnitude(call, gaps));
    return kind == SQUARED ? squares : blz_m_unary(call, "sqrt", squares);
}

/* NaN comes last either way. */
static void return_best(blz_m_call *call, blz_array *distances, const blz_m_value *how_many,
                        bool largest)
{
    const char *what = "the number of neighbours";
    const int64_t asked = blz_m_whole(call, blz_m_number(call, how_many, what), what);
    const int64_t count = blz_min(asked, blz_m_size_of(distances, 0));
    blz_array *places;
    blz_array *best;

    if (asked < 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "%s must be positive", what);
    if (count == 1) {
        const blz_reduction reduction = largest ? BLZ_MAX : BLZ_MIN;
        places = blz_m_locate(call, reduction, distances, BLZ_DIMENSION(0));
        best = blz_m_reduce(call, reduction, distances, BLZ_DIMENSION(0));
    } else {
        blz_array *keys = largest ? blz_m_unary(call, "uminus", distances) : distances;
        places = blz_m_slice(call, blz_m_sort_order(call, keys, 0, false), 0, 0, 1, count);
        best = blz_m_take(call, distances, 0, places);
    }
    blz_m_return_array(call, best);
    if (call->wanted > 1)
        blz_m_return_array(call, blz_m_with(call, "plus", places, 1));
}

static void pairwise_distances(blz_m_call *call)
{
    static const char *const names[] = {"Smallest", "Largest", NULL};
    static const char *const metrics[] = {
        "euclidean", "squaredeuclidean", "seuclidean", "cityblock", "chebychev", "minkowski",
        "cosine",    "correlation",      "hamming",    "jaccard",   NULL};
    const blz_m_value *best[2] = {NULL, NULL};
    const int end = blz_m_read_pairs(call, 2, names, best);
    const metric kind =
        (metric)blz_m_read_choice(call, end > 2 ? &call->args[2] : NULL, "the distance", metrics);
    blz_array *x = read_points(call, 0);
    blz_array *y = read_points(call, 1);

    if (end > 4)
        blz_m_choice(call, &call->args[4], names, "an option");
    if (best[0] && best[1])
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give 'Smallest' or 'Largest', not both");
    blz_array *distances = distances_of(call, x, y, kind, end > 3 ? &call->args[3] : NULL);
    if (best[0] || best[1])
        return_best(call, distances, best[0] ? best[0] : best[1], !best[0]);
    else if (call->wanted > 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "a second output needs 'Smallest' or 'Largest'");
    else
        blz_m_return_array(call, distances);
}

/* clang-format off */
const blz_m_function blz_m_distance_functions[] = {
    {"pdist2", pairwise_distances, BLZ_M_METHOD, 2, 8, 2, 0, 0,
     "D = pdist2 (X, Y)\nD = pdist2 (X, Y, DISTANCE)\nD = pdist2 (X, Y, 'minkowski', P)\n"
     "D = pdist2 (X, Y, 'seuclidean', SCALES)\n"
     "[D, I] = pdist2 (..., 'Smallest' | 'Largest', K)\n\n"
     "The distance from each row of X to each row of Y. DISTANCE is 'euclidean',\n"
     "'squaredeuclidean', 'seuclidean', 'cityblock', 'chebychev', 'minkowski', 'cosine',\n"
     "'correlation', 'hamming' or 'jaccard'. With K, only the K nearest or farthest rows of X."},
    {0}};
/* clang-format on */
