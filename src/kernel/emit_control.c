/* Guards and loops, as a thread's own branches. */
#include "kernel/emitter.h"

static void mark_used_after(const blz_kernel *kernel, blz_routine_id id, int end, bool *used)
{
    const blz_routine *routine = &kernel->routines[id];

    for (int value = end; value < routine->count; value++) {
        for (int i = 0; i < 3 && routine->code[value].args[i] != BLZ_NO_VALUE; i++)
            used[routine->code[value].args[i]] = true;
    }
    for (int i = 0; i < kernel->output_count; i++) {
        const blz_output *output = &kernel->outputs[i];
        for (int part = 0; part < blz_part_count((blz_type)output->type); part++)
            used[output->parts[part]] |= output->routine == (int)id;
    }
    for (int i = 0; i < kernel->accumulator_count && id == BLZ_BODY; i++)
        used[kernel->accumulators[i].element] = true;
}

/* Values that outlive the braces are declared before them. */
static void open_guard(blz_emitter *e, blz_routine_id id, int guard)
{
    const blz_instruction *code = e->kernel->routines[id].code;
    bool used[BLZ_MAX_INSTRUCTIONS] = {false};

    mark_used_after(e->kernel, id, code[guard].slot, used);
    for (int value = guard + 1; value < code[guard].slot; value++) {
        if (used[value] && !e->declared[value])
            blz_text_line(&e->text, "%s v%d = 0;", blz_c_type((blz_type)code[value].type), value);
        e->declared[value] |= used[value];
    }
    blz_text_line(&e->text, "if (v%d) {", code[guard].args[0]);
}

/* The condition may be a cell, so it is read before they change. */
static void close_loop(blz_emitter *e, const blz_instruction *code, int end)
{
    blz_text_line(&e->text, "again = v%d;", code[end].args[0]);
    for (int next = end - 1; code[next].kind == BLZ_IR_NEXT; next--)
        blz_text_line(&e->text, "v%d = v%d;", code[next].args[0], next);
    blz_text_line(&e->text, "}");
}

bool blz_emit_control(blz_emitter *e, blz_routine_id id, int value)
{
    const blz_instruction *code = e->kernel->routines[id].code;

    switch (code[value].kind) {
    case BLZ_IR_GUARD:
        open_guard(e, id, value);
        return true;
    case BLZ_IR_END_GUARD:
        blz_text_line(&e->text, "}");
        return true;
    case BLZ_IR_LOOP:
        blz_text_line(&e->text, "for (bool again = v%d; again;) {", code[value].args[0]);
        return true;
    case BLZ_IR_REPEAT:
        close_loop(e, code, value);
        return true;
    default:
        return false;
    }
}
