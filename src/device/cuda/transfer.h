/* Copies between ordinary host memory and the GPU. The driver is slow with pageable memory, so
 * threads copy through two pinned stages while the other one is on the bus. */
#ifndef BLZ_DEVICE_CUDA_TRANSFER_H
#define BLZ_DEVICE_CUDA_TRANSFER_H

#include "blazer/core.h"

typedef struct {
    void *pinned;
    void *done; /* an event, recorded after the stage's latest copy */
} blz_cuda_stage;

typedef struct {
    blz_cuda_stage stages[2];
} blz_cuda_staging;

/* These return the driver's result, and need the device's context to be current. */
int blz_cuda_upload(blz_cuda_staging *staging, char *address, const char *host, size_t bytes);
int blz_cuda_download(blz_cuda_staging *staging, char *host, char *address, size_t bytes);

#endif
