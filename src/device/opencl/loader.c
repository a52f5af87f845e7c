#include "device/opencl/loader.h"

#include "base/error.h"
#include "base/library.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { NVIDIA_BAD_ADDRESS = -9999 };

blz_opencl_loader blz_opencl;

#define SYMBOL(name) {#name, &blz_opencl.name},

blz_status blz_opencl_load(void)
{
    static const char *const names[] = {"libOpenCL.so.1", "libOpenCL.so", NULL};
    static const blz_symbol symbols[] = {BLZ_OPENCL_FUNCTIONS(SYMBOL)};
    void *library = blz_library_open(names);

    if (!library)
        return blz_fail(BLZ_ERR_NO_DEVICE, "the OpenCL loader (%s) was not found", names[0]);
    return blz_library_bind_all(library, "the OpenCL loader", symbols, BLZ_COUNT_OF(symbols));
}

static bool suggests_kernel_fault(cl_int result)
{
    return result == CL_OUT_OF_RESOURCES || result == CL_INVALID_COMMAND_QUEUE ||
           result == NVIDIA_BAD_ADDRESS;
}

blz_status blz_opencl_check(cl_int result, const char *action)
{
    if (result == CL_SUCCESS)
        return BLZ_OK;
    if (result == CL_MEM_OBJECT_ALLOCATION_FAILURE || result == CL_OUT_OF_HOST_MEMORY ||
        result == CL_INVALID_BUFFER_SIZE)
        return blz_fail(BLZ_ERR_MEMORY, "Out of memory on device: OpenCL failed to %s (error %d)",
                        action, result);
    if (suggests_kernel_fault(result))
        return blz_fail(BLZ_ERR_DEVICE,
                        "OpenCL failed to %s (error %d). A kernel has probably faulted: if so, the "
                        "device's arrays are lost, and it needs a reset",
                        action, result);
    return blz_fail(BLZ_ERR_DEVICE, "OpenCL failed to %s (error %d)", action, result);
}

blz_status blz_opencl_fail_with_log(cl_program program, cl_device_id id, cl_int result)
{
    size_t size = 0;

    if (suggests_kernel_fault(result))
        return blz_opencl_check(result, "load a kernel");
    blz_opencl.clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        blz_opencl.clGetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    blz_set_error("OpenCL failed to compile a kernel (error %d):\n%s", result, log ? log : "");
    free(log);
    return BLZ_ERR_DEVICE;
}
