/* The frame of a kernel: which points each thread visits, and how a team combines its results. */
#include "kernel/emitter.h"

/* A thread sums in stretches, and then the stretches, so that long sums stay accurate. */
enum { STRETCH = 64, MOST_COST_TO_UNROLL = 40 };

static void emit_signature(blz_emitter *e)
{
    const blz_kernel *kernel = e->kernel;
    blz_text *text = &e->text;

    blz_text_line(text, "KERNEL(%d) void " BLZ_ENTRY_POINT "(", e->layout->block_threads);
    for (int i = 0; i < kernel->input_count; i++)
        blz_text_line(text, "    GLOBAL const %s *RESTRICT in%d,",
                      blz_c_type(kernel->inputs[i].type), i);
    for (int i = 0; i < kernel->output_count; i++)
        blz_text_line(text, "    GLOBAL %s *RESTRICT out%d,",
                      blz_c_type((blz_type)kernel->outputs[i].type), i);
    if (kernel->checked)
        blz_text_line(text, "    GLOBAL uint32_t *RESTRICT faults,");
    blz_text_line(text, "    const struct arguments p)");
    blz_text_line(text, "{");
}

/* Splits `point`, which counts through the kept or the reduced axes, into their coordinates. */
static void emit_coordinates(blz_emitter *e, bool reduced, const char *point)
{
    const blz_grid *grid = &e->kernel->grid;
    blz_phrase rest = blz_phrase_of("%s", point);

    for (int axis = 0; axis < grid->count; axis++) {
        if (blz_axis_is_reduced(grid, axis) != reduced)
            continue;
        if (blz_axis_is_last(grid, axis)) {
            blz_text_line(&e->text, "const index_t i%d = %s;", axis, rest.text);
            return;
        }
        if (e->kernel->index_type == BLZ_INT32)
            blz_text_line(&e->text,
                          "const index_t rest%d = (MUL_HI((uint32_t)%s, p.magic%d) + %s) >> "
                          "p.shift%d;",
                          axis, rest.text, axis, rest.text, axis);
        else
            blz_text_line(&e->text, "const index_t rest%d = %s / p.extent%d;", axis, rest.text,
                          axis);
        blz_text_line(&e->text, "const index_t i%d = %s - rest%d * p.extent%d;", axis, rest.text,
                      axis, axis);
        rest = blz_phrase_of("rest%d", axis);
    }
}

static void emit_body_at(blz_emitter *e, bool reduced, const char *point)
{
    if (e->layout->ragged)
        blz_text_line(&e->text, "const int live = (int)min(p.%s - %s, (index_t)%d);",
                      reduced ? "reduced" : "kept", point, e->layout->lanes);
    emit_coordinates(e, reduced, point);
    blz_emit_routine(e, BLZ_BODY);
}

static void emit_fault_stores(blz_emitter *e, const blz_instruction *check)
{
    for (int output = 0; output < e->kernel->output_count; output++) {
        if (check->number.bits >> output & 1)
            blz_text_line(&e->text, "faults[p.fault_slot + %d] = %d;", output, check->op + 1);
    }
}

/* Checks gather in a flag each, which is declared first and reported last. */
static void emit_check_flags(blz_emitter *e, bool report)
{
    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++) {
        const blz_routine *routine = &e->kernel->routines[id];
        for (int value = 0; value < routine->count; value++) {
            if (routine->code[value].kind != BLZ_IR_CHECK)
                continue;
            if (!report) {
                blz_text_line(&e->text, "int outside%d_%d = 0;", id, value);
                continue;
            }
            blz_text_line(&e->text, "if (outside%d_%d) {", id, value);
            emit_fault_stores(e, &routine->code[value]);
            blz_text_line(&e->text, "}");
        }
    }
}

static void emit_map(blz_emitter *e)
{
    blz_text_line(&e->text, "const index_t point = ((index_t)BLOCK * %d + (index_t)THREAD) * %d;",
                  e->layout->block_threads, e->layout->lanes);
    blz_text_line(&e->text, "if (point < p.kept) {");
    emit_body_at(e, false, "point");
    blz_text_line(&e->text, "}");
}

