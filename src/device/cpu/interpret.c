/* Runs a routine on a tile. What is the same all along the tile is computed once. */
#include "device/cpu/worker.h"
#include "kernel/cause.h"

#include <string.h>

/* Where the whole tile takes one side, as it mostly does in an assignment. */
static blz_span choose(const blz_instruction *select, const blz_span *values, int count, void *out)
{
    const bool takes_first = *(const uint8_t *)values[select->args[0]].data;
    const blz_span chosen = values[select->args[takes_first ? 1 : 2]];
    const size_t size = blz_type_size((blz_type)select->type);

    memmove(out, chosen.data, chosen.uniform ? size : size * (size_t)count);
    return (blz_span){out, chosen.uniform};
}

static blz_span apply(blz_worker *w, blz_routine_id id, int value, int count, void *out)
{
    const blz_instruction *code = w->kernel->routines[id].code;
    const blz_value *args = code[value].args;
    const blz_cpu_op op = w->program->steps[id][value].op;
    const blz_span *values = w->values[id];
    blz_operands operands = {.function = op.function};
    unsigned uniform = 0;
    int arity = 0;

    if (code[value].kind == BLZ_IR_APPLY && code[value].op == BLZ_OP_SELECT &&
        values[args[0]].uniform)
        return choose(&code[value], values, count, out);
    for (; arity < 3 && args[arity] != BLZ_NO_VALUE; arity++) {
        operands.in[arity] = values[args[arity]].data;
        uniform |= (unsigned)values[args[arity]].uniform << arity;
    }
    for (int i = arity; i < 3; i++)
        operands.in[i] = operands.in[0];

    if (uniform == (1U << arity) - 1) {
        op.loop(1, out, &operands);
        return (blz_span){out, true};
    }
    if (arity == 2 && !op.function) {
        operands.uniform = (blz_uniformity)uniform;
        uniform = 0;
    }
    for (int i = 0; uniform >> i; i++) {
        if (uniform >> i & 1) {
            char *filled = blz_register_at(w->scratch, i);
            blz_cpu_copy((blz_type)code[args[i]].type, filled, 1, operands.in[i], 0, count);
            operands.in[i] = filled;
        }
    }
    op.loop((size_t)count, out, &operands);
    return (blz_span){out, false};
}

void blz_cpu_flag(const blz_worker *w, const blz_instruction *instruction, int cause)
{
    uint32_t *faults = w->launch->faults;

    for (int output = 0; output < w->kernel->output_count; output++) {
        if (instruction->number.bits >> output & 1)
            __atomic_store_n(&faults[w->launch->fault_slot + output], (uint32_t)cause + 1,
                             __ATOMIC_RELAXED);
    }
}

/* After an interrupt, the values that reach a check mean nothing. */
static void check(const blz_worker *w, const blz_instruction *instruction, blz_span outside,
                  int count)
{
    if (memchr(outside.data, 1, outside.uniform ? 1 : (size_t)count))
        blz_cpu_flag(w, instruction, w->interrupted ? BLZ_CAUSE_INTERRUPT : instruction->op);
}

static void *place_for(const blz_worker *w, blz_routine_id id, int value)
{
    void *target = w->targets[id][value];

    if (target)
        return target;
    return blz_register_at(w->registers, w->program->steps[id][value].regs[BLZ_OWN_REGISTER]);
}

static blz_span read_shifted(blz_worker *w, blz_routine_id id, int value)
{
    const blz_instruction *code = w->kernel->routines[id].code;
    const blz_value by = code[value].args[0];
    const blz_shift *shift =
        by == BLZ_NO_VALUE ? NULL : &(blz_shift){w->values[id][by], (blz_type)code[by].type};

    if (code[value].kind == BLZ_IR_LOAD)
        return blz_cpu_load(w, &code[value], shift, place_for(w, id, value));
    return blz_cpu_random(w, &code[value], shift, place_for(w, id, value));
}

static blz_span compute(blz_worker *w, blz_routine_id id, int value, int count)
{
    const blz_instruction *instruction = &w->kernel->routines[id].code[value];
    const blz_span *values = w->values[id];
    const blz_value first = instruction->args[0];

    switch (instruction->kind) {
    case BLZ_IR_CONSTANT:
        return (blz_span){&instruction->number, true};
    case BLZ_IR_PARAMETER:
        return (blz_span){&w->kernel->parameters[instruction->slot].number, true};
    case BLZ_IR_STATE:
        return w->states[instruction->part][instruction->slot];
    case BLZ_IR_CHECK:
        check(w, instruction, values[instruction->args[1]], count);
        return values[first];
    case BLZ_IR_BITS:
    case BLZ_IR_CELL:
        return values[first];
    case BLZ_IR_POSITION:
        return blz_cpu_position(w, instruction, place_for(w, id, value));
    case BLZ_IR_WITHIN:
        return blz_cpu_within(w, instruction, place_for(w, id, value));
    case BLZ_IR_LOAD:
    case BLZ_IR_RANDOM:
        return read_shifted(w, id, value);
    default:
        return apply(w, id, value, count, place_for(w, id, value));
    }
}

void blz_cpu_run_range(blz_worker *w, blz_routine_id id, int first, int end, int count)
{
    const blz_instruction *code = w->kernel->routines[id].code;

    for (int value = first; value < end; value++) {
        if (code[value].kind == BLZ_IR_LOOP) {
            blz_cpu_run_loop(w, id, value, count);
            value = code[value].slot;
        } else if (code[value].kind == BLZ_IR_GUARD) {
            if (blz_cpu_skip_guard(w, id, value, count))
                value = code[value].slot;
        } else if (code[value].kind != BLZ_IR_END_GUARD) {
            w->values[id][value] = compute(w, id, value, count);
        }
    }
}

void blz_cpu_run(blz_worker *w, blz_routine_id id, int count)
{
    const blz_kernel *kernel = w->kernel;

    for (int slot = 0; slot < kernel->output_count; slot++) {
        const blz_output *output = &kernel->outputs[slot];
        if (output->routine != (int)id)
            continue;

        blz_value source = output->parts[0];
        while (kernel->routines[id].code[source].kind == BLZ_IR_CHECK)
            source = kernel->routines[id].code[source].args[0];
        w->targets[id][source] = blz_cpu_output_target(w, slot);
    }
    blz_cpu_run_range(w, id, 0, kernel->routines[id].count, count);
    for (int slot = 0; slot < kernel->output_count; slot++) {
        if (kernel->outputs[slot].routine == (int)id)
            blz_cpu_store(w, slot, w->values[id]);
    }
}
