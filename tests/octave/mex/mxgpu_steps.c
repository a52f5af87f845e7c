/* [...] = mxgpu_steps (NAME, ...) runs one small use of gpu/mxGPUArray.h. Built with -cpu it reads
 * and writes through host pointers, and otherwise through the CUDA runtime. */
#include "gpu/mxGPUArray.h"
#include "matrix.h"
#include "tmwtypes.h"

#ifdef THROUGH_CUDA
#include <cuda_runtime_api.h>

static void copy_bytes(void *to, const void *from, size_t bytes)
{
    if (cudaMemcpy(to, from, bytes, cudaMemcpyDefault) != cudaSuccess)
        mexErrMsgTxt("cudaMemcpy failed");
}
#else
#define copy_bytes memcpy
#endif

typedef void step(mxArray **out, const mxArray **in);

static mxGPUArray *kept;
static void *kept_memory;

static void set_first(void *memory, real_T value)
{
    copy_bytes(memory, &value, sizeof value);
}

static mxArray *first_of(const void *memory)
{
    double value;

    copy_bytes(&value, memory, sizeof value);
    return mxCreateDoubleScalar(value);
}

static mxArray *handed_over(const mxGPUArray *array)
{
    mxArray *value = mxGPUCreateMxArrayOnGPU(array);

    mxGPUDestroyGPUArray(array);
    return value;
}

static mwSize read_dims(const mxArray *sizes, mwSize *dims)
{
    for (size_t d = 0; d < mxGetNumberOfElements(sizes); d++)
        dims[d] = (mwSize)mxGetPr(sizes)[d];
    return (mwSize)mxGetNumberOfElements(sizes);
}

static void init(mxArray **out, const mxArray **in)
{
    (void)in;
    mxInitGPU();
    out[0] = mxCreateLogicalScalar(mxInitGPU() == MX_GPU_SUCCESS);
}

static void classify(mxArray **out, const mxArray **in)
{
    out[0] = mxCreateDoubleScalar(mxIsGPUArray(in[0]));
    out[1] = mxCreateDoubleScalar(mxGPUIsValidGPUData(in[0]));
}

/* Gives a host array that is made from the answers alone, and then two more of them. */
static void describe(mxArray **out, const mxArray **in)
{
    const mxGPUArray *x = mxGPUCreateFromMxArray(in[0]);
    const mwSize *dims = mxGPUGetDimensions(x);

    if (mxGPUGetClassID(x) == mxLOGICAL_CLASS)
        out[0] = mxCreateLogicalArray(mxGPUGetNumberOfDimensions(x), dims);
    else
        out[0] =
            mxCreateNumericArray(mxGPUGetNumberOfDimensions(x), dims, mxGPUGetClassID(x), mxREAL);
    out[1] = mxCreateDoubleScalar((double)mxGPUGetNumberOfElements(x));
    out[2] = mxCreateLogicalScalar(mxGPUGetComplexity(x) == mxCOMPLEX);
    out[3] = mxCreateLogicalScalar(mxGPUIsSparse(x) != 0);
    mxFree((void *)dims);
    mxGPUDestroyGPUArray(x);
}

static void round_trip(mxArray **out, const mxArray **in)
{
    const mxGPUArray *x = mxGPUCreateFromMxArray(in[0]);
    mxGPUArray *copy = mxGPUCopyGPUArray(x);

    out[1] = mxGPUCreateMxArrayOnCPU(copy);
    out[2] = handed_over(copy);
    out[0] = handed_over(x);
}

static void is_complex_on_host(mxArray **out, const mxArray **in)
{
    const mxGPUArray *x = mxGPUCreateFromMxArray(in[0]);

    out[0] = mxCreateLogicalScalar(mxIsComplex(mxGPUCreateMxArrayOnCPU(x)));
    mxGPUDestroyGPUArray(x);
}

