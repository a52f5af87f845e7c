/* Finds each query's cell of the grid, and picks or blends the values there. */
#include "ops/filter/blend.h"
#include "ops/filter/formulas.h"
#include "ops/filter/writer.h"

#include <math.h>

enum { MOST_GUESSED_SINGLES = 1 << 20 }; /* among more, rounding could miss by a cell */

typedef struct {
    int64_t count;
    double start, step;
    blz_array *points, *queries; /* of one precision */
    blz_type index_type;
} axis;

static blz_array *point_at(blz_scope *s, const axis *a, blz_array *places, int64_t further)
{
    return blz_make_gather(s, a->points, with(s, BLZ_OP_WRAPPING_ADD, places, (double)further));
}

static blz_array *steps_from_start(blz_scope *s, const axis *a)
{
    blz_array *distance = with(s, BLZ_OP_SUBTRACT, a->queries, a->start);

    return a->step == 1 ? distance : with(s, BLZ_OP_DIVIDE, distance, a->step);
}

static blz_array *cell_by_arithmetic(blz_scope *s, const axis *a)
{
    blz_array *whole = unary(s, BLZ_OP_FLOOR, steps_from_start(s, a));

    return clamped(s, blz_make_cast(s, whole, a->index_type), 0, a->count - 2);
}

/* Arithmetic is out by one at most. */
static blz_array *cell_by_correction(blz_scope *s, const axis *a)
{
    blz_array *guess = cell_by_arithmetic(s, a);
    blz_array *is_late = blz_make_op(s, BLZ_OP_LESS, a->queries, point_at(s, a, guess, 0));
    blz_array *is_early = blz_make_op(s, BLZ_OP_AT_LEAST, a->queries, point_at(s, a, guess, 1));
    blz_array *cell = blz_make_select(s, is_late, with(s, BLZ_OP_WRAPPING_ADD, guess, -1), guess);

    cell = blz_make_select(s, is_early, with(s, BLZ_OP_WRAPPING_ADD, guess, 1), cell);
    return clamped(s, cell, 0, a->count - 2);
}

/* Every query takes the same number of turns. */
static blz_array *cell_by_bisection(blz_scope *s, const axis *a)
{
    blz_writer w = {.scope = s};
    const int points = blz_write_table(&w, a->points);
    const blz_step query = blz_write_argument(&w, a->queries);
    const blz_step cells =
        blz_write_argument(&w, blz_make_scalar(s, a->index_type, (double)(a->count - 1)));
    const blz_step zero = blz_write_constant(&w, a->index_type, 0);

    const blz_step loop = blz_write_loop(&w, blz_write_with(&w, BLZ_OP_GREATER, cells, 1));
    const blz_step first = blz_write_variable(&w, loop, zero);
    const blz_step count = blz_write_variable(&w, loop, cells);
    const blz_step half = blz_write_with(&w, BLZ_OP_SHIFT_RIGHT, count, 1);
    const blz_step middle = blz_write_op(&w, BLZ_OP_WRAPPING_ADD, first, half);
    const blz_step is_past =
        blz_write_op(&w, BLZ_OP_AT_LEAST, query, blz_write_look_up(&w, points, middle));
    const blz_step next_first = blz_write_select(&w, is_past, middle, first);
    const blz_step rounded_up = blz_write_with(&w, BLZ_OP_WRAPPING_ADD, count, 1);
    const blz_step next_count = blz_write_with(&w, BLZ_OP_SHIFT_RIGHT, rounded_up, 1);
    const blz_step again = blz_write_with(&w, BLZ_OP_GREATER, next_count, 1);

    blz_write_next(&w, first, next_first);
    blz_write_next(&w, count, next_count);
    blz_write_repeat(&w, loop, again);
    return blz_make_written(&w, "interpolate", first);
}

static blz_location locate(blz_scope *s, const axis *a)
{
    blz_location found = {.count = a->count};

    if (!a->points) {
        found.cell = cell_by_arithmetic(s, a);
        found.share =
            minus(s, steps_from_start(s, a), blz_make_cast(s, found.cell, a->queries->type));
        found.width = number_like(s, a->queries, a->step);
        return found;
    }

    const bool can_guess =
        a->step > 0 && (a->queries->type == BLZ_DOUBLE ||
                        (double)a->count + fabs(a->start) / a->step <= MOST_GUESSED_SINGLES);
    found.cell = can_guess ? cell_by_correction(s, a) : cell_by_bisection(s, a);

    blz_array *low = point_at(s, a, found.cell, 0);
    found.width = minus(s, point_at(s, a, found.cell, 1), low);
    found.share = over(s, minus(s, a->queries, low), found.width);
    return found;
}

