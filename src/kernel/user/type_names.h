/* The names that CUDA, OpenCL C and MEX files have for element types, on an LP64 system. */
#ifndef BLZ_KERNEL_USER_TYPE_NAMES_H
#define BLZ_KERNEL_USER_TYPE_NAMES_H

#include "kernel/user/tokens.h"

/* A keyword such as "float", or a name such as "uint8_t" or "cuComplex". */
bool blz_find_type_name(blz_c_token name, blz_type *out);

#endif
