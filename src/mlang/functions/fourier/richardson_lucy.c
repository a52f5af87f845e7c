#include "mlang/functions/fourier/richardson_lucy.h"

#include "base/interrupt.h"
#include "base/numbers.h"
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/fourier/steps.h"

#include <float.h>

enum { DAMPING_ORDER = 10 };

/* What every step uses. */
typedef struct {
    const blz_m_blurred *blurred;
    uint32_t dimensions; /* those in which the PSF extends */
    blz_array *transfer;
    blz_array *counts;      /* the image and the read-out noise, weighted */
    blz_array *sensitivity; /* how much of each estimated pixel's light is seen */
} model;

static uint32_t dimensions_of(const blz_array *psf)
{
    uint32_t dimensions = 0;

    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        dimensions |= blz_m_size_of(psf, d) > 1 ? BLZ_DIMENSION(d) : 0;
    return dimensions;
}

/* From the image's grid to the estimate's, by repeating each pixel. */
static blz_array *refined(blz_m_call *call, const blz_m_blurred *blurred, blz_array *x)
{
    const int64_t factor = blurred->subsampling;

    for (int d = 0; d < BLZ_MAX_DIMS && factor > 1; d++) {
        if (blz_m_size_of(blurred->psf, d) == 1)
            continue;
        blz_array *places = blz_m_places(call, d, blz_m_size_of(x, d) * factor);
        blz_array *sources = blz_m_with(call, "rdivide", places, (double)factor);
        x = blz_m_take(call, x, d, blz_m_unary(call, "floor", sources));
    }
    return x;
}

/* And back, by averaging. */
static blz_array *binned(blz_m_call *call, const blz_m_blurred *blurred, blz_array *x)
{
    const int64_t factor = blurred->subsampling;
    blz_shape shape = blz_m_shape_of(x);
    int64_t inner = 1;

    for (int d = 0; d < shape.rank && factor > 1; d++) {
        if (blz_m_size_of(blurred->psf, d) > 1) {
            shape.dims[d] /= factor;
            const int64_t bins[] = {inner, factor, blz_shape_numel(&shape) / inner};
            x = blz_m_reduce(call, BLZ_MEAN, blz_m_reshape(call, x, 3, bins), BLZ_DIMENSION(1));
        }
        inner *= shape.dims[d];
    }
    return blz_m_reshape(call, x, shape.rank, shape.dims);
}

static blz_array *filtered(blz_m_call *call, const model *m, blz_array *x, blz_array *transfer)
{
    blz_array *spectrum = blz_m_spectrum(call, x, m->dimensions);

    return blz_m_signal(call, times(call, spectrum, transfer), m->dimensions, true);
}

/* Spreads values on the image's grid over the estimated pixels that shine on them. */
static blz_array *projected_back(blz_m_call *call, const model *m, blz_array *x)
{
    return filtered(call, m, refined(call, m->blurred, x), blz_m_unary(call, "conj", m->transfer));
}

/* The margin is above the transforms' rounding, for pixels that nothing sees. */
static blz_array *sensitivity_of(blz_m_call *call, const model *m)
{
    const blz_m_blurred *blurred = m->blurred;
    const blz_shape shape = blz_m_shape_of(blurred->image);
    const bool is_single = blz_m_type_of(blurred->image) == BLZ_SINGLE;
    blz_array *total = blz_m_reduce(call, BLZ_SUM, blurred->psf, BLZ_EVERY_DIMENSION);
    blz_array *seen = blz_array_numel(blurred->weight) == 1
                          ? times(call, blurred->weight, total)
                          : projected_back(call, m, blz_m_expand(call, blurred->weight, &shape));

    return shifted(call, seen, is_single ? 8 * FLT_EPSILON : sqrt(DBL_EPSILON));
}

static model model_of(blz_m_call *call, const blz_m_blurred *blurred, const blz_array *estimate)
{
    model m = {.blurred = blurred, .dimensions = dimensions_of(blurred->psf)};
    blz_shape shape = blz_m_shape_of(estimate);

    for (int d = 0; d < shape.rank; d++)
        shape.dims[d] = m.dimensions & BLZ_DIMENSION(d) ? shape.dims[d] : 1;
    m.transfer = blz_m_transfer_function(call, blurred->psf, &shape);
    m.counts = times(call, blurred->weight, plus(call, blurred->image, blurred->readout));
    m.counts = blz_m_with(call, "max", m.counts, 0);
    m.sensitivity = sensitivity_of(call, &m);
    return m;
}

static blz_array *inner_product(blz_m_call *call, blz_array *a, blz_array *b)
{
    return blz_m_reduce(call, BLZ_SUM, times(call, a, b), BLZ_EVERY_DIMENSION);
}