static blz_array *end_point(blz_scope *s, const axis *a, int64_t place)
{
    if (a->points)
        return blz_make_gather(s, a->points, blz_make_integer(s, place));
    return number_like(s, a->queries, a->start + (double)place * a->step);
}

static blz_array *is_outside(blz_scope *s, const axis *a)
{
    blz_array *is_below = blz_make_op(s, BLZ_OP_LESS, a->queries, end_point(s, a, 0));
    blz_array *is_above = blz_make_op(s, BLZ_OP_GREATER, a->queries, end_point(s, a, a->count - 1));

    return blz_make_op(s, BLZ_OP_OR, is_below, is_above);
}

static blz_array *cell_widths(blz_scope *s, const axis *a, int dimension)
{
    if (!a->points)
        return number_like(s, a->queries, a->step);

    blz_array *places = places_from(s, dimension, 0, a->count - 1);
    return minus(s, point_at(s, a, places, 1), point_at(s, a, places, 0));
}

/* Where each set of values starts. */
static blz_array *make_starts(blz_scope *s, const blz_array *table, int rank, blz_type index_type)
{
    int64_t set_size = 1;
    blz_shape shape;

    if (s->status != BLZ_OK)
        return NULL;
    if (table->rank <= rank)
        return blz_make_scalar(s, index_type, 0);
    blz_node_shape(table, &shape);
    for (int d = 0; d < rank; d++) {
        set_size *= shape.dims[d];
        shape.dims[d] = 1;
    }
    return with(s, BLZ_OP_WRAPPING_MULTIPLY, blz_make_iota(s, index_type, &shape),
                (double)set_size);
}

/* The value at one end of each cell. */
static blz_array *make_picked(blz_scope *s, blz_array *values, blz_array *positions, int rank,
                              const blz_location *locations, blz_interpolation method,
                              blz_type precision)
{
    static const struct {
        blz_op passes;
        double threshold, least, greatest;
    } rules[] = {[BLZ_INTERPOLATE_NEAREST] = {BLZ_OP_AT_LEAST, 0.5, -INFINITY, INFINITY},
                 [BLZ_INTERPOLATE_PREVIOUS] = {BLZ_OP_AT_LEAST, 1, 0, INFINITY},
                 [BLZ_INTERPOLATE_NEXT] = {BLZ_OP_GREATER, 0, -INFINITY, 1}};
    blz_array *has_value = blz_make_scalar(s, BLZ_LOGICAL, 1);
    int64_t stride = 1;

    for (int d = 0; d < rank; d++) {
        blz_array *cell = locations[d].cell;
        blz_array *share = locations[d].share;
        blz_array *passes = with(s, rules[method].passes, share, rules[method].threshold);
        blz_array *place = blz_make_select(s, passes, with(s, BLZ_OP_WRAPPING_ADD, cell, 1), cell);
        blz_array *is_within =
            blz_make_op(s, BLZ_OP_AND, with(s, BLZ_OP_AT_LEAST, share, rules[method].least),
                        with(s, BLZ_OP_AT_MOST, share, rules[method].greatest));

        positions = blz_make_op(s, BLZ_OP_WRAPPING_ADD, positions,
                                with(s, BLZ_OP_WRAPPING_MULTIPLY, place, (double)stride));
        has_value = blz_make_op(s, BLZ_OP_AND, has_value, is_within);
        stride *= locations[d].count;
    }

    blz_array *picked = blz_make_floating(s, blz_make_gather(s, values, positions), precision);
    return blz_make_select(s, has_value, picked, number_like(s, picked, NAN));
}

static axis prepare_axis(blz_scope *s, const blz_grid_axis *given, int64_t count,
                         blz_type index_type)
{
    const blz_type precision =
        blz_working_precision(2, (blz_array *[]){given->points, given->queries});

    return (axis){.count = count,
                  .start = given->start,
                  .step = given->step,
                  .points = given->points ? blz_make_cast(s, given->points, precision) : NULL,
                  .queries = blz_make_cast(s, given->queries, precision),
                  .index_type = index_type};
}

static blz_type result_precision(blz_array *values, int rank, const blz_grid_axis *axes)
{
    for (int d = 0; d < rank; d++) {
        if (blz_working_precision(3, (blz_array *[]){values, axes[d].points, axes[d].queries}) ==
            BLZ_SINGLE)
            return BLZ_SINGLE;
    }
    return BLZ_DOUBLE;
}

