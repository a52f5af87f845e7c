/* Runs a kernel on buffers, and passes their faults on. The device's lock must be held. */
#ifndef BLZ_DEVICE_LAUNCH_H
#define BLZ_DEVICE_LAUNCH_H

#include "device/buffer.h"

/* On failure the outputs are as they were. */
blz_status blz_launch_kernel(blz_device *device, const blz_kernel *kernel,
                             blz_buffer *const *inputs, blz_buffer *const *outputs);

#endif
