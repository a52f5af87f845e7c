/* Random arrays from distributions whose parameters are arrays. */
#include "mlang/functions/elementwise/formulas.h"

/* A value for each element of `model`, in its class, or as many as the arguments from `first` on
 * ask for. */
static blz_array *draw_for(blz_m_call *call, blz_distribution distribution, const blz_array *model,
                           int first)
{
    const blz_shape own = blz_m_shape_of(model);
    blz_shape shape = own;
    blz_array *made;

    if (call->count > first)
        blz_m_sizes(call, call->count - first, &call->args[first], &shape);
    for (int d = 0; blz_shape_numel(&own) != 1 && d < BLZ_MAX_DIMS; d++) {
        if (blz_shape_dim(&own, d) != blz_shape_dim(&shape, d))
            blz_m_fail(call, BLZ_ERR_SIZE, "the parameters must be scalars, or of the size given");
    }
    return BLZ_M_STEP(call, blz_random(call->device, distribution, blz_m_type_of(model), shape.rank,
                                       shape.dims, &made));
}

/* The variant is whether the result is the exponential of the normal value. */
static void normal_values(blz_m_call *call)
{
    blz_array *mean = blz_m_real_operand(call, 0, "MU");
    blz_array *deviation = only_if(call, blz_m_real_operand(call, 1, "SIGMA"), "ge", 0);
    blz_array *z = draw_for(call, BLZ_NORMAL, plus(call, mean, deviation), 2);
    blz_array *x = plus(call, times(call, z, deviation), mean);

    blz_m_return_array(call, call->function->variant ? blz_m_unary(call, "exp", x) : x);
}

/* Halves keep the width from overflowing. */
static void uniform_values(blz_m_call *call)
{
    blz_array *low = scaled(call, blz_m_real_operand(call, 0, "A"), 0.5);
    blz_array *high = scaled(call, blz_m_real_operand(call, 1, "B"), 0.5);
    blz_array *reach = only_if(call, minus(call, high, low), "ge", 0);
    blz_array *offset = times(call, draw_for(call, BLZ_UNIFORM, reach, 2), reach);

    blz_m_return_array(call, scaled(call, plus(call, low, offset), 2));
}

/* With a mean of 1. */
static blz_array *waiting_times(blz_m_call *call, const blz_array *model)
{
    blz_array *logarithm = blz_m_unary(call, "log", draw_for(call, BLZ_UNIFORM, model, 1));

    return blz_m_unary(call, "abs", logarithm);
}

static void exponential_values(blz_m_call *call)
{
    blz_array *mean = only_if(call, blz_m_real_operand(call, 0, "MU"), "ge", 0);

    blz_m_return_array(call, times(call, waiting_times(call, mean), mean));
}

static void geometric_values(blz_m_call *call)
{
    blz_array *p = only_if(call, only_if(call, blz_m_real_operand(call, 0, "P"), "gt", 0), "le", 1);
    blz_array *rate = scaled(call, blz_m_unary(call, "log1p", scaled(call, p, -1)), -1);

    blz_m_return_array(call, blz_m_unary(call, "floor", over(call, waiting_times(call, p), rate)));
}

/* clang-format off */
const blz_m_function blz_m_variate_functions[] = {
    {"normrnd", normal_values, BLZ_M_METHOD, 2, -1, 1, 0, false,
     "R = normrnd (MU, SIGMA)\nR = normrnd (MU, SIGMA, SIZES)\n\nNormal random values."},
    {"lognrnd", normal_values, BLZ_M_METHOD, 2, -1, 1, 0, true,
     "R = lognrnd (MU, SIGMA)\nR = lognrnd (MU, SIGMA, SIZES)\n\n"
     "Random values whose logarithms are normal."},
    {"unifrnd", uniform_values, BLZ_M_METHOD, 2, -1, 1, 0, 0,
     "R = unifrnd (A, B)\nR = unifrnd (A, B, SIZES)\n\nUniform random values from A to B."},
    {"exprnd", exponential_values, BLZ_M_METHOD, 1, -1, 1, 0, 0,
     "R = exprnd (MU)\nR = exprnd (MU, SIZES)\n\nExponential random values with the mean MU."},
    {"geornd", geometric_values, BLZ_M_METHOD, 1, -1, 1, 0, 0,
     "R = geornd (P)\nR = geornd (P, SIZES)\n\n"
     "Random counts of the failures before a success, which has the probability P."},
    {0}};
/* clang-format on */
