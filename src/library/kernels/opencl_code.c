#include "library/kernels/opencl_code.h"

#include "base/numbers.h"
#include "base/stats.h"
#include "base/text.h"
#include "device/opencl/loader.h"
#include "kernel/user/entries.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char text[256];
} type_name;

static const char *const element_types[] = {"char",  "uchar",  "short",  "ushort",
                                            "int",   "uint",   "long",   "ulong",
                                            "float", "float2", "double", "double2"};

/* OpenCL takes its options as one text, and drivers differ on quotes. So the file's folder is
 * named by a descriptor, which this gives for the caller to close, or else -1. */
static int add_include_folder(blz_text *options, const char *file)
{
    char *path = file ? strdup(file) : NULL;
    const int folder = path ? open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;

    free(path);
    if (folder >= 0)
        blz_text_add(options, " -I /proc/self/fd/%d", folder);
    return folder;
}

static blz_status build_program(cl_device_id id, const blz_user_code *code, cl_program program)
{
    blz_text text = {0};
    char *options;

    blz_text_add(&text, "-cl-kernel-arg-info %s", blz_opencl_options(id));
    const int folder = strstr(code->text, "include") ? add_include_folder(&text, code->file) : -1;
    for (const char *const *option = code->options; option && *option; option++)
        blz_text_add(&text, " %s", *option);

    blz_status status = blz_text_finish(&text, &options);
    const cl_int result =
        status == BLZ_OK ? blz_opencl.clBuildProgram(program, 1, &id, options, NULL, NULL) : 0;
    if (result != CL_SUCCESS) {
        blz_opencl_fail_with_log(program, id, result);
        status = BLZ_ERR_ARGUMENT;
    }
    blz_free_text(options);
    if (folder >= 0)
        close(folder);
    return status;
}

/* Of the code and then `addition`. The program is the caller's, even if it fails to build. */
static blz_status build(blz_device *device, const blz_user_code *code, const char *addition,
                        void **program)
{
    const char *sources[] = {code->text, "\n\n", addition};
    cl_int result;

    *program = blz_opencl.clCreateProgramWithSource(device->context, BLZ_COUNT_OF(sources), sources,
                                                    NULL, &result);
    BLZ_TRY(blz_opencl_check(result, "read the kernel"));
    return build_program(device->state, code, *program);
}

static blz_status choose_entry(cl_program program, const char *wanted, char **out)
{
    size_t count = 0;
    size_t size = 0;

    /* NVIDIA's driver crashes if it is asked for the names of none. */
    blz_opencl.clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL);
    if (count == 0)
        return blz_fail(BLZ_ERR_ARGUMENT, "the code has no kernel");

    blz_opencl.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    char *names = calloc(size + 1, 1);
    if (!names)
        return blz_fail_host_memory();
    blz_opencl.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
    const blz_status status = blz_choose_entry(names, wanted, out);
    free(names);
    return status;
}

static cl_kernel_arg_address_qualifier address_space(cl_kernel function, cl_uint index)
{
    cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_PRIVATE;

    blz_opencl.clGetKernelArgInfo(function, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                  &space, NULL);
    return space;
}

/* As the source spells it, without a star. */
static type_name type_of(cl_kernel function, cl_uint index)
{
    type_name name = {""};

    blz_opencl.clGetKernelArgInfo(function, index, CL_KERNEL_ARG_TYPE_NAME, sizeof name.text,
                                  name.text, NULL);
    name.text[strcspn(name.text, "*")] = '\0';
    return name;
}

/* A driver gives a typedef's name, and not its meaning. So each parameter gets a kernel whose
 * required size is 2 more than the place of its type among element_types, or else 1. */
static void add_probe(blz_text *probes, const blz_device *device, cl_kernel function, cl_uint index)
{
    const type_name name = type_of(function, index);
    const int count = BLZ_COUNT_OF(element_types) - (device->info.supports_double ? 0 : 2);

    blz_text_add(probes, "__kernel __attribute__((reqd_work_group_size(1");
    for (int i = 0; i < count; i++)
        blz_text_add(probes, " + %d * __builtin_types_compatible_p(%s, %s)", i + 1, name.text,
                     element_types[i]);
    /* NVIDIA's compiler refuses it without a parameter. */
    blz_text_add(probes, ", 1, 1))) void blz_probe%u(int blz_unused) {}\n", index);
}

