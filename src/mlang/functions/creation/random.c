/* Random arrays. */
#include "mlang/algorithms.h"
#include "mlang/functions/creation/construction.h"

#include <math.h>

static blz_array *draw(blz_m_call *call, blz_distribution distribution, blz_type type,
                       const blz_shape *shape)
{
    blz_array *made;

    if (!blz_m_ok(call))
        return NULL;
    return blz_m_keep(
        call, blz_random(call->device, distribution, type, shape->rank, shape->dims, &made), &made);
}

/* A complex normal value has a variance of 1, as in MATLAB. */
static void random_values(blz_m_call *call)
{
    const blz_distribution distribution = (blz_distribution)call->function->variant;
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!blz_m_read_construction(call, 0, &wanted))
        return;

    const blz_type real = blz_real_type(wanted.type);
    blz_array *values = draw(call, distribution, real, &wanted.shape);
    if (blz_is_complex(wanted.type)) {
        values =
            blz_m_binary(call, "complex", values, draw(call, distribution, real, &wanted.shape));
        if (distribution == BLZ_NORMAL)
            values = blz_m_with(call, "times", values, M_SQRT1_2);
    }
    blz_m_return_array(call, values);
}

static double limit_of(blz_type type, double direction)
{
    if (blz_is_float(type))
        return copysign(blz_real_type(type) == BLZ_SINGLE ? 0x1p24 : 0x1p53, direction);
    if (type == BLZ_LOGICAL)
        return direction > 0;
    return blz_integer_limit(type, direction);
}

static void random_integers(blz_m_call *call)
{
    const int64_t bound_count = blz_m_numel(&call->args[0]);
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!blz_m_read_construction(call, 1, &wanted))
        return;
    if (bound_count != 1 && bound_count != 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the first input must be IMAX or [IMIN, IMAX]");
    const double *bounds = blz_m_numbers(call, &call->args[0], "a bound");
    if (!bounds)
        return;

    const double least = bound_count == 2 ? bounds[0] : 1;
    const double greatest = bounds[bound_count - 1];
    if (least != floor(least) || greatest != floor(greatest) || least > greatest)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the bounds must be whole numbers, the least first");
    if (least < limit_of(wanted.type, -INFINITY) || greatest > limit_of(wanted.type, INFINITY) ||
        greatest - least >= 0x1p53)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the bounds are too large for %s",
                   blz_type_name(wanted.type));

    blz_array *values = draw(call, BLZ_UNIFORM, BLZ_DOUBLE, &wanted.shape);
    values = blz_m_unary(call, "floor", blz_m_with(call, "times", values, greatest - least + 1));
    values = blz_m_with(call, "plus", values, least);
    blz_m_return_array(call, blz_m_convert(call, values, wanted.type));
}

/* From 0. Few of many are the first distinct values of some draws, and so cost nothing for each of
 * the many. With the spare draws, the chance of too few is below 2^-128. */
static blz_array *distinct_places(blz_m_call *call, int64_t range, int64_t count)
{
    enum { SPARSE_RATIO = 8, SPARE_DRAWS = 64 };
    const int64_t draws = 2 * count + SPARE_DRAWS;

    if (range < SPARSE_RATIO * count || range < draws) {
        blz_array *keys = draw(call, BLZ_UNIFORM, BLZ_DOUBLE, &(blz_shape){2, {1, range}});
        return blz_m_slice(call, blz_m_sort_order(call, keys, 1, false), 1, 0, 1, count);
    }

    blz_array *values = draw(call, BLZ_UNIFORM, BLZ_DOUBLE, &(blz_shape){2, {1, draws}});
    values = blz_m_unary(call, "floor", blz_m_with(call, "times", values, (double)range));
    const blz_m_value args[] = {blz_m_argument(values), blz_m_text_value(call, "stable")};
    return blz_m_slice(call, blz_m_apply(call, "unique", 2, args), 1, 0, 1, count);
}

static void random_permutation(blz_m_call *call)
{
    const bool has_count = call->count > 1 && call->args[1].kind != BLZ_M_TEXT;
    const int first_option = 1 + has_count;
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!blz_m_read_construction(call, first_option, &wanted))
        return;

    const int64_t range = blz_m_whole_at(call, 0, 0, "N");
    const int64_t count = has_count ? blz_m_whole_at(call, 1, 0, "K") : range;
    if (first_option < call->count && call->args[first_option].kind != BLZ_M_TEXT)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give at most two numbers, N and K");
    if (count < 0 || count > range)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "N cannot be negative, and K must be from 0 to N");
    if ((double)range > fmin(limit_of(wanted.type, INFINITY), 0x1p53))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "N is too large for %s", blz_type_name(wanted.type));
    if (!blz_m_ok(call))
        return;

    blz_array *numbers = blz_m_with(call, "plus", distinct_places(call, range, count), 1);
    blz_m_return_array(call, blz_m_convert(call, numbers, wanted.type));
}

/* clang-format off */
const blz_m_function blz_m_random_functions[] = {
    /* name   run              dispatch        inputs results data variant help */
    {"rand",  random_values,   BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, BLZ_UNIFORM,
     BLZ_M_FORMS("rand", "")},
    {"randn", random_values,   BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, BLZ_NORMAL,
     BLZ_M_FORMS("randn", "")},
    {"randi", random_integers, BLZ_M_CONSTRUCTOR, 1, -1, 1, 0, 0,
     BLZ_M_FORMS("randi", "BOUNDS, ")},
    {"randperm", random_permutation, BLZ_M_CONSTRUCTOR, 1, -1, 1, 0, 0,
     "P = randperm (N, 'gpuArray')\nP = randperm (N, K, 'gpuArray')\n"
     "P = randperm (N, K, 'like', G)\nP = gpuArray.randperm (N, K)"},
    {0}};
/* clang-format on */
