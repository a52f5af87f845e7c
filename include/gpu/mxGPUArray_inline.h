/* The bodies of mxGPUArray.h. An mxGPUArray is a blz_canvas. They are compiled with the MEX file,
 * since only there is it known how the host lays out an mxArray. */
#ifndef BLAZER_MXGPUARRAY_INLINE_H
#define BLAZER_MXGPUARRAY_INLINE_H

#include <string.h>

#define BLZ_MEX_QUOTE(word) #word
#define BLZ_MEX_TEXT(macro) BLZ_MEX_QUOTE(macro)
#define BLZ_MEX_CHECK(status) blz_mex_check(__func__, status)
#define BLZ_MEX_CANVAS(array) blz_mex_canvas(__func__, array)
#define BLZ_MEX_DESCRIBE(array) blz_canvas_describe(BLZ_MEX_CANVAS(array))

/* ---- Failing ---- */

static inline void blz_mex_require(const char *function, bool condition, const char *otherwise)
{
    if (!condition)
        mexErrMsgIdAndTxt("blazer:mex", "%s: %s", function, otherwise);
}

static inline void blz_mex_check(const char *function, blz_status status)
{
    if (status != BLZ_OK)
        mexErrMsgIdAndTxt(status == BLZ_ERR_MEMORY ? "parallel:gpu:array:OOM" : "blazer:mex",
                          "%s: %s", function, blz_last_error());
}

static inline blz_canvas *blz_mex_canvas(const char *function, const mxGPUArray *array)
{
    blz_mex_require(function, array != NULL, "the mxGPUArray is NULL");
    return (blz_canvas *)array;
}

static inline void blz_mex_use_device(const char *function, blz_device *device)
{
    const char *wanted = BLZ_MEX_TEXT(BLZ_MEX_BACKEND);
    const blz_device_info *info = NULL;

    blz_mex_check(function, blz_device_describe(device, &info));
    if (strcmp(wanted, "any") != 0 && strcmp(wanted, info->backend) != 0)
        mexErrMsgIdAndTxt("blazer:mex:backend",
                          "%s: this MEX file was built for the %s back end, but the device is "
                          "%s:%d. Call blazer.use ('%s') before making its inputs, or rebuild it.",
                          function, wanted, info->backend, info->ordinal, wanted);
    blz_mex_check(function, blz_device_attach_thread(device));
}

static inline int mxInitGPU(void)
{
    blz_mex_use_device(__func__, NULL);
    return MX_GPU_SUCCESS;
}

/* ---- Types and sizes ---- */

static inline mxClassID blz_mex_class(blz_type type)
{
    static const mxClassID classes[] = {
        mxDOUBLE_CLASS, mxSINGLE_CLASS, mxDOUBLE_CLASS, mxSINGLE_CLASS, mxLOGICAL_CLASS,
        mxINT8_CLASS,   mxINT16_CLASS,  mxINT32_CLASS,  mxINT64_CLASS,  mxUINT8_CLASS,
        mxUINT16_CLASS, mxUINT32_CLASS, mxUINT64_CLASS};

    return classes[type];
}

static inline mxComplexity blz_mex_complexity(blz_type type)
{
    return type == BLZ_COMPLEX_DOUBLE || type == BLZ_COMPLEX_SINGLE ? mxCOMPLEX : mxREAL;
}

static inline blz_type blz_mex_type(const char *function, mxClassID class_id,
                                    mxComplexity complexity)
{
    int type = BLZ_DOUBLE;

    while (type <= BLZ_UINT64 && (blz_mex_class((blz_type)type) != class_id ||
                                  blz_mex_complexity((blz_type)type) != complexity))
        type++;
    blz_mex_require(function, type <= BLZ_UINT64,
                    "the class must be numeric or logical, and double or single if it is complex");
    return (blz_type)type;
}

