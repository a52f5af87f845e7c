/* The doctor's report, and its sections on settings and on the cache. */
#include "blazer/doctor.h"

#include "device/disk_cache.h"
#include "doctor/report.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void blz_report_line(blz_text *report, const char *verdict, const char *subject,
                     const char *details)
{
    blz_text_add(report, "  %-8s %-9s %s\n", verdict, subject, details);
}

static void report_version(blz_text *report)
{
    static const char landmark = 0;
    char file[PATH_MAX];
    Dl_info loaded;

    blz_text_add(report, "Blazer %s", blz_version());
    if (dladdr(&landmark, &loaded) && realpath(loaded.dli_fname, file))
        blz_text_add(report, ", in %s", file);
    blz_text_add(report, "\n");
}

static void report_settings(blz_text *report)
{
    static const char prefix[] = "BLAZER_";
    bool any = false;

    blz_text_add(report, "\nSettings\n");
    for (char **setting = environ; setting && *setting; setting++) {
        if (strncmp(*setting, prefix, strlen(prefix)) == 0) {
            blz_text_add(report, "  %s\n", *setting);
            any = true;
        }
    }
    if (!any)
        blz_text_add(report, "  No %s variable is set.\n", prefix);
}

/* A folder that is missing is made on first use, within the nearest that exists. */
static bool can_write_in(const char *folder)
{
    char copy[PATH_MAX];
    char *nearest = memcpy(copy, folder, strlen(folder) + 1);

    while (access(nearest, F_OK) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    return access(nearest, W_OK | X_OK) == 0;
}

static void report_cache(blz_text *report)
{
    static const char cost[] = "GPU kernels are compiled again in each run.";
    blz_cache_survey cache;

    blz_text_add(report, "\nKernel cache\n");
    if (blz_disk_cache_survey(false, &cache) != BLZ_OK)
        blz_text_add(report, "  %s\n  %s\n", blz_last_error(), cost);
    else if (!can_write_in(cache.folder))
        blz_text_add(report, "  cannot write in %s: %m\n  %s\n", cache.folder, cost);
    else
        blz_text_add(report, "  %s: %" PRId64 " kernel%s, %.1f MB\n", cache.folder, cache.entries,
                     cache.entries == 1 ? "" : "s", (double)cache.bytes / 1e6);
}

blz_status blz_doctor(char **report, bool *healthy)
{
    blz_text text = {0};

    BLZ_REQUIRE(report);
    *report = NULL;
    BLZ_REQUIRE(healthy);

    report_version(&text);
    *healthy = blz_report_devices(&text);
    blz_report_libraries(&text);
    report_settings(&text);
    report_cache(&text);
    return blz_text_finish(&text, report);
}

blz_status blz_cache_clear(int64_t *entries, int64_t *bytes)
{
    blz_cache_survey removed;

    BLZ_REQUIRE(entries);
    BLZ_REQUIRE(bytes);
    const blz_status status = blz_disk_cache_survey(true, &removed);
    *entries = removed.entries;
    *bytes = removed.bytes;
    return status;
}
