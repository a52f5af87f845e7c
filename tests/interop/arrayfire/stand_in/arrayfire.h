/* Stands in for ArrayFire where it is not installed: the calls that blazer/arrayfire.h and its
 * tests make, on host memory, with ArrayFire's rules of ownership. */
#ifndef BLZ_TESTS_ARRAYFIRE_STAND_IN_H
#define BLZ_TESTS_ARRAYFIRE_STAND_IN_H

#include <stdbool.h>

#define AF_API_VERSION 39

typedef void *af_array;
typedef long long dim_t;
typedef enum { AF_SUCCESS, AF_ERR_NO_MEM, AF_ERR_NOT_SUPPORTED } af_err;
typedef enum { f32, c32, f64, c64, b8, s32, u32, u8, s64, u64, s16, u16, f16 } af_dtype;
typedef enum { AF_BACKEND_CPU = 1, AF_BACKEND_CUDA = 2, AF_BACKEND_OPENCL = 4 } af_backend;
typedef struct {
    double begin, end, step;
} af_seq;

const char *af_err_to_string(af_err error);
af_err af_get_active_backend(af_backend *backend);
af_err af_sync(int device);

af_err af_create_array(af_array *out, const void *data, unsigned rank, const dim_t *dims,
                       af_dtype type);
af_err af_create_handle(af_array *out, unsigned rank, const dim_t *dims, af_dtype type);
af_err af_device_array(af_array *out, void *data, unsigned rank, const dim_t *dims, af_dtype type);
af_err af_retain_array(af_array *out, af_array in);
af_err af_copy_array(af_array *out, af_array in);
af_err af_release_array(af_array array);
af_err af_eval(af_array array);

af_err af_get_type(af_dtype *type, af_array array);
af_err af_get_dims(dim_t *d0, dim_t *d1, dim_t *d2, dim_t *d3, af_array array);
af_err af_is_sparse(bool *result, af_array array);
af_err af_get_data_ref_count(int *count, af_array array);
af_err af_get_data_ptr(void *data, af_array array);
af_err af_lock_array(af_array array);

/* Of vectors only. */
af_err af_index(af_array *out, af_array in, unsigned rank, const af_seq *index);
af_err af_assign_seq(af_array *out, af_array target, unsigned rank, const af_seq *index,
                     af_array values);

/* Only a GPU needs these, so they fail. */
af_err af_alloc_device_v2(void **memory, dim_t bytes);
af_err af_free_device_v2(void *memory);
af_err af_get_device_ptr(void **memory, af_array array);
af_err af_is_locked_array(bool *result, af_array array);
af_err af_unlock_array(af_array array);

#endif
