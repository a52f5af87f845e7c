/* Runs the groups named as arguments, or all of them, on the device that BLAZER_DEVICE names. */
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The build defines GROUPS from the names of the test_*.c files. */
#include "groups.h"

#define DECLARE(name) extern const test_group name##_group;
#define ADDRESS(name) &name##_group,

GROUPS(DECLARE)
static const test_group *const groups[] = {GROUPS(ADDRESS)};

#ifdef __SANITIZE_ADDRESS__
/* PoCL keeps some memory for good. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libpocl\nleak:libLLVM\nleak:libclang\n";
}
#endif

static const test_group *group_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(groups); i++) {
        if (strcmp(groups[i]->name, name) == 0)
            return groups[i];
    }
    fprintf(stderr, "there is no group '%s'; the groups are:", name);
    for (int i = 0; i < COUNT_OF(groups); i++)
        fprintf(stderr, " %s", groups[i]->name);
    fprintf(stderr, "\n");
    return NULL;
}

int main(int argc, char **argv)
{
    const int count = argc > 1 ? argc - 1 : COUNT_OF(groups);
    const blz_device_info *info;
    int failures = 0;

    if (blz_device_describe(NULL, &info) != BLZ_OK) {
        fprintf(stderr, "%s\n", blz_last_error());
        return EXIT_FAILURE;
    }
    printf("Testing on %s:%d, %s\n", info->backend, info->ordinal, info->name);

    for (int i = 0; i < count; i++) {
        const test_group *group = argc > 1 ? group_named(argv[i + 1]) : groups[i];
        if (!group)
            return EXIT_FAILURE;
        failures += _cmocka_run_group_tests(group->name, group->tests, group->count, NULL, NULL);
    }
    printf("%d tests failed; %lld kernels were compiled\n", failures,
           (long long)blz_stat(BLZ_STAT_COMPILES));
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
