/* The function that launches the kernels, and a program that calls it on files. */
#include "export/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ENTRY "exported_function"

static bool is_argument(const blz_export_array *array)
{
    return array->role == BLZ_ROLE_INPUT || array->role == BLZ_ROLE_OUTPUT;
}

/* The inputs and the outputs come first among the arrays. */
static int count_arguments(const blz_trace *trace)
{
    int count = 0;

    while (count < trace->array_count && is_argument(&trace->arrays[count]))
        count++;
    return count;
}

void blz_write_summary(blz_text *text, const blz_export_program *program, const char *margin)
{
    for (int i = 0; i < count_arguments(&program->trace); i++) {
        const blz_export_array *array = &program->trace.arrays[i];

        blz_text_add(text, "%s%-6s ", margin, blz_array_name(array).text);
        for (int d = 0; d < array->rank; d++) {
            blz_text_add(text, "%s", d > 0 ? " x " : "");
            blz_write_count(text, program, array->numel + 1 + d, BLZ_BINDS_AS_NAME);
        }
        blz_text_add(text, " %s\n", blz_type_name(array->type));
    }
    for (int size = 0; size < program->size_count; size++)
        blz_text_add(text, "%s%-6s any size from %" PRId64 "\n", margin,
                     blz_size_name(program, size).text, program->least[size]);
    if (program->size_count == 0)
        blz_text_add(text, "%sEvery size is fixed.\n", margin);
}

/* As the launcher holds it. */
static blz_phrase declaration_of(const blz_writer *w, const blz_export_array *array)
{
    const bool is_written = array->role == BLZ_ROLE_OUTPUT || array->role == BLZ_ROLE_TEMPORARY;
    const blz_phrase name = blz_array_name(array);

    if (array->by_value)
        return blz_phrase_of("%s %s", blz_c_type(array->type), name.text);
    if (w->language->id == BLZ_OPENCL_C)
        return blz_phrase_of("cl_mem %s", name.text);
    return blz_phrase_of("%s%s *%s", is_written ? "" : "const ", blz_c_type(array->type),
                         name.text);
}

void blz_write_prototype(const blz_writer *w, blz_text *text)
{
    const blz_export_program *program = w->program;

    blz_text_add(text, "const char *" ENTRY "(");
    if (w->language->queue)
        blz_add_item(text, blz_phrase_of("%s queue", w->language->queue).text);
    for (int size = 0; size < program->size_count; size++)
        blz_add_item(text, blz_phrase_of("int64_t %s", blz_size_name(program, size).text).text);
    for (int i = 0; i < count_arguments(&program->trace); i++)
        blz_add_item(text, declaration_of(w, &program->trace.arrays[i]).text);
    blz_text_add(text, ")");
}

/* ---- The launcher ---- */

static void write_constant(const blz_writer *w, blz_text *text, const blz_export_array *array)
{
    const blz_type real = blz_real_type(array->type);
    const size_t size = blz_type_size(real);
    const int64_t count =
        w->program->trace.quantities[array->numel].number.i64 * blz_part_count(array->type);

    blz_text_add(text, "\nstatic const %s %s_values[] = {", blz_c_type(real),
                 blz_array_name(array).text);
    for (int64_t i = 0; i < count; i++) {
        blz_number number = {0};
        memcpy(&number, (const char *)array->values + (size_t)i * size, size);
        blz_add_item(text, blz_decimal_literal(real, number).text);
    }
    blz_text_add(text, "};\n");
}

static void write_fault_messages(const blz_writer *w, blz_text *text)
{
    blz_text_add(text, "\n/* For each value that the kernels give `fault`. */\n");
    blz_text_line(text, "static const char *const fault_messages[] = {");
    blz_text_line(text, "NULL,");
    for (int i = 0; i < w->cause_count; i++) {
        (void)blz_cause_error(w->causes[i]);
        blz_text_line(text, "\"%s\",", blz_last_error());
    }
    blz_text_line(text, "};");
}

/* C++ wants a cast of the memory. */
static void start_declaration(const blz_writer *w, blz_text *text, const char *declaration,
                              const char *type)
{
    blz_start_line(text);
    blz_text_add(text, "%s = ", declaration);
    if (w->language->id == BLZ_CUDA_C)
        blz_text_add(text, "(%s *)", type);
}

static void declare_arrays(const blz_writer *w, blz_text *text)
{
    const blz_trace *trace = &w->program->trace;

    for (int i = count_arguments(trace); i < trace->array_count; i++) {
        const blz_export_array *array = &trace->arrays[i];
        const blz_phrase name = blz_array_name(array);

        if (!blz_mentions(&w->launches, name.text))
            continue;
        start_declaration(w, text, declaration_of(w, array).text, blz_c_type(array->type));
        if (array->role == BLZ_ROLE_CONSTANT) {
            blz_text_add(text, "upload(&job, %s_values, sizeof %s_values", name.text, name.text);
        } else {
            blz_text_add(text, "allocate(&job, ");
            blz_write_bytes(text, w->program, array);
        }
        blz_text_add(text, ");\n");
    }
    if (w->cause_count > 0) {
        blz_text_line(text, "int reported = 0;");
        start_declaration(w, text, w->language->id == BLZ_OPENCL_C ? "cl_mem fault" : "int *fault",
                          "int");
        blz_text_add(text, "upload(&job, &reported, sizeof reported);\n");
    }
}

