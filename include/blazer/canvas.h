/* Device memory for your own code to read and write. gpu/mxGPUArray.h is built on this.
 *
 * An array never changes, so what is being written is no array but a canvas. No write to a canvas
 * reaches an array that has taken its value. A canvas is for one thread at a time.
 *
 * Memory is a host pointer, a CUdeviceptr or a cl_mem. Work on it must be ordered with the queue of
 * blz_device_native. On CUDA that is the legacy default stream, with which every stream is ordered
 * but those made with cudaStreamNonBlocking. */
#ifndef BLAZER_CANVAS_H
#define BLAZER_CANVAS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct blz_canvas blz_canvas;

/* A canvas whose elements are undefined until they are written. */
BLZ_API blz_status blz_canvas_create(blz_device *device, blz_type type, int rank,
                                     const int64_t *dims, blz_canvas **out);
/* A canvas with the array's value. It shares the array's memory until blz_canvas_write. A sparse
 * array gives one that has no memory to show. */
BLZ_API blz_status blz_canvas_open(blz_array *array, blz_canvas **out);
/* Accepts NULL. Work that is already queued on its memory may still be running. */
BLZ_API void blz_canvas_release(blz_canvas *canvas);

/* Has the canvas's type, size and device, for the blz_array_* queries and nothing else. It is valid
 * until the next call on the canvas. NULL for NULL. */
BLZ_API const blz_array *blz_canvas_describe(const blz_canvas *canvas);
/* True if the two are known to stand for the same memory. */
BLZ_API bool blz_canvas_is_same(const blz_canvas *a, const blz_canvas *b);

/* Both compute what is pending, report a domain error that went into it, and give memory that lasts
 * as long as the canvas; NULL if it is empty. The first blz_canvas_write copies memory that is
 * shared, so a pointer from an earlier blz_canvas_read goes on showing the old value. */
BLZ_API blz_status blz_canvas_read(blz_canvas *canvas, const void **memory);
BLZ_API blz_status blz_canvas_write(blz_canvas *canvas, void **memory);
/* Keeps the memory and the leading elements. Their number cannot grow. */
BLZ_API blz_status blz_canvas_reshape(blz_canvas *canvas, int rank, const int64_t *dims);

/* The canvas's present value. This copies once the canvas is writable. */
BLZ_API blz_status blz_canvas_value(blz_canvas *canvas, blz_array **out);
/* An array that takes the canvas's value at the first of these: it is used or read; *deadline is
 * released; the canvas is reshaped; the canvas is released, which alone copies nothing. `deadline`
 * may be NULL. *deadline is an array of no other use, or NULL where the value is taken at once. */
BLZ_API blz_status blz_canvas_promise(blz_canvas *canvas, blz_array **out, blz_array **deadline);

/* Makes a CUDA device's context current on this thread, so that the CUDA runtime works in it. Does
 * nothing for another device. */
BLZ_API blz_status blz_device_attach_thread(blz_device *device);

/* Each thread has a place for one array, through which a MEX file and Blazer's adapter for its host
 * pass arrays. The first call replaces what is there; the second empties it, and may give NULL. */
BLZ_API void blz_mailbox_put(blz_array *array);
BLZ_API blz_array *blz_mailbox_take(void);

#ifdef __cplusplus
}
#endif

#endif