static inline void blz_mex_dims(const char *function, mwSize rank, const mwSize *dims,
                                int64_t out[BLZ_MAX_DIMS])
{
    blz_mex_require(function, (uint64_t)rank <= BLZ_MAX_DIMS,
                    "the number of dimensions must be from 0 to " BLZ_MEX_TEXT(BLZ_MAX_DIMS));
    blz_mex_require(function, dims || rank == 0, "the dimensions are NULL");
    for (int d = 0; d < (int)rank; d++)
        out[d] = (int64_t)dims[d];
}

static inline const mwSize *mxGPUGetDimensions(const mxGPUArray *array)
{
    const blz_array *description = BLZ_MEX_DESCRIBE(array);
    const int rank = blz_array_rank(description);
    mwSize *dims = (mwSize *)mxMalloc((size_t)rank * sizeof(mwSize));

    for (int d = 0; d < rank; d++)
        dims[d] = (mwSize)blz_array_dims(description)[d];
    return dims;
}

static inline mwSize mxGPUGetNumberOfDimensions(const mxGPUArray *array)
{
    return (mwSize)blz_array_rank(BLZ_MEX_DESCRIBE(array));
}

static inline mwSize mxGPUGetNumberOfElements(const mxGPUArray *array)
{
    return (mwSize)blz_array_numel(BLZ_MEX_DESCRIBE(array));
}

static inline void mxGPUSetDimensions(mxGPUArray *array, const mwSize *dims, mwSize rank)
{
    int64_t sizes[BLZ_MAX_DIMS] = {0};

    blz_mex_dims(__func__, rank, dims, sizes);
    BLZ_MEX_CHECK(blz_canvas_reshape(BLZ_MEX_CANVAS(array), (int)rank, sizes));
}

static inline mxClassID mxGPUGetClassID(const mxGPUArray *array)
{
    return blz_mex_class(blz_array_type(BLZ_MEX_DESCRIBE(array)));
}

static inline mxComplexity mxGPUGetComplexity(const mxGPUArray *array)
{
    return blz_mex_complexity(blz_array_type(BLZ_MEX_DESCRIBE(array)));
}

static inline int mxGPUIsSparse(const mxGPUArray *array)
{
    return blz_array_is_sparse(BLZ_MEX_DESCRIBE(array));
}

static inline int mxGPUIsSame(const mxGPUArray *a, const mxGPUArray *b)
{
    return blz_canvas_is_same(BLZ_MEX_CANVAS(a), BLZ_MEX_CANVAS(b));
}

/* ---- Data ---- */

static inline void *mxGPUGetData(const mxGPUArray *array)
{
    void *memory = NULL;

    blz_mex_use_device(__func__, blz_array_device(BLZ_MEX_DESCRIBE(array)));
    BLZ_MEX_CHECK(blz_canvas_write(BLZ_MEX_CANVAS(array), &memory));
    return memory;
}

static inline const void *mxGPUGetDataReadOnly(const mxGPUArray *array)
{
    const void *memory = NULL;

    blz_mex_use_device(__func__, blz_array_device(BLZ_MEX_DESCRIBE(array)));
    BLZ_MEX_CHECK(blz_canvas_read(BLZ_MEX_CANVAS(array), &memory));
    return memory;
}

/* ---- New arrays ---- */

/* Takes over *made, the result of the call that gave `status`. */
static inline mxGPUArray *blz_mex_adopt(const char *function, blz_status status,
                                        blz_array *const *made, bool to_write)
{
    blz_canvas *canvas = NULL;
    void *memory = NULL;

    blz_mex_check(function, status);
    status = blz_canvas_open(*made, &canvas);
    blz_release(*made);
    if (status == BLZ_OK && to_write && !blz_array_is_sparse(blz_canvas_describe(canvas)))
        status = blz_canvas_write(canvas, &memory);
    if (status != BLZ_OK)
        blz_canvas_release(canvas);
    blz_mex_check(function, status);
    return (mxGPUArray *)canvas;
}

