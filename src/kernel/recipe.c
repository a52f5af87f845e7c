#include "kernel/recipe.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPARE_INSTRUCTIONS = 64, SPARE_INPUTS = 8 }; /* for the index maps around the call */

static double cost_of(const blz_recipe_step *step)
{
    switch (step->kind) {
    case BLZ_RECIPE_APPLY:
        return blz_ops[step->op].cost * blz_part_count(step->type);
    case BLZ_RECIPE_LOOK_UP:
        return 4 * BLZ_MEMORY_COST;
    case BLZ_RECIPE_DRAW:
        return BLZ_RANDOM_COST;
    default:
        return 0;
    }
}

double blz_recipe_cost(const blz_recipe_step *steps, int count)
{
    double cost = 0;
    int loops = 0;

    for (int i = 0; i < count; i++) {
        loops += (steps[i].kind == BLZ_RECIPE_LOOP) - (steps[i].kind == BLZ_RECIPE_REPEAT);
        cost += cost_of(&steps[i]) * (loops > 0 ? BLZ_GUESSED_TURNS : 1);
    }
    return fmax(cost, 1);
}

/* Writes a kernel that does nothing but call the recipe. */
static bool fits_alone(blz_builder *b, const blz_recipe *recipe)
{
    blz_recipe_inputs inputs = {0};
    blz_element results[BLZ_MAX_RECIPE_RESULTS];
    int tables = 0;

    blz_builder_start(b, &(blz_grid){.count = 1, .extents = {1}, .splits = 1}, BLZ_INT64);
    for (int i = 0; i < recipe->argument_count; i++) {
        const blz_recipe_argument *argument = &recipe->arguments[i];
        blz_value parts[2] = {BLZ_NO_VALUE, BLZ_NO_VALUE};

        tables += argument->is_table;
        if (argument->is_table)
            inputs.tables[i] = blz_add_input(b, argument->type, 1);
        for (int part = 0; part < blz_part_count(argument->type); part++) {
            const blz_parameter_key key = {argument, part, NULL};
            parts[part] = blz_ir_parameter(
                b, blz_add_parameter(b, key, blz_real_type(argument->type), (blz_number){0}));
        }
        inputs.elements[i] = (blz_element){parts[0], parts[1]};
    }
    blz_expand_recipe(b, recipe, &inputs, results);
    return !b->too_large && tables + SPARE_INPUTS <= BLZ_MAX_INPUTS &&
           b->kernel.routines[BLZ_BODY].count + SPARE_INSTRUCTIONS <= BLZ_MAX_INSTRUCTIONS;
}

static blz_status check_size(const blz_recipe *recipe)
{
    blz_builder *b = malloc(sizeof *b);

    if (!b)
        return blz_fail_host_memory();
    const bool fits = fits_alone(b, recipe);
    free(b);
    return fits ? BLZ_OK : blz_fail(BLZ_ERR_LIMIT, "the function is too large for one kernel");
}

blz_status blz_recipe_make(const blz_recipe *outline, const blz_recipe_step *steps,
                           blz_recipe **out)
{
    const size_t size = (size_t)outline->step_count * sizeof *steps;
    blz_recipe *recipe = malloc(sizeof *recipe + size);

    *out = NULL;
    if (!recipe)
        return blz_fail_host_memory();
    memcpy(recipe, outline, sizeof *recipe);
    memcpy(recipe->steps, steps, size);
    atomic_init(&recipe->references, 1);
    recipe->cost = blz_recipe_cost(steps, recipe->step_count);
    for (int i = 0; i < recipe->step_count; i++) {
        recipe->draws |= steps[i].kind == BLZ_RECIPE_DRAW;
        recipe->loops |= steps[i].kind == BLZ_RECIPE_LOOP;
    }

    const blz_status status = check_size(recipe);
    if (status == BLZ_OK)
        *out = recipe;
    else
        free(recipe);
    return status;
}

blz_recipe *blz_recipe_retain(blz_recipe *recipe)
{
    atomic_fetch_add(&recipe->references, 1);
    return recipe;
}

void blz_recipe_release(blz_recipe *recipe)
{
    if (recipe && atomic_fetch_sub(&recipe->references, 1) == 1)
        free(recipe);
}
