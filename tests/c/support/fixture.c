#include "fixture.h"

#include "device/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void **items;
    int count, capacity;
} pointer_list;

static struct {
    pointer_list arrays, blocks;
    int64_t counts_at_start[BLZ_STAT_BYTES_PEAK + 1];
    int64_t bytes_at_set_up, total_memory;
    char current_case[256];
} fixture;

static void *append(pointer_list *list, void *item)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        list->items = realloc(list->items, (size_t)list->capacity * sizeof *list->items);
        assert_non_null(list->items);
    }
    list->items[list->count++] = item;
    return item;
}

int fixture_set_up(NO_STATE)
{
    fixture.current_case[0] = '\0';
    fixture.bytes_at_set_up = blz_stat(BLZ_STAT_BYTES_IN_USE);
    fixture.total_memory = device_under_test()->info.total_memory;
    restart_counts();
    blz_set_fusion(true);
    return blz_set_random_state(NULL, &(blz_random_state){BLZ_THREEFRY, 0, 0}) != BLZ_OK;
}

void fixture_clear(void)
{
    keep_only(0, NULL);
    while (fixture.blocks.count > 0)
        free(fixture.blocks.items[--fixture.blocks.count]);
}

int fixture_tear_down(NO_STATE)
{
    fixture_clear();
    EXPECT_OK(blz_device_select(NULL));
    device_under_test()->info.total_memory = fixture.total_memory;
    EXPECT_OK(blz_device_wait(NULL));
    assert_int_equal(blz_stat(BLZ_STAT_BYTES_IN_USE), fixture.bytes_at_set_up);
    return 0;
}

void describe_case(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(fixture.current_case, sizeof fixture.current_case, format, arguments);
    va_end(arguments);
}

void fail_at(const char *file, int line, const char *format, ...)
{
    char message[768];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_error("%s%s%s\n", fixture.current_case, fixture.current_case[0] ? ": " : "", message);
    _fail(file, line);
}

void expect_status_at(const char *file, int line, blz_status status, blz_status wanted,
                      const char *words)
{
    const char *message = status == BLZ_OK ? "no error" : blz_last_error();

    if (status != wanted)
        fail_at(file, line, "status %d (%s), not %d", (int)status, message, (int)wanted);
    if (words && !strstr(message, words))
        fail_at(file, line, "the message '%s' lacks '%s'", message, words);
}

blz_array *own(blz_array *array)
{
    return append(&fixture.arrays, array);
}

/* Leaves a gap, so that marks stay true. */
void drop(blz_array *array)
{
    int i = fixture.arrays.count - 1;

    while (i >= 0 && fixture.arrays.items[i] != array)
        i--;
    assert_true(i >= 0);
    fixture.arrays.items[i] = NULL;
    blz_release(array);
}

int mark_owned(void)
{
    return fixture.arrays.count;
}

blz_array *keep_only(int mark, blz_array *result)
{
    blz_retain(result);
    while (fixture.arrays.count > mark)
        blz_release(fixture.arrays.items[--fixture.arrays.count]);
    return result ? own(result) : NULL;
}

void *scratch(int64_t count, size_t size)
{
    void *block = calloc((size_t)count + 1, size);

    assert_non_null(block);
    return append(&fixture.blocks, block);
}

void restart_counts(void)
{
    for (int which = 0; which < COUNT_OF(fixture.counts_at_start); which++)
        fixture.counts_at_start[which] = blz_stat((blz_statistic)which);
}

int64_t counted(blz_statistic which)
{
    return blz_stat(which) - fixture.counts_at_start[which];
}

blz_device *device_under_test(void)
{
    blz_device *device;

    EXPECT_OK(blz_device_current(&device));
    return device;
}

void limit_memory(int64_t room)
{
    blz_device *device = device_under_test();

    device->info.total_memory = device->pool.bytes_in_use + room;
}

bool runs_on_cpu(void)
{
    return device_under_test()->backend == &blz_cpu_backend;
}

bool compiles_slowly(void)
{
    return !runs_on_cpu() && !device_under_test()->is_gpu;
}
