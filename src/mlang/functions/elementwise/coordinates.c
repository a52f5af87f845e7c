/* Cartesian, polar and spherical coordinates. */
#include "mlang/functions/elementwise/steps.h"

typedef struct {
    int count;
    blz_array *at[3];
} point;

/* The arguments, or as Octave also takes them, the columns of one matrix. */
static point read_point(blz_m_call *call, int least)
{
    const blz_m_value *first = &call->args[0];
    point p = {.count = call->count};

    if (call->count == 1) {
        const bool is_vector =
            blz_m_is_vector(first) && blz_m_numel(first) >= least && blz_m_numel(first) <= 3;
        blz_array *matrix = blz_m_operand(call, 0);
        if (is_vector)
            matrix = blz_m_lay_along(call, matrix, 1);
        const int64_t columns = first->rank == 2 ? blz_m_size_of(matrix, 1) : 0;
        p.count = columns <= 3 ? (int)columns : 0;
        for (int i = 0; i < p.count; i++)
            p.at[i] = blz_m_slice(call, matrix, 1, i, 1, 1);
    } else {
        for (int i = 0; i < p.count; i++)
            p.at[i] = blz_m_operand(call, i);
    }
    if (p.count < least)
        blz_m_fail(call, BLZ_ERR_SIZE, "give %s coordinates, as arrays or as a matrix's columns",
                   least == 2 ? "two or three" : "three");
    if (call->wanted > p.count)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "a third output needs a third coordinate");
    return p;
}

/* Every coordinate takes the size that they have together. */
static void return_point(blz_m_call *call, point p)
{
    blz_array *joint = p.at[0];

    for (int i = 1; i < p.count; i++)
        joint = blz_m_binary(call, "eq", joint, p.at[i]);

    const blz_shape shape = blz_m_shape_of(joint);
    for (int i = 0; i < p.count && (i == 0 || i < call->wanted); i++)
        blz_m_return_array(call, blz_m_expand(call, p.at[i], &shape));
}

/* x and y become the angle and the radius. */
static void to_polar(blz_m_call *call, blz_array **x, blz_array **y)
{
    blz_array *angle = blz_m_binary(call, "atan2", *y, *x);

    *y = blz_m_binary(call, "hypot", *x, *y);
    *x = angle;
}

static void from_polar(blz_m_call *call, blz_array **angle, blz_array **radius)
{
    blz_array *x = blz_m_binary(call, "times", *radius, blz_m_unary(call, "cos", *angle));

    *radius = blz_m_binary(call, "times", *radius, blz_m_unary(call, "sin", *angle));
    *angle = x;
}

static void cartesian_to_polar(blz_m_call *call)
{
    point p = read_point(call, 2);

    to_polar(call, &p.at[0], &p.at[1]);
    return_point(call, p);
}

static void polar_to_cartesian(blz_m_call *call)
{
    point p = read_point(call, 2);

    from_polar(call, &p.at[0], &p.at[1]);
    return_point(call, p);
}

static void cartesian_to_spherical(blz_m_call *call)
{
    point p = read_point(call, 3);

    to_polar(call, &p.at[0], &p.at[1]);
    to_polar(call, &p.at[1], &p.at[2]);
    return_point(call, p);
}

static void spherical_to_cartesian(blz_m_call *call)
{
    point p = read_point(call, 3);

    from_polar(call, &p.at[1], &p.at[2]);
    from_polar(call, &p.at[0], &p.at[1]);
    return_point(call, p);
}

/* clang-format off */
const blz_m_function blz_m_coordinate_functions[] = {
    /* name      run                     dispatch      inputs results data variant help */
    {"cart2pol", cartesian_to_polar,     BLZ_M_METHOD, 1, 3, 3, 0, 0,
     "[THETA, R] = cart2pol (X, Y)\n[THETA, R, Z] = cart2pol (X, Y, Z)\n[...] = cart2pol (C)"},
    {"pol2cart", polar_to_cartesian,     BLZ_M_METHOD, 1, 3, 3, 0, 0,
     "[X, Y] = pol2cart (THETA, R)\n[X, Y, Z] = pol2cart (THETA, R, Z)\n[...] = pol2cart (P)"},
    {"cart2sph", cartesian_to_spherical, BLZ_M_METHOD, 1, 3, 3, 0, 0,
     "[AZIMUTH, ELEVATION, R] = cart2sph (X, Y, Z)\n[...] = cart2sph (C)"},
    {"sph2cart", spherical_to_cartesian, BLZ_M_METHOD, 1, 3, 3, 0, 0,
     "[X, Y, Z] = sph2cart (AZIMUTH, ELEVATION, R)\n[...] = sph2cart (S)"},
    {0}};
/* clang-format on */