static void check_arguments(const blz_writer *w, blz_text *text)
{
    const blz_export_program *program = w->program;

    for (int i = 0; i < count_arguments(&program->trace); i++) {
        const blz_phrase name = blz_array_name(&program->trace.arrays[i]);
        if (!blz_mentions(&w->launches, name.text))
            blz_text_line(text, "(void)%s;", name.text);
    }
    for (int size = 0; size < program->size_count; size++) {
        const blz_phrase name = blz_size_name(program, size);
        blz_text_line(text, "if (%s < %" PRId64 ")", name.text, program->least[size]);
        blz_text_line(text, "    return \"%s must be at least %" PRId64 "\";", name.text,
                      program->least[size]);
    }
}

void blz_write_launcher(blz_writer *w, blz_text *text)
{
    const blz_trace *trace = &w->program->trace;

    for (int i = 0; i < trace->array_count; i++) {
        const blz_export_array *array = &trace->arrays[i];
        if (array->values && blz_mentions(&w->launches, blz_array_name(array).text))
            write_constant(w, text, array);
    }
    if (w->cause_count > 0)
        write_fault_messages(w, text);

    blz_text_add(text, "\n");
    blz_write_prototype(w, text);
    blz_text_line(text, "\n{");
    check_arguments(w, text);
    blz_text_add(text, "\n");
    blz_text_line(text, "struct job job = start_job(%s);", w->language->queue ? "queue" : "");
    if (w->language->id == BLZ_OPENCL_C)
        blz_text_line(text, "build(&job, (const char *)kernel_source);");
    declare_arrays(w, text);
    blz_text_take(text, &w->allocations);
    blz_text_line(text, "if (job.error)");
    blz_text_line(text, "    return finish_job(&job);\n");

    blz_text_take(text, &w->launches);
    if (w->cause_count > 0) {
        blz_text_line(text, "download(&job, &reported, fault, sizeof reported);");
        blz_text_line(text, "return finish_job(&job) ? job.error : fault_messages[reported];");
    } else {
        blz_text_line(text, "return finish_job(&job);");
    }
    blz_text_line(text, "}");
}

/* ---- The program ---- */

static void write_usage(const blz_export_program *program, blz_text *text)
{
    const int arguments = count_arguments(&program->trace);

    blz_text_line(text, "if (argc != %d)", 1 + program->size_count + arguments);
    blz_start_line(text);
    blz_text_add(text, "    check(\"usage: run");
    for (int size = 0; size < program->size_count; size++)
        blz_text_add(text, " %s", blz_size_name(program, size).text);
    for (int i = 0; i < arguments; i++)
        blz_text_add(text, " %s.bin", blz_array_name(&program->trace.arrays[i]).text);
    blz_text_add(text, "\");\n\n");
}

static void prepare_argument(const blz_writer *w, blz_text *text, const blz_export_array *array,
                             int place)
{
    const blz_phrase name = blz_array_name(array);

    if (array->by_value) {
        blz_text_line(text, "%s;", declaration_of(w, array).text);
        blz_text_line(text, "read_file(argv[%d], &%s, sizeof %s);", place, name.text, name.text);
        return;
    }
    blz_start_line(text);
    if (array->role == BLZ_ROLE_INPUT)
        blz_text_add(text, "device_memory %s = load(&job, argv[%d], ", name.text, place);
    else
        blz_text_add(text, "device_memory %s = allocate(&job, ", name.text);
    blz_write_bytes(text, w->program, array);
    blz_text_add(text, ");\n");
}

static void write_call(const blz_writer *w, blz_text *text)
{
    const blz_export_program *program = w->program;

    blz_start_line(text);
    blz_text_add(text, "check(" ENTRY "(");
    if (w->language->queue)
        blz_add_item(text, "job.queue");
    for (int size = 0; size < program->size_count; size++)
        blz_add_item(text, blz_size_name(program, size).text);
    for (int i = 0; i < count_arguments(&program->trace); i++)
        blz_add_item(text, blz_array_name(&program->trace.arrays[i]).text);
    blz_text_add(text, "));\n");
}

void blz_write_main(const blz_writer *w, blz_text *text)
{
    const blz_export_program *program = w->program;
    const blz_export_array *arrays = program->trace.arrays;
    const int arguments = count_arguments(&program->trace);
    const int first_file = 1 + program->size_count;

    blz_text_line(text, "\nint main(int argc, char **argv)\n{");
    write_usage(program, text);
    for (int size = 0; size < program->size_count; size++)
        blz_text_line(text, "const int64_t %s = read_size(argv[%d], %" PRId64 ");",
                      blz_size_name(program, size).text, 1 + size, program->least[size]);
    blz_text_line(text, "struct job job = start_first_job();");
    for (int i = 0; i < arguments; i++)
        prepare_argument(w, text, &arrays[i], first_file + i);
    blz_text_line(text, "check(job.error);\n");

    write_call(w, text);
    for (int i = 0; i < arguments; i++) {
        if (arrays[i].role != BLZ_ROLE_OUTPUT)
            continue;
        blz_start_line(text);
        blz_text_add(text, "save(&job, argv[%d], %s, ", first_file + i,
                     blz_array_name(&arrays[i]).text);
        blz_write_bytes(text, program, &arrays[i]);
        blz_text_add(text, ");\n");
    }
    blz_text_line(text, "check(finish_job(&job));");
    blz_text_line(text, "return EXIT_SUCCESS;");
    blz_text_line(text, "}");
}
