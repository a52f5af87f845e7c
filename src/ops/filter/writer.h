/* Writes a recipe (kernel/recipe.h) step by step. It makes one node, which fuses, of a formula with
 * too many look-ups for the graph or with a loop. A failure stays in the scope, and later steps do
 * nothing. */
#ifndef BLZ_OPS_FILTER_WRITER_H
#define BLZ_OPS_FILTER_WRITER_H

#include "ops/make.h"
#include "ops/recipe.h"

typedef int blz_step;

typedef struct {
    blz_scope *scope;
    blz_recipe_step *steps;
    int step_count, step_capacity, argument_count;
    blz_array *arguments[BLZ_MAX_RECIPE_ARGUMENTS];
    blz_recipe_argument kinds[BLZ_MAX_RECIPE_ARGUMENTS];
} blz_writer;

/* An element of x. The arguments expand to one size. */
blz_step blz_write_argument(blz_writer *w, blz_array *x);
/* Gives the slot to look x's elements up in. */
int blz_write_table(blz_writer *w, blz_array *x);
blz_step blz_write_look_up(blz_writer *w, int table, blz_step position);
blz_step blz_write_constant(blz_writer *w, blz_type type, double value);

/* `b` is BLZ_NO_STEP for a unary operation. */
blz_step blz_write_op(blz_writer *w, blz_op op, blz_step a, blz_step b);
/* With a constant of a's real type. */
blz_step blz_write_with(blz_writer *w, blz_op op, blz_step a, double b);
blz_step blz_write_select(blz_writer *w, blz_step condition, blz_step a, blz_step b);
blz_step blz_write_cast(blz_writer *w, blz_step x, blz_type type);

/* A loop's variables start with values from before it, and all get their next ones at its end. */
blz_step blz_write_loop(blz_writer *w, blz_step enters);
blz_step blz_write_variable(blz_writer *w, blz_step loop, blz_step first);
void blz_write_next(blz_writer *w, blz_step variable, blz_step next);
void blz_write_repeat(blz_writer *w, blz_step loop, blz_step again);

/* Ends the writer. A formula that is too large for a kernel is BLZ_ERR_UNSUPPORTED. */
blz_array *blz_make_written(blz_writer *w, const char *function, blz_step result);

#endif