/* NULL if the probe does not know. */
static const char *probed_type(const blz_device *device, cl_program probes, cl_uint index)
{
    size_t size[3] = {0};
    char name[32];

    snprintf(name, sizeof name, "blz_probe%u", index);
    cl_kernel probe = blz_opencl.clCreateKernel(probes, name, NULL);
    if (!probe)
        return NULL;
    blz_opencl.clGetKernelWorkGroupInfo(probe, device->state, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                        sizeof size, size, NULL);
    blz_opencl.clReleaseKernel(probe);
    return size[0] - 2 < BLZ_COUNT_OF(element_types) ? element_types[size[0] - 2] : NULL;
}

/* `type` replaces the parameter's own, unless it is NULL. */
static void add_declaration(blz_text *prototype, cl_kernel function, cl_uint index,
                            const char *type)
{
    const cl_kernel_arg_address_qualifier space = address_space(function, index);
    const type_name own_type = type_of(function, index);
    cl_kernel_arg_type_qualifier qualifiers = 0;

    blz_opencl.clGetKernelArgInfo(function, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers,
                                  &qualifiers, NULL);
    if (index > 0)
        blz_text_add(prototype, ", ");
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        blz_text_add(prototype, "__local ");
    if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (qualifiers & CL_KERNEL_ARG_TYPE_CONST))
        blz_text_add(prototype, "const ");
    blz_text_add(prototype, "%s%s", type ? type : own_type.text,
                 space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? "" : "*");
}

/* `probes` may be NULL. */
static blz_status ask_signature(const blz_device *device, cl_program probes, cl_uint count,
                                blz_loaded_kernel *kernel)
{
    blz_text text = {0};
    char *prototype;

    for (cl_uint i = 0; i < count; i++)
        add_declaration(&text, kernel->function, i, probes ? probed_type(device, probes, i) : NULL);
    BLZ_TRY(blz_text_finish(&text, &prototype));
    const blz_status status = blz_parse_prototype(blz_c_whole(prototype), NULL, &kernel->signature);
    blz_free_text(prototype);
    return status;
}

static blz_status find_signature(blz_device *device, const blz_user_code *code, cl_uint count,
                                 blz_loaded_kernel *kernel)
{
    blz_text text = {0};
    void *probes = NULL;
    char *addition;

    if (code->prototype)
        return blz_parse_prototype(blz_c_whole(code->prototype), code->text, &kernel->signature);
    if (ask_signature(device, NULL, count, kernel) == BLZ_OK)
        return BLZ_OK;

    for (cl_uint i = 0; i < count; i++)
        add_probe(&text, device, kernel->function, i);
    BLZ_TRY(blz_text_finish(&text, &addition));
    const bool is_built = build(device, code, addition, &probes) == BLZ_OK;
    blz_free_text(addition);

    const blz_status status = ask_signature(device, is_built ? probes : NULL, count, kernel);
    if (probes)
        blz_opencl.clReleaseProgram(probes);
    return status;
}

/* A driver would take a number for a cl_mem, and follow it. */
static blz_status check_signature(const blz_loaded_kernel *kernel, cl_uint count)
{
    if (kernel->signature.count != (int)count)
        return blz_fail(BLZ_ERR_ARGUMENT, "the prototype has %d parameters, but %s has %u",
                        kernel->signature.count, kernel->entry, count);

    for (cl_uint i = 0; i < count; i++) {
        const cl_kernel_arg_address_qualifier space = address_space(kernel->function, i);
        const blz_user_parameter_kind kind = kernel->signature.parameters[i].kind;

        if ((kind == BLZ_PARAMETER_VALUE) != (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) ||
            (kind == BLZ_PARAMETER_LOCAL) != (space == CL_KERNEL_ARG_ADDRESS_LOCAL))
            return blz_fail(BLZ_ERR_TYPE,
                            "the prototype does not fit %s: they differ on whether parameter %u "
                            "is a value, a pointer or a __local pointer",
                            kernel->entry, i + 1);
    }
    return BLZ_OK;
}

blz_status blz_opencl_prepare_code(blz_device *device, const blz_user_code *code,
                                   blz_loaded_kernel *kernel)
{
    cl_uint count = 0;
    cl_int result;

    BLZ_TRY(build(device, code, "\n", &kernel->module));
    blz_stat_add(BLZ_STAT_COMPILES, 1);
    BLZ_TRY(choose_entry(kernel->module, code->entry, &kernel->entry));
    kernel->function = blz_opencl.clCreateKernel(kernel->module, kernel->entry, &result);
    if (result == CL_SUCCESS)
        result = blz_opencl.clGetKernelInfo(kernel->function, CL_KERNEL_NUM_ARGS, sizeof count,
                                            &count, NULL);
    BLZ_TRY(blz_opencl_check(result, "find the kernel"));
    BLZ_TRY(find_signature(device, code, count, kernel));
    return check_signature(kernel, count);
}
