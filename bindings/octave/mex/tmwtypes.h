/* The names of element types that MEX files and kernels written for MATLAB use. */
#ifndef BLAZER_TMWTYPES_H
#define BLAZER_TMWTYPES_H

#include "mex.h" /* int8_T to uint64_T, and mwSize */

typedef float real32_T;
typedef double real64_T;
typedef double real_T;
typedef unsigned char boolean_T;

#endif
