/* Counted device memory, pooled or foreign. The device's lock must be held. */
#ifndef BLZ_DEVICE_BUFFER_H
#define BLZ_DEVICE_BUFFER_H

#include "device/device.h"

typedef struct {
    blz_release_callback *release;
    void *context;
} blz_foreign;

typedef struct {
    blz_device *device;
    blz_block block; /* empty after a reset */
    int references;
    int loans; /* of those references, the ones from other libraries; a reset spares the memory */
    bool is_foreign;
    blz_foreign foreign;
    blz_fault *fault; /* NULL where the contents are known to be sound */
    blz_link link;
} blz_buffer;

blz_status blz_buffer_create(blz_device *device, int64_t bytes, blz_buffer **out);
blz_status blz_buffer_wrap(blz_device *device, blz_block block, blz_foreign foreign,
                           blz_buffer **out);
blz_buffer *blz_buffer_retain(blz_buffer *buffer);
void blz_buffer_release(blz_buffer *buffer);

blz_status blz_buffer_upload(blz_buffer *buffer, const void *host, size_t bytes);
/* Fails if a domain error went into the contents. */
blz_status blz_buffer_download(blz_buffer *buffer, void *host, size_t offset, size_t bytes);

/* Takes the memory from every buffer that is not lent, for a reset. */
void blz_buffer_discard_all(blz_device *device);
/* The next foreign memory that no buffer and no running kernel needs any more. */
bool blz_buffer_take_abandoned(blz_device *device, blz_foreign *out);

#endif
