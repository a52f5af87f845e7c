/* Users' own CUDA and OpenCL kernels. */
#ifndef BLAZER_KERNELS_H
#define BLAZER_KERNELS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
