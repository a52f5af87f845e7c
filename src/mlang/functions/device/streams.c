/* The state of a device's random stream. */
#include "base/numbers.h"
#include "mlang/call.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum { NAME_COUNT = 3 };

/* gpurng reports the first. */
static const char *const generator_names[][NAME_COUNT] = {
    [BLZ_THREEFRY] = {"threefry", "Threefry4x64-20", "Threefry4x64_20"},
    [BLZ_PHILOX] = {"philox", "Philox4x32-10", "Philox4x32_10"},
    [BLZ_MRG32K3A] = {"combRecursive", "mrg32k3a"}};

static void read_generator(blz_m_call *call, const blz_m_value *name, blz_generator *out)
{
    for (int generator = 0; generator < BLZ_COUNT_OF(generator_names); generator++) {
        for (int i = 0; i < NAME_COUNT && generator_names[generator][i]; i++) {
            if (blz_m_is_text(name, generator_names[generator][i])) {
                *out = (blz_generator)generator;
                return;
            }
        }
    }
    blz_m_fail(call, BLZ_ERR_ARGUMENT,
               "unknown generator '%s'; use 'Threefry', 'Philox' or 'CombRecursive'",
               name->kind == BLZ_M_TEXT ? (const char *)name->data : "");
}

static uint32_t as_word(blz_m_call *call, double number, const char *what)
{
    if (number >= 0 && number <= UINT32_MAX && number == floor(number))
        return (uint32_t)number;
    blz_m_fail(call, BLZ_ERR_ARGUMENT, "%s must be a whole number from 0 to 2^32 - 1", what);
    return 0;
}

static uint32_t read_seed(blz_m_call *call, const blz_m_value *seed)
{
    struct timespec now;

    if (!blz_m_is_text(seed, "shuffle"))
        return as_word(call, blz_m_number(call, seed, "the seed"), "the seed");
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint32_t)(now.tv_sec * 1000003 + now.tv_nsec);
}

static const blz_m_value *field_of(const blz_m_value *record, const char *name)
{
    for (int i = 0; i < record->field_count; i++) {
        if (strcmp(record->fields[i].name, name) == 0)
            return &record->fields[i];
    }
    return NULL;
}

static void read_saved_state(blz_m_call *call, const blz_m_value *saved, blz_random_state *state)
{
    const blz_m_value *type = field_of(saved, "Type");
    const blz_m_value *seed = field_of(saved, "Seed");
    const blz_m_value *position = field_of(saved, "State");

    if (!type || !seed || !position || blz_m_numel(position) != 2) {
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the struct is not one that gpurng returned");
        return;
    }
    read_generator(call, type, &state->generator);
    state->seed = read_seed(call, seed);
    const double *words = blz_m_numbers(call, position, "State");
    if (words)
        state->position =
            as_word(call, words[0], "State") | (uint64_t)as_word(call, words[1], "State") << 32;
}

static blz_m_value state_value(blz_m_call *call, const blz_random_state *state)
{
    const uint32_t position[] = {(uint32_t)state->position, (uint32_t)(state->position >> 32)};
    const blz_m_field fields[] = {
        {"Type", blz_m_text_value(call, generator_names[state->generator][0])},
        {"Seed", blz_m_row_value(call, BLZ_UINT32, 1, &state->seed)},
        {"State", blz_m_row_value(call, BLZ_UINT32, 2, position)}};

    return blz_m_struct_value(call, BLZ_COUNT_OF(fields), fields);
}

static void control_stream(blz_m_call *call)
{
    const blz_m_value *first = call->args;
    blz_random_state before;

    if (!blz_m_check(call, blz_get_random_state(NULL, &before)))
        return;
    if (call->wanted > 0 || call->count == 0)
        blz_m_return(call, state_value(call, &before));
    if (call->count == 0)
        return;

    blz_random_state after = {.generator = before.generator};
    if (first->kind == BLZ_M_STRUCT && call->count == 1)
        read_saved_state(call, first, &after);
    else if (blz_m_is_text(first, "default") && call->count == 1)
        after.generator = BLZ_THREEFRY;
    else if (first->kind == BLZ_M_TEXT && !blz_m_is_text(first, "shuffle") && call->count == 1)
        read_generator(call, first, &after.generator);
    else
        after.seed = read_seed(call, first);
    if (call->count == 2)
        read_generator(call, &call->args[1], &after.generator);
    if (blz_m_ok(call))
        call->status = blz_set_random_state(NULL, &after);
}

/* clang-format off */
const blz_m_function blz_m_stream_functions[] = {
    /* name    run             dispatch   inputs results data variant help */
    {"gpurng", control_stream, BLZ_M_OWN, 0, 2, 1, 0, 0,
     "gpurng (SEED)\ngpurng (SEED, GENERATOR)\ngpurng (GENERATOR)\ngpurng ('default')\n"
     "gpurng ('shuffle')\nS = gpurng (...)\ngpurng (S)\n\n"
     "Set the random stream of the current device. GENERATOR is 'Threefry', the\n"
     "default, the faster 'Philox', or the slower 'CombRecursive'. S is the state\n"
     "before the call."},
    {0}};
/* clang-format on */
