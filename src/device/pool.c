#include "device/pool.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/stats.h"
#include "device/device.h"

#include <inttypes.h>
#include <string.h>

enum {
    SMALLEST_GRANULE = 256,
    GRANULE_SHIFT = 6, /* sizes round up by at most 1/32, so that near sizes share blocks */
    LOOSEST_FIT = 8,   /* a spare block may be 1/8 too large */
    SPARE_SHARE = 8    /* a balanced pool keeps at most 1/8 of the device */
};

static void count_use(blz_pool *pool, int64_t bytes)
{
    pool->bytes_in_use += bytes;
    blz_stat_add(BLZ_STAT_BYTES_IN_USE, bytes);
}

static blz_block remove_spare(blz_pool *pool, int index)
{
    const blz_block block = pool->spare[index];

    pool->spare_count--;
    memmove(&pool->spare[index], &pool->spare[index + 1],
            (size_t)(pool->spare_count - index) * sizeof block);
    pool->bytes_spare -= block.size;
    blz_stat_add(BLZ_STAT_BYTES_POOLED, -block.size);
    return block;
}

static void release_oldest(blz_device *device)
{
    const blz_block block = remove_spare(&device->pool, 0);

    device->backend->release(device, block.memory, (size_t)block.size);
}

void blz_pool_trim(blz_device *device)
{
    if (device->pool.plans)
        device->pool.drop_plans(device);
    while (device->pool.spare_count > 0)
        release_oldest(device);
}

static void release_excess(blz_device *device)
{
    const int64_t total = device->info.total_memory;
    const int64_t limits[] = {[BLZ_CACHE_BALANCED] = total / SPARE_SHARE,
                              [BLZ_CACHE_MINIMUM] = 0,
                              [BLZ_CACHE_MAXIMUM] = total};

    while (device->pool.bytes_spare > limits[device->pool.policy])
        release_oldest(device);
}

void blz_pool_set_policy(blz_device *device, blz_cache_policy policy)
{
    device->pool.policy = policy;
    release_excess(device);
}

blz_status blz_pool_available(blz_device *device, int64_t *bytes)
{
    int64_t left = device->info.total_memory;

    if (device->backend->free_memory)
        BLZ_TRY(device->backend->free_memory(device, &left));
    *bytes = blz_min(left + device->pool.bytes_spare,
                     device->info.total_memory - device->pool.bytes_in_use);
    return BLZ_OK;
}

static blz_status fail_exhausted(blz_device *device, int64_t bytes)
{
    const blz_device_info *info = &device->info;

    if (bytes > device->allocation_limit && bytes <= info->total_memory)
        return blz_fail(BLZ_ERR_MEMORY,
                        "Out of memory on device %s:%d: an array needs %" PRId64
                        " bytes, and the driver allows %" PRId64 " in one piece",
                        info->backend, info->ordinal, bytes, device->allocation_limit);
    return blz_fail(BLZ_ERR_MEMORY,
                    "Out of memory on device %s:%d: an array needs %" PRId64 " bytes, and %" PRId64
                    " of %" PRId64 " are in use",
                    info->backend, info->ordinal, bytes, device->pool.bytes_in_use,
                    info->total_memory);
}

static blz_status allocate(blz_device *device, blz_block *block)
{
    const int64_t room = device->info.total_memory - device->pool.bytes_in_use - block->size;

    while (device->pool.bytes_spare > room)
        release_oldest(device);

    blz_status status = device->backend->allocate(device, (size_t)block->size, &block->memory);
    if (status == BLZ_ERR_MEMORY && (device->pool.spare_count > 0 || device->pool.plans)) {
        blz_pool_trim(device);
        status = device->backend->allocate(device, (size_t)block->size, &block->memory);
    }
    return status;
}

blz_status blz_pool_take(blz_device *device, int64_t bytes, blz_block *out)
{
    blz_pool *pool = &device->pool;
    const int64_t most =
        blz_min(device->allocation_limit, device->info.total_memory - pool->bytes_in_use);

    if (bytes > most)
        return fail_exhausted(device, bytes);

    const int64_t granule =
        blz_max(SMALLEST_GRANULE, (INT64_C(1) << blz_log2_up(bytes)) >> GRANULE_SHIFT);
    const int64_t size = blz_min(blz_divide_up(bytes, granule) * granule, most);
    int index = pool->spare_count - 1; /* the newest is likeliest to be in cache */
    while (index >= 0 &&
           (pool->spare[index].size < bytes || pool->spare[index].size > size + size / LOOSEST_FIT))
        index--;

    if (index >= 0) {
        *out = remove_spare(pool, index);
    } else {
        out->size = size;
        const blz_status status = allocate(device, out);
        if (status != BLZ_OK)
            return status == BLZ_ERR_MEMORY ? fail_exhausted(device, bytes) : status;
    }
    count_use(pool, out->size);
    return BLZ_OK;
}

void blz_pool_give(blz_device *device, blz_block block)
{
    blz_pool *pool = &device->pool;

    count_use(pool, -block.size);
    if (pool->spare_count == BLZ_POOL_BLOCKS)
        release_oldest(device);
    pool->spare[pool->spare_count++] = block;
    pool->bytes_spare += block.size;
    blz_stat_add(BLZ_STAT_BYTES_POOLED, block.size);
    release_excess(device);
}
