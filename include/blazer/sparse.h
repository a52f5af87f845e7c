/* Sparse matrices. */
#ifndef BLAZER_SPARSE_H
#define BLAZER_SPARSE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __cplusplus
}
#endif

#endif
