/* Arrays split across the processes of an MPI job, the workers. Outside a job there is one worker.
 *
 * Every worker must make the same calls on a distributed array, in the same order. Any other array
 * that meets one must be the same on all workers. Element-wise operations, reductions, ranges as
 * subscripts, concatenation and blz_matmul take distributed arrays; the rest fail with
 * BLZ_ERR_UNSUPPORTED. */
#ifndef BLAZER_WORKERS_H
#define BLAZER_WORKERS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* This worker's place, from 0, and the number of workers. The first call of any function here
 * starts MPI, unless the program has, and so waits for the others. */
BLZ_API blz_status blz_worker_index(int *index, int *count);

/* x, split evenly along its last dimension that is not 1. An array that is already distributed, or
 * has fewer than two elements, comes back as it is. Of pending random or constant values, and of
 * element-wise work on them, a worker computes only its share. */
BLZ_API blz_status blz_distribute(blz_array *x, blz_array **out);
/* As blz_upload and then blz_distribute, but only this worker's share of `data` is read. */
BLZ_API blz_status blz_upload_distributed(blz_device *device, blz_type type, int rank,
                                          const int64_t *dims, const void *data, blz_array **out);
/* Computes nothing. False for NULL. */
BLZ_API bool blz_array_is_distributed(const blz_array *array);

/* This worker's share as an ordinary array, and where along the split dimension it starts, from 0.
 * The share of an array that is not distributed is all of it. */
BLZ_API blz_status blz_local_share(blz_array *x, int64_t *start, blz_array **out);
/* The whole of x as an ordinary array, on every worker. */
BLZ_API blz_status blz_replicate(blz_array *x, blz_array **out);
/* As blz_download, which refuses a distributed array: every worker gets the whole of it. */
BLZ_API blz_status blz_download_distributed(blz_array *x, void *data, size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
