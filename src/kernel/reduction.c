/* Reductions as IR: accumulators, and the routine that merges two sets of them. */
#include "kernel/expand.h"

#include <math.h>

static double identity_of(blz_op op, blz_type type)
{
    switch (op) {
    case BLZ_OP_MULTIPLY:
    case BLZ_OP_AND:
        return 1;
    case BLZ_OP_MIN:
        return blz_is_float(type) ? NAN : INFINITY;
    case BLZ_OP_MAX:
        if (type == BLZ_LOGICAL)
            return 0;
        return blz_is_float(type) ? NAN : -INFINITY;
    default:
        return 0;
    }
}

static int add_accumulator(blz_builder *b, int leader, blz_value element, double identity)
{
    const blz_type type = blz_ir_type(b, element);
    const blz_accumulator accumulator = {.identity = blz_number_from_double(type, identity),
                                         .type = (int16_t)type,
                                         .leader = (int16_t)leader,
                                         .element = element};

    return blz_add_accumulator(b, accumulator);
}

/* The second accumulator, if there is one, rides in the imaginary part. */
static blz_element state(blz_builder *b, int first, int second, int side)
{
    blz_element both = blz_real_element(blz_ir_state(b, first, side));

    if (second >= 0)
        both.im = blz_ir_state(b, second, side);
    return both;
}

/* Each side is a value and its position. NaN loses to any number, and a tie goes to the earlier. */
static blz_element merge_located(blz_builder *b, blz_op op, blz_element x, blz_element y)
{
    const blz_value best = blz_ir_binary(b, op, x.re, y.re);
    const blz_value no_number = blz_ir_binary(b, BLZ_OP_UNEQUAL, best, best);
    const blz_value x_is_best = blz_ir_binary(b, BLZ_OP_EQUAL, x.re, best);
    const blz_value y_is_best = blz_ir_binary(b, BLZ_OP_EQUAL, y.re, best);
    const blz_value both = blz_ir_binary(b, BLZ_OP_AND, x_is_best, y_is_best);
    const blz_value tie = blz_ir_binary(b, BLZ_OP_OR, both, no_number);
    const blz_value earlier = blz_ir_binary(b, BLZ_OP_MIN, x.im, y.im);
    const blz_value winner = blz_ir_select(b, x_is_best, x.im, y.im);

    return (blz_element){best, blz_ir_select(b, tie, earlier, winner)};
}

blz_element blz_expand_reduction(blz_builder *b, blz_op op, blz_element element, blz_value position)
{
    const blz_type real = blz_ir_type(b, element.re);
    const int leader = b->kernel.accumulator_count;
    const int first = add_accumulator(b, leader, element.re, identity_of(op, real));
    int second = -1;

    if (position != BLZ_NO_VALUE)
        second = add_accumulator(b, leader, position, INFINITY);
    else if (element.im != BLZ_NO_VALUE)
        second = add_accumulator(b, leader, element.im, 0);

    b->routine = BLZ_COMBINE;
    b->active = BLZ_NO_VALUE;
    blz_element sides[2];
    sides[0] = state(b, first, second, 0);
    sides[1] = state(b, first, second, 1);
    const blz_element merged =
        position != BLZ_NO_VALUE
            ? merge_located(b, op, sides[0], sides[1])
            : blz_expand(b, op, second >= 0 ? blz_complex_type(real) : real, sides);
    b->accumulators[first].combined = merged.re;
    if (second >= 0)
        b->accumulators[second].combined = merged.im;

    b->routine = BLZ_EPILOGUE;
    const blz_element result = state(b, first, second, 0);
    return position != BLZ_NO_VALUE ? blz_real_element(result.im) : result;
}