static blz_array *make_interpolated(blz_scope *s, blz_array *values, int rank,
                                    const blz_grid_axis *axes, blz_interpolation method,
                                    blz_array *outside)
{
    const bool has_slopes = method > BLZ_INTERPOLATE_CUBIC;
    const blz_type precision = result_precision(values, rank, axes);
    const bool is_small = ldexp((double)values->numel, has_slopes ? rank : 0) < INT32_MAX;
    const blz_type index_type = is_small ? BLZ_INT32 : BLZ_INT64;
    blz_array *table = has_slopes ? blz_make_floating(s, values, precision) : values;
    blz_array *misses = NULL;
    blz_location locations[BLZ_MAX_DIMS];

    for (int d = 0; d < rank; d++) {
        const axis a = prepare_axis(s, &axes[d], blz_node_dim(values, d), index_type);

        if (s->status != BLZ_OK)
            return NULL;
        locations[d] = locate(s, &a);
        if (method >= BLZ_INTERPOLATE_LINEAR) {
            locations[d].share = blz_make_cast(s, locations[d].share, precision);
            locations[d].width = blz_make_cast(s, locations[d].width, precision);
        }
        if (has_slopes)
            table = blz_make_with_slopes(
                s, table, d, blz_make_cast(s, cell_widths(s, &a, d), precision), method);
        if (outside)
            misses =
                d == 0 ? is_outside(s, &a) : blz_make_op(s, BLZ_OP_OR, misses, is_outside(s, &a));
    }

    blz_array *starts = make_starts(s, table, rank, index_type);
    blz_array *result = method < BLZ_INTERPOLATE_LINEAR
                            ? make_picked(s, table, starts, rank, locations, method, precision)
                            : blz_make_blend(s, table, starts, rank, locations, method);
    if (!outside)
        return result;
    return blz_make_select(s, misses, blz_make_floating(s, outside, precision), result);
}

static bool admit_axis(blz_scope *s, const blz_grid_axis *a, int64_t count)
{
    if (!blz_scope_admit(s, "interpolate", a->queries) ||
        (a->points && !blz_scope_admit(s, "interpolate", a->points)))
        return false;
    if (blz_is_complex(a->queries->type) || (a->points && blz_is_complex(a->points->type)))
        blz_scope_fail(s, BLZ_ERR_TYPE, "interpolate: points and queries must be real");
    else if (count < 2)
        blz_scope_fail(s, BLZ_ERR_SIZE, "interpolate: each axis needs at least 2 points");
    else if (a->points && a->points->numel != count)
        blz_scope_fail(s, BLZ_ERR_SIZE, "interpolate: there must be a point for each value");
    else if (!isfinite(a->start) || !isfinite(a->step) || a->step < 0 ||
             (!a->points && a->step == 0))
        blz_scope_fail(s, BLZ_ERR_ARGUMENT,
                       "interpolate: the start must be finite, and the step positive");
    return s->status == BLZ_OK;
}

static bool admit(blz_scope *s, const blz_array *values, int rank, const blz_grid_axis *axes,
                  blz_interpolation method)
{
    if (rank < 1 || rank > BLZ_MAX_DIMS || !axes)
        return blz_scope_fail(s, BLZ_ERR_ARGUMENT, "interpolate: there must be 1 to %d axes",
                              BLZ_MAX_DIMS);
    if ((unsigned)method > BLZ_INTERPOLATE_MAKIMA)
        return blz_scope_fail(s, BLZ_ERR_ARGUMENT, "interpolate: there is no method number %d",
                              (int)method);
    if (method >= BLZ_INTERPOLATE_PCHIP && rank > 1)
        return blz_scope_fail(s, BLZ_ERR_UNSUPPORTED,
                              "pchip and makima have no device version along several axes");
    for (int d = 0; d < rank; d++) {
        if (!admit_axis(s, &axes[d], blz_node_dim(values, d)))
            return false;
    }
    return true;
}

blz_status blz_interpolate(blz_array *values, int rank, const blz_grid_axis *axes,
                           blz_interpolation method, blz_array *outside, blz_array **out)
{
    blz_array *result = NULL;
    blz_scope s;

    if (blz_scope_open_on(&s, "interpolate", outside ? 2 : 1, (blz_array *[]){values, outside}) &&
        admit(&s, values, rank, axes, method))
        result = make_interpolated(&s, values, rank, axes, method, outside);
    return blz_scope_close(&s, result, out);
}
