/* The files of an export, in each language. */
#include "base/numbers.h"
#include "export/templates.h"
#include "export/writer.h"

#include <stdlib.h>
#include <string.h>

static const char c_makefile[] = "CFLAGS = -O2 -Wall -Wextra\n"
                                 "# Each operation rounds to its type, and integers wrap.\n"
                                 "EXACT = -std=c11 -ffp-contract=off -fwrapv\n\n"
                                 "run: main.c function.c $(wildcard *.h)\n"
                                 "\t$(CC) $(EXACT) $(CFLAGS) main.c function.c -o $@ -lm\n";

static const char cuda_makefile[] = "NVCC = nvcc\n"
                                    "NVCCFLAGS = -O2 -arch=native\n"
                                    "# Each operation rounds to its type.\n"
                                    "EXACT = --fmad=false\n\n"
                                    "run: main.c function.cu $(wildcard *.h)\n"
                                    "\t$(NVCC) $(EXACT) $(NVCCFLAGS) main.c function.cu -o $@\n";

static const char opencl_makefile[] =
    "CFLAGS = -O2 -Wall -Wextra\n"
    "LDLIBS = -lOpenCL\n\n"
    "run: main.c function.c kernels.inc $(wildcard *.h)\n"
    "\t$(CC) -std=c11 $(CFLAGS) main.c function.c -o $@ $(LDLIBS)\n\n"
    "# The kernels' text, as a list of bytes.\n"
    "kernels.inc: kernels.cl $(wildcard scalar.h)\n"
    "\tsed -e '/#include \"scalar.h\"/{r scalar.h' -e 'd;}' kernels.cl | od -An -v -tu1 \\\n"
    "\t    | sed 's/[0-9][0-9]*/&,/g' > $@\n";

static const blz_language languages[] = {
    {BLZ_PLAIN_C, "c", "static void", "static inline", "", "restrict", NULL, NULL, "function.c",
     blz_c_device_source, c_makefile},
    {BLZ_CUDA_C, "cuda", "static __global__ void", "__device__ inline", "", "__restrict__",
     "(int64_t)blockIdx.x * blockDim.x + threadIdx.x", "cudaStream_t", "function.cu",
     blz_cuda_device_source, cuda_makefile},
    {BLZ_OPENCL_C, "opencl", "__kernel void", "static inline", "__global ", "restrict",
     "get_global_id(0)", "cl_command_queue", "function.c", blz_opencl_device_source,
     opencl_makefile}};

const blz_language *blz_find_language(const char *name)
{
    for (int i = 0; i < BLZ_COUNT_OF(languages); i++) {
        if (strcmp(name, languages[i].name) == 0)
            return &languages[i];
    }
    return NULL;
}

static blz_text *add_file(blz_sources *sources, const char *name)
{
    sources->files[sources->count].name = name;
    return &sources->files[sources->count++].text;
}

