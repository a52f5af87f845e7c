#include "library/exchange/foreign.h"

#include "base/error.h"
#include "device/cuda/driver.h"
#include "device/opencl/loader.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

enum { POINTER_DEVICE_ORDINAL = 9 };

/* mincore fails for a page that the process does not have. */
static bool is_in_a_page(const char *byte)
{
    const size_t in_page = (uintptr_t)byte % (size_t)sysconf(_SC_PAGESIZE);
    unsigned char is_resident;

    return mincore((char *)byte - in_page, 1, &is_resident) == 0;
}

bool blz_is_mapped(const void *memory, size_t bytes)
{
    return memory && is_in_a_page(memory) && is_in_a_page((const char *)memory + bytes - 1);
}

static bool is_on_cuda_device(const blz_device *device, void *address)
{
    int ordinal = -1;

    return blz_cuda.cuPointerGetAttribute(&ordinal, POINTER_DEVICE_ORDINAL, address) == 0 &&
           ordinal == device->info.ordinal;
}

static bool is_cuda_memory(const blz_device *device, char *memory, int64_t bytes)
{
    if (blz_cuda_enter(device) != BLZ_OK)
        return false;
    const bool found =
        is_on_cuda_device(device, memory) && is_on_cuda_device(device, memory + bytes - 1);
    return blz_cuda_leave(0, "") == BLZ_OK && found;
}

static bool is_opencl_memory(const blz_device *device, cl_mem memory, int64_t bytes)
{
    cl_context context = NULL;
    size_t size = 0;

    if (!blz_is_mapped(memory, sizeof(void *)))
        return false;
    blz_opencl.clGetMemObjectInfo(memory, CL_MEM_CONTEXT, sizeof(void *), &context, NULL);
    blz_opencl.clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
    return context == device->context && size >= (size_t)bytes;
}

blz_status blz_check_foreign_memory(const blz_device *device, void *memory, int64_t bytes)
{
    bool found;

    if (device->backend == &blz_cuda_backend)
        found = is_cuda_memory(device, memory, bytes);
    else if (device->backend == &blz_opencl_backend)
        found = is_opencl_memory(device, memory, bytes);
    else
        found = blz_is_mapped(memory, (size_t)bytes);
    if (found)
        return BLZ_OK;
    return blz_fail(BLZ_ERR_ARGUMENT, "there are no %" PRId64 " bytes of %s:%d's memory at %p%s",
                    bytes, device->info.backend, device->info.ordinal, memory,
                    blz_memory_is_addressed(device) ? ""
                                                    : "; a cl_mem must be of Blazer's context");
}

static blz_status order_cuda_streams(const blz_device *device, void *earlier, void *later)
{
    void *event = NULL;

    BLZ_TRY(blz_cuda_enter(device));
    int result = blz_cuda.cuEventCreate(&event, BLZ_CUDA_EVENT_WITHOUT_TIMING);
    if (result == 0)
        result = blz_cuda.cuEventRecord(event, earlier);
    if (result == 0)
        result = blz_cuda.cuStreamWaitEvent(later, event, 0);
    if (event)
        blz_cuda.cuEventDestroy_v2(event);
    return blz_cuda_leave(result, "order two streams");
}

blz_status blz_order_streams(const blz_device *device, void *earlier, void *later)
{
    earlier = earlier ? earlier : device->queue;
    later = later ? later : device->queue;
    if (earlier == later || device->backend == &blz_cpu_backend)
        return BLZ_OK;
    if (device->backend == &blz_cuda_backend)
        return order_cuda_streams(device, earlier, later);
    return blz_opencl_check(blz_opencl.clFinish(earlier), "finish a queue's work");
}

blz_status blz_wait_for_all_streams(const blz_device *device)
{
    if (device->backend != &blz_cuda_backend)
        return BLZ_OK;
    BLZ_TRY(blz_cuda_enter(device));
    return blz_cuda_leave(blz_cuda.cuCtxSynchronize(), "finish its work");
}
