/* A device that records operations and computes nothing, so that the compiler of users' functions
 * and the exporter can read what an array function does. Its buffers are host memory. */
#ifndef BLZ_DEVICE_TRACER_H
#define BLZ_DEVICE_TRACER_H

#include "blazer/core.h"

/* Until it is stopped, it is also this thread's default device. Starts may nest. */
blz_device *blz_tracer_start(void);
void blz_tracer_stop(void);
/* NULL unless this thread has started it. */
blz_device *blz_tracer_in_use(void);

/* The failure for a request to compute, which is remembered until the next start. */
blz_status blz_tracer_refuse(void);
bool blz_tracer_was_asked_to_compute(void);

#endif
