/* What each driver can say and do about other libraries' memory and streams. */
#ifndef BLZ_LIBRARY_EXCHANGE_FOREIGN_H
#define BLZ_LIBRARY_EXCHANGE_FOREIGN_H

#include "device/device.h"

/* A cl_mem is a handle, to which no offset can be added. */
static inline bool blz_memory_is_addressed(const blz_device *device)
{
    return device->backend != &blz_opencl_backend;
}

/* Whether the first and the last of those bytes lie in pages of this process. */
bool blz_is_mapped(const void *memory, size_t bytes);
/* Fails for memory that is plainly not the device's. */
blz_status blz_check_foreign_memory(const blz_device *device, void *memory, int64_t bytes);

/* Puts the work so far of one stream before the later work of another. NULL is Blazer's own. */
blz_status blz_order_streams(const blz_device *device, void *earlier, void *later);
/* On CUDA, waits for every stream of the device. */
blz_status blz_wait_for_all_streams(const blz_device *device);

#endif
