/* Compiles every .cu file of a folder, such as BLAZER_DUMP_DIR. Needs NVRTC, but no GPU. */
#include "device/cuda/nvrtc.h"

#include <glob.h>
#include <limits.h>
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
    char pattern[PATH_MAX];
    const char *identity;
    size_t compiled = 0;
    glob_t files;

    if (argc != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", argv[0]);
        return EXIT_FAILURE;
    }
    if (blz_nvrtc_load(NEWEST_RELEASE, &identity) != BLZ_OK) {
        fprintf(stderr, "%s\n", blz_last_error());
        return EXIT_SKIPPED;
    }
    snprintf(pattern, sizeof pattern, "%s/*.cu", argv[1]);
    if (glob(pattern, 0, NULL, &files) != 0) {
        fprintf(stderr, "%s has no .cu files\n", argv[1]);
        return EXIT_FAILURE;
    }

    const size_t count = files.gl_pathc;
    for (size_t i = 0; i < count; i++)
        compiled += compiles(files.gl_pathv[i]);
    globfree(&files);
    printf("%zu of %zu CUDA kernels compiled\n", compiled, count);
    return compiled == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
