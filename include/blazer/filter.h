/* Convolution, filtering and interpolation. */
#ifndef BLAZER_FILTER_H
#define BLAZER_FILTER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
