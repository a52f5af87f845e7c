/* Random arrays, and the state of their stream. */
#include "base/numbers.h"
#include "mlang/functions/creation/construction.h"

#include <math.h>
#include <string.h>
#include <time.h>

static const char *const generator_names[] = {[BLZ_THREEFRY] = "threefry", [BLZ_PHILOX] = "philox"};

static blz_array *draw(blz_m_call *call, blz_distribution distribution, blz_type type,
                       const blz_shape *shape)
{
    blz_array *made;

    if (!blz_m_ok(call))
        return NULL;
    return blz_m_keep(
        call, blz_random(call->device, distribution, type, shape->rank, shape->dims, &made), &made);
}

/* A complex normal value has a variance of 1, as in MATLAB. */
static void random_values(blz_m_call *call)
{
    const blz_distribution distribution = (blz_distribution)call->function->variant;
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!blz_m_read_construction(call, 0, &wanted))
        return;

    const blz_type real = blz_real_type(wanted.type);
    blz_array *values = draw(call, distribution, real, &wanted.shape);
    if (blz_is_complex(wanted.type)) {
        values =
            blz_m_binary(call, "complex", values, draw(call, distribution, real, &wanted.shape));
        if (distribution == BLZ_NORMAL)
            values = blz_m_with(call, "times", values, M_SQRT1_2);
    }
    blz_m_return_array(call, values);
}

static double limit_of(blz_type type, double direction)
{
    if (blz_is_float(type))
        return copysign(blz_real_type(type) == BLZ_SINGLE ? 0x1p24 : 0x1p53, direction);
    if (type == BLZ_LOGICAL)
        return direction > 0;
    return blz_integer_limit(type, direction);
}

static void random_integers(blz_m_call *call)
{
    const int64_t bound_count = blz_m_numel(&call->args[0]);
    blz_m_construction wanted = {.type = BLZ_DOUBLE};

    if (!blz_m_read_construction(call, 1, &wanted))
        return;
    if (bound_count != 1 && bound_count != 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the first input must be IMAX or [IMIN, IMAX]");
    const double *bounds = blz_m_numbers(call, &call->args[0], "a bound");
    if (!bounds)
        return;

    const double least = bound_count == 2 ? bounds[0] : 1;
    const double greatest = bounds[bound_count - 1];
    if (least != floor(least) || greatest != floor(greatest) || least > greatest)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the bounds must be whole numbers, the least first");
    if (least < limit_of(wanted.type, -INFINITY) || greatest > limit_of(wanted.type, INFINITY) ||
        greatest - least >= 0x1p53)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the bounds are too large for %s",
                   blz_type_name(wanted.type));

    blz_array *values = draw(call, BLZ_UNIFORM, BLZ_DOUBLE, &wanted.shape);
    values = blz_m_unary(call, "floor", blz_m_with(call, "times", values, greatest - least + 1));
    values = blz_m_with(call, "plus", values, least);
    blz_m_return_array(call, blz_m_convert(call, values, wanted.type));
}

static bool find_generator(const blz_m_value *name, blz_generator *out)
{
    if (blz_m_is_text(name, generator_names[BLZ_THREEFRY]) ||
        blz_m_is_text(name, "Threefry4x64-20"))
        *out = BLZ_THREEFRY;
    else if (blz_m_is_text(name, generator_names[BLZ_PHILOX]) ||
             blz_m_is_text(name, "Philox4x32-10"))
        *out = BLZ_PHILOX;
    else
        return false;
    return true;
}

static void read_generator(blz_m_call *call, const blz_m_value *name, blz_generator *out)
{
    if (!find_generator(name, out))
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "unknown generator '%s'; use 'Threefry' or 'Philox'",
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
        {"Type", blz_m_text_value(call, generator_names[state->generator])},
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
const blz_m_function blz_m_random_functions[] = {
    /* name  run              dispatch           inputs results data variant help */
    {"rand",  random_values,   BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, BLZ_UNIFORM, NULL},
    {"randn", random_values,   BLZ_M_CONSTRUCTOR, 0, -1, 1, 0, BLZ_NORMAL,  NULL},
    {"randi", random_integers, BLZ_M_CONSTRUCTOR, 1, -1, 1, 0, 0,           NULL},
    {"gpurng", control_stream, BLZ_M_OWN, 0, 2, 1, 0, 0,
     "gpurng (SEED), gpurng (SEED, GENERATOR), gpurng (GENERATOR)\n"
     "gpurng ('default'), gpurng ('shuffle'), S = gpurng (...), gpurng (S)\n\n"
     "Set the random stream of the current device. GENERATOR is 'Threefry', the\n"
     "default, or the faster 'Philox'. S is the state before the call."},
    {0}};
/* clang-format on */
