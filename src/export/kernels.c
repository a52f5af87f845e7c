/* The frames of kernels, and their launches. In C a kernel is loops. On a GPU a thread takes one
 * point, and a reduction is three kernels: partial results, their merging, and the epilogue. */
#include "export/writer.h"

#include <stdlib.h>

enum { STRETCH = 1024 };

typedef struct {
    blz_writer *writer;
    const blz_export_stage *stage;
    const blz_grid *grid;
    int number;
    blz_text kept, reduced; /* their numbers of points, as products */
    blz_text body;          /* of the kernel that is being written */
} framing;

static void write_extent(const framing *f, blz_text *text, int axis, blz_binding_strength needed)
{
    blz_write_count(text, f->writer->program, f->stage->extents + axis, needed);
}

static int count_axes(const framing *f, bool reduced)
{
    const int reduced_count = f->grid->reduced_end - f->grid->reduced_begin;

    return reduced ? reduced_count : f->grid->count - reduced_count;
}

/* A cast keeps a product of plain numbers from overflowing. */
static blz_text points_of(const framing *f, bool reduced)
{
    const blz_formula *formulas = &f->writer->program->formulas[f->stage->extents];
    blz_text product = {0};

    for (int axis = 0; axis < f->grid->count; axis++) {
        if (blz_axis_is_reduced(f->grid, axis) != reduced)
            continue;
        if (product.length > 0)
            blz_text_add(&product, " * ");
        else if (!formulas[axis].varies && count_axes(f, reduced) > 1)
            blz_text_add(&product, "(int64_t)");
        write_extent(f, &product, axis, BLZ_BINDS_AS_PRODUCT);
    }
    if (product.length == 0)
        blz_text_add(&product, "1");
    return product;
}

/* Where there are several axes, splits `i` or `j` into the coordinates that `user` mentions. */
static void write_coordinates(framing *f, bool reduced, const blz_text *user)
{
    for (int axis = 0; axis < f->grid->count && count_axes(f, reduced) > 1; axis++) {
        const blz_phrase name = blz_coordinate_name(f->grid, axis);
        if (blz_axis_is_reduced(f->grid, axis) != reduced || !blz_mentions(user, name.text))
            continue;

        blz_start_line(&f->body);
        blz_text_add(&f->body, "const int64_t %s = %c", name.text, name.text[0]);
        for (int faster = 0; faster <= axis; faster++) {
            if (blz_axis_is_reduced(f->grid, faster) != reduced ||
                (faster == axis && blz_axis_is_last(f->grid, axis)))
                continue;
            blz_text_add(&f->body, faster < axis ? " / " : " %% ");
            write_extent(f, &f->body, faster, BLZ_BINDS_AS_NAME);
        }
        blz_text_add(&f->body, ";\n");
    }
}

static blz_text routine_text(const framing *f, blz_routine_id id, int depth)
{
    blz_text text = {.depth = depth};

    blz_write_routine(f->writer, &text, f->stage, id);
    return text;
}

/* ---- A kernel's parameters are the names that its body mentions ---- */

static void add_parameter(framing *f, const char *type, const char *name)
{
    blz_writer *w = f->writer;

    if (!blz_mentions(&f->body, name))
        return;
    blz_add_item(&w->kernels, blz_phrase_of("%s%s", type, name).text);
    blz_add_item(&w->launches,
                 w->language->id == BLZ_OPENCL_C ? blz_phrase_of("ARGUMENT(%s)", name).text : name);
}

static blz_phrase pointer_to(const blz_language *language, const char *type, bool is_written)
{
    return blz_phrase_of("%s%s%s *%s ", language->global, is_written ? "" : "const ", type,
                         language->unaliased);
}

static void add_parameters(framing *f)
{
    const blz_export_program *program = f->writer->program;
    const blz_language *language = f->writer->language;

    for (int size = 0; size < program->size_count; size++)
        add_parameter(f, "int64_t ", blz_size_name(program, size).text);
    for (int place = 0; place < program->trace.array_count; place++) {
        const blz_export_array *array = &program->trace.arrays[place];
        const char *type = blz_c_type(array->type);
        bool is_written = false;

        for (int i = 0; i < f->stage->kernel->output_count; i++)
            is_written |= f->stage->outputs[i] == place;
        add_parameter(f,
                      array->by_value ? blz_phrase_of("%s ", type).text
                                      : pointer_to(language, type, is_written).text,
                      blz_array_name(array).text);
    }
    add_parameter(f, "int64_t ", blz_phrase_of("splits%d", f->number).text);
    add_parameter(f,
                  pointer_to(language, blz_phrase_of("struct total%d", f->number).text, true).text,
                  blz_phrase_of("partials%d", f->number).text);
    add_parameter(f, pointer_to(language, "int", true).text, "fault");
}

