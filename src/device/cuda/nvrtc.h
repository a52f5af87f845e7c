/* NVIDIA's run-time compiler. It needs no driver and no GPU. */
#ifndef BLZ_DEVICE_CUDA_NVRTC_H
#define BLZ_DEVICE_CUDA_NVRTC_H

#include "device/backend.h"

/* Takes the newest that is no newer than `driver_major`, whose code the driver could not run.
 * `identity` receives its version and options. */
blz_status blz_nvrtc_load(int driver_major, const char **identity);
/* Of the one that is loaded, such as 12.4. */
double blz_nvrtc_version(void);
/* `capability` is 90 for sm_90. Gives machine code, or PTX for a GPU newer than the compiler. */
blz_status blz_nvrtc_compile(const char *source, int capability, blz_image *out);

#endif