static inline blz_array *blz_from_mxGPUArray(const mxGPUArray *array)
{
    blz_array *value = NULL;

    BLZ_MEX_CHECK(blz_canvas_value(BLZ_MEX_CANVAS(array), &value));
    return value;
}

static inline mxGPUArray *blz_to_mxGPUArray(blz_array *array)
{
    blz_canvas *canvas = NULL;

    BLZ_MEX_CHECK(blz_canvas_open(array, &canvas));
    return (mxGPUArray *)canvas;
}

static inline mxGPUArray *mxGPUCreateGPUArray(mwSize rank, const mwSize *dims, mxClassID class_id,
                                              mxComplexity complexity, mxGPUInitialize initialize)
{
    const blz_type type = blz_mex_type(__func__, class_id, complexity);
    int64_t sizes[BLZ_MAX_DIMS] = {0};
    blz_array *zeros = NULL;
    blz_canvas *blank = NULL;

    blz_mex_dims(__func__, rank, dims, sizes);
    if (initialize != MX_GPU_DO_NOT_INITIALIZE)
        return blz_mex_adopt(__func__, blz_fill(NULL, type, (int)rank, sizes, 0, &zeros), &zeros,
                             true);
    BLZ_MEX_CHECK(blz_canvas_create(NULL, type, (int)rank, sizes, &blank));
    return (mxGPUArray *)blank;
}

static inline mxGPUArray *mxGPUCopyGPUArray(const mxGPUArray *array)
{
    blz_array *value = NULL;

    return blz_mex_adopt(__func__, blz_canvas_value(BLZ_MEX_CANVAS(array), &value), &value, true);
}

/* `part` is "real" or "imag". */
static inline mxGPUArray *blz_mex_copy_part(const char *function, const mxGPUArray *array,
                                            const char *part)
{
    blz_canvas *canvas = blz_mex_canvas(function, array);
    blz_array *whole = NULL;
    blz_array *made = NULL;
    blz_status status = BLZ_OK;

    blz_mex_require(function, !mxGPUIsSparse(array), "the array must not be sparse");
    blz_mex_check(function, blz_canvas_value(canvas, &whole));
    if (mxGPUGetComplexity(array) == mxCOMPLEX)
        status = blz_unary(part, whole, &made);
    else if (strcmp(part, "imag") == 0)
        status = blz_fill(blz_array_device(whole), blz_array_type(whole), blz_array_rank(whole),
                          blz_array_dims(whole), 0, &made);
    else
        made = blz_retain(whole);
    blz_release(whole);
    return blz_mex_adopt(function, status, &made, true);
}

static inline mxGPUArray *mxGPUCopyReal(const mxGPUArray *array)
{
    return blz_mex_copy_part(__func__, array, "real");
}

static inline mxGPUArray *mxGPUCopyImag(const mxGPUArray *array)
{
    return blz_mex_copy_part(__func__, array, "imag");
}

static inline bool blz_mex_are_parts(const blz_array *a, const blz_array *b)
{
    const blz_type type = blz_array_type(a);
    const size_t dims_size = (size_t)blz_array_rank(a) * sizeof(int64_t);

    return (type == BLZ_DOUBLE || type == BLZ_SINGLE) && blz_array_type(b) == type &&
           !blz_array_is_sparse(a) && !blz_array_is_sparse(b) &&
           blz_array_rank(a) == blz_array_rank(b) &&
           memcmp(blz_array_dims(a), blz_array_dims(b), dims_size) == 0;
}

