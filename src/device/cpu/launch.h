/* Spreads a kernel's tiles over the thread pool. */
#ifndef BLZ_DEVICE_CPU_LAUNCH_H
#define BLZ_DEVICE_CPU_LAUNCH_H

#include "device/backend.h"

/* Returns when the kernel has ended. */
blz_status blz_cpu_launch(blz_device *device, void *program, const blz_launch *launch);

#endif
