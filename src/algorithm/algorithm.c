#include "algorithm/cpu/versions.h"
#include "algorithm/gpu/versions.h"
#include "base/stats.h"

typedef blz_status version(const blz_job *job);

static const struct {
    const char *name;
    version *on_cpu, *on_gpu;
} algorithms[BLZ_ALGORITHM_COUNT] = {
    [BLZ_ALGORITHM_SCAN] = {"scan", blz_cpu_scan, blz_gpu_scan},
    [BLZ_ALGORITHM_SORT] = {"sort", blz_cpu_sort, blz_gpu_sort},
    [BLZ_ALGORITHM_FIND] = {"find", blz_cpu_find, blz_gpu_find},
    [BLZ_ALGORITHM_SEARCH] = {"search", blz_cpu_search, blz_gpu_search},
    [BLZ_ALGORITHM_SCATTER] = {"scatter", blz_cpu_scatter, blz_gpu_scatter},
    [BLZ_ALGORITHM_TALLY] = {"tally", blz_cpu_tally, blz_gpu_tally},
    [BLZ_ALGORITHM_ACCUMULATE] = {"accumulate", blz_cpu_accumulate, NULL},
};

const char *blz_algorithm_name(const blz_algorithm_detail *detail)
{
    return algorithms[detail->algorithm].name;
}

blz_status blz_algorithm_run(const blz_job *job)
{
    if (job->device->backend->dialect)
        return algorithms[job->detail->algorithm].on_gpu(job);
    blz_stat_add(BLZ_STAT_LAUNCHES, 1);
    return algorithms[job->detail->algorithm].on_cpu(job);
}

int blz_key_kind_of(blz_type type)
{
    if (blz_is_float(type))
        return BLZ_FLOAT_KEY;
    return blz_is_signed_integer(type) ? BLZ_SIGNED_KEY : BLZ_UNSIGNED_KEY;
}

struct blz_search_arguments blz_search_arguments_of(const blz_job *job)
{
    return (struct blz_search_arguments){.table_length = job->inputs[0].numel,
                                         .count = job->inputs[1].numel,
                                         .kind = blz_key_kind_of(job->inputs[0].type),
                                         .or_equal = job->detail->or_equal};
}
