/* Chooses which of a routine's values get names, and writes its statements. */
#include "export/routine.h"

#include <stdlib.h>

enum { WIDEST_EXPRESSION = 64, WIDEST_REPEATED = 16 };

typedef struct {
    blz_written_routine routine;
    blz_writer *writer;
    blz_text *text;
    blz_routine_id id;
    int name_count;
} writing;

static bool is_frame(const blz_instruction *instruction)
{
    return instruction->kind == BLZ_IR_GUARD || instruction->kind == BLZ_IR_END_GUARD ||
           instruction->kind == BLZ_IR_LOOP || instruction->kind == BLZ_IR_REPEAT;
}

/* ---- Choosing ---- */

static void note_use(blz_written_routine *r, int value, int user, int times)
{
    blz_written_value *used = &r->values[r->values[value].stands_for];

    used->uses += times;
    used->last_use = user;
}

/* A cell's next value is needed after other cells have changed, so it is never written inline,
 * and a cell that it comes from is copied first. */
static void note_instruction(blz_written_routine *r, int value)
{
    const blz_instruction *instruction = &r->code[value];
    blz_written_value *own = &r->values[value];

    own->stands_for = value;
    r->values[value + 1].block = own->block + is_frame(instruction);
    if (instruction->kind == BLZ_IR_CHECK) {
        own->stands_for = r->values[instruction->args[0]].stands_for;
        note_use(r, instruction->args[1], value, 1);
    } else if (instruction->kind == BLZ_IR_NEXT) {
        const int next = r->values[instruction->args[1]].stands_for;
        own->stands_for = r->code[next].kind == BLZ_IR_CELL ? value : next;
        note_use(r, next, value, 2);
    } else {
        for (int i = 0; i < 3 && instruction->args[i] != BLZ_NO_VALUE; i++)
            note_use(r, instruction->args[i], value, blz_times_mentioned(r, value, i));
    }
}

static void note_results(blz_written_routine *r, blz_routine_id id)
{
    const blz_kernel *kernel = r->stage->kernel;

    for (int i = 0; i < kernel->output_count; i++) {
        const blz_output *output = &kernel->outputs[i];
        const int parts = output->routine == (int)id ? blz_part_count((blz_type)output->type) : 0;
        for (int part = 0; part < parts; part++)
            note_use(r, output->parts[part], r->count, 1);
    }
    for (int i = 0; i < kernel->accumulator_count && id != BLZ_EPILOGUE; i++) {
        const blz_accumulator *accumulator = &kernel->accumulators[i];
        note_use(r, id == BLZ_BODY ? accumulator->element : accumulator->combined, r->count, 1);
    }
}

static int width_of(const blz_written_routine *r, int value)
{
    blz_text expression = {0};

    blz_write_expression(&expression, r, value);
    free(expression.data);
    return expression.length;
}

/* C widens a narrow integer, which only an assignment would wrap again. */
static bool keeps_its_type(const blz_instruction *instruction)
{
    const blz_type type = (blz_type)instruction->type;

    return instruction->kind != BLZ_IR_APPLY || blz_type_size(type) >= sizeof(int) ||
           (type == BLZ_LOGICAL && blz_ops[instruction->op].signature != BLZ_SIGNATURE_ANY);
}

static bool can_be_inline(const blz_written_routine *r, int value)
{
    const blz_instruction *instruction = &r->code[value];
    const blz_written_value *own = &r->values[value];

    switch (instruction->kind) {
    case BLZ_IR_CONSTANT:
    case BLZ_IR_PARAMETER:
    case BLZ_IR_STATE:
        return true;
    case BLZ_IR_CELL:
    case BLZ_IR_NEXT:
        return false;
    default:
        if (instruction->kind == BLZ_IR_LOAD && instruction->args[0] == BLZ_NO_VALUE &&
            width_of(r, value) <= WIDEST_REPEATED)
            return true;
        return own->uses == 1 && r->values[own->last_use].block == own->block &&
               keeps_its_type(instruction);
    }
}

/* Names the widest operands until the expression is short. */
static void shorten(blz_written_routine *r, int value)
{
    const blz_value *args = r->code[value].args;

    while (width_of(r, value) > WIDEST_EXPRESSION) {
        int widest = BLZ_NO_VALUE;
        int most = WIDEST_REPEATED;

        for (int i = 0; i < 3 && args[i] != BLZ_NO_VALUE; i++) {
            const int operand = r->values[args[i]].stands_for;
            const blz_written_value *used = &r->values[operand];
            if (used->is_inline && used->uses == 1 && used->block == r->values[value].block &&
                width_of(r, operand) > most) {
                widest = operand;
                most = width_of(r, operand);
            }
        }
        if (widest == BLZ_NO_VALUE)
            return;
        r->values[widest].is_inline = false;
    }
}

static void choose_names(blz_written_routine *r, blz_routine_id id)
{
    for (int value = 0; value < r->count; value++)
        note_instruction(r, value);
    note_results(r, id);
    for (int value = 0; value < r->count; value++) {
        if (is_frame(&r->code[value]) || r->values[value].stands_for != value)
            continue;
        shorten(r, value);
        r->values[value].is_inline = can_be_inline(r, value);
    }
}

