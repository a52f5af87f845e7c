/* Turns a draft into a kernel: finds what each output depends on, and drops the rest. */
#include "base/error.h"
#include "kernel/builder.h"

#include <stdlib.h>
#include <string.h>

/* Gives each guard and loop the place of its end. */
static void link_regions(blz_routine *routine)
{
    int16_t open = BLZ_NO_VALUE;

    for (int value = 0; value < routine->count; value++) {
        blz_instruction *instruction = &routine->code[value];

        if (instruction->kind == BLZ_IR_GUARD || instruction->kind == BLZ_IR_LOOP) {
            instruction->slot = open;
            open = (int16_t)value;
        } else if (instruction->kind == BLZ_IR_END_GUARD || instruction->kind == BLZ_IR_REPEAT) {
            blz_instruction *opening = &routine->code[open];
            open = opening->slot;
            opening->slot = (int16_t)value;
        }
    }
}

static bool add_feeds(blz_draft *draft, int value, uint32_t feeds)
{
    const bool grew = (feeds & ~draft->feeds[value]) != 0;

    draft->feeds[value] |= feeds;
    return grew;
}

/* A guard is needed by what it holds, and a loop by its cells. These dependencies run against the
 * order of the code, so one that is new calls for another trace. */
static bool trace_control(blz_draft *draft, int value)
{
    const blz_instruction *code = draft->code;
    uint32_t feeds = 0;

    if (code[value].kind == BLZ_IR_NEXT)
        return add_feeds(draft, value, draft->feeds[code[value].args[0]]);
    if (code[value].kind == BLZ_IR_GUARD) {
        for (int inner = value + 1; inner < code[value].slot; inner++)
            feeds |= draft->feeds[inner];
    } else if (code[value].kind == BLZ_IR_LOOP) {
        for (int cell = value - 1; code[cell].kind == BLZ_IR_CELL; cell--)
            feeds |= draft->feeds[cell];
    } else {
        return false;
    }
    draft->feeds[value] |= feeds;
    return add_feeds(draft, code[value].slot, feeds);
}

static bool trace_once(blz_builder *b, blz_routine_id id, uint32_t *state_feeds)
{
    blz_draft *draft = &b->drafts[id];
    bool again = false;

    for (int value = b->kernel.routines[id].count - 1; value >= 0; value--) {
        blz_instruction *instruction = &draft->code[value];

        again |= trace_control(draft, value);
        const uint32_t feeds = draft->feeds[value];
        for (int i = 0; i < 3 && instruction->args[i] != BLZ_NO_VALUE; i++) {
            const blz_value arg = instruction->args[i];
            again |= add_feeds(draft, arg, feeds) && draft->code[arg].kind == BLZ_IR_CELL;
        }
        if (instruction->kind == BLZ_IR_LOAD) {
            b->inputs[instruction->slot].feeds |= feeds;
        } else if (instruction->kind == BLZ_IR_STATE) {
            state_feeds[b->accumulators[instruction->slot].leader] |= feeds;
        } else if (instruction->kind == BLZ_IR_CHECK || instruction->kind == BLZ_IR_LOOP) {
            instruction->number.bits = feeds & ((UINT32_C(1) << BLZ_MAX_OUTPUTS) - 1);
            b->kernel.checked |= (uint32_t)instruction->number.bits;
        }
    }
    return again;
}

static void trace_routine(blz_builder *b, blz_routine_id id, uint32_t *state_feeds)
{
    link_regions(&b->kernel.routines[id]);
    for (bool again = true; again;)
        again = trace_once(b, id, state_feeds);
}

static void trace_dependencies(blz_builder *b)
{
    const uint32_t accumulated = UINT32_C(1) << BLZ_MAX_OUTPUTS; /* keeps code with no output */
    uint32_t state_feeds[BLZ_MAX_ACCUMULATORS] = {0};

    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++)
        memset(b->drafts[id].feeds, 0, (size_t)b->kernel.routines[id].count * sizeof(uint32_t));
    for (int i = 0; i < b->kernel.output_count; i++) {
        const blz_output *output = &b->outputs[i];
        for (int part = 0; part < blz_part_count((blz_type)output->type); part++)
            b->drafts[output->routine].feeds[output->parts[part]] |= UINT32_C(1) << i;
    }

    trace_routine(b, BLZ_EPILOGUE, state_feeds);
    for (int i = 0; i < b->kernel.accumulator_count; i++) {
        const blz_accumulator *accumulator = &b->accumulators[i];
        const uint32_t feeds = state_feeds[accumulator->leader] | accumulated;
        b->drafts[BLZ_BODY].feeds[accumulator->element] |= feeds;
        b->drafts[BLZ_COMBINE].feeds[accumulator->combined] |= feeds;
    }
    trace_routine(b, BLZ_COMBINE, state_feeds);
    trace_routine(b, BLZ_BODY, state_feeds);
}

