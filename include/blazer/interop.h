/* Arrays shared with other libraries, and MAT files. */
#ifndef BLAZER_INTEROP_H
#define BLAZER_INTEROP_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Raw memory. blz_wrap takes it in. ---- */

typedef struct blz_loan blz_loan;

typedef enum {
    BLZ_LEND_SHARED, /* the array's own memory, which no one may write to */
    BLZ_LEND_COPY    /* a copy on the device, which the borrower may write to */
} blz_lending;

/* Computes a full array and gives its elements, contiguous and column-major: a host pointer, a
 * CUdeviceptr or a cl_mem, and NULL if there are none. A domain error in them is raised here.
 * The memory stays valid and unchanged until the loan ends, even if the array is released or
 * assigned to, or its device is reset. Kernels may still be writing it: use it on the queue of
 * blz_device_native, or after blz_order_before. */
BLZ_API blz_status blz_lend(blz_array *x, blz_lending lending, void **memory, blz_loan **loan);
/* Accepts NULL. Work with the memory must be over, or on that queue, or behind blz_order_after. */
BLZ_API void blz_end_loan(blz_loan *loan);

/* `stream` is a CUstream or cl_command_queue of the device; NULL means Blazer's own. The first
 * puts the kernels that Blazer has launched before the stream's later work, and the second puts
 * Blazer's later kernels after the stream's work so far. CUDA does not wait; OpenCL does. */
BLZ_API blz_status blz_order_before(blz_device *device, void *stream);
BLZ_API blz_status blz_order_after(blz_device *device, void *stream);

/* ---- DLPack. Include <dlpack/dlpack.h> to look inside a tensor. ---- */

struct DLManagedTensor;
struct DLManagedTensorVersioned;

/* Lends x as a tensor with the same subscripts, to a consumer that will work on `stream`. A view
 * of stored elements goes out as strides over them, unless it steps backwards. The consumer calls
 * the tensor's deleter once. A versioned tensor that is shared is flagged as read-only. */
BLZ_API blz_status blz_to_dlpack(blz_array *x, blz_lending lending, void *stream,
                                 struct DLManagedTensor **out);
BLZ_API blz_status blz_to_dlpack_versioned(blz_array *x, blz_lending lending, void *stream,
                                           struct DLManagedTensorVersioned **out);

/* An array over the tensor's memory, on the tensor's device, with any strides; a vector becomes a
 * column. `stream` is where the producer's work on it was queued. On success Blazer owns the tensor
 * and calls its deleter when no array needs the memory; until then no one may write to it. On
 * failure the tensor is still the caller's. */
BLZ_API blz_status blz_from_dlpack(struct DLManagedTensor *tensor, void *stream, blz_array **out);
BLZ_API blz_status blz_from_dlpack_versioned(struct DLManagedTensorVersioned *tensor, void *stream,
                                             blz_array **out);

#ifdef __cplusplus
}
#endif

#endif
