/* Fourier transforms. */
#ifndef BLAZER_FFT_H
#define BLAZER_FFT_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
