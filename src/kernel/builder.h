/* Builds a kernel, sharing repeated instructions. No call fails: one that would pass a limit sets
 * `too_large` and returns something harmless, and the caller splits the work. */
#ifndef BLZ_KERNEL_BUILDER_H
#define BLZ_KERNEL_BUILDER_H

#include "kernel/ir.h"

enum { BLZ_BUILDER_BUCKETS = 256 };

typedef struct {
    blz_instruction code[BLZ_MAX_INSTRUCTIONS];
    blz_value buckets[BLZ_BUILDER_BUCKETS];
    blz_value next_in_bucket[BLZ_MAX_INSTRUCTIONS];
    uint32_t feeds[BLZ_MAX_INSTRUCTIONS]; /* the outputs that depend on each; found at the end */
} blz_draft;

/* Names a parameter by its use, not its value: equal values must not change the structure. */
typedef struct {
    const void *owner;
    int role;
    const void *source; /* where one use may have several; or NULL */
} blz_parameter_key;

typedef struct {
    blz_kernel kernel;      /* points into the arrays below */
    blz_routine_id routine; /* where instructions go */
    blz_value active;       /* checks apply only where this is true; or BLZ_NO_VALUE */
    blz_value open;         /* the innermost guard or loop that has no end yet; or BLZ_NO_VALUE */
    bool too_large;

    blz_draft drafts[BLZ_ROUTINE_COUNT];
    blz_form forms[BLZ_MAX_FORMS];
    blz_parameter parameters[BLZ_MAX_PARAMETERS];
    blz_parameter_key parameter_keys[BLZ_MAX_PARAMETERS];
    blz_input inputs[BLZ_MAX_INPUTS];
    blz_output outputs[BLZ_MAX_OUTPUTS];
    blz_accumulator accumulators[BLZ_MAX_ACCUMULATORS];
} blz_builder;

void blz_builder_start(blz_builder *b, const blz_grid *grid, blz_type index_type);
/* Drops dead code and copies the kernel into one allocation, to be freed with free(). */
blz_status blz_builder_finish(blz_builder *b, blz_kernel **out);

/* These add to a table and return the slot. */
int blz_add_parameter(blz_builder *b, blz_parameter_key key, blz_type type, blz_number number);
int blz_add_input(blz_builder *b, blz_type type, int64_t numel);
int blz_add_accumulator(blz_builder *b, blz_accumulator accumulator);
void blz_add_output(blz_builder *b, blz_type type, const blz_form *form, blz_value real,
                    blz_value imaginary);

blz_type blz_ir_type(const blz_builder *b, blz_value value);

blz_value blz_ir_number(blz_builder *b, blz_type type, blz_number number);
blz_value blz_ir_constant(blz_builder *b, blz_type type, double value);
/* A constant of the type that `like` has. */
blz_value blz_ir_like(blz_builder *b, blz_value like, double value);
blz_value blz_ir_parameter(blz_builder *b, int slot);
blz_value blz_ir_position(blz_builder *b, const blz_form *form);
blz_value blz_ir_within(blz_builder *b, const blz_form *form, int bound_slot);
blz_value blz_ir_load(blz_builder *b, int input, int part, const blz_form *form, blz_value shift);
blz_value blz_ir_random(blz_builder *b, blz_type type, blz_generator generator,
                        blz_distribution distribution, int seed_slot, const blz_form *form,
                        blz_value shift);
blz_value blz_ir_state(blz_builder *b, int accumulator, int side);

blz_value blz_ir_unary(blz_builder *b, blz_op op, blz_value x);
blz_value blz_ir_binary(blz_builder *b, blz_op op, blz_value x, blz_value y);
blz_value blz_ir_ternary(blz_builder *b, blz_op op, blz_value x, blz_value y, blz_value z);
/* x `op` a constant. */
blz_value blz_ir_with(blz_builder *b, blz_op op, blz_value x, double constant);
blz_value blz_ir_select(blz_builder *b, blz_value condition, blz_value yes, blz_value no);
blz_value blz_ir_convert(blz_builder *b, blz_value x, blz_type type);
blz_value blz_ir_bits(blz_builder *b, blz_value x);
/* `cause` is an operation, or another of cause.h. */
blz_value blz_ir_check(blz_builder *b, int cause, blz_value x, blz_value outside);

/* Guards and loops. `again` is BLZ_NO_VALUE to close a guard. */
void blz_ir_open(blz_builder *b, blz_instruction_kind kind, blz_value condition);
void blz_ir_close(blz_builder *b, blz_value again);
blz_value blz_ir_cell(blz_builder *b, blz_value first);
void blz_ir_next(blz_builder *b, blz_value cell, blz_value value);

#endif
