/* Handles share a block. The last frees it, even one that was given, unless it is locked. An
 * assignment writes in place unless the block is shared. */
#include <af/internal.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *memory;
    int owners;
    bool is_locked;
} block;

typedef struct {
    block *data;
    af_dtype type;
    dim_t dims[4], offset, step;
} handle;

static size_t size_of(af_dtype type)
{
    static const size_t sizes[] = {
        [f32] = 4, [c32] = 8, [f64] = 8, [c64] = 16, [b8] = 1,  [s32] = 4, [u32] = 4,
        [u8] = 1,  [s64] = 8, [u64] = 8, [s16] = 2,  [u16] = 2, [f16] = 2};

    return sizes[type];
}

static size_t count_of(const handle *h)
{
    return (size_t)(h->dims[0] * h->dims[1] * h->dims[2] * h->dims[3]);
}

static char *element(const handle *h, size_t position)
{
    return h->data->memory + ((size_t)h->offset + position * (size_t)h->step) * size_of(h->type);
}

static void *zeros(size_t bytes)
{
    void *memory = calloc(bytes + 1, 1);

    if (!memory)
        abort();
    return memory;
}

const char *af_err_to_string(af_err error)
{
    return error == AF_SUCCESS ? "Success" : "Not supported";
}

af_err af_get_active_backend(af_backend *backend)
{
    *backend = AF_BACKEND_CPU;
    return AF_SUCCESS;
}

af_err af_sync(int device)
{
    return device < 1 ? AF_SUCCESS : AF_ERR_NOT_SUPPORTED;
}

af_err af_device_array(af_array *out, void *data, unsigned rank, const dim_t *dims, af_dtype type)
{
    handle *h = zeros(sizeof *h);

    *h = (handle){zeros(sizeof(block)), type, {1, 1, 1, 1}, 0, 1};
    *h->data = (block){data, 1, false};
    memcpy(h->dims, dims, rank * sizeof *dims);
    *out = h;
    return AF_SUCCESS;
}

af_err af_create_handle(af_array *out, unsigned rank, const dim_t *dims, af_dtype type)
{
    af_device_array(out, NULL, rank, dims, type);

    handle *h = *out;
    h->data->memory = count_of(h) > 0 ? zeros(count_of(h) * size_of(type)) : NULL;
    return AF_SUCCESS;
}

af_err af_create_array(af_array *out, const void *data, unsigned rank, const dim_t *dims,
                       af_dtype type)
{
    af_create_handle(out, rank, dims, type);
    for (size_t i = 0; i < count_of(*out); i++)
        memcpy(element(*out, i), (const char *)data + i * size_of(type), size_of(type));
    return AF_SUCCESS;
}

/* An empty array has no memory to share. */
af_err af_retain_array(af_array *out, af_array in)
{
    const handle *original = in;

    if (count_of(original) == 0)
        return af_copy_array(out, in);
    original->data->owners++;
    *out = memcpy(zeros(sizeof *original), original, sizeof *original);
    return AF_SUCCESS;
}

af_err af_copy_array(af_array *out, af_array in)
{
    const handle *original = in;

    af_create_handle(out, 4, original->dims, original->type);
    return af_get_data_ptr(((handle *)*out)->data->memory, in);
}

af_err af_release_array(af_array array)
{
    block *data = ((handle *)array)->data;

    if (--data->owners == 0) {
        if (!data->is_locked)
            free(data->memory);
        free(data);
    }
    free(array);
    return AF_SUCCESS;
}

af_err af_eval(af_array array)
{
    return array ? AF_SUCCESS : AF_ERR_NOT_SUPPORTED;
}

af_err af_get_type(af_dtype *type, af_array array)
{
    *type = ((handle *)array)->type;
    return AF_SUCCESS;
}

af_err af_get_dims(dim_t *d0, dim_t *d1, dim_t *d2, dim_t *d3, af_array array)
{
    dim_t *const sizes[] = {d0, d1, d2, d3};

    for (int d = 0; d < 4; d++)
        *sizes[d] = ((handle *)array)->dims[d];
    return AF_SUCCESS;
}

af_err af_is_sparse(bool *result, af_array array)
{
    *result = false;
    return af_eval(array);
}

af_err af_get_data_ref_count(int *count, af_array array)
{
    *count = ((handle *)array)->data->owners;
    return AF_SUCCESS;
}

af_err af_get_data_ptr(void *data, af_array array)
{
    const handle *h = array;

    for (size_t i = 0; i < count_of(h); i++)
        memcpy((char *)data + i * size_of(h->type), element(h, i), size_of(h->type));
    return AF_SUCCESS;
}

af_err af_lock_array(af_array array)
{
    ((handle *)array)->data->is_locked = true;
    return AF_SUCCESS;
}

af_err af_is_linear(bool *result, af_array array)
{
    *result = ((handle *)array)->step == 1;
    return AF_SUCCESS;
}

af_err af_get_offset(dim_t *offset, af_array array)
{
    *offset = ((handle *)array)->offset;
    return AF_SUCCESS;
}

af_err af_get_raw_ptr(void **memory, af_array array)
{
    *memory = element(array, 0);
    return AF_SUCCESS;
}

af_err af_index(af_array *out, af_array in, unsigned rank, const af_seq *index)
{
    if (rank != 1)
        return AF_ERR_NOT_SUPPORTED;
    af_retain_array(out, in);

    handle *part = *out;
    part->offset += part->step * (dim_t)index->begin;
    part->step *= (dim_t)index->step;
    part->dims[0] = (dim_t)((index->end - index->begin) / index->step) + 1;
    return AF_SUCCESS;
}

af_err af_assign_seq(af_array *out, af_array target, unsigned rank, const af_seq *index,
                     af_array values)
{
    if (rank != 1 || index->step != 1)
        return AF_ERR_NOT_SUPPORTED;
    if (((handle *)target)->data->owners > 1)
        af_copy_array(out, target);
    else
        af_retain_array(out, target);
    return af_get_data_ptr(element(*out, (size_t)index->begin), values);
}

af_err af_alloc_device_v2(void **memory, dim_t bytes)
{
    (void)bytes;
    return af_free_device_v2(memory);
}

af_err af_free_device_v2(void *memory)
{
    (void)memory;
    return AF_ERR_NOT_SUPPORTED;
}

af_err af_get_device_ptr(void **memory, af_array array)
{
    (void)memory;
    return af_unlock_array(array);
}

af_err af_is_locked_array(bool *result, af_array array)
{
    (void)result;
    return af_unlock_array(array);
}

af_err af_unlock_array(af_array array)
{
    (void)array;
    return AF_ERR_NOT_SUPPORTED;
}
