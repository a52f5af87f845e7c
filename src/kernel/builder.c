#include "kernel/builder.h"

#include <string.h>

void blz_builder_start(blz_builder *b, const blz_grid *grid, blz_type index_type)
{
    b->kernel = (blz_kernel){.grid = *grid,
                             .index_type = index_type,
                             .forms = b->forms,
                             .parameters = b->parameters,
                             .inputs = b->inputs,
                             .outputs = b->outputs,
                             .accumulators = b->accumulators};
    for (int routine = 0; routine < BLZ_ROUTINE_COUNT; routine++) {
        blz_draft *draft = &b->drafts[routine];
        b->kernel.routines[routine].code = draft->code;
        memset(draft->buckets, 0xFF, sizeof draft->buckets); /* BLZ_NO_VALUE throughout */
    }
    b->routine = BLZ_BODY;
    b->active = BLZ_NO_VALUE;
    b->open = BLZ_NO_VALUE;
    b->too_large = false;
}

/* The next slot of a table; a full one gives its last again. */
static int claim(blz_builder *b, int *count, int capacity)
{
    if (*count < capacity)
        return (*count)++;
    b->too_large = true;
    return capacity - 1;
}

int blz_add_parameter(blz_builder *b, blz_parameter_key key, blz_type type, blz_number number)
{
    for (int slot = 0; slot < b->kernel.parameter_count; slot++) {
        const blz_parameter_key *known = &b->parameter_keys[slot];
        if (known->owner == key.owner && known->role == key.role && known->source == key.source)
            return slot;
    }
    const int slot = claim(b, &b->kernel.parameter_count, BLZ_MAX_PARAMETERS);
    b->parameter_keys[slot] = key;
    b->parameters[slot] = (blz_parameter){type, number};
    return slot;
}

int blz_add_input(blz_builder *b, blz_type type, int64_t numel)
{
    const int slot = claim(b, &b->kernel.input_count, BLZ_MAX_INPUTS);

    b->inputs[slot] = (blz_input){.type = type, .numel = numel};
    return slot;
}

int blz_add_accumulator(blz_builder *b, blz_accumulator accumulator)
{
    const int slot = claim(b, &b->kernel.accumulator_count, BLZ_MAX_ACCUMULATORS);

    b->accumulators[slot] = accumulator;
    return slot;
}

static int16_t add_form(blz_builder *b, const blz_form *form)
{
    for (int slot = 0; slot < b->kernel.form_count; slot++) {
        if (memcmp(&b->forms[slot], form, sizeof *form) == 0)
            return (int16_t)slot;
    }
    const int slot = claim(b, &b->kernel.form_count, BLZ_MAX_FORMS);
    b->forms[slot] = *form;
    return (int16_t)slot;
}

void blz_add_output(blz_builder *b, blz_type type, const blz_form *form, blz_value real,
                    blz_value imaginary)
{
    const int slot = claim(b, &b->kernel.output_count, BLZ_MAX_OUTPUTS);

    b->outputs[slot] =
        (blz_output){(int16_t)type, (int16_t)b->routine, add_form(b, form), {real, imaginary}};
}

static blz_instruction blank(blz_instruction_kind kind, blz_type type)
{
    return (blz_instruction){.kind = (uint8_t)kind,
                             .type = (uint8_t)type,
                             .form = -1,
                             .args = {BLZ_NO_VALUE, BLZ_NO_VALUE, BLZ_NO_VALUE}};
}

static blz_value append(blz_builder *b, const blz_instruction *instruction)
{
    blz_routine *routine = &b->kernel.routines[b->routine];

    if (routine->count == BLZ_MAX_INSTRUCTIONS) {
        b->too_large = true;
        return 0;
    }
    routine->code[routine->count] = *instruction;
    return (blz_value)routine->count++;
}

static blz_value add(blz_builder *b, const blz_instruction *instruction)
{
    blz_draft *draft = &b->drafts[b->routine];
    uint64_t words[3];

    memcpy(words, instruction, sizeof words);
    const uint64_t hash = blz_hash_word(blz_hash_word(words[0], words[1] << 7), words[2]);
    blz_value *bucket = &draft->buckets[hash % BLZ_BUILDER_BUCKETS];
    for (blz_value known = *bucket; known != BLZ_NO_VALUE; known = draft->next_in_bucket[known]) {
        if (memcmp((const char *)&draft->code[known], words, sizeof words) == 0)
            return known;
    }
    const blz_value value = append(b, instruction);
    if (b->too_large)
        return value;
    draft->next_in_bucket[value] = *bucket;
    *bucket = value;
    return value;
}

blz_type blz_ir_type(const blz_builder *b, blz_value value)
{
    return (blz_type)b->drafts[b->routine].code[value].type;
}

blz_value blz_ir_number(blz_builder *b, blz_type type, blz_number number)
{
    blz_instruction constant = blank(BLZ_IR_CONSTANT, type);

    constant.number = number;
    return add(b, &constant);
}

blz_value blz_ir_constant(blz_builder *b, blz_type type, double value)
{
    return blz_ir_number(b, type, blz_number_from_double(type, value));
}

blz_value blz_ir_like(blz_builder *b, blz_value like, double value)
{
    return blz_ir_constant(b, blz_ir_type(b, like), value);
}

blz_value blz_ir_parameter(blz_builder *b, int slot)
{
    blz_instruction parameter = blank(BLZ_IR_PARAMETER, b->parameters[slot].type);

    parameter.slot = (int16_t)slot;
    return add(b, &parameter);
}

