/* Dense linear algebra. */
#ifndef BLAZER_LINALG_H
#define BLAZER_LINALG_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
