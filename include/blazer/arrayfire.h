/* Passes arrays between ArrayFire (3.8 or later) and Blazer, with no copy. Include it after
 * gpu/mxGPUArray.h for the forms that take an mxGPUArray. blazer.h does not include it.
 *
 * ArrayFire's active device must be Blazer's; anything else is an error. On OpenCL that means one
 * context too: give ArrayFire the one from blz_device_native, with afcl_add_device_context. */
#ifndef BLAZER_ARRAYFIRE_H
#define BLAZER_ARRAYFIRE_H

#include "interop.h"

#include <af/internal.h>
#include <arrayfire.h>
#include <stdio.h>
#include <string.h>

/* What Blazer has lent for an af_array. */
typedef struct {
    blz_loan *memory;
    af_array keeper; /* a second owner, so that an assignment in ArrayFire copies first */
} blz_af_loan;

/* An array over the af_array's memory, which it keeps alive; the caller still releases its own
 * handle. ArrayFire copies a sub-array first, and on OpenCL an array whose memory is shared. */
static inline blz_status blz_from_af_array(blz_device *device, af_array array, blz_array **out);

/* An af_array over x's memory, for the caller to release. Do not unlock it or write to it. */
static inline blz_status blz_to_af_array(blz_array *x, af_array *out, blz_af_loan *loan);
/* Fails, and keeps the loan, while an af_array or an unevaluated result still uses the memory. */
static inline blz_status blz_end_af_loan(blz_af_loan *loan);

/* ---- The rest is how ---- */

enum { BLZ_AF_MAX_DIMS = 4 };

static inline blz_status blz_af_fail(blz_status status, const char *message)
{
    blz_set_last_error(status, message);
    return status;
}

static inline blz_status blz_af_check(af_err result)
{
    char message[256];

    if (result == AF_SUCCESS)
        return BLZ_OK;
    snprintf(message, sizeof message, "ArrayFire failed: %s", af_err_to_string(result));
    return blz_af_fail(result == AF_ERR_NO_MEM ? BLZ_ERR_MEMORY : BLZ_ERR_DEVICE, message);
}

#define BLZ_AF_TRY(call)                                                                           \
    do {                                                                                           \
        const blz_status blz_af_tried = (call);                                                    \
        if (blz_af_tried != BLZ_OK)                                                                \
            return blz_af_tried;                                                                   \
    } while (0)

/* Finds the pair that has the given type of one library, and sets the other's. */
static inline blz_status blz_af_match_type(bool from_blazer, blz_type *ours, af_dtype *theirs)
{
    /* clang-format off */
    static const struct { blz_type ours; af_dtype theirs; } pairs[] = {
        {BLZ_DOUBLE, f64}, {BLZ_SINGLE, f32}, {BLZ_COMPLEX_DOUBLE, c64}, {BLZ_COMPLEX_SINGLE, c32},
        {BLZ_INT16, s16},  {BLZ_INT32, s32},  {BLZ_INT64, s64},          {BLZ_LOGICAL, b8},
        {BLZ_UINT8, u8},   {BLZ_UINT16, u16}, {BLZ_UINT32, u32},         {BLZ_UINT64, u64},
#if AF_API_VERSION >= 310
        {BLZ_INT8, s8},
#endif
    };
    /* clang-format on */

    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        if (from_blazer ? pairs[i].ours == *ours : pairs[i].theirs == *theirs) {
            *ours = pairs[i].ours;
            *theirs = pairs[i].theirs;
            return BLZ_OK;
        }
    }
    return blz_af_fail(BLZ_ERR_TYPE, from_blazer ? "ArrayFire has int8 only from version 3.10"
                                                 : "Blazer has no half precision");
}

