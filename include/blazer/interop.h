/* Arrays shared with other libraries, and MAT files. */
#ifndef BLAZER_INTEROP_H
#define BLAZER_INTEROP_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
