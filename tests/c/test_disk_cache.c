/* Kernels on disk. Each test has a cache folder of its own. */
#include "device/device.h"
#include "support/host.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    char folder[PATH_MAX / 2];
    char entry[PATH_MAX];
    char *usual_folder;
} cache;

static int set_up(void **state)
{
    const char *usual = getenv("BLAZER_CACHE_DIR");
    const char *temporary = getenv("TMPDIR");

    cache.usual_folder = usual ? strdup(usual) : NULL;
    cache.entry[0] = '\0';
    snprintf(cache.folder, sizeof cache.folder, "%s/blazer-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(cache.folder));
    setenv("BLAZER_CACHE_DIR", cache.folder, true);
    return fixture_set_up(state);
}

static int tear_down(void **state)
{
    unlink(cache.entry);
    rmdir(cache.folder);
    if (cache.usual_folder)
        setenv("BLAZER_CACHE_DIR", cache.usual_folder, true);
    else
        unsetenv("BLAZER_CACHE_DIR");
    free(cache.usual_folder);
    return fixture_tear_down(state);
}

/* Runs one kernel as a new process would. */
static int64_t compiles_in_a_fresh_run(void)
{
    if (runs_on_cpu())
        skip(); /* it compiles nothing worth keeping */
    EXPECT_OK(blz_programs_clear(device_under_test()));
    restart_counts();
    EXPECT_VALUES(unary("uminus", ROW(1, 2)), -1, -2);
    return counted(BLZ_STAT_COMPILES);
}

/* Returns the entry's size. */
static off_t write_the_entry(void)
{
    struct stat facts;
    glob_t files;

    assert_int_equal(compiles_in_a_fresh_run(), 1);
    snprintf(cache.entry, sizeof cache.entry, "%s/*", cache.folder);
    assert_int_equal(glob(cache.entry, 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 1);
    snprintf(cache.entry, sizeof cache.entry, "%s", files.gl_pathv[0]);
    globfree(&files);
    assert_int_equal(stat(cache.entry, &facts), 0);
    return facts.st_size;
}

static void test_an_entry_saves_the_compile(NO_STATE)
{
    write_the_entry();
    assert_int_equal(compiles_in_a_fresh_run(), 0);
}

static void test_a_truncated_entry_is_replaced(NO_STATE)
{
    const off_t size = write_the_entry();

    assert_int_equal(truncate(cache.entry, size / 2), 0);
    assert_int_equal(compiles_in_a_fresh_run(), 1);
    assert_int_equal(compiles_in_a_fresh_run(), 0);
}

static void test_a_folder_that_cannot_be_made_costs_only_compiles(NO_STATE)
{
    write_the_entry();
    setenv("BLAZER_CACHE_DIR", cache.entry, true); /* a file */
    assert_int_equal(compiles_in_a_fresh_run(), 1);
    assert_int_equal(compiles_in_a_fresh_run(), 1);
}

#define CACHE_TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

static const struct CMUnitTest tests[] = {
    CACHE_TEST(test_an_entry_saves_the_compile),
    CACHE_TEST(test_a_truncated_entry_is_replaced),
    CACHE_TEST(test_a_folder_that_cannot_be_made_costs_only_compiles),
};
TEST_GROUP(disk_cache, tests);