/* The libraries number their devices differently, so some of ArrayFire's memory tells. */
static inline blz_status blz_af_check_device(blz_device *device, af_backend *backend)
{
    const blz_device_info *info;
    char message[160];
    void *sample;

    BLZ_AF_TRY(blz_device_describe(device, &info));
    BLZ_AF_TRY(blz_af_check(af_get_active_backend(backend)));

    const char *name = *backend == AF_BACKEND_CPU      ? "cpu"
                       : *backend == AF_BACKEND_CUDA   ? "cuda"
                       : *backend == AF_BACKEND_OPENCL ? "opencl"
                                                       : "one that Blazer lacks";
    if (strcmp(name, info->backend) != 0) {
        snprintf(message, sizeof message, "ArrayFire's back end is %s, but Blazer's is %s", name,
                 info->backend);
        return blz_af_fail(BLZ_ERR_ARGUMENT, message);
    }
    if (*backend == AF_BACKEND_CPU)
        return BLZ_OK;

    BLZ_AF_TRY(blz_af_check(af_alloc_device_v2(&sample, 1)));
    const bool is_same = blz_check_memory(device, sample, 1) == BLZ_OK;
    af_free_device_v2(sample);
    return is_same ? BLZ_OK
                   : blz_af_fail(BLZ_ERR_ARGUMENT, "ArrayFire's active device, or its "
                                                   "context, is not the one that Blazer uses");
}

/* Only af_get_device_ptr gives a cl_mem. It locks the memory, which a handle makes needless. */
static inline af_err blz_af_hold_buffer(af_array array, af_array *held, void **memory)
{
    bool was_locked = false;
    af_err result = af_is_locked_array(&was_locked, array);

    if (result == AF_SUCCESS)
        result = af_get_device_ptr(memory, array);
    if (result == AF_SUCCESS && !was_locked)
        result = af_unlock_array(array);
    return result == AF_SUCCESS ? af_retain_array(held, array) : result;
}

static inline af_err blz_af_hold_pointer(af_array array, af_array *held, void **memory)
{
    bool is_linear = false;
    dim_t offset = 0;
    af_err result = af_is_linear(&is_linear, array);

    if (result == AF_SUCCESS)
        result = af_get_offset(&offset, array);
    if (result == AF_SUCCESS)
        result =
            is_linear && offset == 0 ? af_retain_array(held, array) : af_copy_array(held, array);
    return result == AF_SUCCESS ? af_get_raw_ptr(memory, *held) : result;
}

static inline void blz_af_release(void *held)
{
    af_release_array(held);
}

static inline blz_status blz_af_describe(af_array array, blz_type *type, int64_t *dims)
{
    dim_t sizes[BLZ_AF_MAX_DIMS];
    af_dtype theirs;
    bool is_sparse;

    BLZ_AF_TRY(blz_af_check(af_is_sparse(&is_sparse, array)));
    if (is_sparse)
        return blz_af_fail(BLZ_ERR_UNSUPPORTED, "a sparse af_array cannot be shared");
    BLZ_AF_TRY(blz_af_check(af_get_dims(&sizes[0], &sizes[1], &sizes[2], &sizes[3], array)));
    BLZ_AF_TRY(blz_af_check(af_get_type(&theirs, array)));
    for (int d = 0; d < BLZ_AF_MAX_DIMS; d++)
        dims[d] = sizes[d];
    return blz_af_match_type(false, type, &theirs);
}

static inline blz_status blz_from_af_array(blz_device *device, af_array array, blz_array **out)
{
    int64_t dims[BLZ_AF_MAX_DIMS];
    blz_type type = BLZ_DOUBLE;
    af_backend backend;
    af_array held = NULL;
    void *memory = NULL;

    if (out)
        *out = NULL;
    if (!array || !out)
        return blz_af_fail(BLZ_ERR_ARGUMENT, "blz_from_af_array: an argument is NULL");
    BLZ_AF_TRY(blz_af_check_device(device, &backend));
    BLZ_AF_TRY(blz_af_describe(array, &type, dims));

    const int64_t bytes = dims[0] * dims[1] * dims[2] * dims[3] * (int64_t)blz_type_size(type);
    if (bytes == 0)
        return blz_upload(device, type, BLZ_AF_MAX_DIMS, dims, NULL, out);
    BLZ_AF_TRY(blz_af_check(af_eval(array)));

    blz_status status =
        blz_af_check(backend == AF_BACKEND_OPENCL ? blz_af_hold_buffer(array, &held, &memory)
                                                  : blz_af_hold_pointer(array, &held, &memory));
    if (status == BLZ_OK)
        status = blz_af_check(af_sync(-1));
    if (status == BLZ_OK)
        status = blz_check_memory(device, memory, bytes);
    if (status == BLZ_OK)
        status = blz_wrap(device, type, BLZ_AF_MAX_DIMS, dims, memory, blz_af_release, held, out);
    if (status != BLZ_OK && held)
        af_release_array(held);
    return status;
}

