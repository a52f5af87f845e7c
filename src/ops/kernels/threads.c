/* What a MEX file needs of the thread that calls it. */
#include "base/error.h"
#include "blazer/canvas.h"
#include "device/cuda/driver.h"
#include "device/device.h"

static _Thread_local blz_array *mailbox;

blz_status blz_device_attach_thread(blz_device *device)
{
    BLZ_TRY(blz_device_resolve(&device));
    if (device->backend != &blz_cuda_backend)
        return BLZ_OK;
    return blz_cuda_check(blz_cuda.cuCtxSetCurrent(device->context), "select its context");
}

void blz_mailbox_put(blz_array *array)
{
    blz_array *previous = mailbox;

    mailbox = blz_retain(array);
    blz_release(previous);
}

blz_array *blz_mailbox_take(void)
{
    blz_array *array = mailbox;

    mailbox = NULL;
    return array;
}
