/* NVRTC has no C library. These stand in for the headers that kernels commonly include. */
#ifndef BLZ_LIBRARY_KERNELS_CUDA_HEADERS_H
#define BLZ_LIBRARY_KERNELS_CUDA_HEADERS_H

#include "blazer/core.h"

/* As nvrtcCreateProgram, with those headers. */
blz_status blz_nvrtc_create_with_headers(const char *source, const char *name, void **program);

#endif