/* Takes the body. There are `threads`, times `factor` unless that is empty. */
static void finish_kernel(framing *f, const char *stem, const char *threads, const char *factor)
{
    blz_writer *w = f->writer;
    const char *times = factor[0] ? " * " : "";

    blz_text_add(&w->kernels, "\n%s %s%d(", w->language->kernel, stem, f->number);
    blz_start_line(&w->launches);
    if (w->language->id == BLZ_PLAIN_C)
        blz_text_add(&w->launches, "%s%d(", stem, f->number);
    else if (w->language->id == BLZ_CUDA_C)
        blz_text_add(&w->launches, "%s%d<<<blocks_for(%s%s%s), THREADS, 0, queue>>>(", stem,
                     f->number, threads, times, factor);
    else
        blz_text_add(&w->launches, "launch(&job, \"%s%d\", %s%s%s, (struct argument[]){", stem,
                     f->number, threads, times, factor);
    add_parameters(f);
    blz_text_add(&w->launches, w->language->id == BLZ_OPENCL_C ? ", {0}});\n" : ");\n");

    blz_text_add(&w->kernels, ")\n{\n");
    blz_text_take(&w->kernels, &f->body);
    blz_text_add(&w->kernels, "}\n");
    f->body.depth = 1;
}

/* ---- Reductions' totals ---- */

static void write_total_functions(framing *f)
{
    const blz_kernel *kernel = f->stage->kernel;
    const char *qualifiers = f->writer->language->function;
    const blz_phrase total = blz_phrase_of("struct total%d", f->number);
    blz_text *text = &f->writer->kernels;

    blz_text_line(text, "\n%s {", total.text);
    for (int i = 0; i < kernel->accumulator_count; i++)
        blz_text_line(text, "%s value%d;", blz_c_type((blz_type)kernel->accumulators[i].type),
                      i + 1);
    blz_text_line(text, "};");

    blz_text_line(text, "\n%s %s nothing%d(void)\n{", qualifiers, total.text, f->number);
    blz_text_line(text, "%s total;", total.text);
    for (int i = 0; i < kernel->accumulator_count; i++) {
        const blz_accumulator *accumulator = &kernel->accumulators[i];
        blz_text_line(text, "total.value%d = %s;", i + 1,
                      blz_decimal_literal((blz_type)accumulator->type, accumulator->identity).text);
    }
    blz_text_line(text, "return total;");
    blz_text_line(text, "}");

    blz_text_line(text, "\n%s %s combine%d(%s total, %s other)\n{", qualifiers, total.text,
                  f->number, total.text, total.text);
    blz_text_line(text, "%s both;", total.text);
    blz_write_routine(f->writer, text, f->stage, BLZ_COMBINE);
    blz_text_line(text, "return both;");
    blz_text_line(text, "}");
}

/* The inside and the end of a loop over `j`. Takes the body's statements. */
static void fold_element(framing *f, blz_text *statements, const char *into)
{
    blz_text_line(&f->body, "struct total%d element;", f->number);
    write_coordinates(f, true, statements);
    blz_text_take(&f->body, statements);
    blz_text_line(&f->body, "%s = combine%d(%s, element);", into, f->number, into);
    blz_text_line(&f->body, "}");
}

/* ---- In C ---- */

static void fold_in_stretches(framing *f)
{
    const char *length = blz_text_so_far(&f->reduced);
    blz_text *body = &f->body;

    blz_text_line(body, "/* In stretches, so that a long sum stays accurate. */");
    blz_text_line(body, "struct total%d total = nothing%d();", f->number, f->number);
    blz_text_line(body, "for (int64_t first = 0; first < %s; first += %d) {", length, STRETCH);
    blz_text_line(body, "struct total%d stretch = nothing%d();", f->number, f->number);
    blz_text_line(body, "for (int64_t j = first; j < first + %d && j < %s; j++) {", STRETCH,
                  length);
    blz_text statements = routine_text(f, BLZ_BODY, body->depth);
    fold_element(f, &statements, "stretch");
    blz_text_line(body, "total = combine%d(total, stretch);", f->number);
    blz_text_line(body, "}");
    blz_write_routine(f->writer, body, f->stage, BLZ_EPILOGUE);
}

static void write_loops(framing *f)
{
    for (int axis = f->grid->count - 1; axis >= 0; axis--) {
        const blz_phrase name = blz_coordinate_name(f->grid, axis);
        if (blz_axis_is_reduced(f->grid, axis))
            continue;
        blz_start_line(&f->body);
        blz_text_add(&f->body, "for (int64_t %s = 0; %s < ", name.text, name.text);
        write_extent(f, &f->body, axis, BLZ_BINDS_AS_SUM);
        blz_text_add(&f->body, "; %s++) {\n", name.text);
        f->body.depth++;
    }
    if (blz_grid_reduces(f->grid))
        fold_in_stretches(f);
    else
        blz_write_routine(f->writer, &f->body, f->stage, BLZ_BODY);
    while (f->body.depth > 1)
        blz_text_line(&f->body, "}");
    finish_kernel(f, "kernel", "", "");
}

/* ---- On a GPU ---- */

