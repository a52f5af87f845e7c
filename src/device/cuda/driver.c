#include "device/cuda/driver.h"

#include "base/error.h"
#include "base/library.h"
#include "base/numbers.h"

_Static_assert(sizeof(void *) == 8, "device addresses are kept in pointers");

blz_cuda_driver blz_cuda;

#define SYMBOL(name, parameters) {#name, &blz_cuda.name},

blz_status blz_cuda_load_driver(void)
{
    static const char *const names[] = {"libcuda.so.1", NULL};
    static const blz_symbol symbols[] = {BLZ_CUDA_FUNCTIONS(SYMBOL)};
    void *library = blz_library_open(names);

    if (!library)
        return blz_fail(BLZ_ERR_NO_DEVICE, "NVIDIA's CUDA driver (%s) was not found", names[0]);
    BLZ_TRY(blz_library_bind_all(library, "the CUDA driver", symbols, BLZ_COUNT_OF(symbols)));
    return blz_cuda_check(blz_cuda.cuInit(0), "start");
}

blz_status blz_cuda_check(int result, const char *action)
{
    const char *text = NULL;

    if (result == 0)
        return BLZ_OK;
    blz_cuda.cuGetErrorString(result, &text);
    return blz_fail(result == BLZ_CUDA_OUT_OF_MEMORY ? BLZ_ERR_MEMORY : BLZ_ERR_DEVICE,
                    "CUDA failed to %s: %s (error %d)", action, text ? text : "unknown", result);
}