/* Zeros of the sizes, the class of a host array, and the complexity. */
static void zeros(mxArray **out, const mxArray **in)
{
    mwSize dims[64];
    const mwSize rank = read_dims(in[0], dims);

    out[0] = handed_over(mxGPUCreateGPUArray(rank, dims, mxGetClassID(in[1]),
                                             mxGetScalar(in[2]) != 0 ? mxCOMPLEX : mxREAL,
                                             MX_GPU_INITIALIZE_VALUES));
}

/* From pointer to pointer; the second input is the number of bytes. */
static void copy(mxArray **out, const mxArray **in)
{
    const mxGPUArray *x = mxGPUCreateFromMxArray(in[0]);
    const void *from = mxGPUGetDataReadOnly(x);
    mxGPUArray *y =
        mxGPUCreateGPUArray(mxGPUGetNumberOfDimensions(x), mxGPUGetDimensions(x),
                            mxGPUGetClassID(x), mxGPUGetComplexity(x), MX_GPU_DO_NOT_INITIALIZE);

    if (from)
        copy_bytes(mxGPUGetData(y), from, (size_t)mxGetScalar(in[1]));
    out[0] = handed_over(y);
    mxGPUDestroyGPUArray(x);
}

static void parts(mxArray **out, const mxArray **in)
{
    const mxGPUArray *x = mxGPUCreateFromMxArray(in[0]);

    out[0] = handed_over(mxGPUCopyReal(x));
    out[1] = handed_over(mxGPUCopyImag(x));
    mxGPUDestroyGPUArray(x);
}

static void join(mxArray **out, const mxArray **in)
{
    mxGPUArray *real_part = mxGPUCopyFromMxArray(in[0]);
    const mxGPUArray *imaginary_part = mxGPUCreateFromMxArray(in[1]);
    mxGPUArray *z = mxGPUCreateComplexGPUArray(real_part, imaginary_part);

    set_first(mxGPUGetData(real_part), -1);
    out[0] = handed_over(z);
    mxGPUDestroyGPUArray(real_part);
    mxGPUDestroyGPUArray(imaginary_part);
}

static void resize(mxArray **out, const mxArray **in)
{
    mxGPUArray *x = mxGPUCopyFromMxArray(in[0]);
    const void *before = mxGPUGetDataReadOnly(x);
    mwSize dims[64];
    const mwSize rank = read_dims(in[1], dims);

    mxGPUSetDimensions(x, dims, rank);
    out[1] = mxCreateLogicalScalar(mxGPUGetData(x) == before);
    out[0] = handed_over(x);
}

static void same(mxArray **out, const mxArray **in)
{
    const mxGPUArray *a = mxGPUCreateFromMxArray(in[0]);
    const mxGPUArray *b = mxGPUCreateFromMxArray(in[1]);
    mxGPUArray *copied = mxGPUCopyFromMxArray(in[0]);

    out[0] = mxCreateLogicalScalar(mxGPUIsSame(a, b) != 0);
    out[1] = mxCreateLogicalScalar(mxGPUIsSame(a, copied) != 0);
    mxGPUDestroyGPUArray(a);
    mxGPUDestroyGPUArray(b);
    mxGPUDestroyGPUArray(copied);
}

/* Writes to what is meant for reading. */
static void overwrite(mxArray **out, const mxArray **in)
{
    const mxGPUArray *x = mxGPUCreateFromMxArray(in[0]);
    const void *shown = mxGPUGetDataReadOnly(x);

    set_first(mxGPUGetData(x), -1);
    out[1] = first_of(shown);
    out[0] = handed_over(x);
}

static void overwrite_twins(mxArray **out, const mxArray **in)
{
    mxGPUArray *twins[] = {mxGPUCopyFromMxArray(in[0]), mxGPUCopyFromMxArray(in[0])};

    for (int k = 0; k < 2; k++)
        set_first(mxGPUGetData(twins[k]), -1 - k);
    for (int k = 0; k < 2; k++)
        out[k] = handed_over(twins[k]);
}

