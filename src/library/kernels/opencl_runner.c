#include "base/error.h"
#include "device/opencl/loader.h"
#include "library/kernels/opencl_code.h"

static blz_status find_limits(blz_device *device, blz_loaded_kernel *kernel)
{
    size_t threads = 0;
    cl_ulong taken = 0;
    int local_count = 0;
    cl_int result = blz_opencl.clGetKernelWorkGroupInfo(
        kernel->function, device->state, CL_KERNEL_WORK_GROUP_SIZE, sizeof threads, &threads, NULL);

    if (result == CL_SUCCESS)
        result = blz_opencl.clGetKernelWorkGroupInfo(
            kernel->function, device->state, CL_KERNEL_LOCAL_MEM_SIZE, sizeof taken, &taken, NULL);
    for (int i = 0; i < kernel->signature.count; i++)
        local_count += kernel->signature.parameters[i].kind == BLZ_PARAMETER_LOCAL;
    kernel->max_threads_per_block = (int)threads;
    kernel->max_shared_bytes =
        (device->info.shared_memory - (int64_t)taken) / (local_count > 0 ? local_count : 1);
    return blz_opencl_check(result, "describe the kernel");
}

static blz_status load(blz_device *device, const blz_user_code *code, blz_loaded_kernel *out)
{
    BLZ_TRY(blz_opencl_prepare_code(device, code, out));
    return find_limits(device, out);
}

static void unload(blz_device *device, blz_loaded_kernel *kernel)
{
    if (kernel->function) {
        blz_opencl.clFinish(device->queue);
        blz_opencl.clReleaseKernel(kernel->function);
    }
    if (kernel->module)
        blz_opencl.clReleaseProgram(kernel->module);
}

static blz_status pass(const blz_loaded_kernel *kernel, int index, const blz_passed *passed,
                       int64_t shared_bytes)
{
    const blz_user_parameter parameter = kernel->signature.parameters[index];
    size_t size = sizeof passed->memory;

    if (parameter.kind == BLZ_PARAMETER_VALUE)
        size = blz_type_size(parameter.type);
    if (parameter.kind == BLZ_PARAMETER_LOCAL) {
        size = (size_t)shared_bytes;
        passed = NULL;
    }
    if (size == 0)
        return blz_fail(BLZ_ERR_ARGUMENT,
                        "%s has a __local pointer, so its shared memory size must be set",
                        kernel->entry);

    const cl_int result = blz_opencl.clSetKernelArg(kernel->function, (cl_uint)index, size, passed);
    if (result == CL_INVALID_ARG_SIZE)
        return blz_fail(BLZ_ERR_TYPE, "the prototype does not fit %s: parameter %d is no %s",
                        kernel->entry, index + 1, blz_type_name(parameter.type));
    return blz_opencl_check(result, "pass an argument");
}

static blz_status launch(blz_device *device, const blz_loaded_kernel *kernel,
                         const blz_launch_size *size, blz_passed *passed)
{
    size_t group[3];
    size_t total[3];
    cl_uint axes = 1;

    for (cl_uint axis = 0; axis < 3; axis++) {
        group[axis] = (size_t)size->block[axis];
        total[axis] = group[axis] * (size_t)size->grid[axis];
        if (total[axis] > 1)
            axes = axis + 1;
    }
    for (int i = 0; i < kernel->signature.count; i++)
        BLZ_TRY(pass(kernel, i, &passed[i], size->shared_bytes));

    const cl_int result = blz_opencl.clEnqueueNDRangeKernel(device->queue, kernel->function, axes,
                                                            NULL, total, group, 0, NULL, NULL);
    if (result == CL_INVALID_WORK_GROUP_SIZE)
        return blz_fail(BLZ_ERR_ARGUMENT, "%s does not run in blocks of %zux%zux%zu", kernel->entry,
                        group[0], group[1], group[2]);
    BLZ_TRY(blz_opencl_check(result, "launch the kernel"));
    return blz_opencl_check(blz_opencl.clFlush(device->queue), "start the kernel");
}

const blz_runner blz_opencl_runner = {load, unload, launch, NULL};
