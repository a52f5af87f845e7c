/* Arrays that go out as DLPack tensors. */
#include "library/exchange/foreign.h"
#include "ops/exchange/dlpack.h"
#include "ops/exchange/loans.h"
#include "ops/make.h"

#include <stdlib.h>
#include <string.h>

/* Where an array's elements lie in another, counted in elements. */
typedef struct {
    int rank;
    int64_t offset, dims[BLZ_MAX_DIMS], strides[BLZ_MAX_DIMS];
} placement;

typedef struct {
    DLManagedTensor plain;
    DLManagedTensorVersioned versioned;
    placement place;
    blz_loan *loan;
} exported;

static placement contiguous(const blz_array *x)
{
    placement place = {.rank = x->rank};
    int64_t stride = 1;

    for (int d = 0; d < x->rank; d++) {
        place.dims[d] = x->dims[d];
        place.strides[d] = stride;
        stride *= x->numel > 0 ? x->dims[d] : 1;
    }
    return place;
}

/* Strides still describe the elements if no coordinate of the map carries into the next. */
static bool follow_view(placement *place, const blz_map *map)
{
    placement source = *place;
    int64_t unit = 1;

    source.offset = blz_map_position(map, place->offset);
    memset(source.strides, 0, sizeof source.strides);
    for (int axis = 0; axis < map->count; axis++) {
        const int64_t extent = map->axes[axis].extent;
        int64_t last = place->offset / unit % extent;

        for (int d = 0; d < place->rank; d++) {
            const int64_t step = place->strides[d] / unit % extent;
            last += step * (place->dims[d] - 1);
            source.strides[d] += step * map->axes[axis].stride;
        }
        if (last >= extent || map->axes[axis].stride < 0) /* PyTorch takes no negative stride */
            return false;
        unit *= extent;
    }
    *place = source;
    return true;
}

/* The stored array that x is a strided view of; or else x. */
static blz_array *source_of(blz_array *x, placement *place)
{
    blz_array *source = x;

    *place = contiguous(x);
    while (source->kind == BLZ_NODE_VIEW && follow_view(place, source->detail))
        source = blz_node_input(source, 0);
    if (source->kind == BLZ_NODE_BUFFER)
        return source;
    *place = contiguous(x);
    return x;
}

static DLDevice dlpack_device(const blz_device *device)
{
    DLDeviceType type = kDLCPU;

    if (device->backend == &blz_cuda_backend)
        type = kDLCUDA;
    else if (device->backend == &blz_opencl_backend)
        type = kDLOpenCL;
    return (DLDevice){type, device->info.ordinal};
}

/* Some consumers ignore byte_offset, so it is used only where it must be. */
static DLTensor describe(exported *e, blz_type type)
{
    const int64_t offset = e->place.offset * (int64_t)blz_type_size(type);
    DLTensor tensor = {.data = blz_loan_memory(e->loan),
                       .device = dlpack_device(e->loan->device),
                       .ndim = e->place.rank,
                       .dtype = blz_dlpack_type(type),
                       .shape = e->place.dims,
                       .strides = e->place.strides};

    if (offset > 0 && blz_memory_is_addressed(e->loan->device))
        tensor.data = (char *)tensor.data + offset;
    else
        tensor.byte_offset = (uint64_t)offset;
    return tensor;
}

/* Consumers call the deleter while their kernels may still run, on any stream. */
static void take_back(exported *e)
{
    if (e->loan)
        (void)blz_wait_for_all_streams(e->loan->device); /* if this fails, nothing runs */
    blz_end_loan(e->loan);
    free(e);
}

static void delete_plain(DLManagedTensor *tensor)
{
    take_back(tensor->manager_ctx);
}

static void delete_versioned(DLManagedTensorVersioned *tensor)
{
    take_back(tensor->manager_ctx);
}

static blz_status lend_into(exported *e, blz_array *x, blz_lending lending, void *stream)
{
    blz_scope s;

    if (blz_scope_open_on(&s, "to_dlpack", 1, &x)) {
        e->place = contiguous(x);
        e->loan =
            blz_make_loan(&s, lending == BLZ_LEND_SHARED ? source_of(x, &e->place) : x, lending);
    }
    const blz_status status = blz_scope_end(&s);
    if (!e->loan)
        return status;

    const DLTensor tensor = describe(e, x->type);
    e->plain = (DLManagedTensor){tensor, e, delete_plain};
    e->versioned = (DLManagedTensorVersioned){
        .version = {BLZ_DLPACK_MAJOR, 0},
        .manager_ctx = e,
        .deleter = delete_versioned,
        .flags = lending == BLZ_LEND_SHARED ? BLZ_DLPACK_READ_ONLY : BLZ_DLPACK_IS_COPIED,
        .dl_tensor = tensor};
    return blz_order_before(x->device, stream);
}

static blz_status export_array(blz_array *x, blz_lending lending, void *stream, exported **out)
{
    *out = calloc(1, sizeof **out);
    if (!*out)
        return blz_fail_host_memory();

    const blz_status status = lend_into(*out, x, lending, stream);
    if (status != BLZ_OK)
        take_back(*out);
    return status;
}

blz_status blz_to_dlpack(blz_array *x, blz_lending lending, void *stream, DLManagedTensor **out)
{
    exported *e;

    BLZ_REQUIRE(out);
    *out = NULL;
    BLZ_TRY(export_array(x, lending, stream, &e));
    *out = &e->plain;
    return BLZ_OK;
}

blz_status blz_to_dlpack_versioned(blz_array *x, blz_lending lending, void *stream,
                                   DLManagedTensorVersioned **out)
{
    exported *e;

    BLZ_REQUIRE(out);
    *out = NULL;
    BLZ_TRY(export_array(x, lending, stream, &e));
    *out = &e->versioned;
    return BLZ_OK;
}
