/* Which devices work, and why a back end has none. */
#include "base/numbers.h"
#include "device/device.h"
#include "device/registry.h"
#include "doctor/report.h"

#include <stdio.h>

/* In single precision, which every device has. */
static blz_status run_a_kernel(blz_device *device)
{
    const float values[] = {1, 2, 3};
    const int64_t count = BLZ_COUNT_OF(values);
    float squares[BLZ_COUNT_OF(values)];
    blz_array *x;
    blz_array *y;

    BLZ_TRY(blz_upload(device, BLZ_SINGLE, 1, &count, values, &x));
    blz_status status = blz_binary("times", x, x, &y);
    if (status == BLZ_OK)
        status = blz_download(y, squares, sizeof squares);
    blz_release(x);
    blz_release(y);

    for (int i = 0; i < count && status == BLZ_OK; i++) {
        if (squares[i] != values[i] * values[i])
            status = blz_fail(BLZ_ERR_DEVICE, "a kernel gave a wrong result");
    }
    return status;
}

static void describe(const blz_device_info *info, blz_text *out)
{
    blz_text_add(out, "%s, %.1f GB", info->name, (double)info->total_memory / 1e9);
    if (info->driver[0])
        blz_text_add(out, ", driver %s", info->driver);
    if (info->toolkit > 0)
        blz_text_add(out, ", NVRTC %.1f", info->toolkit);
    if (!info->supports_double)
        blz_text_add(out, ", no double precision");
}

static bool report_device(blz_text *report, blz_device *device)
{
    const bool works = run_a_kernel(device) == BLZ_OK;
    blz_text details = {0};
    char name[32];

    snprintf(name, sizeof name, "%s:%d", device->info.backend, device->info.ordinal);
    if (works)
        describe(&device->info, &details);
    else
        blz_text_add(&details, "%s: %s", device->info.name, blz_last_error());
    blz_report_line(report, works ? "works" : "fails", name, details.failed ? "" : details.data);
    blz_free_text(details.data);
    return works;
}

static void report_absent_backends(blz_text *report)
{
    const blz_backend *const backends[] = {&blz_cuda_backend, &blz_opencl_backend,
                                           &blz_cpu_backend};

    for (int i = 0; i < BLZ_COUNT_OF(backends); i++) {
        const char *absence = blz_backend_absence(backends[i]);
        if (absence)
            blz_report_line(report, "missing", backends[i]->name, absence);
    }
}

bool blz_report_devices(blz_text *report)
{
    blz_device *current;
    blz_device *device;
    bool current_works = false;

    blz_device_current(&current);
    blz_text_add(report, "\nDevices\n");
    for (int i = 0; blz_device_get(i, &device) == BLZ_OK; i++) {
        const bool works = report_device(report, device);
        current_works = current_works || (works && device == current);
    }
    report_absent_backends(report);

    if (blz_device_current(&current) == BLZ_OK)
        blz_text_add(report, "  The current device is %s:%d.\n", current->info.backend,
                     current->info.ordinal);
    else
        blz_text_add(report, "  There is no current device: %s\n", blz_last_error());
    return current_works;
}
