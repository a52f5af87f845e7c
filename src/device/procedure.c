#include "device/procedure.h"

#include "base/error.h"
#include "base/stats.h"

static blz_procedure_version *version_for(const blz_procedure *procedure,
                                          const blz_backend *backend)
{
    if (backend == &blz_cuda_backend)
        return procedure->on_cuda;
    return backend == &blz_opencl_backend ? procedure->on_opencl : procedure->on_cpu;
}

blz_status blz_procedure_run(const blz_procedure *procedure, const blz_job *job)
{
    const blz_backend *backend = job->device->backend;
    blz_procedure_version *version = version_for(procedure, backend);

    if (!version)
        return blz_fail(BLZ_ERR_UNSUPPORTED, "there is no %s for %s", procedure->name,
                        backend->name);
    if (!backend->dialect)
        blz_stat_add(BLZ_STAT_LAUNCHES, 1);
    return version(job);
}
