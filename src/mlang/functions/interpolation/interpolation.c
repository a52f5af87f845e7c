/* interp1 and its kin, and the work of griddedInterpolant. */
#include "mlang/abbreviations.h"
#include "mlang/functions/interpolation/grid.h"

#include <math.h>

enum { MOST_HALVINGS = 40 };

typedef struct {
    int count; /* of the arguments before them */
    blz_interpolation method;
    blz_array *outside;
} options;

static bool tells_outside(const blz_m_value *option)
{
    return blz_m_is_text(option, "extrap") ||
           (blz_m_is_numeric(option) && blz_m_numel(option) == 1);
}

/* They start at the first text, or at a [] in its place. */
static options read_options(blz_m_call *call, int most_before)
{
    static const char *const words[] = {"nearest", "previous", "linear", "cubic", "spline",
                                        "pchip",   "makima",   "extrap", NULL};
    options out = {.method = BLZ_INTERPOLATE_LINEAR};

    blz_m_spell_out(call, words); /* 'n' is 'nearest', so 'next' must be whole */
    while (out.count < call->count && out.count < most_before &&
           call->args[out.count].kind != BLZ_M_TEXT)
        out.count++;
    for (int i = out.count; i < call->count; i++) {
        const blz_m_value *option = &call->args[i];
        if (blz_m_is_text(option, "pp") || blz_m_is_text(option, "left") ||
            blz_m_is_text(option, "right"))
            blz_m_unsupported(call, "for 'pp', 'left' and 'right'");
    }

    if (call->count - out.count > 2)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "called with too many inputs");

    const blz_m_value *first = out.count < call->count ? &call->args[out.count] : NULL;
    const blz_m_value *second = out.count + 1 < call->count ? first + 1 : NULL;
    const bool is_swapped = first && tells_outside(first); /* as Octave allows */
    const blz_m_value *method = is_swapped ? second : first;
    const blz_m_value *outside = is_swapped ? first : second;

    if (method)
        out.method = blz_m_interpolation_method(call, method);
    if (!outside || blz_m_is_placeholder(outside))
        out.outside = blz_m_default_outside(call, out.method);
    else if (!tells_outside(outside))
        blz_m_fail(call, BLZ_ERR_ARGUMENT,
                   "the value outside the grid must be a scalar or 'extrap'");
    else if (blz_m_is_numeric(outside))
        out.outside = blz_m_array(call, outside);
    return out;
}

/* The queries' dimensions, and then those of the sets of values. */
static blz_array *with_sets_last(blz_m_call *call, blz_array *result, blz_shape shape,
                                 const blz_m_grid *grid)
{
    const blz_shape values = blz_m_shape_of(grid->values);
    int64_t dims[2 * BLZ_MAX_DIMS];
    int rank = 0;

    for (int d = 0; d < shape.rank; d++)
        dims[rank++] = shape.dims[d];
    for (int d = grid->rank; d < values.rank; d++)
        dims[rank++] = values.dims[d];
    return blz_m_reshape(call, result, rank, dims);
}

static void interpolate_lines(blz_m_call *call)
{
    const options wanted = read_options(call, 3);

    if (wanted.count < 2) {
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "there must be values and queries");
        return;
    }

    const blz_m_value *values = &call->args[wanted.count - 2];
    const blz_m_value *queries = values + 1;
    blz_m_grid grid = blz_m_start_grid(call, values, 1);
    if (wanted.count == 3)
        blz_m_set_points(call, &grid, 0, &call->args[0], true);

    blz_array *places = blz_m_array(call, queries);
    blz_shape shape = blz_m_shape_of(places);
    grid.axes[0].queries = blz_m_is_vector(values) ? places : blz_m_flatten(call, places);

    blz_array *result = blz_m_interpolate(call, &grid, wanted.method, wanted.outside);
    if (!blz_m_is_vector(values) && blz_m_is_vector(queries))
        shape = (blz_shape){1, {blz_m_numel(queries)}};
    blz_m_return_array(call, with_sets_last(call, result, shape, &grid));
}

/* interp2 and interp3 name the columns first. */
static int dimension_of(const blz_m_call *call, int argument)
{
    return call->function->variant > 0 && argument < 2 ? 1 - argument : argument;
}

static void refine(blz_m_call *call, blz_m_grid *grid, int64_t halvings)
{
    if (halvings < 0 || halvings > MOST_HALVINGS)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the grid can be halved 0 to %d times", MOST_HALVINGS);
    for (int d = 0; d < grid->rank && blz_m_ok(call); d++) {
        const double cells = ldexp((double)(blz_m_size_of(grid->values, d) - 1), (int)halvings);
        blz_array *places = blz_m_range(call, 1, ldexp(1, -(int)halvings),
                                        blz_m_whole(call, cells + 1, "the size"));

        grid->axes[d].queries = blz_m_lay_along(call, places, d);
    }
}

/* Vectors that differ in size or direction span a grid. */
static void set_queries(blz_m_call *call, blz_m_grid *grid, const blz_m_value *queries)
{
    const blz_m_value *model = queries;
    bool are_vectors = true;
    bool are_alike = true;

    for (int i = 0; i < grid->rank; i++) {
        are_vectors = are_vectors && blz_m_is_vector(&queries[i]);
        are_alike = are_alike && blz_m_same_size(&queries[i], queries);
        model = blz_m_numel(&queries[i]) == 1 ? model : &queries[i];
    }
    for (int i = 0; i < grid->rank; i++) {
        const int d = dimension_of(call, i);
        blz_array *places = blz_m_array(call, &queries[i]);

        if (are_vectors && !are_alike)
            places = blz_m_lay_along(call, places, d);
        else if (blz_m_numel(&queries[i]) != 1 && !blz_m_same_size(&queries[i], model))
            blz_m_fail(call, BLZ_ERR_SIZE, "the queries must be of one size, or vectors");
        grid->axes[d].queries = places;
    }
}

