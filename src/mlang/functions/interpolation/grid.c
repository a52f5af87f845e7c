/* A grid's points are looked over once, where they are, to learn their order and their evenness. */
#include "mlang/functions/interpolation/grid.h"

#include "base/numbers.h"
#include "mlang/algorithms.h"
#include "mlang/functions/elementwise/formulas.h"

#include <float.h>

/* A gap that is not finite counts as 0. `skew` is how far the first line of an array of points is
 * from its last. */
typedef struct {
    double first, last, least_gap, greatest_gap, skew;
} survey;

/* One line of an array of points. */
typedef struct {
    int64_t count, stride;
    int64_t last_start;
} line;

static blz_array *device_line(blz_m_call *call, blz_array *points, line l, int64_t start)
{
    return blz_m_slice(call, blz_m_flatten(call, points), 0, start, l.stride, l.count);
}

static survey survey_on_device(blz_m_call *call, blz_array *all, line l)
{
    blz_array *points = blz_m_convert(call, device_line(call, all, l, 0), BLZ_DOUBLE);
    blz_array *others = blz_m_convert(call, device_line(call, all, l, l.last_start), BLZ_DOUBLE);
    blz_array *gaps = minus(call, blz_m_slice(call, points, 0, 1, 1, l.count - 1),
                            blz_m_slice(call, points, 0, 0, 1, l.count - 1));
    gaps = blz_m_select(call, blz_m_unary(call, "isfinite", gaps), gaps, blz_m_scalar(call, 0));

    blz_array *skews = blz_m_unary(call, "abs", minus(call, points, others));
    blz_array *facts[] = {blz_m_slice(call, points, 0, 0, 1, 1),
                          blz_m_slice(call, points, 0, l.count - 1, 1, 1),
                          blz_m_reduce(call, BLZ_MIN, gaps, BLZ_EVERY_DIMENSION),
                          blz_m_reduce(call, BLZ_MAX, gaps, BLZ_EVERY_DIMENSION),
                          blz_m_reduce(call, BLZ_MAX, skews, BLZ_EVERY_DIMENSION)};
    const blz_m_value joined = blz_m_argument(blz_m_join(call, 0, BLZ_COUNT_OF(facts), facts));
    const double *found = blz_m_numbers(call, &joined, "the points");
    return found ? (survey){found[0], found[1], found[2], found[3], found[4]} : (survey){0};
}

static survey survey_on_host(const double *points, line l)
{
    survey found = {points[0], points[(l.count - 1) * l.stride], INFINITY, -INFINITY, 0};

    for (int64_t i = 0; i < l.count; i++) {
        const double *point = points + i * l.stride;

        found.skew = fmax(found.skew, fabs(*point - point[l.last_start]));
        if (i > 0) {
            const double gap = *point - point[-l.stride];
            found.least_gap = fmin(found.least_gap, isfinite(gap) ? gap : 0);
            found.greatest_gap = fmax(found.greatest_gap, isfinite(gap) ? gap : 0);
        }
    }
    return found;
}

static survey survey_of(blz_m_call *call, const blz_m_value *points, line l)
{
    if (points->kind == BLZ_M_DEVICE)
        return survey_on_device(call, points->array, l);

    const double *numbers = blz_m_numbers(call, points, "the points");
    return numbers ? survey_on_host(numbers, l) : (survey){0};
}

/* Of an array on the host, only the line goes to the device. */
static blz_array *uploaded_line(blz_m_call *call, const blz_m_value *points, line l)
{
    if (points->kind == BLZ_M_DEVICE || blz_m_numel(points) == l.count)
        return device_line(call, blz_m_array(call, points), l, 0);

    const double *all = blz_m_numbers(call, points, "the points");
    double *numbers = blz_m_allocate(call, (size_t)l.count, sizeof *numbers);
    blz_array *made;
    for (int64_t i = 0; numbers && i < l.count; i++)
        numbers[i] = all[i * l.stride];
    blz_array *array =
        BLZ_M_STEP(call, blz_upload(call->device, BLZ_DOUBLE, 1, &l.count, numbers, &made));
    return blz_m_convert(call, array, points->type);
}

static line line_of(blz_m_call *call, const blz_m_grid *grid, int dimension,
                    const blz_m_value *points)
{
    line l = {blz_m_size_of(grid->values, dimension), 1, 0};
    bool has_grid_size = points->rank <= grid->rank;

    if (!blz_m_is_numeric(points) || blz_is_complex(points->type))
        blz_m_fail(call, BLZ_ERR_TYPE, "the points must be real and numeric");
    if (blz_m_is_vector(points) && blz_m_numel(points) == l.count)
        return l;
    for (int d = 0; d < grid->rank; d++) {
        has_grid_size = has_grid_size && blz_m_dim(points, d) == blz_m_size_of(grid->values, d);
        l.stride *= d < dimension ? blz_m_dim(points, d) : 1;
    }
    if (!has_grid_size)
        blz_m_fail(call, BLZ_ERR_SIZE, "the sizes of the points and the values do not agree");
    l.last_start = blz_m_numel(points) - 1 - (l.count - 1) * l.stride;
    return l;
}

