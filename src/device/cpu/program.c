#include "device/cpu/program.h"

#include "base/error.h"
#include "base/numbers.h"

#include <stdlib.h>

typedef struct {
    blz_value holder[BLZ_MAX_INSTRUCTIONS];   /* the instruction whose memory has the value */
    blz_value last_use[BLZ_MAX_INSTRUCTIONS]; /* of a holder */
} lifetimes;

static bool passes_through(const blz_instruction *instruction)
{
    return instruction->kind == BLZ_IR_CHECK || instruction->kind == BLZ_IR_BITS;
}

static bool needs_register(const blz_instruction *instruction)
{
    return !passes_through(instruction) && instruction->kind != BLZ_IR_CONSTANT &&
           instruction->kind != BLZ_IR_PARAMETER && instruction->kind != BLZ_IR_STATE;
}

static void find_lifetimes(const blz_kernel *kernel, blz_routine_id id, lifetimes *life)
{
    const blz_routine *routine = &kernel->routines[id];
    const blz_value end = (blz_value)routine->count;

    for (blz_value value = 0; value < end; value++) {
        const blz_instruction *instruction = &routine->code[value];
        life->holder[value] = value;
        if (passes_through(instruction))
            life->holder[value] = life->holder[instruction->args[0]];
        life->last_use[value] = value;
        for (int i = 0; i < 3 && instruction->args[i] != BLZ_NO_VALUE; i++)
            life->last_use[life->holder[instruction->args[i]]] = value;
    }
    for (int i = 0; i < kernel->output_count; i++) {
        const blz_output *output = &kernel->outputs[i];
        for (int part = 0; part < blz_part_count((blz_type)output->type); part++) {
            if (output->routine == (int)id)
                life->last_use[life->holder[output->parts[part]]] = end;
        }
    }
    for (int i = 0; i < kernel->accumulator_count; i++) {
        if (id == BLZ_BODY)
            life->last_use[life->holder[kernel->accumulators[i].element]] = end;
        else if (id == BLZ_COMBINE)
            life->last_use[life->holder[kernel->accumulators[i].combined]] = end;
    }
}

/* The register freed last is taken first, as it is likeliest to be in cache. A result never shares
 * one with its operands, whose elements may have another size. */
static int assign_registers(const blz_routine *routine, lifetimes *life, int first,
                            blz_cpu_step *steps)
{
    int16_t spare[BLZ_MAX_INSTRUCTIONS];
    int spare_count = 0;
    int next = first;

    for (int value = 0; value < routine->count; value++) {
        const blz_instruction *instruction = &routine->code[value];

        steps[value].reg = -1;
        if (needs_register(instruction))
            steps[value].reg = (int16_t)(spare_count > 0 ? spare[--spare_count] : next++);
        for (int i = 0; i < 3 && instruction->args[i] != BLZ_NO_VALUE; i++) {
            const blz_value holder = life->holder[instruction->args[i]];
            if (life->last_use[holder] == value && steps[holder].reg >= 0) {
                spare[spare_count++] = steps[holder].reg;
                life->last_use[holder] = BLZ_NO_VALUE;
            }
        }
    }
    return next;
}

static void choose_loops(const blz_routine *routine, blz_cpu_step *steps)
{
    for (int value = 0; value < routine->count; value++) {
        const blz_instruction *instruction = &routine->code[value];

        if (instruction->kind == BLZ_IR_APPLY) {
            const blz_value last = instruction->args[blz_ops[instruction->op].arity - 1];
            steps[value].op =
                blz_cpu_find_op((blz_op)instruction->op, (blz_type)routine->code[last].type);
        } else if (instruction->kind == BLZ_IR_CONVERT) {
            const int from = routine->code[instruction->args[0]].type;
            steps[value].op.loop = blz_cpu_loops->types[from]->convert[instruction->type];
        }
    }
}

static void find_updates_in_place(const blz_kernel *kernel, const lifetimes *life,
                                  blz_cpu_program *program)
{
    const blz_routine *combine = &kernel->routines[BLZ_COMBINE];

    for (int value = 0; value < combine->count; value++) {
        const blz_instruction *state = &combine->code[value];
        if (state->kind == BLZ_IR_STATE && state->part == 0)
            program->updates_in_place[state->slot] =
                life->last_use[value] <= kernel->accumulators[state->slot].combined;
    }
}

blz_status blz_cpu_translate(const blz_kernel *kernel, void **out)
{
    size_t step_count = 0;

    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++)
        step_count += (size_t)kernel->routines[id].count;
    blz_cpu_program *program = calloc(1, sizeof *program + step_count * sizeof(blz_cpu_step));
    if (!program)
        return blz_fail_host_memory();

    blz_cpu_step *steps = (blz_cpu_step *)(program + 1);
    for (blz_routine_id id = 0; id < BLZ_ROUTINE_COUNT; id++) {
        const blz_routine *routine = &kernel->routines[id];
        lifetimes life = {0};

        find_lifetimes(kernel, id, &life);
        if (id == BLZ_COMBINE)
            find_updates_in_place(kernel, &life, program);
        /* Each routine has its own registers: the body's results outlive a combine. */
        program->register_count = assign_registers(routine, &life, program->register_count, steps);
        program->longest_routine = (int)blz_max(program->longest_routine, routine->count);
        choose_loops(routine, steps);
        program->steps[id] = steps;
        steps += routine->count;
    }
    *out = program;
    return BLZ_OK;
}