static void start_thread(framing *f, const char *name, const char *factor)
{
    blz_text_line(&f->body, "const int64_t %s = %s;", name, f->writer->language->thread);
    blz_text_line(&f->body, "if (%s >= %s%s%s)", name, blz_text_so_far(&f->kept),
                  factor[0] ? " * " : "", factor);
    blz_text_line(&f->body, "    return;");
}

/* A thread for each kept point runs the routine. */
static void write_pointwise(framing *f, blz_routine_id id, const char *stem)
{
    blz_text statements = routine_text(f, id, 1);

    start_thread(f, "i", "");
    write_coordinates(f, false, &statements);
    if (id == BLZ_EPILOGUE)
        blz_text_line(&f->body, "const struct total%d total = partials%d[i];", f->number,
                      f->number);
    blz_text_take(&f->body, &statements);
    finish_kernel(f, stem, blz_text_so_far(&f->kept), "");
}

/* Neighbouring threads go along the first axis, whether that is reduced or kept. */
static void write_fold(framing *f, const char *splits)
{
    const bool along_reduced = f->grid->reduced_begin == 0;
    blz_text statements = routine_text(f, BLZ_BODY, 2);
    blz_text *body = &f->body;

    blz_text_line(body,
                  "/* Each result is shared among several threads, which leave partial ones. */");
    start_thread(f, "thread", splits);
    blz_text_line(body, "const int64_t results = %s;", blz_text_so_far(&f->kept));
    blz_text_line(body, "const int64_t i = thread %s %s;", along_reduced ? "/" : "%",
                  along_reduced ? splits : "results");
    blz_text_line(body, "const int64_t split = thread %s %s;", along_reduced ? "%" : "/",
                  along_reduced ? splits : "results");
    write_coordinates(f, false, &statements);
    blz_text_line(body, "struct total%d total = nothing%d();", f->number, f->number);
    blz_text_line(body, "for (int64_t j = split; j < %s; j += %s) {", blz_text_so_far(&f->reduced),
                  splits);
    fold_element(f, &statements, "total");
    blz_text_line(body, "partials%d[i + results * split] = total;", f->number);
    finish_kernel(f, "fold", blz_text_so_far(&f->kept), splits);
}

static void write_merge(framing *f, const char *splits)
{
    const blz_phrase fewer = blz_phrase_of("FEWER(%s)", splits);
    const char *kept = blz_text_so_far(&f->kept);
    const int number = f->number;
    blz_text *body = &f->body;

    blz_text_line(body, "/* Merges the partial results into fewer, in place. */");
    start_thread(f, "thread", fewer.text);
    blz_text_line(body, "const int64_t gap = %s * %s;", kept, fewer.text);
    blz_text_line(body, "struct total%d total = partials%d[thread];", number, number);
    blz_text_line(body, "for (int64_t k = thread + gap; k < %s * %s; k += gap)", kept, splits);
    blz_text_line(body, "    total = combine%d(total, partials%d[k]);", number, number);
    blz_text_line(body, "partials%d[thread] = total;", number);

    blz_text_line(&f->writer->launches, "for (; %s > 1; %s = %s) {", splits, splits, fewer.text);
    finish_kernel(f, "merge", kept, fewer.text);
    blz_text_line(&f->writer->launches, "}");
}

/* OpenCL's host has not seen the struct, but no member is wider than eight bytes. */
static void allocate_partials(framing *f, const char *splits)
{
    const char *kept = blz_text_so_far(&f->kept);
    const int number = f->number;
    blz_text *text = &f->writer->allocations;

    blz_text_line(text, "int64_t %s = count_splits(%s, %s);", splits, kept,
                  blz_text_so_far(&f->reduced));
    if (f->writer->language->id == BLZ_OPENCL_C)
        blz_text_line(text, "cl_mem partials%d = allocate(&job, %s * %s * sizeof(double[%d]));",
                      number, kept, splits, f->stage->kernel->accumulator_count);
    else
        blz_text_line(text,
                      "auto *partials%d = (total%d *)allocate(&job, %s * %s * sizeof(total%d));",
                      number, number, kept, splits, number);
}

void blz_write_stage(blz_writer *w, int index)
{
    const blz_export_stage *stage = &w->program->trace.stages[index];
    const blz_phrase splits = blz_phrase_of("splits%d", index + 1);
    framing f = {w, stage, &stage->kernel->grid, index + 1, .body = {.depth = 1}};

    f.kept = points_of(&f, false);
    f.reduced = points_of(&f, true);
    if (blz_grid_reduces(f.grid))
        write_total_functions(&f);
    if (!w->language->thread) {
        write_loops(&f);
    } else if (!blz_grid_reduces(f.grid)) {
        write_pointwise(&f, BLZ_BODY, "kernel");
    } else {
        allocate_partials(&f, splits.text);
        write_fold(&f, splits.text);
        write_merge(&f, splits.text);
        write_pointwise(&f, BLZ_EPILOGUE, "finish");
    }
    w->kernels.failed |= f.kept.failed || f.reduced.failed;
    free(f.kept.data);
    free(f.reduced.data);
}
