/* What the host's kernel objects are built on: a request, and then its arguments. An object holds
 * a number that is never used again, so a stale or made-up one is an error. */
#include "base/list.h"
#include "base/numbers.h"
#include "blazer/kernels.h"
#include "mlang/call.h"

#include <stdio.h>

typedef struct {
    double number;
    blz_user_kernel *kernel;
    blz_launch_size size; /* kept here, as a host reads properties slowly */
} listed_kernel;

/* A host calls from one thread. */
static struct {
    listed_kernel *items;
    int count, capacity;
    double last_number;
} kernels;

/* NULL if there is none. */
static listed_kernel *find_listed(blz_m_call *call)
{
    const double number = blz_m_number(call, &call->args[1], "the kernel");

    for (int i = 0; blz_m_ok(call) && i < kernels.count; i++) {
        if (kernels.items[i].number == number)
            return &kernels.items[i];
    }
    return NULL;
}

static listed_kernel *read_kernel(blz_m_call *call)
{
    listed_kernel *listed = find_listed(call);

    if (!listed && blz_m_ok(call))
        call->status = blz_fail(BLZ_ERR_RESET, "the kernel no longer exists on the GPU");
    return listed;
}

/* NULL if it is empty. */
static const char *read_text(blz_m_call *call, const blz_m_value *value, const char *what)
{
    if (value->kind != BLZ_M_TEXT && blz_m_ok(call))
        call->status = blz_fail(BLZ_ERR_TYPE, "%s must be a text", what);
    return blz_m_ok(call) && blz_m_numel(value) > 0 ? value->data : NULL;
}

static blz_m_value argument_types(blz_m_call *call, const blz_user_kernel_info *info)
{
    blz_m_value *items = blz_m_allocate(call, (size_t)info->argument_count, sizeof *items);

    for (int i = 0; items && i < info->argument_count; i++) {
        const blz_user_parameter parameter = info->arguments[i];
        char text[64];

        snprintf(text, sizeof text, "%s %s%s %s",
                 parameter.kind == BLZ_PARAMETER_IN_OUT ? "inout" : "in",
                 blz_type_name(blz_real_type(parameter.type)),
                 blz_is_complex(parameter.type) ? " complex" : "",
                 parameter.kind == BLZ_PARAMETER_VALUE ? "scalar" : "vector");
        items[i] = blz_m_text_value(call, text);
    }
    return blz_m_cell_value(call, &(blz_shape){2, {1, info->argument_count}}, items);
}

static blz_m_value description(blz_m_call *call, listed_kernel listed)
{
    const blz_user_kernel_info *info = blz_user_kernel_describe(listed.kernel);
    const blz_m_field fields[] = {
        {"Number", blz_m_number_value(call, listed.number)},
        {"EntryPoint", blz_m_text_value(call, info->entry)},
        {"MaxThreadsPerBlock", blz_m_number_value(call, info->max_threads_per_block)},
        {"NumRHSArguments", blz_m_number_value(call, info->argument_count)},
        {"MaxNumLHSArguments", blz_m_number_value(call, info->output_count)},
        {"ArgumentTypes", argument_types(call, info)}};

    return blz_m_struct_value(call, BLZ_COUNT_OF(fields), fields);
}

enum { LANGUAGE = 1, CODE, FILE_NAME, ENTRY, PROTOTYPE, DECLARATIONS, OPTIONS };

static void create(blz_m_call *call)
{
    static const char *const languages[] = {
        [BLZ_CODE_PTX] = "ptx", [BLZ_CODE_CUDA] = "cuda", [BLZ_CODE_OPENCL] = "opencl", NULL};
    const blz_m_value *args = call->args;
    const char **options = blz_m_allocate(call, (size_t)call->count, sizeof *options);
    const char *text = read_text(call, &args[CODE], "the code");
    const blz_user_code code = {
        .language = (blz_code_language)blz_m_choice(call, &args[LANGUAGE], languages, "language"),
        .text = text ? text : "",
        .file = read_text(call, &args[FILE_NAME], "the file's name"),
        .entry = read_text(call, &args[ENTRY], "the entry's name"),
        .prototype = read_text(call, &args[PROTOTYPE], "the prototype"),
        .declarations = read_text(call, &args[DECLARATIONS], "the source"),
        .options = options};
    listed_kernel listed = {.number = ++kernels.last_number, .size = {{1, 1, 1}, {1, 1, 1}, 0}};

    for (int i = OPTIONS, count = 0; options && i < call->count; i++) {
        options[count] = read_text(call, &args[i], "each option");
        count += options[count] != NULL;
    }
    if (!blz_m_ok(call) ||
        !blz_m_check(call, blz_reserve(&kernels.items, &kernels.capacity, kernels.count + 1,
                                       sizeof listed)) ||
        !blz_m_check(call, blz_user_kernel_create(NULL, &code, &listed.kernel)))
        return;

    blz_m_return(call, description(call, listed));
    if (blz_m_ok(call))
        kernels.items[kernels.count++] = listed;
    else
        blz_user_kernel_release(listed.kernel);
}

static void release(blz_m_call *call)
{
    listed_kernel *listed = find_listed(call);

    if (listed) {
        blz_user_kernel_release(listed->kernel);
        *listed = kernels.items[--kernels.count];
    }
}

static void exists(blz_m_call *call)
{
    const listed_kernel *listed = find_listed(call);

    blz_m_return(call, blz_m_truth_value(call, listed && blz_user_kernel_exists(listed->kernel)));
}