/* The lock stays for good: without it, ArrayFire would free the memory as its own. */
static inline af_err blz_af_adopt(void *memory, const dim_t *dims, af_dtype type, af_array *out,
                                  af_array *keeper)
{
    af_err result = memory ? af_device_array(keeper, memory, BLZ_AF_MAX_DIMS, dims, type)
                           : af_create_handle(keeper, BLZ_AF_MAX_DIMS, dims, type);

    if (result == AF_SUCCESS && memory)
        result = af_lock_array(*keeper);
    return result == AF_SUCCESS ? af_retain_array(out, *keeper) : result;
}

static inline blz_status blz_to_af_array(blz_array *x, af_array *out, blz_af_loan *loan)
{
    dim_t dims[BLZ_AF_MAX_DIMS] = {1, 1, 1, 1};
    af_dtype theirs = f64;
    af_backend backend;
    void *memory;

    if (out)
        *out = NULL;
    if (loan)
        memset(loan, 0, sizeof *loan);
    if (!x || !out || !loan)
        return blz_af_fail(BLZ_ERR_ARGUMENT, "blz_to_af_array: an argument is NULL");
    if (blz_array_rank(x) > BLZ_AF_MAX_DIMS)
        return blz_af_fail(BLZ_ERR_LIMIT, "an af_array has at most 4 dimensions");
    for (int d = 0; d < blz_array_rank(x); d++)
        dims[d] = blz_array_dims(x)[d];

    blz_type type = blz_array_type(x);
    BLZ_AF_TRY(blz_af_match_type(true, &type, &theirs));
    BLZ_AF_TRY(blz_af_check_device(blz_array_device(x), &backend));
    BLZ_AF_TRY(blz_lend(x, BLZ_LEND_SHARED, &memory, &loan->memory));

    blz_status status = blz_wait_for_loan(loan->memory);
    if (status == BLZ_OK)
        status = blz_af_check(blz_af_adopt(memory, dims, theirs, out, &loan->keeper));
    if (status != BLZ_OK) { /* a keeper may not be locked, and so must not be released */
        blz_end_loan(loan->memory);
        loan->memory = NULL;
        loan->keeper = NULL;
    }
    return status;
}

static inline blz_status blz_end_af_loan(blz_af_loan *loan)
{
    int owners = 0;

    if (!loan || !loan->keeper)
        return BLZ_OK;
    BLZ_AF_TRY(blz_af_check(af_sync(-1)));
    BLZ_AF_TRY(blz_af_check(af_get_data_ref_count(&owners, loan->keeper)));
    if (owners > 1)
        return blz_af_fail(BLZ_ERR_ARGUMENT,
                           "ArrayFire still uses the memory; evaluate the results of the "
                           "af_array and release it before the loan ends");
    af_release_array(loan->keeper);
    blz_end_loan(loan->memory);
    loan->keeper = NULL;
    loan->memory = NULL;
    return BLZ_OK;
}

/* ---- In a MEX file, where a failure is raised as an error ---- */

#ifdef BLAZER_MXGPUARRAY_H

/* As blz_to_af_array. An mxGPUArray that may still be written is copied. */
static inline af_array blz_mxGPUArray_to_af(const mxGPUArray *array, blz_af_loan *loan)
{
    blz_array *x = blz_from_mxGPUArray(array);
    af_array result = NULL;
    const blz_status status = blz_to_af_array(x, &result, loan);

    blz_release(x);
    if (status != BLZ_OK)
        mexErrMsgIdAndTxt("blazer:arrayfire", "%s", blz_last_error());
    return result;
}

/* As blz_from_af_array. This locks the MEX file, whose code will release the memory. */
static inline mxGPUArray *blz_mxGPUArray_from_af(af_array array)
{
    blz_array *x = NULL;

    if (blz_from_af_array(NULL, array, &x) != BLZ_OK)
        mexErrMsgIdAndTxt("blazer:arrayfire", "%s", blz_last_error());
    if (!mexIsLocked())
        mexLock();

    mxGPUArray *result = blz_to_mxGPUArray(x);
    blz_release(x);
    return result;
}

#endif

#endif
