/* Sums over the edges of polygons. */
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/reduction/steps.h"

/* Each line, turned so that an element's place holds the one `distance` after it. */
static blz_array *turned(blz_m_call *call, blz_array *x, int dimension, double distance)
{
    const int64_t count = blz_m_size_of(x, dimension);
    blz_array *places = shifted(call, blz_m_places(call, dimension, count), distance);

    return blz_m_take(call, x, dimension, blz_m_with(call, "mod", places, (double)count));
}

static void polygon_area(blz_m_call *call)
{
    blz_array *x = blz_m_float_operand(call, 0);
    blz_array *y = blz_m_float_operand(call, 1);
    const blz_m_options along =
        blz_m_read_options(call, x, 2, call->count, BLZ_M_EMPTY_GIVES_SCALAR);

    blz_m_require_same_size(call, x, y);
    blz_array *rise =
        minus(call, turned(call, y, along.dimension, 1), turned(call, y, along.dimension, -1));
    blz_array *twice = blz_m_reduce(call, BLZ_SUM, times(call, x, rise), along.dimensions);
    blz_m_return_array(call, scaled(call, blz_m_unary(call, "abs", twice), 0.5));
}

static blz_array *read_vertices(blz_m_call *call, int index)
{
    const blz_m_value *value = &call->args[index];

    if (!blz_m_is_vector(value) && blz_m_numel(value) > 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "the vertices must be vectors");
    if (blz_m_numel(value) != blz_m_numel(&call->args[2]))
        blz_m_fail(call, BLZ_ERR_SIZE, "XV and YV must have as many elements");
    return blz_m_lay_along(call, blz_m_real_operand(call, index, "the vertices"), 1);
}

/* Where each vertex's edge ends. NaN parts loops, and each loop is closed. */
static blz_array *edge_ends(blz_m_call *call, blz_array *xv, blz_array *yv)
{
    const int64_t count = blz_m_size_of(xv, 1);
    blz_array *is_gap =
        either(call, blz_m_unary(call, "isnan", xv), blz_m_unary(call, "isnan", yv));
    blz_array *starts = blz_m_latest_marks(call, blz_m_predecessors(call, is_gap, 1), 1);
    blz_array *next = shifted(call, blz_m_places(call, 1, count), 1);
    blz_array *is_last =
        either(call, blz_m_with(call, "eq", next, (double)count), turned(call, is_gap, 1, 1));

    return blz_m_select(call, is_last, starts, next);
}

/* By the winding number. Points lie along the first dimension and edges along the second, which a
 * fused reduction removes. */
static void in_polygon(blz_m_call *call)
{
    blz_array *x = blz_m_real_operand(call, 0, "X");
    blz_array *y = blz_m_real_operand(call, 1, "Y");
    blz_array *xv = read_vertices(call, 2);
    blz_array *yv = read_vertices(call, 3);
    const blz_shape shape = blz_m_shape_of(x);

    blz_m_require_same_size(call, x, y);
    x = blz_m_flatten(call, x);
    y = blz_m_flatten(call, y);

    blz_array *ends = edge_ends(call, xv, yv);
    blz_array *x_end = blz_m_take(call, xv, 1, ends);
    blz_array *y_end = blz_m_take(call, yv, 1, ends);
    blz_array *across = minus(call, x, xv);
    blz_array *up = minus(call, y, yv);
    blz_array *side = minus(call, times(call, minus(call, x_end, xv), up),
                            times(call, minus(call, y_end, yv), across));

    /* An edge counts if it rises with the point on its left, or falls with it on its right. */
    blz_array *crossing =
        minus(call, blz_m_binary(call, "le", yv, y), blz_m_binary(call, "le", y_end, y));
    blz_array *counts = blz_m_with(call, "gt", times(call, crossing, side), 0);
    blz_array *winding =
        blz_m_reduce(call, BLZ_SUM, times(call, crossing, counts), BLZ_DIMENSION(1));

    blz_array *overshoot = plus(call, times(call, across, minus(call, x, x_end)),
                                times(call, up, minus(call, y, y_end)));
    blz_array *touches =
        both(call, blz_m_with(call, "eq", side, 0), blz_m_with(call, "le", overshoot, 0));
    blz_array *on = blz_m_reduce(call, BLZ_ANY, touches, BLZ_DIMENSION(1));
    blz_array *in = either(call, on, blz_m_with(call, "ne", winding, 0));

    blz_m_return_array(call, blz_m_reshape(call, in, shape.rank, shape.dims));
    if (call->wanted > 1)
        blz_m_return_array(call, blz_m_reshape(call, on, shape.rank, shape.dims));
}

/* clang-format off */
const blz_m_function blz_m_polygon_functions[] = {
    {"polyarea", polygon_area, BLZ_M_METHOD, 2, 3, 1, 2, 0,
     "A = polyarea (X, Y)\nA = polyarea (X, Y, DIM)"},
    {"inpolygon", in_polygon, BLZ_M_METHOD, 4, 4, 2, 0, 0, "[IN, ON] = inpolygon (X, Y, XV, YV)"},
    {0}};
/* clang-format on */
