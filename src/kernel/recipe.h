/* A user's function of scalars, compiled: typed steps on whole elements, with branches and loops.
 * It knows nothing of arrays, and becomes IR wherever a kernel needs its results.
 *
 * A step's value is known by the step's place. Constants and arguments may be used anywhere;
 * guards, loops and cells mean what they do in ir.h. */
#ifndef BLZ_KERNEL_RECIPE_H
#define BLZ_KERNEL_RECIPE_H

#include "kernel/expand.h"

#include <stdatomic.h>

enum { BLZ_MAX_RECIPE_STEPS = 8192, BLZ_MAX_RECIPE_ARGUMENTS = 160, BLZ_MAX_RECIPE_RESULTS = 16 };

#define BLZ_NO_STEP (-1)

typedef enum {
    BLZ_RECIPE_NOTHING,
    BLZ_RECIPE_CONSTANT, /* `parts` */
    BLZ_RECIPE_ARGUMENT, /* `slot` */
    BLZ_RECIPE_APPLY,    /* `op` of args */
    BLZ_RECIPE_LOOK_UP,  /* argument `slot`, a table, at position args[0] */
    BLZ_RECIPE_DRAW,     /* of distribution `op`, at position args[0] of the call's own stream */
    BLZ_RECIPE_CHECK,    /* args[0]; where args[1] is true, it has the fault `op` */
    BLZ_RECIPE_GUARD,    /* on args[0] */
    BLZ_RECIPE_END_GUARD,
    BLZ_RECIPE_LOOP,  /* entered where args[0] is true */
    BLZ_RECIPE_CELL,  /* anywhere inside the loop at step `slot`; starts as args[0] */
    BLZ_RECIPE_NEXT,  /* the cell args[0] becomes args[1]; these come just before the end */
    BLZ_RECIPE_REPEAT /* the loop at step `slot`, where args[0] is true */
} blz_recipe_kind;

typedef struct {
    blz_recipe_kind kind;
    blz_type type;
    int op, slot;
    int args[3];
    int when; /* checks apply only where this is true; or BLZ_NO_STEP */
    blz_number parts[2];
} blz_recipe_step;

typedef struct {
    blz_type type;
    bool is_table; /* a whole array to look values up in; otherwise one value for each element */
} blz_recipe_argument;

typedef struct blz_recipe {
    atomic_int references;
    int argument_count, result_count, step_count;
    blz_recipe_argument arguments[BLZ_MAX_RECIPE_ARGUMENTS];
    int results[BLZ_MAX_RECIPE_RESULTS];
    double cost; /* of one element */
    bool draws, loops;
    blz_recipe_step steps[];
} blz_recipe;

/* Copies the outline and its `step_count` steps. Fails if they would not fit in a kernel. */
blz_status blz_recipe_make(const blz_recipe *outline, const blz_recipe_step *steps,
                           blz_recipe **out);
blz_recipe *blz_recipe_retain(blz_recipe *recipe);
void blz_recipe_release(blz_recipe *recipe);
double blz_recipe_cost(const blz_recipe_step *steps, int count);

/* What a kernel has for one call. */
typedef struct {
    blz_element elements[BLZ_MAX_RECIPE_ARGUMENTS];
    int tables[BLZ_MAX_RECIPE_ARGUMENTS]; /* input slots */
    blz_generator generator;
    int seed_slots[BLZ_NORMAL + 1]; /* by distribution */
} blz_recipe_inputs;

/* Lanes where the builder's `active` is false enter no loop. */
void blz_expand_recipe(blz_builder *b, const blz_recipe *recipe, const blz_recipe_inputs *inputs,
                       blz_element *results);

#endif
