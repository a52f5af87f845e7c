/* A MEX file that hands a gpuArray to ArrayFire.
 *
 *   [COPY, POINTERS] = through_arrayfire (G)
 *
 * COPY is ArrayFire's own copy of G. POINTERS are where ArrayFire finds G, and that copy. */
#include "gpu/mxGPUArray.h"

#include "blazer/arrayfire.h"

__attribute__((visibility("default"))) void mexFunction(int nlhs, mxArray *plhs[], int nrhs,
                                                        const mxArray *prhs[])
{
    blz_af_loan loan;
    af_array copy = NULL;

    if (nlhs != 2 || nrhs != 1 || mxInitGPU() != MX_GPU_SUCCESS)
        mexErrMsgIdAndTxt("through_arrayfire:usage", "takes one gpuArray, and gives two results");

    const mxGPUArray *input = mxGPUCreateFromMxArray(prhs[0]);
    af_array array = blz_mxGPUArray_to_af(input, &loan);
    mxGPUDestroyGPUArray(input);
    af_copy_array(&copy, array);

    plhs[1] = mxCreateNumericMatrix(1, 2, mxUINT64_CLASS, mxREAL);
    void **pointers = mxGetData(plhs[1]);
    af_get_raw_ptr(&pointers[0], array);
    af_get_raw_ptr(&pointers[1], copy);
    af_release_array(array);
    if (blz_end_af_loan(&loan) != BLZ_OK)
        mexErrMsgIdAndTxt("through_arrayfire:loan", "%s", blz_last_error());

    mxGPUArray *output = blz_mxGPUArray_from_af(copy);
    af_release_array(copy);
    plhs[0] = mxGPUCreateMxArrayOnGPU(output);
    mxGPUDestroyGPUArray(output);
}
