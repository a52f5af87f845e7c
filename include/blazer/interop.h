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
/* Waits for the kernels that may still be writing it, for a borrower whose stream is unknown. */
BLZ_API blz_status blz_wait_for_loan(const blz_loan *loan);

/* Fails unless those bytes are memory of the device, as far as its driver can tell. */
BLZ_API blz_status blz_check_memory(blz_device *device, void *memory, int64_t bytes);
/* For code that extends Blazer, or that it calls: sets blz_last_error, and returns `status`. */
BLZ_API blz_status blz_set_last_error(blz_status status, const char *message);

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

/* ---- Exporting a function as source code ---- */

/* Makes the outputs, which become Blazer's, from the inputs, with any lazy operations. It is called
 * many times, on stand-ins of several sizes that have no values and must not be kept. Meanwhile a
 * device of NULL is the stand-ins'. */
typedef blz_status blz_exported_function(void *context, blz_array *const *inputs,
                                         blz_array **outputs);

typedef struct {
    blz_type type;
    int rank;
    const int64_t *dims;
} blz_example;

typedef struct {
    blz_exported_function *function;
    void *context;
    int input_count, output_count; /* at most 32 and 16 */
    const blz_example *inputs;
    const char *language; /* "c", "cuda" or "opencl"; NULL for the current device's */
} blz_export_request;

/* Writes the function's kernels, a launcher and a Makefile, which need nothing of Blazer. The
 * folder is made if it is missing, and no file is replaced. The examples fix the types, the sizes
 * that are 1, and which sizes are equal; other sizes are arguments where the code allows.
 * `summary`, unless it is NULL, gets a text that says which, to give up with blz_free_text.
 * What is no element-wise operation, view or reduction is BLZ_ERR_UNSUPPORTED. */
BLZ_API blz_status blz_export(const blz_export_request *request, const char *folder,
                              char **summary);

/* ---- MAT files, through matio. Without that library these are BLZ_ERR_UNSUPPORTED. ---- */

typedef enum {
    BLZ_MAT_5,  /* each variable under 2 GiB */
    BLZ_MAT_7_3 /* HDF5; any size. An empty complex array loads as real. */
} blz_mat_version;

/* Writes a file with these variables alone, uncompressed. Each name must be one that M allows. The
 * file is replaced in one step, keeping its permissions; after a failure it is as it was. */
BLZ_API blz_status blz_save_mat(const char *file, blz_mat_version version, int count,
                                const char *const *names, blz_array *const *arrays);
/* Reads a numeric or logical variable, full or sparse, from a file of version 5 to 7.3. A file that
 * is missing, truncated, damaged or no MAT file is BLZ_ERR_ARGUMENT, as is a missing variable. */
BLZ_API blz_status blz_load_mat(blz_device *device, const char *file, const char *name,
                                blz_array **out);

typedef struct {
    char *name;
    bool is_array; /* false for text, a cell, a struct and the like; the rest is then zero */
    bool is_sparse;
    blz_type type;
    int rank;
    int64_t dims[BLZ_MAX_DIMS];
} blz_mat_variable;

/* Describes a file's variables, without reading their values. */
BLZ_API blz_status blz_list_mat(const char *file, int *count, blz_mat_variable **out);
BLZ_API void blz_free_mat_list(int count, blz_mat_variable *variables);

#ifdef __cplusplus
}
#endif

#endif
