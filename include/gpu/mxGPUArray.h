/* gpuArrays in a MEX file, in C or C++. docs/kernels.md says how to build one.
 *
 * A function that fails raises an error in the host, as mexErrMsgIdAndTxt does. Each mxGPUArray
 * that one returns must be given to mxGPUDestroyGPUArray, in this call of the file or a later one.
 *
 * BLZ_MEX_BACKEND says what the file takes a data pointer to be:
 *   cuda     a device pointer; the default under nvcc and mexcuda
 *   cpu      a host pointer; the default elsewhere
 *   opencl   a cl_mem
 *   any      whatever the device has: the file looks for itself, or takes no pointer */
#ifndef BLAZER_MXGPUARRAY_H
#define BLAZER_MXGPUARRAY_H

#include "../blazer/canvas.h"
#include "mex.h"

#ifndef BLZ_MEX_BACKEND
#ifdef __CUDACC__
#define BLZ_MEX_BACKEND cuda
#else
#define BLZ_MEX_BACKEND cpu
#endif
#endif

typedef struct mxGPUArray mxGPUArray;
typedef enum { MX_GPU_DO_NOT_INITIALIZE, MX_GPU_INITIALIZE_VALUES } mxGPUInitialize;
enum { MX_GPU_SUCCESS, MX_GPU_FAILURE };

/* Opens the current device, and has the CUDA runtime use it. Returns MX_GPU_SUCCESS, or raises an
 * error, as it does if the device is not of the file's back end. May be called again. */
static inline int mxInitGPU(void);

/* ---- From the host's values and back ---- */

static inline int mxIsGPUArray(const mxArray *value);
/* 0 for a host value, and for a gpuArray whose device has been reset. */
static inline int mxGPUIsValidGPUData(const mxArray *value);
/* For reading. Shares a gpuArray, and uploads a numeric or logical host value. */
static inline const mxGPUArray *mxGPUCreateFromMxArray(const mxArray *value);
/* Likewise, with memory of its own. */
static inline mxGPUArray *mxGPUCopyFromMxArray(const mxArray *value);
/* A gpuArray. It takes the array's value when that is destroyed, with no copy; or by a copy if the
 * host uses it, or the MEX function returns, before that. Later writes do not change it. */
static inline mxArray *mxGPUCreateMxArrayOnGPU(const mxGPUArray *array);
/* Downloads. */
static inline mxArray *mxGPUCreateMxArrayOnCPU(const mxGPUArray *array);

/* ---- New arrays, each with memory of its own. Only floating-point ones may be complex. ---- */

static inline mxGPUArray *mxGPUCreateGPUArray(mwSize rank, const mwSize *dims, mxClassID class_id,
                                              mxComplexity complexity, mxGPUInitialize initialize);
static inline mxGPUArray *mxGPUCopyGPUArray(const mxGPUArray *array);
/* These three take no sparse arrays. The imaginary part of a real array is zeros. */
static inline mxGPUArray *mxGPUCopyReal(const mxGPUArray *array);
static inline mxGPUArray *mxGPUCopyImag(const mxGPUArray *array);
/* From two real arrays of one size and class. */
static inline mxGPUArray *mxGPUCreateComplexGPUArray(const mxGPUArray *real_part,
                                                     const mxGPUArray *imaginary_part);
/* Accepts NULL. Kernels that use the array may still be running. */
static inline void mxGPUDestroyGPUArray(const mxGPUArray *array);

/* ---- Data: column-major, complex parts interleaved, NULL if empty; none if sparse ---- */

/* Copies first if the memory is a gpuArray's too, so writing changes no other array. */
static inline void *mxGPUGetData(const mxGPUArray *array);
static inline const void *mxGPUGetDataReadOnly(const mxGPUArray *array);

/* ---- Sizes and types ---- */

/* Give the result to mxFree. */
static inline const mwSize *mxGPUGetDimensions(const mxGPUArray *array);
static inline mwSize mxGPUGetNumberOfDimensions(const mxGPUArray *array);
static inline mwSize mxGPUGetNumberOfElements(const mxGPUArray *array);
/* Keeps the memory and the leading elements. Their number cannot grow. */
static inline void mxGPUSetDimensions(mxGPUArray *array, const mwSize *dims, mwSize rank);
static inline mxClassID mxGPUGetClassID(const mxGPUArray *array);
static inline mxComplexity mxGPUGetComplexity(const mxGPUArray *array);
static inline int mxGPUIsSparse(const mxGPUArray *array);
/* 1 if both stand for the same data on the device. */
static inline int mxGPUIsSame(const mxGPUArray *a, const mxGPUArray *b);

/* ---- Blazer's own: to the arrays of blazer.h and back ---- */

/* The present value, to give to blz_release. It is a copy only if the array may be written. */
static inline blz_array *blz_from_mxGPUArray(const mxGPUArray *array);
/* Shares the array's memory until mxGPUGetData is called. The argument is borrowed. */
static inline mxGPUArray *blz_to_mxGPUArray(blz_array *array);

#include "mxGPUArray_inline.h"

#endif
