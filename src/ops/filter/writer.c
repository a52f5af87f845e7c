#include "ops/filter/writer.h"

#include <stdlib.h>
#include <string.h>

static bool is_writing(const blz_writer *w)
{
    return w->scope->status == BLZ_OK;
}

static blz_type type_of(const blz_writer *w, blz_step step)
{
    return is_writing(w) ? w->steps[step].type : BLZ_DOUBLE;
}

static blz_recipe_step step_of(blz_recipe_kind kind, blz_type type, blz_step a, blz_step b)
{
    return (blz_recipe_step){
        .kind = kind, .type = type, .args = {a, b, BLZ_NO_STEP}, .when = BLZ_NO_STEP};
}

static blz_step add(blz_writer *w, blz_recipe_step step, int op, int slot)
{
    if (!is_writing(w) || !blz_scope_check(w->scope, blz_reserve(&w->steps, &w->step_capacity,
                                                                 w->step_count + 1, sizeof step)))
        return 0;
    step.op = op;
    step.slot = slot;
    w->steps[w->step_count] = step;
    return w->step_count++;
}

static int add_argument(blz_writer *w, blz_array *x, bool is_table)
{
    if (!is_writing(w) || !x)
        return 0;
    w->arguments[w->argument_count] = x;
    w->kinds[w->argument_count] = (blz_recipe_argument){x->type, is_table};
    return w->argument_count++;
}

blz_step blz_write_argument(blz_writer *w, blz_array *x)
{
    const int slot = add_argument(w, x, false);

    return add(w, step_of(BLZ_RECIPE_ARGUMENT, w->kinds[slot].type, BLZ_NO_STEP, BLZ_NO_STEP), 0,
               slot);
}

int blz_write_table(blz_writer *w, blz_array *x)
{
    return add_argument(w, x && x->kind == BLZ_NODE_SCALAR ? blz_make_copy(w->scope, x) : x, true);
}

blz_step blz_write_look_up(blz_writer *w, int table, blz_step position)
{
    return add(w, step_of(BLZ_RECIPE_LOOK_UP, w->kinds[table].type, position, BLZ_NO_STEP), 0,
               table);
}

blz_step blz_write_constant(blz_writer *w, blz_type type, double value)
{
    blz_recipe_step step = step_of(BLZ_RECIPE_CONSTANT, type, BLZ_NO_STEP, BLZ_NO_STEP);

    step.parts[0] = blz_number_from_double(blz_real_type(type), value);
    return add(w, step, 0, 0);
}

blz_step blz_write_op(blz_writer *w, blz_op op, blz_step a, blz_step b)
{
    blz_type type = type_of(w, a);

    if (is_writing(w) && blz_ops[op].rule != BLZ_RULE_INTERNAL)
        blz_scope_check(w->scope,
                        blz_op_result_type(op, type, type_of(w, b == BLZ_NO_STEP ? a : b), &type));
    return add(w, step_of(BLZ_RECIPE_APPLY, type, a, b), (int)op, 0);
}

blz_step blz_write_with(blz_writer *w, blz_op op, blz_step a, double b)
{
    return blz_write_op(w, op, a, blz_write_constant(w, blz_real_type(type_of(w, a)), b));
}

blz_step blz_write_select(blz_writer *w, blz_step condition, blz_step a, blz_step b)
{
    blz_recipe_step step = step_of(BLZ_RECIPE_APPLY, type_of(w, a), condition, a);

    step.args[2] = b;
    return add(w, step, BLZ_OP_SELECT, 0);
}

blz_step blz_write_cast(blz_writer *w, blz_step x, blz_type type)
{
    if (type_of(w, x) == type)
        return x;
    return add(w, step_of(BLZ_RECIPE_APPLY, type, x, BLZ_NO_STEP), BLZ_OP_CAST, 0);
}

blz_step blz_write_loop(blz_writer *w, blz_step enters)
{
    return add(w, step_of(BLZ_RECIPE_LOOP, BLZ_LOGICAL, enters, BLZ_NO_STEP), 0, 0);
}

blz_step blz_write_variable(blz_writer *w, blz_step loop, blz_step first)
{
    return add(w, step_of(BLZ_RECIPE_CELL, type_of(w, first), first, BLZ_NO_STEP), 0, loop);
}

void blz_write_next(blz_writer *w, blz_step variable, blz_step next)
{
    add(w, step_of(BLZ_RECIPE_NEXT, type_of(w, variable), variable, next), 0, 0);
}

void blz_write_repeat(blz_writer *w, blz_step loop, blz_step again)
{
    add(w, step_of(BLZ_RECIPE_REPEAT, BLZ_LOGICAL, again, BLZ_NO_STEP), 0, loop);
}

static blz_status find_shape(const blz_writer *w, const char *function, blz_shape *out)
{
    int64_t dims[BLZ_MAX_DIMS];

    for (int d = 0; d < BLZ_MAX_DIMS; d++) {
        dims[d] = 1;
        for (int i = 0; i < w->argument_count; i++) {
            const int64_t size = w->kinds[i].is_table ? 1 : blz_node_dim(w->arguments[i], d);

            if (size != 1 && dims[d] != 1 && size != dims[d])
                return blz_fail(BLZ_ERR_SIZE, "%s: the sizes of the arguments are incompatible",
                                function);
            dims[d] = size == 1 ? dims[d] : size;
        }
    }
    return blz_shape_make(BLZ_MAX_DIMS, dims, out);
}

static blz_status finish(const blz_writer *w, const char *function, blz_step result,
                         blz_recipe **out)
{
    blz_recipe outline = {.argument_count = w->argument_count,
                          .result_count = 1,
                          .step_count = w->step_count,
                          .results = {result}};

    memcpy(outline.arguments, w->kinds, sizeof w->kinds);
    const blz_status status = w->step_count > BLZ_MAX_RECIPE_STEPS
                                  ? BLZ_ERR_LIMIT
                                  : blz_recipe_make(&outline, w->steps, out);
    if (status == BLZ_ERR_LIMIT)
        return blz_fail(BLZ_ERR_UNSUPPORTED, "%s has no device version of this size", function);
    return status;
}

blz_array *blz_make_written(blz_writer *w, const char *function, blz_step result)
{
    blz_recipe *recipe = NULL;
    blz_array *made = NULL;
    blz_shape shape;

    if (is_writing(w) && blz_scope_check(w->scope, find_shape(w, function, &shape)) &&
        blz_scope_check(w->scope, finish(w, function, result, &recipe)))
        blz_make_recipe_results(w->scope, recipe, &shape, w->arguments, &made);
    blz_recipe_release(recipe);
    free(w->steps);
    return made;
}
