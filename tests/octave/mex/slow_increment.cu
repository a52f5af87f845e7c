// Adds 1 to the first element of a gpuArray of doubles, which it reads early and writes late.
#include "gpu/mxGPUArray.h"

__global__ void increment(double *y, const double *x)
{
    const volatile double first = x[0];

    for (const long long start = clock64(); clock64() < start + 10000000;) {
    }
    y[0] = first + 1;
}

// Given a second input, it then calls cudaDeviceReset, as many MEX files do.
void mexFunction(int, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    mxInitGPU();
    const mxGPUArray *x = mxGPUCreateFromMxArray(prhs[0]);
    mxGPUArray *y = mxGPUCopyGPUArray(x);

    increment<<<1, 1>>>((double *)mxGPUGetData(y), (const double *)mxGPUGetDataReadOnly(x));
    plhs[0] = mxGPUCreateMxArrayOnGPU(y);
    mxGPUDestroyGPUArray(x);
    mxGPUDestroyGPUArray(y);
    if (nrhs > 1)
        cudaDeviceReset();
}