static void emit_state_functions(blz_emitter *e)
{
    const blz_accumulator *accumulators = e->kernel->accumulators;
    const int count = e->kernel->accumulator_count;
    blz_text *text = &e->text;

    blz_text_line(text, "struct state {");
    for (int i = 0; i < count; i++)
        blz_text_line(text, "%s a%d;", blz_c_type((blz_type)accumulators[i].type), i);
    blz_text_line(text, "};\n");

    blz_text_line(text, "FUNCTION struct state identity(void) {");
    blz_text_line(text, "struct state total;");
    for (int i = 0; i < count; i++)
        blz_text_line(text, "total.a%d = %s;", i,
                      blz_literal((blz_type)accumulators[i].type, accumulators[i].identity).text);
    blz_text_line(text, "return total;");
    blz_text_line(text, "}\n");

    blz_text_line(text, "FUNCTION struct state combine(struct state total, struct state other) {");
    blz_emit_routine(e, BLZ_COMBINE);
    for (int i = 0; i < count; i++)
        blz_text_line(text, "total.a%d = v%d;", i, accumulators[i].combined);
    blz_text_line(text, "return total;");
    blz_text_line(text, "}\n");
}

/* Neighbouring threads go along the first axis, whether that is reduced or kept. */
static void emit_team(blz_emitter *e)
{
    const int threads = e->layout->block_threads;
    blz_text *text = &e->text;

    blz_text_line(text, "const int thread = (int)THREAD;");
    blz_text_line(text, "const int team = 1 << p.team_shift;");
    blz_text_line(text, "const int teams = %d >> p.team_shift;", threads);
    if (e->kernel->grid.reduced_begin == 0) {
        blz_text_line(text, "const int member = thread & (team - 1);");
        blz_text_line(text, "const int place = thread >> p.team_shift;");
        blz_text_line(text, "const int spacing = 1;");
    } else {
        blz_text_line(text, "const int member = (thread << p.team_shift) / %d;", threads);
        blz_text_line(text, "const int place = thread & (teams - 1);");
        blz_text_line(text, "const int spacing = teams;");
    }
    blz_text_line(text, "const index_t split = (index_t)BLOCK / p.kept_blocks;");
    blz_text_line(
        text, "const index_t point = ((index_t)BLOCK - split * p.kept_blocks) * teams + place;");
}

static void emit_thread_total(blz_emitter *e)
{
    const int lanes = e->layout->lanes;
    blz_text *text = &e->text;

    blz_text_line(text, "const index_t leap = p.splits * team * %d;", lanes);
    blz_text_line(text, "index_t along = (split * team + member) * %d;", lanes);
    blz_text_line(text,
                  "index_t left = point < p.kept ? (p.reduced - along + leap - 1) / leap : 0;");
    blz_text_line(text, "struct state total = identity();");
    blz_text_line(text, "for (; left > 0; left -= %d) {", STRETCH);
    blz_text_line(text, "const int turns = (int)min(left, (index_t)%d);", STRETCH);
    blz_text_line(text, "struct state stretch = identity();");
    blz_text_line(text, "_Pragma(\"unroll %d\")",
                  e->kernel->cost * lanes <= MOST_COST_TO_UNROLL ? 4 : 1);
    blz_text_line(text, "for (int turn = 0; turn < turns; turn++, along += leap) {");
    emit_body_at(e, true, "along");
    blz_text_line(text, "}");
    blz_text_line(text, "total = combine(total, stretch);");
    blz_text_line(text, "}");
}

static void emit_reduction(blz_emitter *e)
{
    blz_text *text = &e->text;

    blz_text_line(text, "SHARED struct state totals[%d];", e->layout->block_threads);
    emit_team(e);
    emit_coordinates(e, false, "point");
    emit_thread_total(e);

    blz_text_line(text, "totals[thread] = total;");
    blz_text_line(text, "for (int gap = team / 2; gap > 0; gap /= 2) {");
    blz_text_line(text, "BARRIER();");
    blz_text_line(text, "if (member < gap)");
    blz_text_line(text,
                  "    totals[thread] = combine(totals[thread], totals[thread + gap * spacing]);");
    blz_text_line(text, "}");
    blz_text_line(text, "if (member == 0 && point < p.kept) {");
    blz_text_line(text, "total = totals[thread];");
    blz_emit_routine(e, BLZ_EPILOGUE);
    blz_text_line(text, "}");
}

blz_status blz_emit(const blz_dialect *dialect, const blz_kernel *kernel, const blz_layout *layout,
                    char **out)
{
    blz_emitter e = {.dialect = dialect, .kernel = kernel, .layout = layout};
    const bool reduces = blz_grid_reduces(&kernel->grid);

    blz_emit_prelude(&e);
    if (reduces)
        emit_state_functions(&e);
    emit_signature(&e);
    emit_check_flags(&e, false);
    if (reduces)
        emit_reduction(&e);
    else
        emit_map(&e);
    emit_check_flags(&e, true);
    blz_text_line(&e.text, "}");
    return blz_text_finish(&e.text, out);
}
