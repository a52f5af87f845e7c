/* Wrapped angles, decibels and waveforms. */
#include "mlang/functions/elementwise/formulas.h"

enum { IN_DEGREES = 1, IS_CENTRED = 2 };

/* A positive number of whole turns gives one turn, and not 0. */
static blz_array *within_a_turn(blz_m_call *call, blz_array *angle, double turn)
{
    blz_array *rest = blz_m_with(call, "mod", angle, turn);
    blz_array *is_full =
        both(call, blz_m_with(call, "eq", rest, 0), blz_m_with(call, "gt", angle, 0));

    return except(call, rest, is_full, turn);
}

static void wrap(blz_m_call *call)
{
    const double half = call->function->variant & IN_DEGREES ? 180 : M_PI;
    blz_array *angle = blz_m_real_operand(call, 0, "the angle");

    if (!(call->function->variant & IS_CENTRED)) {
        blz_m_return_array(call, within_a_turn(call, angle, 2 * half));
        return;
    }
    blz_array *wrapped = within_a_turn(call, shifted(call, angle, half), 2 * half);
    blz_array *is_beyond = blz_m_with(call, "gt", blz_m_unary(call, "abs", angle), half);
    blz_m_return_array(call, blz_m_select(call, is_beyond, shifted(call, wrapped, -half), angle));
}

/* The variant of these two is the number of decibels in a factor of ten. */
static void to_decibels(blz_m_call *call)
{
    blz_array *x = only_if(call, blz_m_real_operand(call, 0, "X"), "ge", 0);

    blz_m_return_array(call, scaled(call, blz_m_unary(call, "log10", x), call->function->variant));
}

static void from_decibels(blz_m_call *call)
{
    blz_array *decades =
        blz_m_with(call, "rdivide", blz_m_float_operand(call, 0), call->function->variant);

    blz_m_return_array(call, blz_m_binary(call, "power", blz_m_scalar(call, 10), decades));
}

static blz_array *phase_of_time(blz_m_call *call)
{
    return blz_m_with(call, "mod", blz_m_real_operand(call, 0, "T"), 2 * M_PI);
}

static void sawtooth(blz_m_call *call)
{
    blz_array *share = blz_m_with(call, "rdivide", phase_of_time(call), 2 * M_PI);
    blz_array *peak = only_within(call, blz_m_real_operand_or(call, 1, "PEAK", 1), 0, 1);
    blz_array *fall = over(call, one_minus(call, share), one_minus(call, peak));
    blz_array *is_rising =
        either(call, blz_m_binary(call, "lt", share, peak), blz_m_with(call, "eq", peak, 1));
    blz_array *height = blz_m_select(call, is_rising, over(call, share, peak), fall);

    blz_m_return_array(call, shifted(call, scaled(call, height, 2), -1));
}

/* 0 or 1, in the class of `model`. */
static blz_array *as_level(blz_m_call *call, blz_array *is_high, const blz_array *model)
{
    return blz_m_convert(call, is_high, blz_m_type_of(model));
}

static void square_wave(blz_m_call *call)
{
    blz_array *phase = phase_of_time(call);
    blz_array *duty = blz_m_with(call, "rdivide", blz_m_real_operand_or(call, 1, "DUTY", 50), 100);
    blz_array *is_high = blz_m_binary(call, "lt", phase, scaled(call, duty, 2 * M_PI));

    blz_m_return_array(call, shifted(call, scaled(call, as_level(call, is_high, phase), 2), -1));
}

static void rectangular_pulse(blz_m_call *call)
{
    blz_array *t = blz_m_real_operand(call, 0, "T");
    blz_array *width = blz_m_real_operand_or(call, 1, "WIDTH", 1);
    blz_array *has_begun = blz_m_binary(call, "ge", t, scaled(call, width, -0.5));
    blz_array *lasts = blz_m_binary(call, "lt", t, scaled(call, width, 0.5));

    blz_m_return_array(call, as_level(call, both(call, has_begun, lasts), t));
}

static void triangular_pulse(blz_m_call *call)
{
    blz_array *t = blz_m_real_operand(call, 0, "T");
    blz_array *end = scaled(call, blz_m_real_operand_or(call, 1, "WIDTH", 1), 0.5);
    blz_array *skew = only_within(call, blz_m_real_operand_or(call, 2, "SKEW", 0), -1, 1);
    blz_array *peak = times(call, skew, end);
    blz_array *rise = over(call, plus(call, end, t), plus(call, end, peak));
    blz_array *fall = over(call, minus(call, end, t), minus(call, end, peak));
    blz_array *y = blz_m_select(call, blz_m_binary(call, "lt", t, peak), rise, fall);

    y = except(call, y, blz_m_with(call, "lt", y, 0), 0);
    blz_m_return_array(call, except(call, y, blz_m_binary(call, "eq", t, peak), 1));
}

/* clang-format off */
const blz_m_function blz_m_signal_functions[] = {
    {"wrapToPi", wrap, BLZ_M_METHOD, 1, 1, 1, 0, IS_CENTRED,
     "Y = wrapToPi (X)\n\nThe same angle, from -pi to pi."},
    {"wrapTo2Pi", wrap, BLZ_M_METHOD, 1, 1, 1, 0, 0,
     "Y = wrapTo2Pi (X)\n\nThe same angle, from 0 to 2 pi."},
    {"wrapTo180", wrap, BLZ_M_METHOD, 1, 1, 1, 0, IS_CENTRED | IN_DEGREES,
     "Y = wrapTo180 (X)\n\nThe same angle in degrees, from -180 to 180."},
    {"wrapTo360", wrap, BLZ_M_METHOD, 1, 1, 1, 0, IN_DEGREES,
     "Y = wrapTo360 (X)\n\nThe same angle in degrees, from 0 to 360."},
    {"mag2db", to_decibels, BLZ_M_METHOD, 1, 1, 1, 0, 20,
     "DB = mag2db (X)\n\nA magnitude in decibels; NaN for a negative one."},
    {"pow2db", to_decibels, BLZ_M_METHOD, 1, 1, 1, 0, 10,
     "DB = pow2db (X)\n\nA power in decibels; NaN for a negative one."},
    {"db2mag", from_decibels, BLZ_M_METHOD, 1, 1, 1, 0, 20,
     "X = db2mag (DB)\n\nThe inverse of mag2db."},
    {"db2pow", from_decibels, BLZ_M_METHOD, 1, 1, 1, 0, 10,
     "X = db2pow (DB)\n\nThe inverse of pow2db."},
    {"sawtooth", sawtooth, BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "Y = sawtooth (T)\nY = sawtooth (T, PEAK)\n\n"
     "A wave of period 2 pi that rises from -1 to 1 for the share PEAK of it, and then falls."},
    {"square", square_wave, BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "Y = square (T)\nY = square (T, DUTY)\n\n"
     "A wave of period 2 pi that is 1 for DUTY percent of it, and then -1."},
    {"rectpuls", rectangular_pulse, BLZ_M_METHOD, 1, 2, 1, 0, 0,
     "Y = rectpuls (T)\nY = rectpuls (T, WIDTH)\n\n"
     "1 from -WIDTH / 2 until just before WIDTH / 2, and 0 elsewhere."},
    {"tripuls", triangular_pulse, BLZ_M_METHOD, 1, 3, 1, 0, 0,
     "Y = tripuls (T)\nY = tripuls (T, WIDTH)\nY = tripuls (T, WIDTH, SKEW)\n\n"
     "A triangle of height 1 whose base is centred on 0. Its peak is at SKEW * WIDTH / 2."},
    {0}};
/* clang-format on */