static void write_header(const blz_writer *w, blz_text *text)
{
    static const char *const places[] = {[BLZ_PLAIN_C] = "in host memory",
                                         [BLZ_CUDA_C] = "in the current device's memory",
                                         [BLZ_OPENCL_C] = "buffers of the queue's context"};
    static const char *const includes[] = {
        [BLZ_PLAIN_C] = "",
        [BLZ_CUDA_C] = "#include <cuda_runtime_api.h>\n",
        [BLZ_OPENCL_C] = ("#ifndef CL_TARGET_OPENCL_VERSION\n#define CL_TARGET_OPENCL_VERSION 120\n"
                          "#endif\n#include <CL/cl.h>\n")};

    blz_text_add(text,
                 "/* Exported from Blazer. It needs nothing of it, and is yours to change. */\n"
                 "#ifndef EXPORTED_FUNCTION_H\n#define EXPORTED_FUNCTION_H\n\n"
                 "%s#include <stdint.h>\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
                 "/* Returns NULL when the outputs are ready, or else what went wrong.\n *\n",
                 includes[w->language->id]);
    blz_write_summary(text, w->program, " *   ");
    blz_text_add(text,
                 " *\n * Arrays are %s, and column-major. No output may overlap another\n"
                 " * array. Complex parts are interleaved, and a logical is a byte, 0 or 1. */\n",
                 places[w->language->id]);
    blz_write_prototype(w, text);
    blz_text_add(text, ";\n\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

/* False if the kernels call none of them. */
static bool write_scalar_functions(const blz_writer *w, blz_sources *sources)
{
    const blz_trace *trace = &w->program->trace;
    const blz_kernel **kernels = calloc((size_t)trace->stage_count, sizeof(blz_kernel *));
    blz_text functions = {.failed = !kernels};

    for (int i = 0; kernels && i < trace->stage_count; i++)
        kernels[i] = trace->stages[i].kernel;
    blz_emit_scalar_functions(&functions, kernels ? trace->stage_count : 0, kernels);
    free(kernels);
    if (!functions.data && !functions.failed)
        return false;

    blz_text *text = add_file(sources, "scalar.h");
    blz_text_add(text,
                 "/* Functions of M that C lacks, or defines otherwise. */\n"
                 "#define FUNCTION %s\n#define LARGE_FUNCTION FUNCTION\n#define UNROLL\n",
                 w->language->function);
    if (blz_mentions(&functions, "MUL_HI"))
        blz_text_add(text, "#define MUL_HI(a, b) ((uint32_t)((uint64_t)(a) * (b) >> 32))\n");
    blz_text_add(text, "\n");
    blz_text_take(text, &functions);
    return true;
}

static void write_helpers(const blz_writer *w, blz_text *text)
{
    static const struct {
        const char *name, *comment, *definition;
    } helpers[] = {{"clamped", "Only a value that is thrown away is read from outside an array.",
                    "int64_t clamped(int64_t position, int64_t count)\n{\n"
                    "    return position < 0 ? 0 : position < count ? position : count - 1;\n}\n"},
                   {"is_within", "Whether a position lies in a part that is assigned to.",
                    "bool is_within(int64_t position, int64_t count)\n{\n"
                    "    return position >= 0 && position < count;\n}\n"},
                   {"bits_of", "For exact arithmetic with 64-bit integers.",
                    "uint64_t bits_of(double x)\n{\n    union {\n        double number;\n"
                    "        uint64_t bits;\n    } both = {x};\n    return both.bits;\n}\n"}};

    for (int i = 0; i < BLZ_COUNT_OF(helpers); i++) {
        if (blz_mentions(&w->kernels, helpers[i].name))
            blz_text_add(text, "\n/* %s */\n%s %s", helpers[i].comment, w->language->function,
                         helpers[i].definition);
    }
}

static void start_opencl_kernels(const blz_writer *w, blz_text *text)
{
    blz_text_add(text, "#pragma OPENCL FP_CONTRACT OFF\n#ifdef cl_khr_fp64\n"
                       "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n\n");
    for (int i = 0; i < 4; i++) {
        const char *name = (const char *[]){"char", "short", "int", "long"}[i];
        blz_text_add(text, "#define int%d_t %s\n#define uint%d_t u%s\n", 8 << i, name, 8 << i,
                     name);
    }
    if (blz_mentions(&w->kernels, "FEWER"))
        blz_text_add(text, "#define FEWER(splits) (((splits) + 31) / 32) /* as in device.h */\n");
}

static void write_function(blz_writer *w, blz_sources *sources)
{
    blz_text *launcher = add_file(sources, w->language->launcher_file);
    blz_text *kernels = launcher;

    blz_text_add(launcher, "#include \"function.h\"\n\n#include \"device.h\"\n\n");
    if (w->language->id == BLZ_PLAIN_C)
        blz_text_add(launcher, "#include <stdbool.h>\n#include <tgmath.h>\n");
    else
        blz_text_add(launcher, "#include <math.h>\n");
    if (w->language->id == BLZ_OPENCL_C) {
        blz_text_add(launcher, "\nstatic const unsigned char kernel_source[] = {\n"
                               "#include \"kernels.inc\"\n    0};\n");
        kernels = add_file(sources, "kernels.cl");
        start_opencl_kernels(w, kernels);
    }
    if (write_scalar_functions(w, sources))
        blz_text_add(kernels, "\n#include \"scalar.h\"\n");
    write_helpers(w, kernels);
    blz_text_take(kernels, &w->kernels);
    blz_write_launcher(w, launcher);
}

void blz_write_sources(blz_sources *sources, const blz_export_program *program,
                       const blz_language *language)
{
    blz_writer w = {program, language, .allocations = {.depth = 1}, .launches = {.depth = 1}};

    for (int i = 0; i < program->trace.stage_count; i++)
        blz_write_stage(&w, i);
    write_header(&w, add_file(sources, "function.h"));

    blz_text *device = add_file(sources, "device.h");
    blz_text_add(device, "%s", language->device_header);
    if (blz_mentions(&w.kernels, "FEWER"))
        blz_text_add(device, "\n%s", blz_splits_source);
    write_function(&w, sources);

    blz_text *program_file = add_file(sources, "main.c");
    blz_text_add(program_file, "%s", blz_file_access_source);
    blz_write_main(&w, program_file);
    blz_text_add(add_file(sources, "Makefile"), "%s", language->makefile);
}
