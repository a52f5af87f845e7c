/* Several threads on shared arrays. cmocka is not thread-safe, so workers only count faults. */
#include "support/host.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { THREAD_COUNT = 4, TURNS = 100, SIZE = 40000 };

typedef struct {
    blz_array *shared;
    int number, faults;
} worker;

static void run_workers(void *(*work)(void *), blz_array *shared)
{
    pthread_t threads[THREAD_COUNT];
    worker workers[THREAD_COUNT];
    int faults = 0;

    for (int i = 0; i < THREAD_COUNT; i++) {
        workers[i] = (worker){shared, i, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
        faults += workers[i].faults;
    }
    assert_int_equal(faults, 0);
}

/* -1 if a call fails. */
static double scaled_total(blz_array *x, double factor)
{
    blz_array *scale = NULL;
    blz_array *product = NULL;
    blz_array *sum = NULL;
    double result = -1;

    if (blz_scalar(NULL, factor, &scale) == BLZ_OK &&
        blz_binary("times", x, scale, &product) == BLZ_OK &&
        blz_reduce(BLZ_SUM, product, BLZ_EVERY_DIMENSION, &sum) == BLZ_OK)
        blz_download(sum, &result, sizeof result);
    blz_release(scale);
    blz_release(product);
    blz_release(sum);
    return result;
}

/* Workers use the same few factors, so they meet in the same nodes. */
static void *sum_multiples(void *argument)
{
    worker *w = argument;

    for (int turn = 0; turn < TURNS; turn++) {
        const double factor = (turn + w->number) % 3;
        w->faults += scaled_total(w->shared, factor) != factor * SIZE * (SIZE + 1) / 2;
    }
    return NULL;
}

static void test_threads_share_a_pending_array(NO_STATE)
{
    run_workers(sum_multiples, with_scalar("plus", counting(SHAPE(SIZE, 1)), 1));
}

static void *fail_by_name(void *argument)
{
    worker *w = argument;
    char name[32];
    blz_array *result;

    snprintf(name, sizeof name, "unknown_%d", w->number);
    for (int turn = 0; turn < 100 * TURNS; turn++) {
        w->faults += blz_unary(name, w->shared, &result) != BLZ_ERR_ARGUMENT;
        w->faults += !strstr(blz_last_error(), name);
    }
    return NULL;
}

static void test_each_thread_has_its_own_message(NO_STATE)
{
    run_workers(fail_by_name, ROW(1, 2));
}

static void *draw(void *argument)
{
    worker *w = argument;

    for (int turn = 0; turn < 100 * TURNS; turn++) {
        blz_array *value;
        w->faults += blz_random(NULL, BLZ_UNIFORM, BLZ_DOUBLE, 0, NULL, &value) != BLZ_OK;
        blz_release(value);
    }
    return NULL;
}

static void test_threads_never_draw_the_same_position(NO_STATE)
{
    blz_random_state stream;

    run_workers(draw, NULL);
    EXPECT_OK(blz_get_random_state(NULL, &stream));
    assert_int_equal(stream.position, THREAD_COUNT * 100 * TURNS);
}

static const struct CMUnitTest tests[] = {
    TEST(test_threads_share_a_pending_array),
    TEST(test_each_thread_has_its_own_message),
    TEST(test_threads_never_draw_the_same_position),
};
TEST_GROUP(threads, tests);
