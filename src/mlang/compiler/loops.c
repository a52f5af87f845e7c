/* Loops. A short one of known length is written out, which makes its variable a constant. Of any
 * other, the first passes are peeled off for as long as they change types, as in y = 1; y = x * y.
 */
#include "mlang/compiler/loops.h"

#include "graph/shape.h"

enum { MOST_PASSES_TO_UNROLL = 16, MOST_UNROLLED_OPERATIONS = 200, MOST_PEELED = 2 };

int blz_mc_loop_test(blz_compiler *c, const blz_user_loop *loop)
{
    if (c->active == BLZ_NEVER)
        return BLZ_NEVER;
    if (loop->node->kind == BLZ_SYNTAX_FOR)
        return blz_mc_compute(c, BLZ_OP_LESS, loop->passes, loop->count);

    const int holds = blz_mc_condition(c, loop->node->children[0]);
    return loop->node->kind == BLZ_SYNTAX_UNTIL ? blz_mc_not(c, holds) : holds;
}

static const blz_term *next_value(blz_compiler *c, const blz_user_loop *loop)
{
    if (!loop->array)
        return blz_mc_scalar(c, blz_mc_range_element(c, &loop->range, loop->passes));

    const blz_term *column[] = {blz_mc_term(c, (blz_term){.kind = BLZ_TERM_COLON}),
                                blz_mc_scalar(c, blz_mc_with(c, BLZ_OP_ADD, loop->passes, 1))};
    return blz_mc_index(c, loop->array, (blz_terms){column, 2});
}

void blz_mc_loop_pass(blz_compiler *c, blz_user_loop *loop)
{
    const blz_syntax *node = loop->node;
    const blz_path *earlier_breaks = loop->exits.breaks;
    const int entered = c->active;
    blz_exits *outer = c->frame->loop;

    if (node->kind == BLZ_SYNTAX_FOR) {
        c->spot = node->spot;
        *blz_mc_slot_to_set(c, node->children[0]->text) =
            (blz_slot){next_value(c, loop), BLZ_ALWAYS};
        loop->passes = blz_mc_with(c, BLZ_OP_ADD, loop->passes, 1);
    }
    loop->exits.continues = NULL;
    c->frame->loop = &loop->exits;
    blz_mc_block(c, node->children[node->count - 1]);
    c->frame->loop = outer;
    blz_mc_join(c, loop->exits.continues);
    if (loop->exits.breaks == earlier_breaks)
        c->active = entered;
}

static void read_values(blz_compiler *c, blz_user_loop *loop)
{
    const blz_syntax *values = loop->node->children[1];

    loop->passes = blz_mc_constant(c, BLZ_DOUBLE, 0);
    if (values->kind == BLZ_SYNTAX_RANGE) {
        loop->range = blz_mc_range(c, values);
        loop->count = loop->range.count;
        return;
    }
    loop->array = blz_mc_value(c, values);
    if (loop->array->kind != BLZ_TERM_TABLE)
        loop->array = blz_mc_numbers(c, loop->array, "the values of 'for'");
    loop->count = blz_mc_size_step(c, loop->array, 1, BLZ_MAX_DIMS);
}

static int operations_since(const blz_compiler *c, int first)
{
    int count = 0;

    for (const blz_recipe_step *step = c->steps + first; step < c->steps + c->step_count; step++)
        count += step->kind != BLZ_RECIPE_CONSTANT && step->kind != BLZ_RECIPE_NOTHING;
    return count;
}

/* Takes its work back if that grows too long. */
static bool unroll(blz_compiler *c, blz_user_loop *loop)
{
    const int first_step = c->step_count;
    blz_user_loop trial = *loop;
    double count;

    if (loop->node->kind != BLZ_SYNTAX_FOR || !blz_mc_is_known(c, loop->count, &count) ||
        count > MOST_PASSES_TO_UNROLL)
        return false;

    const blz_path *before = blz_mc_save(c, c->active, NULL);
    for (int done = 1; done <= count && c->active != BLZ_NEVER; done++) {
        blz_mc_loop_pass(c, &trial);
        if (count > 1 &&
            operations_since(c, first_step) * count > MOST_UNROLLED_OPERATIONS * done) {
            c->step_count = first_step;
            blz_mc_resume(c, before);
            return false;
        }
    }
    *loop = trial;
    return true;
}

static void peel_and_roll(blz_compiler *c, blz_user_loop *loop)
{
    for (int peeled = 0; c->active != BLZ_NEVER; peeled++) {
        const bool is_sure = peeled == 0 && loop->node->kind == BLZ_SYNTAX_UNTIL;
        const int goes_on = is_sure ? BLZ_ALWAYS : blz_mc_loop_test(c, loop);
        const int enters = blz_mc_and(c, c->active, goes_on);

        if (enters == BLZ_NEVER || blz_mc_roll(c, loop, enters, peeled < MOST_PEELED))
            return;
        const int stays_out = blz_mc_and(c, c->active, blz_mc_not(c, goes_on));
        loop->exits.breaks = blz_mc_save(c, stays_out, loop->exits.breaks);
        c->active = enters;
        blz_mc_loop_pass(c, loop);
    }
}

static void return_again(blz_compiler *c)
{
    blz_slot *slot = blz_mc_returned_slot(c->frame);
    const int returned = slot->term->steps[0];

    if (returned == BLZ_NEVER)
        return;
    slot->term = blz_mc_scalar(c, BLZ_NEVER);
    const blz_path *others =
        blz_mc_save(c, blz_mc_and(c, c->active, blz_mc_not(c, returned)), NULL);
    c->active = blz_mc_and(c, c->active, returned);
    blz_mc_return(c);
    blz_mc_resume(c, others);
}

void blz_mc_loop(blz_compiler *c, const blz_syntax *node)
{
    const int entered = c->active;
    blz_slot *returned = blz_mc_returned_slot(c->frame);
    blz_user_loop loop = {.node = node};

    returned->term = blz_mc_scalar(c, BLZ_NEVER); /* no element that has is still active */
    if (node->kind == BLZ_SYNTAX_FOR)
        read_values(c, &loop);
    if (!unroll(c, &loop))
        peel_and_roll(c, &loop);
    blz_mc_join(c, loop.exits.breaks);
    c->active = entered;
    return_again(c);
}
