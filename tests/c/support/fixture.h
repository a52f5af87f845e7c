/* The state of the running test. It owns the test's arrays and host memory, counts from the test's
 * start, and fails the test if device memory is left in use. For the main thread only. */
#ifndef BLZ_TESTS_FIXTURE_H
#define BLZ_TESTS_FIXTURE_H

#include "blazer/core.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT_OF(items) ((int)(sizeof(items) / sizeof *(items)))

typedef struct {
    const char *name;
    const struct CMUnitTest *tests;
    size_t count;
} test_group;

#define NO_STATE void **state __attribute__((unused))
#define TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)
#define TEST_GROUP(name, tests) const test_group name##_group = {#name, tests, COUNT_OF(tests)}

int fixture_set_up(void **state);
int fixture_tear_down(void **state);
/* Gives up all that the test owns so far. */
void fixture_clear(void);

/* ---- Failing ---- */

/* Says which case of a loop is running, for the message of a failure. */
__attribute__((format(printf, 1, 2))) void describe_case(const char *format, ...);
__attribute__((format(printf, 3, 4))) void fail_at(const char *file, int line, const char *format,
                                                   ...);
void expect_status_at(const char *file, int line, blz_status status, blz_status wanted,
                      const char *words);

#define EXPECT(condition, ...) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, __VA_ARGS__))
#define EXPECT_OK(call) expect_status_at(__FILE__, __LINE__, call, BLZ_OK, NULL)
/* The message must contain `words`. */
#define EXPECT_ERROR(call, status, words) expect_status_at(__FILE__, __LINE__, call, status, words)

/* ---- Owning ---- */

blz_array *own(blz_array *array);
/* Releases now, as a program does when a variable is overwritten. */
void drop(blz_array *array);
/* Ends a statement: drops what was owned since the mark, all but one reference to `result`. */
int mark_owned(void);
blz_array *keep_only(int mark, blz_array *result);
/* Zeroed host memory. */
void *scratch(int64_t count, size_t size);

/* ---- Counting ---- */

void restart_counts(void);
/* The growth of a statistic since the counts were started. */
int64_t counted(blz_statistic which);

#define EXPECT_LAUNCHES(count) assert_int_equal(counted(BLZ_STAT_LAUNCHES), count)

/* ---- The device under test ---- */

blz_device *device_under_test(void);
/* As BLAZER_MEMORY_LIMIT does, until the test ends: leaves room for so many more bytes. */
void limit_memory(int64_t room);
bool runs_on_cpu(void);
/* OpenCL on a processor takes about half a second for each kernel, so tests try fewer cases. */
bool compiles_slowly(void);

#endif