static void wrap_then_write(mxArray **out, const mxArray **in)
{
    mxGPUArray *x = mxGPUCopyFromMxArray(in[0]);

    out[0] = mxGPUCreateMxArrayOnGPU(x);
    out[1] = handed_over(mxGPUCopyGPUArray(x));
    set_first(mxGPUGetData(x), -1);
    mxGPUDestroyGPUArray(x);
}

/* The host records -X, and then the memory of X is written. */
static void write_after_use(mxArray **out, const mxArray **in)
{
    mxGPUArray *x = mxGPUCopyFromMxArray(in[0]);
    void *memory = mxGPUGetData(x);

    out[0] = mxGPUCreateMxArrayOnGPU(x);
    mexCallMATLAB(1, &out[1], 1, &out[0], "uminus");
    set_first(memory, -1);
    out[2] = handed_over(x);
}

static void keep(mxArray **out, const mxArray **in)
{
    kept = mxGPUCopyFromMxArray(in[0]);
    kept_memory = mxGPUGetData(kept);
    out[0] = mxGPUCreateMxArrayOnGPU(kept);
}

static void write_kept(mxArray **out, const mxArray **in)
{
    set_first(kept_memory, mxGetScalar(in[0]));
    out[0] = mxGPUCreateMxArrayOnGPU(kept);
}

static void read_kept(mxArray **out, const mxArray **in)
{
    (void)in;
    out[0] = first_of(mxGPUGetDataReadOnly(kept));
}

static void drop_kept(mxArray **out, const mxArray **in)
{
    (void)out;
    (void)in;
    mxGPUDestroyGPUArray(kept);
    kept = NULL;
}

static void negate_in_c(mxArray **out, const mxArray **in)
{
    const mxGPUArray *x = mxGPUCreateFromMxArray(in[0]);
    blz_array *array = blz_from_mxGPUArray(x);
    blz_array *negated = NULL;

    blz_unary("uminus", array, &negated);
    out[0] = handed_over(blz_to_mxGPUArray(negated));
    blz_release(negated);
    blz_release(array);
    mxGPUDestroyGPUArray(x);
}

/* Takes a gpuArray for a host array. */
static void host_data(mxArray **out, const mxArray **in)
{
    out[0] = mxCreateDoubleScalar(mxGetPr(in[0])[0]);
}

static void duplicate(mxArray **out, const mxArray **in)
{
    out[0] = mxDuplicateArray(mxIsCell(in[0]) ? mxGetCell(in[0], 0) : in[0]);
}

#define STEP(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[])
{
    static const struct {
        const char *name;
        step *run;
    } steps[] = {STEP(init),
                 STEP(classify),
                 STEP(describe),
                 STEP(round_trip),
                 STEP(is_complex_on_host),
                 STEP(zeros),
                 STEP(copy),
                 STEP(parts),
                 STEP(join),
                 STEP(resize),
                 STEP(same),
                 STEP(overwrite),
                 STEP(overwrite_twins),
                 STEP(wrap_then_write),
                 STEP(write_after_use),
                 STEP(keep),
                 STEP(write_kept),
                 STEP(read_kept),
                 STEP(drop_kept),
                 STEP(negate_in_c),
                 STEP(host_data),
                 STEP(duplicate)};
    const char *name = nrhs > 0 ? mxArrayToString(prhs[0]) : "";
    mxArray *out[4] = {NULL};

    for (size_t k = 0; k < sizeof steps / sizeof *steps; k++) {
        if (strcmp(steps[k].name, name) == 0) {
            steps[k].run(out, prhs + 1);
            memcpy(plhs, out, (size_t)(nlhs > 1 ? nlhs : 1) * sizeof *out);
            return;
        }
    }
    mexErrMsgTxt("there is no such step");
}