/* Takes a property's name and its value. */
static void set_size(blz_m_call *call)
{
    static const char *const names[] = {"GridSize", "ThreadBlockSize", "SharedMemorySize", NULL};
    listed_kernel *listed = read_kernel(call);
    const int which = blz_m_choice(call, &call->args[2], names, "the property");
    const double *numbers = blz_m_numbers(call, &call->args[3], names[which]);

    if (!listed || !blz_m_ok(call))
        return;

    blz_launch_size size = listed->size;
    int64_t *const places[] = {size.grid, size.block, &size.shared_bytes};
    const int64_t count =
        blz_min(blz_m_numel(&call->args[3]), places[which] == &size.shared_bytes ? 1 : 3);
    for (int i = 0; i < count; i++)
        places[which][i] = blz_m_whole(call, numbers[i], names[which]);
    if (blz_m_ok(call) && blz_m_check(call, blz_user_kernel_check(listed->kernel, &size)))
        listed->size = size;
}

/* A host value is converted, but a gpuArray must match. blz_user_kernel_run converts scalars. */
static blz_array *read_argument(blz_m_call *call, const blz_user_kernel_info *info, int index,
                                const blz_m_value *value)
{
    const blz_user_parameter parameter = info->arguments[index];
    const bool fits = value->kind == BLZ_M_DEVICE
                          ? value->type == parameter.type
                          : !blz_is_complex(value->type) || blz_is_complex(parameter.type);
    blz_array *made;

    if (!blz_m_ok(call))
        return NULL;
    if (!blz_m_is_numeric(value))
        call->status = blz_fail(BLZ_ERR_TYPE, "%s: argument %d must be full, numeric or logical",
                                info->entry, index + 1);
    else if (!fits)
        call->status =
            blz_fail(BLZ_ERR_TYPE, "%s: argument %d must be %s, not %s", info->entry, index + 1,
                     blz_type_name(parameter.type), blz_type_name(value->type));

    blz_array *array = blz_m_array(call, value);
    if (parameter.kind == BLZ_PARAMETER_VALUE || value->type == parameter.type)
        return array;
    return BLZ_M_STEP(call, blz_cast(array, parameter.type, &made));
}

enum { OUTPUT_COUNT = 2, ARGUMENTS };

/* The outputs come in a cell, as there may be more than a call can give. */
static void run(blz_m_call *call)
{
    const listed_kernel *listed = read_kernel(call);

    if (!listed)
        return;

    const blz_user_kernel_info *info = blz_user_kernel_describe(listed->kernel);
    const int64_t asked = blz_m_whole_at(call, OUTPUT_COUNT, 0, "the number of outputs");
    const int wanted = asked > 0 ? (int)blz_min(asked, INT16_MAX) : info->output_count > 0;
    const int count = call->count - ARGUMENTS;
    blz_array **arguments = blz_m_allocate(call, (size_t)count, sizeof(blz_array *));
    blz_array **outputs = blz_m_allocate(call, (size_t)wanted, sizeof(blz_array *));
    blz_m_value *items = blz_m_allocate(call, (size_t)wanted, sizeof *items);

    call->device = info->device;
    for (int i = 0; arguments && i < count && count == info->argument_count; i++)
        arguments[i] = read_argument(call, info, i, &call->args[ARGUMENTS + i]);
    if (!blz_m_ok(call) ||
        !blz_m_check(call, blz_user_kernel_run(listed->kernel, &listed->size, count, arguments,
                                               wanted, outputs)))
        return;

    for (int i = 0; i < wanted; i++)
        items[i] = blz_m_argument(blz_m_keep(call, BLZ_OK, &outputs[i]));
    blz_m_return(call, blz_m_cell_value(call, &(blz_shape){2, {1, wanted}}, items));
}

static void set_constant(blz_m_call *call)
{
    const listed_kernel *listed = read_kernel(call);
    const char *symbol = read_text(call, &call->args[2], "the variable's name");

    if (blz_m_ok(call) && !blz_m_is_numeric(&call->args[3]))
        call->status =
            blz_fail(BLZ_ERR_TYPE, "setConstantMemory: a value must be full, numeric or logical");
    if (!listed || !blz_m_ok(call))
        return;

    call->device = blz_user_kernel_describe(listed->kernel)->device;
    blz_array *value = blz_m_array(call, &call->args[3]);
    if (value)
        call->status = blz_user_kernel_set_constant(listed->kernel, symbol ? symbol : "", value);
}

static void control_kernel(blz_m_call *call)
{
    static const struct {
        const char *name;
        void (*run)(blz_m_call *call);
        int least_arguments;
    } requests[] = {{"run", run, ARGUMENTS}, {"create", create, OPTIONS},
                    {"release", release, 2}, {"exists", exists, 2},
                    {"size", set_size, 4},   {"constant", set_constant, 4}};

    for (int i = 0; i < BLZ_COUNT_OF(requests); i++) {
        if (blz_m_is_text(call->args, requests[i].name) &&
            call->count >= requests[i].least_arguments) {
            requests[i].run(call);
            return;
        }
    }
    blz_m_fail(call, BLZ_ERR_ARGUMENT, "unknown request, or too few inputs");
}

/* clang-format off */
const blz_m_function blz_m_kernel_object_functions[] = {
    /* name               run             dispatch   inputs results data variant help */
    {"__blazer_kernel__", control_kernel, BLZ_M_OWN, 2, -1, 1, 0, 0,
     "Internal: what parallel.gpu.CUDAKernel and blazer.kernel are built on."},
    {0}};
/* clang-format on */
