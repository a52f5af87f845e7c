// H = harmonics_mex (MUA, N), for an Nx-by-Ny gpuArray MUA. H is an N-by-Nx-by-Ny gpuArray.
#include "gpu/mxGPUArray.h"
#include "harmonics_kernel.cu"
#include "mex.h"

#include <climits>
#include <cmath>

static bool is_real_double_matrix(const mxGPUArray *x)
{
    return mxGPUGetClassID(x) == mxDOUBLE_CLASS && mxGPUGetComplexity(x) == mxREAL &&
           mxGPUGetNumberOfDimensions(x) == 2 && !mxGPUIsSparse(x);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    mxInitGPU();
    if (nlhs > 1 || nrhs != 2 || !mxIsGPUArray(prhs[0]) || !mxIsNumeric(prhs[1]) ||
        !mxIsScalar(prhs[1]))
        mexErrMsgIdAndTxt("harmonics:usage", "give a gpuArray MUA and a scalar N");
    const double N = mxGetScalar(prhs[1]);
    if (!(N >= 0 && N <= INT_MAX && N == std::floor(N)))
        mexErrMsgIdAndTxt("harmonics:usage", "N must be a whole number, not negative");

    const mxGPUArray *mua = mxGPUCreateFromMxArray(prhs[0]);
    if (!is_real_double_matrix(mua)) {
        mxGPUDestroyGPUArray(mua);
        mexErrMsgIdAndTxt("harmonics:usage", "MUA must be a full, real matrix of doubles");
    }

    const mwSize *size = mxGPUGetDimensions(mua);
    const mwSize dims[] = {(mwSize)N, size[0], size[1]};
    mxFree((void *)size);
    mxGPUArray *h = mxGPUCreateGPUArray(3, dims, mxDOUBLE_CLASS, mxREAL, MX_GPU_DO_NOT_INITIALIZE);

    const long long count = mxGPUGetNumberOfElements(h);
    const int threads = 256;
    if (count > 0)
        harmonics<<<(count + threads - 1) / threads, threads>>>(
            (double *)mxGPUGetData(h), (const double *)mxGPUGetDataReadOnly(mua), (int)N, count);
    const cudaError_t launched = cudaGetLastError();

    plhs[0] = mxGPUCreateMxArrayOnGPU(h);
    mxGPUDestroyGPUArray(h);
    mxGPUDestroyGPUArray(mua);
    if (launched != cudaSuccess)
        mexErrMsgIdAndTxt("harmonics:launch", "%s", cudaGetErrorString(launched));
}
