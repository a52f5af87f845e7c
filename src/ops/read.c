/* Computing arrays, reading them, and asking how they would be computed. */
#include "ops/sparse/entries.h"
#include "ops/sparse/matrix.h"
#include "schedule/schedule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

blz_status blz_read(blz_array *node, void *data)
{
    if (blz_can_peek(node))
        return blz_peek(node, data);
    BLZ_TRY(blz_schedule_evaluate(node->device, 1, &node, true));
    return node->buffer ? blz_buffer_download(node->buffer, data, 0, (size_t)blz_node_bytes(node))
                        : BLZ_OK;
}

blz_status blz_download(blz_array *array, void *data, size_t bytes)
{
    blz_scope s;

    BLZ_REQUIRE(array);
    if (blz_node_is_sparse(array))
        return blz_fail(BLZ_ERR_UNSUPPORTED, "a sparse matrix cannot be read as a dense array; use "
                                             "blz_sparse_download, or make it full");
    if (bytes != (size_t)blz_node_bytes(array))
        return blz_fail(BLZ_ERR_SIZE, "blz_download: a %s %s array has %" PRId64 " bytes, not %zu",
                        blz_describe_node(array).text, blz_type_name(array->type),
                        blz_node_bytes(array), bytes);
    if (bytes > 0)
        BLZ_REQUIRE(data);
    if (blz_scope_open_on(&s, "gather", 1, &array))
        s.status = blz_read(array, data);
    return blz_scope_end(&s);
}

/* A sparse matrix is never pending, which to the scheduler is like any stored array. */
blz_status blz_evaluate(int count, blz_array *const *arrays)
{
    blz_scope s;

    if (count == 0)
        return BLZ_OK;
    if (blz_scope_open_on_any(&s, "gather", count, arrays))
        s.status = blz_schedule_evaluate(s.device, count, arrays, true);
    return blz_scope_end(&s);
}

blz_status blz_device_wait(blz_device *device)
{
    blz_scope s;

    /* Faults first: reading them back is then queued behind the kernels, not after the wait. */
    if (blz_scope_open(&s, device) && blz_scope_check(&s, blz_schedule_flush(s.device))) {
        const blz_status reported = blz_faults_report_new(s.device);
        blz_scope_check(&s, s.device->backend->synchronize(s.device));
        blz_scope_check(&s, reported);
    }
    return blz_scope_end(&s);
}

blz_status blz_move(blz_array *array, blz_device *device, blz_array **out)
{
    BLZ_REQUIRE(out);
    *out = NULL;
    BLZ_REQUIRE(array);
    BLZ_TRY(blz_device_resolve(&device));
    if (device == array->device && blz_array_exists(array)) {
        *out = blz_retain(array);
        return BLZ_OK;
    }
    if (blz_node_is_sparse(array))
        return blz_sparse_move(array, device, out);

    const size_t bytes = (size_t)blz_node_bytes(array);
    void *host = malloc(bytes + 1);
    blz_status status = host ? blz_download(array, host, bytes) : blz_fail_host_memory();
    if (status == BLZ_OK)
        status = blz_upload(device, array->type, array->rank, array->dims, host, out);
    free(host);
    return status;
}

blz_status blz_explain(int count, blz_array *const *arrays, char **out)
{
    blz_scope s;

    BLZ_REQUIRE(out);
    *out = NULL;
    if (blz_scope_open_on_any(&s, "explain", count, arrays))
        s.status = blz_schedule_describe(s.device, count, arrays, NULL, out);
    return blz_scope_end(&s);
}

/* The CPU has no source of its own; it is shown in OpenCL C, the plainer of the two. */
static const blz_dialect *dialect_named(const blz_device *device, const char *language)
{
    if (!language)
        return device->backend->dialect ? device->backend->dialect : &blz_opencl_dialect;
    if (strcmp(language, blz_cuda_dialect.name) == 0)
        return &blz_cuda_dialect;
    return strcmp(language, blz_opencl_dialect.name) == 0 ? &blz_opencl_dialect : NULL;
}

blz_status blz_kernel_source(int count, blz_array *const *arrays, const char *language, char **out)
{
    blz_scope s;

    BLZ_REQUIRE(out);
    *out = NULL;
    if (blz_scope_open_on_any(&s, "kernels", count, arrays)) {
        const blz_dialect *dialect = dialect_named(s.device, language);
        s.status = dialect ? blz_schedule_describe(s.device, count, arrays, dialect, out)
                           : blz_fail(BLZ_ERR_ARGUMENT,
                                      "unknown kernel language '%s'; use cuda or opencl", language);
    }
    return blz_scope_end(&s);
}