static int rank_of(const blz_m_value *values)
{
    return blz_m_is_vector(values) ? 1 : values->rank;
}

/* The variant is the rank, or 0 for any. */
static void interpolate_on_grid(blz_m_call *call)
{
    const int fixed_rank = call->function->variant;
    const options wanted = read_options(call, fixed_rank > 0 ? 2 * fixed_rank + 1 : call->count);
    const int count = wanted.count;
    const bool refines = count == 1 || (count == 2 && blz_m_numel(&call->args[1]) == 1);
    const int bare_rank = fixed_rank > 0 ? fixed_rank : rank_of(&call->args[0]);
    const bool has_points = !refines && count != bare_rank + 1;
    const int rank = has_points && fixed_rank == 0 ? count / 2 : bare_rank;

    if (has_points && (count != 2 * rank + 1 || rank < 1)) {
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "there must be one array of queries for each dimension");
        return;
    }

    const blz_m_value *values = &call->args[has_points ? rank : 0];
    if (rank_of(values) != rank) {
        blz_m_fail(call, BLZ_ERR_SIZE, "the values must have %d dimensions, of 2 points or more",
                   rank);
        return;
    }

    blz_m_grid grid = blz_m_start_grid(call, values, rank);
    for (int i = 0; i < rank && has_points; i++)
        blz_m_set_points(call, &grid, dimension_of(call, i), &call->args[i], false);
    if (refines)
        refine(call, &grid, count == 2 ? blz_m_whole_at(call, 1, 1, "the number of halvings") : 1);
    else
        set_queries(call, &grid, values + 1);

    blz_array *result = blz_m_interpolate(call, &grid, wanted.method, wanted.outside);
    if (refines && blz_m_dim(values, 0) == 1)
        result = blz_m_lay_along(call, result, 1);
    blz_m_return_array(call, result);
}

/* V, METHOD, EXTRAPOLATION, and then a vector of points and an array of queries for each axis. */
static void evaluate_interpolant(blz_m_call *call)
{
    const int rank = (call->count - 3) / 2;
    const blz_m_value *points = call->args + 3;
    const blz_interpolation method = blz_m_interpolation_method(call, &call->args[1]);
    blz_m_grid grid = blz_m_start_grid(call, &call->args[0], rank);
    blz_array *outside = NULL;

    for (int d = 0; d < rank; d++) {
        blz_m_set_points(call, &grid, d, &points[d], false);
        grid.axes[d].queries = blz_m_array(call, &points[rank + d]);
    }
    if (blz_m_is_text(&call->args[2], "none")) {
        outside = blz_m_scalar(call, NAN);
    } else {
        const blz_interpolation beyond = blz_m_interpolation_method(call, &call->args[2]);
        outside = beyond == method ? NULL : blz_m_interpolate(call, &grid, beyond, NULL);
    }
    blz_m_return_array(call, blz_m_interpolate(call, &grid, method, outside));
}

/* clang-format off */
const blz_m_function blz_m_interpolation_functions[] = {
    {"interp1", interpolate_lines, BLZ_M_METHOD, 2, -1, 1, 0, 0,
     "VQ = interp1 (X, V, XQ)\nVQ = interp1 (V, XQ)\nVQ = interp1 (..., METHOD)\n"
     "VQ = interp1 (..., METHOD, 'extrap')\nVQ = interp1 (..., METHOD, OUTSIDE)"},
    {"interp2", interpolate_on_grid, BLZ_M_METHOD, 1, -1, 1, 0, 2,
     "VQ = interp2 (X, Y, V, XQ, YQ)\nVQ = interp2 (V, XQ, YQ)\nVQ = interp2 (V, HALVINGS)\n"
     "VQ = interp2 (..., METHOD, OUTSIDE)"},
    {"interp3", interpolate_on_grid, BLZ_M_METHOD, 1, -1, 1, 0, 3,
     "VQ = interp3 (X, Y, Z, V, XQ, YQ, ZQ)\nVQ = interp3 (V, XQ, YQ, ZQ)\n"
     "VQ = interp3 (V, HALVINGS)\nVQ = interp3 (..., METHOD, OUTSIDE)"},
    {"interpn", interpolate_on_grid, BLZ_M_METHOD, 1, -1, 1, 0, 0,
     "VQ = interpn (X1, X2, ..., V, XQ1, XQ2, ...)\nVQ = interpn (V, XQ1, XQ2, ...)\n"
     "VQ = interpn (V, HALVINGS)\nVQ = interpn (..., METHOD, OUTSIDE)"},
    {"__blazer_interpolant__", evaluate_interpolant, BLZ_M_OWN, 5, 3 + 2 * BLZ_MAX_DIMS, 1, 0, 0,
     "VQ = __blazer_interpolant__ (V, METHOD, EXTRAPOLATION, X1, ..., XQ1, ...)\n\n"
     "The work of griddedInterpolant."},
    {0}};
/* clang-format on */
