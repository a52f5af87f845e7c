/* Fusion changes no value: random programs give the same bits fused and step by step.
 * BLAZER_TEST_SEEDS sets how many run, and BLAZER_TEST_FIRST_SEED where they start. */
#include "base/settings.h"
#include "device/device.h"
#include "support/program.h"

enum { MOST_STATEMENTS = 120, FEW_ARGUMENT_BYTES = 400 };

typedef struct {
    host_array values[MOST_STATEMENTS + VARIABLE_COUNT];
    int count;
    bool is_squeezed; /* the fused run meets the device's limits at each read */
} transcript;

/* Kernels are split, and memory runs out part of the way. Neither may change a value. */
static void try_on_a_small_device(blz_array *variable, int64_t room)
{
    blz_device *device = device_under_test();
    const int64_t total_memory = device->info.total_memory;
    const int argument_limit = device->argument_limit;

    limit_memory(room);
    device->argument_limit = FEW_ARGUMENT_BYTES;
    const blz_status status = blz_evaluate(1, &variable);
    device->argument_limit = argument_limit;
    device->info.total_memory = total_memory;
    if (status != BLZ_ERR_MEMORY)
        EXPECT_OK(status);
}

/* The run without fusion writes the transcript, and the fused run must repeat it. */
static void read_variable(transcript *reads, blz_array *variable)
{
    if (reads->is_squeezed && blz_fusion_enabled())
        try_on_a_small_device(variable, INT64_C(256) << reads->count % 8);

    const host_array got = download(variable);
    if (blz_fusion_enabled())
        EXPECT_SAME(&got, &reads->values[reads->count]);
    else
        reads->values[reads->count] = got;
    reads->count++;
}

static void interrupt(program *p, transcript *reads)
{
    if (one_in(&p->dice, 4))
        EXPECT_OK(blz_device_wait(NULL));
    else if (one_in(&p->dice, 4))
        EXPECT_OK(blz_evaluate(1 + roll(&p->dice, VARIABLE_COUNT), p->variables));
    else
        read_variable(reads, PICK(&p->dice, p->variables));
}

static void run_program(int64_t seed, bool fused, transcript *reads)
{
    const int mark = mark_owned();
    program p;

    describe_case("seed %lld, %s", (long long)seed, fused ? "fused" : "step by step");
    blz_set_fusion(fused);
    reads->count = 0;
    program_start(&p, (uint64_t)seed, !fused);

    /* Long programs pass the scheduler's bounds, but are too many kernels to compile. */
    const bool is_long = one_in(&p.dice, 10) && runs_on_cpu();
    for (int left = is_long ? MOST_STATEMENTS : 4 + roll(&p.dice, 16); left > 0; left--) {
        program_run_statement(&p);
        if (one_in(&p.dice, is_long ? 60 : 8))
            interrupt(&p, reads);
    }
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        if (i == p.latest || !one_in(&p.dice, 4))
            read_variable(reads, p.variables[i]);
        if (one_in(&p.dice, 2))
            drop(p.variables[i]);
    }
    keep_only(mark, NULL);
}

static void run_programs(int64_t count, bool is_squeezed)
{
    int64_t first = 0;
    transcript reads = {.is_squeezed = is_squeezed};

    EXPECT_OK(blz_setting_count("BLAZER_TEST_SEEDS", 1, INT32_MAX, &count));
    EXPECT_OK(blz_setting_count("BLAZER_TEST_FIRST_SEED", 0, INT32_MAX, &first));
    for (int64_t seed = first; seed < first + count; seed++) {
        run_program(seed, false, &reads);
        run_program(seed, true, &reads);
        fixture_clear();
    }
}

static void test_random_programs_give_the_same_bits_fused(NO_STATE)
{
    run_programs(runs_on_cpu() ? 1000 : compiles_slowly() ? 3 : 30, false);
}

/* The planner is the same for every back end, so the one that needs no compiler will do. */
static void test_random_programs_give_the_same_bits_on_a_small_device(NO_STATE)
{
    if (runs_on_cpu())
        run_programs(500, true);
}

static const struct CMUnitTest tests[] = {
    TEST(test_random_programs_give_the_same_bits_fused),
    TEST(test_random_programs_give_the_same_bits_on_a_small_device),
};
TEST_GROUP(fusion, tests);