blz_value blz_ir_position(blz_builder *b, const blz_form *form)
{
    blz_instruction position = blank(BLZ_IR_POSITION, b->kernel.index_type);

    position.form = add_form(b, form);
    return add(b, &position);
}

blz_value blz_ir_within(blz_builder *b, const blz_form *form, int bound_slot)
{
    blz_instruction within = blank(BLZ_IR_WITHIN, BLZ_LOGICAL);

    within.form = add_form(b, form);
    within.slot = (int16_t)bound_slot;
    return add(b, &within);
}

blz_value blz_ir_load(blz_builder *b, int input, int part, const blz_form *form, blz_value shift)
{
    blz_instruction load = blank(BLZ_IR_LOAD, blz_real_type(b->inputs[input].type));

    load.slot = (int16_t)input;
    load.part = (int16_t)part;
    load.form = add_form(b, form);
    load.args[0] = shift;
    return add(b, &load);
}

blz_value blz_ir_random(blz_builder *b, blz_type type, blz_generator generator,
                        blz_distribution distribution, int seed_slot, const blz_form *form,
                        blz_value shift)
{
    blz_instruction draw = blank(BLZ_IR_RANDOM, type);

    draw.op = (int16_t)generator;
    draw.part = (int16_t)distribution;
    draw.slot = (int16_t)seed_slot;
    draw.form = add_form(b, form);
    draw.args[0] = shift;
    return add(b, &draw);
}

blz_value blz_ir_state(blz_builder *b, int accumulator, int side)
{
    blz_instruction state = blank(BLZ_IR_STATE, (blz_type)b->accumulators[accumulator].type);

    state.slot = (int16_t)accumulator;
    state.part = (int16_t)side;
    return add(b, &state);
}

blz_value blz_ir_ternary(blz_builder *b, blz_op op, blz_value x, blz_value y, blz_value z)
{
    const blz_signature signature = blz_ops[op].signature;
    blz_type type = blz_ir_type(b, z == BLZ_NO_VALUE ? x : z);

    if (signature == BLZ_SIGNATURE_TEST || signature == BLZ_SIGNATURE_COMPARE)
        type = BLZ_LOGICAL;

    blz_instruction apply = blank(BLZ_IR_APPLY, type);
    apply.op = (int16_t)op;
    apply.args[0] = x;
    apply.args[1] = y;
    apply.args[2] = z;
    return add(b, &apply);
}

blz_value blz_ir_binary(blz_builder *b, blz_op op, blz_value x, blz_value y)
{
    return blz_ir_ternary(b, op, x, y, BLZ_NO_VALUE);
}

blz_value blz_ir_unary(blz_builder *b, blz_op op, blz_value x)
{
    return blz_ir_binary(b, op, x, BLZ_NO_VALUE);
}

blz_value blz_ir_with(blz_builder *b, blz_op op, blz_value x, double constant)
{
    return blz_ir_binary(b, op, x, blz_ir_like(b, x, constant));
}

blz_value blz_ir_select(blz_builder *b, blz_value condition, blz_value yes, blz_value no)
{
    return blz_ir_ternary(b, BLZ_OP_SELECT, condition, yes, no);
}

blz_value blz_ir_convert(blz_builder *b, blz_value x, blz_type type)
{
    blz_instruction convert = blank(BLZ_IR_CONVERT, type);

    convert.args[0] = x;
    return blz_ir_type(b, x) == type ? x : add(b, &convert);
}

blz_value blz_ir_bits(blz_builder *b, blz_value x)
{
    blz_instruction bits = blank(BLZ_IR_BITS, BLZ_UINT64);

    bits.args[0] = x;
    return add(b, &bits);
}

blz_value blz_ir_check(blz_builder *b, int cause, blz_value x, blz_value outside)
{
    blz_instruction check = blank(BLZ_IR_CHECK, blz_ir_type(b, x));

    if (b->active != BLZ_NO_VALUE)
        outside = blz_ir_binary(b, BLZ_OP_AND, outside, b->active);
    check.op = (int16_t)cause;
    check.args[0] = x;
    check.args[1] = outside;
    return add(b, &check);
}

/* Until the kernel is finished, `slot` is the guard or loop around this one. */
void blz_ir_open(blz_builder *b, blz_instruction_kind kind, blz_value condition)
{
    blz_instruction opening = blank(kind, BLZ_LOGICAL);

    opening.args[0] = condition;
    opening.slot = b->open;
    b->open = append(b, &opening);
}

/* What was computed inside is shared no further. */
void blz_ir_close(blz_builder *b, blz_value again)
{
    blz_draft *draft = &b->drafts[b->routine];
    blz_instruction end =
        blank(again == BLZ_NO_VALUE ? BLZ_IR_END_GUARD : BLZ_IR_REPEAT, BLZ_LOGICAL);

    end.args[0] = again;
    append(b, &end);
    if (b->too_large)
        return;
    for (blz_value *bucket = draft->buckets; bucket < draft->buckets + BLZ_BUILDER_BUCKETS;
         bucket++) {
        while (*bucket > b->open)
            *bucket = draft->next_in_bucket[*bucket];
    }
    b->open = draft->code[b->open].slot;
}

blz_value blz_ir_cell(blz_builder *b, blz_value first)
{
    blz_instruction cell = blank(BLZ_IR_CELL, blz_ir_type(b, first));

    cell.args[0] = first;
    return append(b, &cell);
}

void blz_ir_next(blz_builder *b, blz_value cell, blz_value value)
{
    blz_instruction next = blank(BLZ_IR_NEXT, blz_ir_type(b, cell));

    next.args[0] = cell;
    next.args[1] = value;
    append(b, &next);
}