static void drop_dead_code(blz_builder *b, blz_routine_id id)
{
    blz_routine *routine = &b->kernel.routines[id];
    blz_value moved_to[BLZ_MAX_INSTRUCTIONS];
    blz_value kept = 0;

    for (int value = 0; value < routine->count; value++) {
        blz_instruction instruction = routine->code[value];
        moved_to[value] = kept;
        if (!b->drafts[id].feeds[value])
            continue;
        for (int i = 0; i < 3 && instruction.args[i] != BLZ_NO_VALUE; i++)
            instruction.args[i] = moved_to[instruction.args[i]];
        routine->code[kept++] = instruction;
    }
    routine->count = kept;
    link_regions(routine);

    for (int i = 0; i < b->kernel.output_count; i++) {
        blz_output *output = &b->outputs[i];
        if (output->routine != (int)id)
            continue;
        for (int part = 0; part < blz_part_count((blz_type)output->type); part++)
            output->parts[part] = moved_to[output->parts[part]];
    }
    for (int i = 0; i < b->kernel.accumulator_count; i++) {
        blz_accumulator *accumulator = &b->accumulators[i];
        if (id == BLZ_BODY)
            accumulator->element = moved_to[accumulator->element];
        else if (id == BLZ_COMBINE)
            accumulator->combined = moved_to[accumulator->combined];
    }
}

static int cost_of(const blz_instruction *instruction)
{
    switch (instruction->kind) {
    case BLZ_IR_APPLY:
        return blz_ops[instruction->op].cost;
    case BLZ_IR_LOAD:
        return BLZ_MEMORY_COST;
    case BLZ_IR_RANDOM:
        return BLZ_RANDOM_COST;
    case BLZ_IR_CONSTANT:
    case BLZ_IR_PARAMETER:
        return 0;
    default:
        return 1;
    }
}

static void summarise(blz_kernel *kernel)
{
    kernel->cost = BLZ_MEMORY_COST * kernel->output_count;
    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++) {
        const blz_routine *routine = &kernel->routines[id];
        int loops = 0;

        for (int value = 0; value < routine->count; value++) {
            const blz_instruction *instruction = &routine->code[value];

            loops += (instruction->kind == BLZ_IR_LOOP) - (instruction->kind == BLZ_IR_REPEAT);
            kernel->uses_double |= instruction->type == BLZ_DOUBLE;
            kernel->has_loops |= loops > 0;
            if (id != BLZ_EPILOGUE)
                kernel->cost += cost_of(instruction) * (loops > 0 ? BLZ_GUESSED_TURNS : 1);
        }
    }
}

static blz_digest digest_structure(const blz_kernel *kernel)
{
    uint8_t header[8 + BLZ_MAX_INPUTS + BLZ_MAX_PARAMETERS] = {
        (uint8_t)kernel->grid.count,       (uint8_t)kernel->grid.reduced_begin,
        (uint8_t)kernel->grid.reduced_end, (uint8_t)kernel->index_type,
        (uint8_t)kernel->form_count,       (uint8_t)kernel->input_count};
    size_t size = 8;

    for (int i = 0; i < kernel->input_count; i++)
        header[size++] = (uint8_t)kernel->inputs[i].type;
    for (int i = 0; i < kernel->parameter_count; i++)
        header[size++] = (uint8_t)kernel->parameters[i].type;

    blz_digest digest = blz_digest_add((blz_digest){0}, header, size);
    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++) {
        const blz_routine *routine = &kernel->routines[id];
        digest =
            blz_digest_add(digest, routine->code, (size_t)routine->count * sizeof(blz_instruction));
    }
    digest = blz_digest_add(digest, kernel->accumulators,
                            (size_t)kernel->accumulator_count * sizeof(blz_accumulator));
    return blz_digest_add(digest, kernel->outputs,
                          (size_t)kernel->output_count * sizeof(blz_output));
}

/* Copies a table to the end of `memory`; with no memory, only adds up the size. */
static void *append_table(char *memory, size_t *size, void *table, int count, size_t item_size)
{
    const size_t bytes = (size_t)count * item_size;
    const size_t start = *size;

    *size += (bytes + 7) / 8 * 8;
    return memory ? memcpy(memory + start, table, bytes) : table;
}

static size_t pack(blz_kernel *k, char *memory)
{
    size_t size = sizeof *k;

    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++) {
        blz_routine *routine = &k->routines[id];
        routine->code =
            append_table(memory, &size, routine->code, routine->count, sizeof *routine->code);
    }
    k->forms = append_table(memory, &size, k->forms, k->form_count, sizeof *k->forms);
    k->parameters =
        append_table(memory, &size, k->parameters, k->parameter_count, sizeof *k->parameters);
    k->inputs = append_table(memory, &size, k->inputs, k->input_count, sizeof *k->inputs);
    k->outputs = append_table(memory, &size, k->outputs, k->output_count, sizeof *k->outputs);
    k->accumulators =
        append_table(memory, &size, k->accumulators, k->accumulator_count, sizeof *k->accumulators);
    return size;
}

blz_status blz_builder_finish(blz_builder *b, blz_kernel **out)
{
    trace_dependencies(b);
    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++)
        drop_dead_code(b, (blz_routine_id)id);
    summarise(&b->kernel);
    b->kernel.structure = digest_structure(&b->kernel);

    blz_kernel *kernel = malloc(pack(&b->kernel, NULL));
    *out = kernel;
    if (!kernel)
        return blz_fail_host_memory();
    *kernel = b->kernel;
    pack(kernel, (char *)kernel);
    return BLZ_OK;
}
