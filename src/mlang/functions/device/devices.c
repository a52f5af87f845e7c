/* Counting and choosing devices. */
#include "mlang/functions/device/devices.h"

#include "ops/unchecked.h"

blz_device *blz_m_read_device(blz_m_call *call, const blz_m_value *which)
{
    blz_device *device = NULL;

    if (which->kind == BLZ_M_TEXT) {
        blz_m_check(call, blz_device_find(which->data, &device));
        return device;
    }

    const double index = blz_m_number(call, which, "the device's index");
    const bool exists =
        blz_m_whole(call, index, "the device's index") >= 1 && index <= blz_device_count();
    if (blz_m_ok(call) && !exists)
        call->status =
            blz_fail(BLZ_ERR_NO_DEVICE, "there is no device %g; the indices run from 1 to %d",
                     index, blz_device_count());
    if (blz_m_ok(call))
        call->status = blz_device_get((int)index - 1, &device);
    return device;
}

static bool opens(int index)
{
    blz_device *device;
    const blz_device_info *info;

    return blz_device_get(index, &device) == BLZ_OK && blz_device_describe(device, &info) == BLZ_OK;
}

static void count_devices(blz_m_call *call)
{
    const blz_m_value *mode = call->args;
    const int count = blz_device_count();
    double *indices = blz_m_allocate(call, (size_t)count, sizeof *indices);

    if (call->count == 1 && !blz_m_is_text(mode, "all") && !blz_m_is_text(mode, "supported") &&
        !blz_m_is_text(mode, "available"))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the mode must be 'all', 'supported' or 'available'");
    if (!indices)
        return;

    const bool must_open = call->count == 1 && blz_m_is_text(mode, "available");
    int found = 0;
    for (int i = 0; i < count; i++) {
        if (!must_open || opens(i))
            indices[found++] = i + 1;
    }
    blz_m_return(call, blz_m_number_value(call, found));
    blz_m_return(call, blz_m_row_value(call, BLZ_DOUBLE, found, indices));
}

static void can_use_device(blz_m_call *call)
{
    blz_device *device;

    blz_m_return(call, blz_m_truth_value(call, blz_device_current(&device) == BLZ_OK));
}

static void use_device(blz_m_call *call)
{
    blz_device *device =
        blz_m_is_placeholder(call->args) ? NULL : blz_m_read_device(call, call->args);

    if (!blz_m_ok(call))
        return;
    blz_start_work_before_leaving(device);
    call->status = blz_device_select(device);
}

static void move_array(blz_m_call *call)
{
    blz_array *made;

    call->device = blz_m_read_device(call, &call->args[1]);
    blz_array *x = blz_m_array(call, &call->args[0]);
    if (x)
        blz_m_return_array(call, blz_m_keep(call, blz_move(x, call->device, &made), &made));
}

static void free_pooled_memory(blz_m_call *call)
{
    call->status = blz_device_trim(NULL);
}

/* clang-format off */
const blz_m_function blz_m_device_functions[] = {
    /* name            run            dispatch   inputs results data variant help */
    {"gpuDeviceCount", count_devices, BLZ_M_OWN, 0, 1, 2, 0, 0,
     "[N, INDICES] = gpuDeviceCount ()\n[N, INDICES] = gpuDeviceCount (MODE)\n\n"
     "The number of devices: CUDA's, then OpenCL GPUs, the CPU, and other OpenCL\n"
     "devices. MODE is 'all', 'supported', or 'available' for those that open."},
    {"canUseGPU", can_use_device, BLZ_M_OWN, 0, 0, 1, 0, 0,
     "TF = canUseGPU ()\n\nTrue if the current device, which may be the CPU, can be opened."},
    {"blazer.use", use_device, BLZ_M_OWN, 1, 1, 0, 0, 0,
     "blazer.use (DEVICE)\n\n"
     "Make a device current, by index or by a name such as 'cuda:0'. Unlike\n"
     "gpuDevice (I), this keeps all arrays. [] returns to the device of the start.\n"
     "The GPU that is left starts on its pending work."},
    {"blazer.move", move_array, BLZ_M_OWN, 2, 2, 1, 0, 0,
     "Y = blazer.move (X, DEVICE)\n\nCopy an array to a device, given by index or by name."},
    {"blazer.free", free_pooled_memory, BLZ_M_OWN, 0, 0, 0, 0, 0,
     "blazer.free ()\n\nGive the current device's pooled memory back to the system."},
    {0}};
/* clang-format on */