static void sort_points(blz_m_call *call, blz_m_grid *grid, const blz_m_value *points, line l)
{
    blz_array *given = uploaded_line(call, points, l);
    blz_array *order = blz_m_sort_order(call, given, 0, false);
    const blz_m_value sorted = blz_m_argument(blz_m_take(call, given, 0, order));

    grid->values = blz_m_take(call, grid->values, 0, order);
    if (blz_m_ok(call) && survey_of(call, &sorted, l).least_gap == 0)
        blz_m_unsupported(call, "for points that repeat or are not finite");
    blz_m_set_points(call, grid, 0, &sorted, false);
}

void blz_m_set_points(blz_m_call *call, blz_m_grid *grid, int dimension, const blz_m_value *points,
                      bool may_sort)
{
    const line l = line_of(call, grid, dimension, points);

    if (!blz_m_ok(call))
        return;

    const survey found = survey_of(call, points, l);
    const bool falls = found.greatest_gap < 0;
    if (!falls && found.least_gap <= 0 && may_sort) {
        sort_points(call, grid, points, l);
        return;
    }
    if (!falls && found.least_gap <= 0)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the points must be finite, and rise or fall strictly");

    const double step = fabs(found.last - found.first) / (double)(l.count - 1);
    const double spread = found.greatest_gap - found.least_gap;
    const double rounding = (points->type == BLZ_SINGLE ? FLT_EPSILON : DBL_EPSILON) * 8 *
                            fmax(fabs(found.first), fabs(found.last));
    if (found.skew > rounding)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the points do not form a rectangular grid");

    blz_grid_axis *axis = &grid->axes[dimension];
    axis->start = fmin(found.first, found.last);
    axis->step = 4 * spread * (double)l.count <= step ? step : 0;
    grid->is_uneven = grid->is_uneven || spread > rounding;
    if (spread > 0 || axis->start + (double)(l.count - 1) * step != fmax(found.first, found.last))
        axis->points = uploaded_line(call, points, l);
    if (points->type == BLZ_SINGLE && grid->class_type == BLZ_DOUBLE)
        grid->class_type = BLZ_SINGLE;
    if (falls) {
        grid->values = blz_m_reversed(call, grid->values, dimension);
        axis->points = axis->points ? blz_m_reversed(call, axis->points, 0) : NULL;
    }
}

blz_m_grid blz_m_start_grid(blz_m_call *call, const blz_m_value *values, int rank)
{
    blz_m_grid grid = {.values = blz_m_array(call, values), .rank = rank};

    grid.class_type = blz_is_integer(values->type) ? values->type : BLZ_DOUBLE;
    if (rank == 1 && blz_m_is_vector(values))
        grid.values = blz_m_flatten(call, grid.values);
    for (int d = 0; d < rank; d++) {
        grid.axes[d] = (blz_grid_axis){.start = 1, .step = 1};
        if (blz_m_size_of(grid.values, d) < 2)
            blz_m_fail(call, BLZ_ERR_SIZE, "there must be at least 2 points along each axis");
    }
    return grid;
}

blz_interpolation blz_m_interpolation_method(blz_m_call *call, const blz_m_value *name)
{
    static const char *const names[] = {"nearest", "previous", "next",   "linear", "cubic",
                                        "spline",  "pchip",    "makima", NULL};
    blz_m_value plain = *name;

    /* A star once promised even points. */
    if (name->kind == BLZ_M_TEXT && *(const char *)name->data == '*')
        plain.data = (const char *)name->data + 1;
    if (blz_m_is_placeholder(name) || blz_m_is_text(&plain, "") ||
        blz_m_is_text(&plain, "bilinear"))
        return BLZ_INTERPOLATE_LINEAR;
    if (blz_m_is_text(&plain, "v5cubic") || blz_m_is_text(&plain, "bicubic"))
        return BLZ_INTERPOLATE_CUBIC;
    return (blz_interpolation)blz_m_choice(call, &plain, names, "the method");
}

blz_array *blz_m_default_outside(blz_m_call *call, blz_interpolation method)
{
    return method >= BLZ_INTERPOLATE_SPLINE ? NULL : blz_m_scalar(call, NAN);
}

blz_array *blz_m_interpolate(blz_m_call *call, const blz_m_grid *grid, blz_interpolation method,
                             blz_array *outside)
{
    blz_array *made;

    if (method == BLZ_INTERPOLATE_CUBIC && grid->is_uneven)
        method = BLZ_INTERPOLATE_SPLINE;
    for (int d = 0; d < grid->rank; d++) {
        if (blz_is_complex(blz_m_type_of(grid->axes[d].queries)))
            blz_m_fail(call, BLZ_ERR_TYPE, "the queries must be real");
    }

    blz_array *result = BLZ_M_STEP(
        call, blz_interpolate(grid->values, grid->rank, grid->axes, method, outside, &made));
    return grid->class_type == BLZ_DOUBLE ? result : blz_m_convert(call, result, grid->class_type);
}
