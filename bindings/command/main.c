/* The blazer command. */
#include <blazer.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static int fail(void)
{
    fprintf(stderr, "blazer: %s\n", blz_last_error());
    return EXIT_FAILURE;
}

static void list_device(int index, const blz_device *current)
{
    const blz_device_info *info;
    blz_device *device;
    char name[32];

    if (blz_device_get(index, &device) != BLZ_OK || blz_device_describe(device, &info) != BLZ_OK) {
        printf("  %5d  does not open: %s\n", index + 1, blz_last_error());
        return;
    }
    snprintf(name, sizeof name, "%s:%d", info->backend, info->ordinal);
    printf("%c %5d  %-9s %6.1f GB  %s\n", device == current ? '*' : ' ', index + 1, name,
           (double)info->total_memory / 1e9, info->name);
}

static int list_devices(void)
{
    blz_device *current;

    blz_device_current(&current);
    printf("  %5s  %-9s %9s  %s\n", "Index", "Device", "Memory", "Name");
    for (int i = 0; i < blz_device_count(); i++)
        list_device(i, current);
    return blz_device_current(&current) == BLZ_OK ? EXIT_SUCCESS : fail();
}

static int examine(void)
{
    char *report;
    bool healthy;

    if (blz_doctor(&report, &healthy) != BLZ_OK)
        return fail();
    fputs(report, stdout);
    blz_free_text(report);
    return healthy ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int clear_cache(void)
{
    int64_t entries;
    int64_t bytes;

    if (blz_cache_clear(&entries, &bytes) != BLZ_OK)
        return fail();
    printf("Removed %" PRId64 " kernel%s, %.1f MB.\n", entries, entries == 1 ? "" : "s",
           (double)bytes / 1e6);
    return EXIT_SUCCESS;
}

static int show_version(void)
{
    printf("blazer %s\n", blz_version());
    return EXIT_SUCCESS;
}

static int show_help(void);

typedef struct {
    const char *words;
    int (*run)(void);
    const char *purpose;
} command;

static const command commands[] = {
    {"devices", list_devices, "List the devices, best first; * marks the one that programs use."},
    {"doctor", examine, "Try each device and library; say what was found, what not, and why."},
    {"cache clear", clear_cache, "Remove the compiled kernels from the cache on disk."},
    {"--version", show_version, "Show the version."},
    {"--help", show_help, "Show this help."},
    {0}};

static void write_usage(FILE *stream)
{
    fputs("Usage: blazer COMMAND\n\n", stream);
    for (const command *c = commands; c->words; c++)
        fprintf(stream, "  %-12s %s\n", c->words, c->purpose);
    fputs("\nBLAZER_DEVICE chooses the device, and BLAZER_CACHE_DIR the cache.\n"
          "The exit status is 1 after a failure, as when that device does not work, and 2 after\n"
          "an unknown command.\n",
          stream);
}

static int show_help(void)
{
    write_usage(stdout);
    return EXIT_SUCCESS;
}

static bool is_spelt_by(const char *words, char *const *arguments)
{
    for (; *arguments; arguments++) {
        const size_t length = strcspn(words, " ");
        if (length == 0 || strlen(*arguments) != length || strncmp(words, *arguments, length) != 0)
            return false;
        words += length + (words[length] == ' ');
    }
    return words[0] == '\0';
}

static int run(char *const *arguments)
{
    for (char *const *argument = arguments; *argument; argument++) {
        if (strcmp(*argument, "--help") == 0 || strcmp(*argument, "-h") == 0)
            return show_help();
    }
    for (const command *c = commands; c->words; c++) {
        if (is_spelt_by(c->words, arguments))
            return c->run();
    }

    if (*arguments) {
        fputs("blazer: unknown command:", stderr);
        for (; *arguments; arguments++)
            fprintf(stderr, " %s", *arguments);
        fputs("\n\n", stderr);
    }
    write_usage(stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    const int status = run(argv + (argc > 0));

    if (fflush(stdout) != 0) {
        perror("blazer: cannot write");
        return EXIT_FAILURE;
    }
    return status;
}