static blz_array *from_zero_to_one(blz_m_call *call, blz_array *x)
{
    return blz_m_with(call, "max", blz_m_with(call, "min", x, 1), 0);
}

/* Goes further, the more the last two changes agree. With fewer than two it stays. */
static blz_array *extrapolated(blz_m_call *call, const blz_m_restoration *state)
{
    blz_array *agreement = inner_product(call, state->change, state->earlier_change);
    blz_array *size = inner_product(call, state->earlier_change, state->earlier_change);
    blz_array *share = over(call, agreement, shifted(call, size, DBL_EPSILON));
    blz_array *stride =
        times(call, from_zero_to_one(call, share), minus(call, state->estimate, state->previous));

    return blz_m_with(call, "max", plus(call, state->estimate, stride), 0);
}

/* Pulls the ratio to 1 where the Poisson deviance is within the damping's threshold. */
static blz_array *damped(blz_m_call *call, const model *m, blz_array *ratio, blz_array *expected)
{
    blz_array *threshold = blz_m_with(call, "power", m->blurred->damping, 2);
    blz_array *logarithm = blz_m_unary(call, "log", blz_m_with(call, "max", ratio, DBL_EPSILON));
    blz_array *misfit =
        plus(call, times(call, m->counts, logarithm), minus(call, expected, m->counts));
    blz_array *u = from_zero_to_one(call, over(call, scaled(call, misfit, 2), threshold));
    blz_array *slope = shifted(call, scaled(call, u, 1 - DAMPING_ORDER), DAMPING_ORDER);
    blz_array *share = times(call, blz_m_with(call, "power", u, DAMPING_ORDER - 1), slope);

    return shifted(call, times(call, share, shifted(call, ratio, -1)), 1);
}

static blz_m_restoration stepped(blz_m_call *call, const model *m, const blz_m_restoration *state)
{
    blz_array *start = extrapolated(call, state);
    blz_array *expected = binned(call, m->blurred, filtered(call, m, start, m->transfer));

    expected = plus(call, expected, m->blurred->readout);
    expected = except(call, expected, blz_m_with(call, "eq", expected, 0), DBL_EPSILON);
    blz_array *ratio = shifted(call, over(call, m->counts, expected), DBL_EPSILON);
    if (m->blurred->damping)
        ratio = damped(call, m, ratio, expected);

    blz_array *estimate = times(call, start, projected_back(call, m, ratio));
    estimate = blz_m_with(call, "max", over(call, estimate, m->sensitivity), 0);
    return (blz_m_restoration){estimate, state->estimate, minus(call, estimate, start),
                               state->change};
}

blz_m_restoration blz_m_start_restoration(blz_m_call *call, const blz_m_blurred *blurred)
{
    blz_array *estimate = refined(call, blurred, blurred->image);
    const blz_shape shape = blz_m_shape_of(estimate);
    blz_array *zeros = blz_m_filled(call, blz_m_type_of(estimate), &shape, 0);

    return (blz_m_restoration){estimate, zeros, zeros, zeros};
}

static blz_array *kept_by(blz_m_call *call, blz_array *x)
{
    blz_array *made = blz_retain(x);

    return blz_m_keep(call, BLZ_OK, &made);
}

/* Ends `from`, which is left with nothing, after giving the state to `to`. */
static void hand_over(blz_m_call *from, blz_m_call *to, blz_m_restoration *state)
{
    blz_m_check(to, from->status);
    *state = (blz_m_restoration){kept_by(to, state->estimate), kept_by(to, state->previous),
                                 kept_by(to, state->change), kept_by(to, state->earlier_change)};
    blz_m_end(from);
}

/* A call holds all that it makes, and what is held gets stored. So each step has a call of its own,
 * which has ended by the time that its work runs. */
void blz_m_restore(blz_m_call *call, const blz_m_blurred *blurred, int64_t steps,
                   blz_m_restoration *state)
{
    const model m = model_of(call, blurred, state->estimate);
    blz_m_call owner = {.function = call->function, .device = call->device, .status = call->status};

    for (int64_t i = 0; i < steps && blz_m_ok(&owner); i++) {
        blz_m_call step = {.function = call->function, .device = call->device};
        hand_over(&owner, &step, state);
        *state = stepped(&step, &m, state);
        hand_over(&step, &owner, state);

        blz_array *const results[] = {state->estimate, state->change};
        if (blz_is_interrupted())
            blz_m_fail(&owner, BLZ_ERR_INTERRUPTED, "interrupted");
        if (blz_m_ok(&owner))
            blz_m_check(&owner, blz_evaluate(BLZ_COUNT_OF(results), results));
    }
    hand_over(&owner, call, state);
}
