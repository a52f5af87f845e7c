/* Compiles the .cu files that it is given, with NVRTC and no GPU. Exits with 77 without NVRTC. */
#include "device/cuda/nvrtc.h"

#include <stdio.h>
#include <stdlib.h>

/* With no driver to suit, the search for NVRTC starts above every release there is. */
enum { NEWEST_RELEASE = 20, CAPABILITY = 90, EXIT_SKIPPED = 77 };

/* NULL if the file cannot be read. */
static char *read_text(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;

    if (!file)
        return NULL;
    if (getdelim(&text, &capacity, '\0', file) < 0) {
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

static bool compiles(const char *path)
{
    char *source = read_text(path);
    blz_image image = {0};

    if (!source) {
        fprintf(stderr, "%s: cannot be read\n", path);
        return false;
    }
    const blz_status status = blz_nvrtc_compile(source, CAPABILITY, &image);
    if (status != BLZ_OK)
        fprintf(stderr, "%s: %s\n", path, blz_last_error());
    free(image.data);
    free(source);
    return status == BLZ_OK;
}

int main(int argc, char **argv)
{
    const char *identity;
    int compiled = 0;

    if (blz_nvrtc_load(NEWEST_RELEASE, &identity) != BLZ_OK) {
        fprintf(stderr, "%s\n", blz_last_error());
        return EXIT_SKIPPED;
    }
    for (int i = 1; i < argc; i++)
        compiled += compiles(argv[i]);
    printf("%s: %d of %d kernels compiled\n", identity, compiled, argc - 1);
    return compiled == argc - 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
