/* Flips, quarter turns and circular shifts. */
#include "mlang/call.h"

#include <math.h>

enum { GIVEN_DIMENSION = -1 };

static void flip(blz_m_call *call)
{
    const int fixed = call->function->variant;
    const int dimension = fixed == GIVEN_DIMENSION ? blz_m_dimension_at(call, 1) : fixed;

    blz_m_return_array(call, blz_m_reversed(call, call->args[0].array, dimension));
}

/* From 0 to below a positive `period`. */
static int64_t wrapped(int64_t count, int64_t period)
{
    return (count % period + period) % period;
}

/* Counterclockwise, where `down` counts rows and `across` columns. */
static void turn_in_plane(blz_m_call *call, int down, int across)
{
    const int64_t turns = wrapped(blz_m_whole_at(call, 1, 1, "the number of turns"), 4);
    blz_array *x = call->args[0].array;
    int order[BLZ_MAX_DIMS];

    if (turns == 1 || turns == 2)
        x = blz_m_reversed(call, x, across);
    if (turns == 2 || turns == 3)
        x = blz_m_reversed(call, x, down);
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        order[d] = d;
    order[down] = across;
    order[across] = down;
    blz_m_return_array(call, turns % 2 == 1 ? blz_m_permute(call, x, BLZ_MAX_DIMS, order) : x);
}

static void turn_pages(blz_m_call *call)
{
    turn_in_plane(call, 0, 1);
}

/* The first two dimensions whose size is not 1; the lowest others make up for any lack. */
static void default_plane(const blz_m_value *x, int plane[2])
{
    int found = 0;

    for (int d = 0; d < x->rank && found < 2; d++) {
        if (x->dims[d] != 1)
            plane[found++] = d;
    }
    if (found == 0)
        plane[0] = 0;
    if (found < 2)
        plane[1] = plane[0] == 0 ? 1 : 0;
}

static void turn(blz_m_call *call)
{
    const blz_m_value *x = &call->args[0];
    int plane[2];

    default_plane(x, plane);
    if (call->count > 2) {
        const double *numbers = blz_m_numbers(call, &call->args[2], "the plane");
        const bool is_pair = numbers && blz_m_numel(&call->args[2]) == 2;
        for (int i = 0; is_pair && i < 2; i++)
            plane[i] = blz_m_dimension(call, numbers[i]);
        if (!is_pair || plane[0] == plane[1] || plane[0] >= x->rank || plane[1] >= x->rank)
            blz_m_fail(call, BLZ_ERR_ARGUMENT, "the plane must be two of the array's dimensions");
    }
    if (blz_m_ok(call) && plane[0] < plane[1])
        turn_in_plane(call, plane[0], plane[1]);
    else if (blz_m_ok(call))
        turn_in_plane(call, plane[1], plane[0]);
}

/* Two slices keep positions affine, and so cost less than a gather. */
static blz_array *shifted(blz_m_call *call, blz_array *x, int dimension, int64_t shift)
{
    const int64_t length = blz_m_size_of(x, dimension);
    const int64_t moved = length > 0 ? wrapped(shift, length) : 0;

    if (moved == 0)
        return x;
    blz_array *parts[] = {blz_m_slice(call, x, dimension, length - moved, 1, moved),
                          blz_m_slice(call, x, dimension, 0, 1, length - moved)};
    return blz_m_join(call, dimension, 2, parts);
}

static void shift_circularly(blz_m_call *call)
{
    const int64_t count = blz_m_numel(&call->args[1]);
    const double *shifts = blz_m_numbers(call, &call->args[1], "the shift");
    const int first = count == 1 ? blz_m_dimension_at(call, 2) : 0;
    blz_array *x = call->args[0].array;

    if (call->count == 3 && count != 1)
        blz_m_fail(call, BLZ_ERR_SIZE, "with a dimension, the shift must be a scalar");
    if (!blz_m_is_vector(&call->args[1]) || count == 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "the shift must be a scalar or a vector");
    for (int i = 0; shifts && i < count && i < BLZ_MAX_DIMS; i++) {
        /* Reduced first, as a shift may be beyond any size. */
        const double period = fmax(1, (double)blz_m_size_of(x, first + i));
        x = shifted(call, x, first + i, blz_m_whole(call, fmod(shifts[i], period), "a shift"));
    }
    blz_m_return_array(call, x);
}

static void swap_halves(blz_m_call *call)
{
    const int direction = call->function->variant;
    const int first = call->count > 1 ? blz_m_dimension_at(call, 1) : 0;
    const int end = call->count > 1 ? first + 1 : call->args[0].rank;
    blz_array *x = call->args[0].array;

    for (int d = first; d < end; d++)
        x = shifted(call, x, d, direction * (blz_m_size_of(x, d) / 2));
    blz_m_return_array(call, x);
}

/* clang-format off */
const blz_m_function blz_m_flip_functions[] = {
    /* name       run               dispatch  inputs results data variant help */
    {"flip",      flip,             BLZ_M_METHOD, 1, 2, 1, 1, GIVEN_DIMENSION,
     "Y = flip (X)\nY = flip (X, DIM)"},
    {"flipdim",   flip,             BLZ_M_METHOD, 1, 2, 1, 1, GIVEN_DIMENSION,
     "Y = flipdim (X, DIM)"},
    {"flipud",    flip,             BLZ_M_METHOD, 1, 1, 1, 1, 0, "Y = flipud (X)"},
    {"fliplr",    flip,             BLZ_M_METHOD, 1, 1, 1, 1, 1, "Y = fliplr (X)"},
    {"rot90",     turn_pages,       BLZ_M_METHOD, 1, 2, 1, 1, 0, "Y = rot90 (X)\nY = rot90 (X, K)"},
    {"rotdim",    turn,             BLZ_M_METHOD, 1, 3, 1, 1, 0,
     "Y = rotdim (X)\nY = rotdim (X, K)\nY = rotdim (X, K, PLANE)"},
    {"circshift", shift_circularly, BLZ_M_METHOD, 2, 3, 1, 1, 0,
     "Y = circshift (X, K)\nY = circshift (X, K, DIM)\nY = circshift (X, [K1, K2, ...])"},
    {"shift",     shift_circularly, BLZ_M_METHOD, 2, 3, 1, 1, 0,
     "Y = shift (X, K)\nY = shift (X, K, DIM)"},
    {"fftshift",  swap_halves,      BLZ_M_METHOD, 1, 2, 1, 1, 1,
     "Y = fftshift (X)\nY = fftshift (X, DIM)"},
    {"ifftshift", swap_halves,      BLZ_M_METHOD, 1, 2, 1, 1, -1,
     "Y = ifftshift (X)\nY = ifftshift (X, DIM)"},
    {0}};
/* clang-format on */
