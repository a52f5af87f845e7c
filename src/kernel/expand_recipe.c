/* Writes a recipe as IR. */
#include "kernel/recipe.h"

typedef struct {
    blz_builder *builder;
    const blz_recipe *recipe;
    const blz_recipe_inputs *inputs;
    blz_value mask; /* the lanes that matter to the caller */
    int loops;      /* that are open; no other lane is inside one */
    blz_element elements[BLZ_MAX_RECIPE_STEPS];
} expansion;

static const blz_form anywhere = {0};

static blz_element element_of(expansion *x, int place)
{
    const blz_recipe_step *step = &x->recipe->steps[place];

    if (step->kind == BLZ_RECIPE_ARGUMENT)
        return x->inputs->elements[step->slot];
    if (step->kind != BLZ_RECIPE_CONSTANT)
        return x->elements[place];

    const blz_type real = blz_real_type(step->type);
    blz_element constant = blz_real_element(blz_ir_number(x->builder, real, step->parts[0]));
    if (blz_is_complex(step->type))
        constant.im = blz_ir_number(x->builder, real, step->parts[1]);
    return constant;
}

static blz_value masked(expansion *x, int condition)
{
    const blz_value mask = x->loops > 0 ? BLZ_NO_VALUE : x->mask;

    if (condition == BLZ_NO_STEP)
        return mask;
    const blz_value own = element_of(x, condition).re;
    return mask == BLZ_NO_VALUE ? own : blz_ir_binary(x->builder, BLZ_OP_AND, own, mask);
}

static blz_element apply(expansion *x, const blz_recipe_step *step)
{
    blz_element operands[3];

    for (int i = 0; i < 3 && step->args[i] != BLZ_NO_STEP; i++)
        operands[i] = element_of(x, step->args[i]);
    x->builder->active = masked(x, step->when);
    return blz_expand(x->builder, (blz_op)step->op, step->type, operands);
}

static blz_element look_up(expansion *x, const blz_recipe_step *step)
{
    blz_builder *b = x->builder;
    const int table = x->inputs->tables[step->slot];
    const blz_value at = blz_ir_convert(b, element_of(x, step->args[0]).re, b->kernel.index_type);
    blz_element found = blz_real_element(blz_ir_load(b, table, 0, &anywhere, at));

    if (blz_is_complex(step->type))
        found.im = blz_ir_load(b, table, 1, &anywhere, at);
    return found;
}

static blz_element draw(expansion *x, const blz_recipe_step *step)
{
    return blz_real_element(
        blz_ir_random(x->builder, step->type, x->inputs->generator, (blz_distribution)step->op,
                      x->inputs->seed_slots[step->op], &anywhere, element_of(x, step->args[0]).re));
}

static blz_element check(expansion *x, const blz_recipe_step *step)
{
    const blz_value outside = element_of(x, step->args[1]).re;
    blz_element value = element_of(x, step->args[0]);

    x->builder->active = masked(x, step->when);
    value.re = blz_ir_check(x->builder, step->op, value.re, outside);
    if (value.im != BLZ_NO_VALUE)
        value.im = blz_ir_check(x->builder, step->op, value.im, outside);
    return value;
}

static bool belongs_to(const blz_recipe_step *step, blz_recipe_kind kind, int loop)
{
    return step->kind == kind && step->slot == loop;
}

/* The IR has a loop's cells together just before it, so their first values come before those. */
static void open_loop(expansion *x, int loop)
{
    const blz_recipe_step *steps = x->recipe->steps;
    const blz_value enters = masked(x, steps[loop].args[0]);
    int end = loop;

    for (; !belongs_to(&steps[end], BLZ_RECIPE_REPEAT, loop); end++) {
        if (belongs_to(&steps[end], BLZ_RECIPE_CELL, loop))
            x->elements[end] = element_of(x, steps[end].args[0]);
    }
    for (int i = loop; i < end; i++) {
        blz_element *cell = &x->elements[i];
        if (!belongs_to(&steps[i], BLZ_RECIPE_CELL, loop))
            continue;
        cell->re = blz_ir_cell(x->builder, cell->re);
        if (cell->im != BLZ_NO_VALUE)
            cell->im = blz_ir_cell(x->builder, cell->im);
    }
    blz_ir_open(x->builder, BLZ_IR_LOOP, enters);
    x->loops++;
}

/* Likewise, constants are made before the first of the cells is passed its next value. */
static void close_loop(expansion *x, int end)
{
    const blz_recipe_step *steps = x->recipe->steps;
    const blz_value again = element_of(x, steps[end].args[0]).re;
    int first = end;

    for (; steps[first - 1].kind == BLZ_RECIPE_NEXT; first--)
        x->elements[first - 1] = element_of(x, steps[first - 1].args[1]);
    for (int i = first; i < end; i++) {
        const blz_element cell = x->elements[steps[i].args[0]];
        blz_ir_next(x->builder, cell.re, x->elements[i].re);
        if (cell.im != BLZ_NO_VALUE)
            blz_ir_next(x->builder, cell.im, x->elements[i].im);
    }
    blz_ir_close(x->builder, again);
    x->loops--;
}

static void expand_step(expansion *x, int place)
{
    const blz_recipe_step *step = &x->recipe->steps[place];

    switch (step->kind) {
    case BLZ_RECIPE_APPLY:
        x->elements[place] = apply(x, step);
        break;
    case BLZ_RECIPE_LOOK_UP:
        x->elements[place] = look_up(x, step);
        break;
    case BLZ_RECIPE_DRAW:
        x->elements[place] = draw(x, step);
        break;
    case BLZ_RECIPE_CHECK:
        x->elements[place] = check(x, step);
        break;
    case BLZ_RECIPE_GUARD:
        blz_ir_open(x->builder, BLZ_IR_GUARD, element_of(x, step->args[0]).re);
        break;
    case BLZ_RECIPE_END_GUARD:
        blz_ir_close(x->builder, BLZ_NO_VALUE);
        break;
    case BLZ_RECIPE_LOOP:
        open_loop(x, place);
        break;
    case BLZ_RECIPE_REPEAT:
        close_loop(x, place);
        break;
    default:
        break;
    }
}

void blz_expand_recipe(blz_builder *b, const blz_recipe *recipe, const blz_recipe_inputs *inputs,
                       blz_element *results)
{
    expansion x; /* not cleared, as it is large and most of it is never used */

    x.builder = b;
    x.recipe = recipe;
    x.inputs = inputs;
    x.mask = b->active;
    x.loops = 0;
    for (int place = 0; place < recipe->step_count; place++)
        expand_step(&x, place);
    for (int i = 0; i < recipe->result_count; i++)
        results[i] = element_of(&x, recipe->results[i]);
    b->active = x.mask;
}
