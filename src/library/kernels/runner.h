/* What a back end does for a user's kernel. The device's lock is held. */
#ifndef BLZ_LIBRARY_KERNELS_RUNNER_H
#define BLZ_LIBRARY_KERNELS_RUNNER_H

#include "device/device.h"
#include "kernel/user/prototype.h"

typedef struct {
    void *module, *function;
    char *entry; /* from malloc */
    blz_prototype signature;
    int max_threads_per_block;
    int64_t max_shared_bytes;
} blz_loaded_kernel;

/* What is passed for one parameter. */
typedef union {
    void *memory;
    unsigned char value[2 * sizeof(double)];
} blz_passed;

typedef struct {
    /* Fills a zeroed kernel, which is to be unloaded even if this fails. */
    blz_status (*load)(blz_device *device, const blz_user_code *code, blz_loaded_kernel *out);
    void (*unload)(blz_device *device, blz_loaded_kernel *kernel);
    /* `passed` has an item for each parameter of the signature. The size has been checked. */
    blz_status (*launch)(blz_device *device, const blz_loaded_kernel *kernel,
                         const blz_launch_size *size, blz_passed *passed);
    blz_status (*set_constant)(blz_device *device, const blz_loaded_kernel *kernel,
                               const char *symbol, void *memory, size_t bytes);
} blz_runner;

extern const blz_runner blz_cuda_runner;
extern const blz_runner blz_opencl_runner;

#endif