/* ---- Writing ---- */

/* A line with a value between two texts. */
static void write_around(writing *w, const char *before, int value, const char *after)
{
    blz_text line = {0};

    blz_write_value(&line, &w->routine, value, BLZ_BINDS_LOOSELY);
    blz_text_line(w->text, "%s%s%s", before, blz_text_so_far(&line), after);
    w->text->failed |= line.failed;
    free(line.data);
}

static bool needs_statement(const blz_written_routine *r, int value)
{
    return !is_frame(&r->code[value]) && r->values[value].stands_for == value &&
           !r->values[value].is_inline;
}

static void write_assignment(writing *w, int value)
{
    const blz_instruction *instruction = &w->routine.code[value];
    blz_written_value *own = &w->routine.values[value];

    blz_start_line(w->text);
    if (!own->name) {
        own->name = ++w->name_count;
        blz_text_add(w->text, "%s%s ", instruction->kind == BLZ_IR_CELL ? "" : "const ",
                     blz_c_type((blz_type)instruction->type));
    }
    blz_text_add(w->text, "t%d = ", own->name);
    blz_write_expression(w->text, &w->routine, value);
    blz_text_add(w->text, ";\n");
}

static void write_check(writing *w, const blz_instruction *check)
{
    blz_writer *writer = w->writer;
    int place = 0;

    while (place < writer->cause_count && writer->causes[place] != check->op)
        place++;
    if (place == writer->cause_count)
        writer->causes[writer->cause_count++] = check->op;
    write_around(w, "if (", check->args[1], ")");
    blz_text_line(w->text, "    *fault = %d;", place + 1);
}

/* Values that outlive the braces are declared before them. */
static void open_guard(writing *w, int guard)
{
    blz_written_routine *r = &w->routine;
    const int end = r->code[guard].slot;

    for (int value = guard + 1; value < end; value++) {
        blz_written_value *inner = &r->values[value];
        if (needs_statement(r, value) && inner->last_use > end && !inner->name) {
            inner->name = ++w->name_count;
            blz_text_line(w->text, "%s t%d = 0;", blz_c_type((blz_type)r->code[value].type),
                          inner->name);
        }
    }
    write_around(w, "if (", r->code[guard].args[0], ") {");
}

/* The condition may be a cell, so it is read before they change. */
static void close_loop(writing *w, int end)
{
    const blz_written_routine *r = &w->routine;
    int first = end;

    write_around(w, "again = ", r->code[end].args[0], ";");
    while (r->code[first - 1].kind == BLZ_IR_NEXT)
        first--;
    for (int next = first; next < end; next++) {
        const int cell = r->values[r->code[next].args[0]].name;
        write_around(w, blz_phrase_of("t%d = ", cell).text, next, ";");
    }
    blz_text_line(w->text, "}");
}

static void write_instruction(writing *w, int value)
{
    const blz_instruction *instruction = &w->routine.code[value];

    switch (instruction->kind) {
    case BLZ_IR_CHECK:
        write_check(w, instruction);
        break;
    case BLZ_IR_GUARD:
        open_guard(w, value);
        break;
    case BLZ_IR_END_GUARD:
        blz_text_line(w->text, "}");
        break;
    case BLZ_IR_LOOP:
        write_around(w, "for (bool again = ", instruction->args[0], "; again;) {");
        break;
    case BLZ_IR_REPEAT:
        close_loop(w, value);
        break;
    default:
        if (needs_statement(&w->routine, value))
            write_assignment(w, value);
    }
}

static void write_results(writing *w)
{
    const blz_written_routine *r = &w->routine;
    const blz_kernel *kernel = r->stage->kernel;

    for (int i = 0; i < kernel->output_count; i++) {
        const blz_output *output = &kernel->outputs[i];
        const int parts =
            output->routine == (int)w->id ? blz_part_count((blz_type)output->type) : 0;
        for (int part = 0; part < parts; part++) {
            blz_start_line(w->text);
            blz_write_element(w->text, r, r->stage->outputs[i], output->form, part);
            blz_text_add(w->text, " = ");
            blz_write_value(w->text, r, output->parts[part], BLZ_BINDS_LOOSELY);
            blz_text_add(w->text, ";\n");
        }
    }
    for (int i = 0; i < kernel->accumulator_count && w->id != BLZ_EPILOGUE; i++) {
        const blz_accumulator *accumulator = &kernel->accumulators[i];
        const bool is_body = w->id == BLZ_BODY;
        write_around(w, blz_phrase_of("%s.value%d = ", is_body ? "element" : "both", i + 1).text,
                     is_body ? accumulator->element : accumulator->combined, ";");
    }
}

void blz_write_routine(blz_writer *writer, blz_text *text, const blz_export_stage *stage,
                       blz_routine_id id)
{
    const blz_routine *routine = &stage->kernel->routines[id];
    writing w = {.routine = {writer->program, stage, routine->code, routine->count, {{0}}},
                 .writer = writer,
                 .text = text,
                 .id = id};

    choose_names(&w.routine, id);
    for (int value = 0; value < routine->count; value++)
        write_instruction(&w, value);
    write_results(&w);
}
