/* Fusion changes no value: random programs give the same bits fused and step by step.
 * BLAZER_TEST_SEEDS sets how many run, and BLAZER_TEST_FIRST_SEED where they start. */
#include "base/settings.h"
#include "support/program.h"

enum { MOST_STATEMENTS = 120 };

typedef struct {
    host_array values[MOST_STATEMENTS + VARIABLE_COUNT];
    int count;
} transcript;

/* The run without fusion writes the transcript, and the fused run must repeat it. */
static void read_variable(transcript *reads, blz_array *variable)
{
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

static void test_random_programs_give_the_same_bits_fused(NO_STATE)
{
    int64_t count = runs_on_cpu() ? 1000 : compiles_slowly() ? 3 : 30;
    int64_t first = 0;
    transcript reads;

    EXPECT_OK(blz_setting_count("BLAZER_TEST_SEEDS", 1, INT32_MAX, &count));
    EXPECT_OK(blz_setting_count("BLAZER_TEST_FIRST_SEED", 0, INT32_MAX, &first));
    for (int64_t seed = first; seed < first + count; seed++) {
        run_program(seed, false, &reads);
        run_program(seed, true, &reads);
        fixture_clear();
    }
}

static const struct CMUnitTest tests[] = {TEST(test_random_programs_give_the_same_bits_fused)};
TEST_GROUP(fusion, tests);
