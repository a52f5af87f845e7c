/* Lists a MAT file, and copies its arrays through the device into another.
 *
 *   convert_mat IN.mat OUT.mat 5|7.3 */
#include <blazer.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void print_variable(const blz_mat_variable *variable)
{
    printf("%s:", variable->name);
    for (int d = 0; d < variable->rank; d++)
        printf("%s%" PRId64, d == 0 ? " " : "x", variable->dims[d]);
    printf("%s %s\n", variable->is_sparse ? " sparse" : "",
           variable->is_array ? blz_type_name(variable->type) : "no array");
}

static blz_status convert(const char *from, const char *to, blz_mat_version version)
{
    blz_mat_variable *variables = NULL;
    int count = 0;
    int loaded = 0;
    blz_status status = blz_list_mat(from, &count, &variables);
    const char **names = calloc((size_t)count + 1, sizeof *names);
    blz_array **arrays = calloc((size_t)count + 1, sizeof(blz_array *));

    if (!names || !arrays)
        abort();
    for (int i = 0; i < count && status == BLZ_OK; i++) {
        print_variable(&variables[i]);
        if (variables[i].is_array) {
            names[loaded] = variables[i].name;
            status = blz_load_mat(NULL, from, variables[i].name, &arrays[loaded++]);
        }
    }
    if (status == BLZ_OK)
        status = blz_save_mat(to, version, loaded, names, arrays);

    for (int i = 0; i < loaded; i++)
        blz_release(arrays[i]);
    free(arrays);
    free(names);
    blz_free_mat_list(count, variables);
    return status;
}

static bool is_same_file(const char *first, const char *second)
{
    struct stat a;
    struct stat b;

    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

int main(int argc, char **argv)
{
    if (argc != 4 || (strcmp(argv[3], "5") != 0 && strcmp(argv[3], "7.3") != 0)) {
        fprintf(stderr, "usage: convert_mat IN.mat OUT.mat 5|7.3\n");
        return EXIT_FAILURE;
    }
    if (is_same_file(argv[1], argv[2])) {
        fprintf(stderr, "only arrays are copied, so OUT.mat must be another file than IN.mat\n");
        return EXIT_FAILURE;
    }
    if (convert(argv[1], argv[2], strcmp(argv[3], "5") == 0 ? BLZ_MAT_5 : BLZ_MAT_7_3) != BLZ_OK) {
        fprintf(stderr, "%s\n", blz_last_error());
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