static inline mxGPUArray *mxGPUCreateComplexGPUArray(const mxGPUArray *real_part,
                                                     const mxGPUArray *imaginary_part)
{
    blz_array *parts[] = {NULL, NULL};
    blz_array *made = NULL;

    blz_mex_require(
        __func__, blz_mex_are_parts(BLZ_MEX_DESCRIBE(real_part), BLZ_MEX_DESCRIBE(imaginary_part)),
        "the parts must be real, full, of one size, and both double or both single");
    blz_status status = blz_canvas_value(BLZ_MEX_CANVAS(real_part), &parts[0]);
    if (status == BLZ_OK)
        status = blz_canvas_value(BLZ_MEX_CANVAS(imaginary_part), &parts[1]);
    if (status == BLZ_OK)
        status = blz_binary("complex", parts[0], parts[1], &made);
    blz_release(parts[0]);
    blz_release(parts[1]);
    return blz_mex_adopt(__func__, status, &made, true);
}

static inline void mxGPUDestroyGPUArray(const mxGPUArray *array)
{
    blz_canvas_release((blz_canvas *)array);
}

/* ---- From the host's values and back ---- */

/* The result is a reference of the caller's. */
static inline blz_array *blz_mex_from_host(const char *function, const mxArray *value)
{
    blz_mex_require(function, value != NULL, "the mxArray is NULL");

    mxArray *inputs[] = {mxCreateString("__blazer_mailbox__"), (mxArray *)value};
    mexCallMATLAB(0, NULL, 2, inputs, "blazer_call");
    mxDestroyArray(inputs[0]);
    return blz_mailbox_take();
}

/* Takes over the array. */
static inline mxArray *blz_mex_to_host(blz_array *array)
{
    mxArray *row = mxCreateString("__blazer_mailbox__");
    mxArray *value = NULL;

    blz_mailbox_put(array);
    blz_release(array);
    mexCallMATLAB(1, &value, 1, &row, "blazer_call");
    mxDestroyArray(row);
    return value;
}

/* The result of one of the host's functions, which takes the place of its argument. */
static inline mxArray *blz_mex_apply(const char *name, mxArray *value)
{
    mxArray *result = NULL;

    mexCallMATLAB(1, &result, 1, &value, name);
    mxDestroyArray(value);
    return result;
}

static inline int mxIsGPUArray(const mxArray *value)
{
    return value && mxIsClass(value, "gpuArray");
}

static inline int mxGPUIsValidGPUData(const mxArray *value)
{
    if (!mxIsGPUArray(value))
        return 0;

    mxArray *answer = NULL;
    mexCallMATLAB(1, &answer, 1, (mxArray **)&value, "existsOnGPU");
    const int exists = mxIsLogicalScalarTrue(answer);
    mxDestroyArray(answer);
    return exists;
}

static inline const mxGPUArray *mxGPUCreateFromMxArray(const mxArray *value)
{
    blz_array *array = blz_mex_from_host(__func__, value);

    return blz_mex_adopt(__func__, BLZ_OK, &array, false);
}

static inline mxGPUArray *mxGPUCopyFromMxArray(const mxArray *value)
{
    blz_array *array = blz_mex_from_host(__func__, value);

    return blz_mex_adopt(__func__, BLZ_OK, &array, true);
}

static inline mxArray *mxGPUCreateMxArrayOnGPU(const mxGPUArray *array)
{
    blz_array *promise = NULL;
    blz_array *deadline = NULL;

    BLZ_MEX_CHECK(blz_canvas_promise(BLZ_MEX_CANVAS(array), &promise, &deadline));
    /* The host destroys this mxArray when the MEX function returns. */
    if (deadline)
        blz_mex_to_host(deadline);
    return blz_mex_to_host(promise);
}

static inline mxArray *mxGPUCreateMxArrayOnCPU(const mxGPUArray *array)
{
    blz_array *present = NULL;

    BLZ_MEX_CHECK(blz_canvas_value(BLZ_MEX_CANVAS(array), &present));
    mxArray *value = blz_mex_apply("gather", blz_mex_to_host(present));
    /* The host drops imaginary parts that are all zero. */
    if (mxGPUGetComplexity(array) == mxCOMPLEX && !mxIsComplex(value))
        value = blz_mex_apply("complex", value);
    return value;
}

#endif
