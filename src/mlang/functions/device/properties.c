/* What the host's gpuDevice object is built on: a request, a device, and perhaps a setting. */
#include "base/numbers.h"
#include "mlang/functions/device/devices.h"

#include <math.h>
#include <stdio.h>

static const char *const policy_names[] = {[BLZ_CACHE_BALANCED] = "balanced",
                                           [BLZ_CACHE_MINIMUM] = "minimum",
                                           [BLZ_CACHE_MAXIMUM] = "maximum"};

/* NaN where the back end does not know. */
static blz_m_value known_value(blz_m_call *call, double number)
{
    return blz_m_number_value(call, number == 0 ? NAN : number);
}

static blz_m_value axes_value(blz_m_call *call, const int64_t *sizes)
{
    const double numbers[] = {(double)sizes[0], (double)sizes[1], (double)sizes[2]};

    return blz_m_row_value(call, BLZ_DOUBLE, BLZ_COUNT_OF(numbers), numbers);
}

static void describe(blz_m_call *call, blz_device *device)
{
    const blz_device_info *info;
    char name[32];

    if (!blz_m_check(call, blz_device_describe(device, &info)))
        return;
    snprintf(name, sizeof name, "%s:%d", info->backend, info->ordinal);

    const blz_m_field fields[] = {
        {"Name", blz_m_text_value(call, info->name)},
        {"Backend", blz_m_text_value(call, info->backend)},
        {"Device", blz_m_text_value(call, name)},
        {"UUID", blz_m_text_value(call, info->uuid)},
        {"ComputeCapability", blz_m_text_value(call, info->capability)},
        {"SupportsDouble", blz_m_truth_value(call, info->supports_double)},
        {"GraphicsDriverVersion", blz_m_text_value(call, info->driver)},
        {"DriverVersion", known_value(call, info->driver_api)},
        {"ToolkitVersion", known_value(call, info->toolkit)},
        {"MaxThreadsPerBlock", blz_m_number_value(call, info->max_threads_per_block)},
        {"MaxShmemPerBlock", blz_m_number_value(call, (double)info->shared_memory)},
        {"MaxThreadBlockSize", axes_value(call, info->max_block)},
        {"MaxGridSize", axes_value(call, info->max_grid)},
        {"SIMDWidth", known_value(call, info->simd_width)},
        {"TotalMemory", blz_m_number_value(call, (double)info->total_memory)},
        {"MultiprocessorCount", blz_m_number_value(call, info->processors)},
        {"ClockRateKHz", known_value(call, info->clock_khz)},
        {"SingleDoubleRatio", known_value(call, info->single_double_ratio)},
        {"ComputeMode", blz_m_text_value(call, info->sharing)},
        {"GPUOverlapsTransfers", blz_m_truth_value(call, info->overlaps_transfers)},
        {"KernelExecutionTimeout", blz_m_truth_value(call, info->has_timeout)},
        {"CanMapHostMemory", blz_m_truth_value(call, info->maps_host_memory)}};
    blz_m_return(call, blz_m_struct_value(call, BLZ_COUNT_OF(fields), fields));
}

static void get_cache_policy(blz_m_call *call, blz_device *device)
{
    blz_cache_policy policy;

    if (blz_m_check(call, blz_device_get_cache_policy(device, &policy)))
        blz_m_return(call, blz_m_text_value(call, policy_names[policy]));
}

static void set_cache_policy(blz_m_call *call, blz_device *device, const blz_m_value *name)
{
    for (int policy = 0; policy < BLZ_COUNT_OF(policy_names); policy++) {
        if (blz_m_is_text(name, policy_names[policy])) {
            call->status = blz_device_set_cache_policy(device, (blz_cache_policy)policy);
            return;
        }
    }
    call->status =
        blz_fail(BLZ_ERR_ARGUMENT, "CachePolicy must be 'balanced', 'minimum' or 'maximum'");
}

static void control_device(blz_m_call *call)
{
    const blz_m_value *request = &call->args[0];
    blz_device *device = NULL;
    int64_t bytes = 0;

    if (call->count >= 2)
        device = blz_m_read_device(call, &call->args[1]);
    else
        call->status = blz_device_current(&device);
    if (!blz_m_ok(call))
        return;

    if (blz_m_is_text(request, "describe"))
        describe(call, device);
    else if (blz_m_is_text(request, "wait"))
        call->status = blz_device_wait(device);
    else if (blz_m_is_text(request, "reset"))
        call->status = blz_device_reset(device);
    else if (blz_m_is_text(request, "index"))
        blz_m_return(call, blz_m_number_value(call, blz_device_index(device) + 1));
    else if (blz_m_is_text(request, "policy") && call->count == 3)
        set_cache_policy(call, device, &call->args[2]);
    else if (blz_m_is_text(request, "policy"))
        get_cache_policy(call, device);
    else if (!blz_m_is_text(request, "available"))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "unknown request");
    else if (blz_m_check(call, blz_device_available_memory(device, &bytes)))
        blz_m_return(call, blz_m_number_value(call, (double)bytes));
}

/* clang-format off */
const blz_m_function blz_m_property_functions[] = {
    /* name               run             dispatch   inputs results data variant help */
    {"__blazer_device__", control_device, BLZ_M_OWN, 1, 3, 1, 0, 0,
     "Internal: what gpuDevice and its object are built on."},
    {0}};
/* clang-format on */
