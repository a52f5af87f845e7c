#include "device/cuda/transfer.h"

#include "base/threads.h"
#include "device/cuda/driver.h"

enum { STAGE_BYTES = 16 << 20, LEAST_STAGED_BYTES = 4 << 20 };

/* False where staging is not worth it, or the system will not pin memory. */
static bool prepare(blz_cuda_staging *staging, size_t bytes)
{
    if (bytes < LEAST_STAGED_BYTES)
        return false;
    for (int i = 0; i < 2; i++) {
        blz_cuda_stage *stage = &staging->stages[i];
        if (!stage->done && blz_cuda.cuEventCreate(&stage->done, BLZ_CUDA_EVENT_WITHOUT_TIMING))
            return false;
        if (!stage->pinned && blz_cuda.cuMemHostAlloc(&stage->pinned, STAGE_BYTES, 0))
            return false;
    }
    return true;
}

static size_t chunk_size(size_t bytes, size_t start)
{
    return bytes - start < STAGE_BYTES ? bytes - start : STAGE_BYTES;
}

static blz_cuda_stage *stage_at(blz_cuda_staging *staging, size_t start)
{
    return &staging->stages[start / STAGE_BYTES % 2];
}

int blz_cuda_upload(blz_cuda_staging *staging, char *address, const char *host, size_t bytes)
{
    int result = 0;

    if (!prepare(staging, bytes))
        return blz_cuda.cuMemcpyHtoD_v2(address, host, bytes);
    for (size_t start = 0; start < bytes && result == 0; start += STAGE_BYTES) {
        const blz_cuda_stage *stage = stage_at(staging, start);
        const size_t size = chunk_size(bytes, start);

        result = blz_cuda.cuEventSynchronize(stage->done);
        if (result != 0)
            break;
        blz_parallel_copy(stage->pinned, host + start, size);
        result = blz_cuda.cuMemcpyHtoDAsync_v2(address + start, stage->pinned, size, NULL);
        if (result == 0)
            result = blz_cuda.cuEventRecord(stage->done, NULL);
    }
    return result;
}

static int start_download(blz_cuda_staging *staging, char *address, size_t bytes, size_t start)
{
    const blz_cuda_stage *stage = stage_at(staging, start);
    const int result = blz_cuda.cuMemcpyDtoHAsync_v2(stage->pinned, address + start,
                                                     chunk_size(bytes, start), NULL);

    return result != 0 ? result : blz_cuda.cuEventRecord(stage->done, NULL);
}

int blz_cuda_download(blz_cuda_staging *staging, char *host, char *address, size_t bytes)
{
    if (!prepare(staging, bytes))
        return blz_cuda.cuMemcpyDtoH_v2(host, address, bytes);

    int result = start_download(staging, address, bytes, 0);
    for (size_t start = 0; start < bytes && result == 0; start += STAGE_BYTES) {
        const blz_cuda_stage *stage = stage_at(staging, start);

        if (start + STAGE_BYTES < bytes)
            result = start_download(staging, address, bytes, start + STAGE_BYTES);
        if (result == 0)
            result = blz_cuda.cuEventSynchronize(stage->done);
        if (result == 0)
            blz_parallel_copy(host + start, stage->pinned, chunk_size(bytes, start));
    }
    return result;
}
