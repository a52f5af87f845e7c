/* M's array functions, called with arguments of every kind in every position, give their results
 * or an error that has a message. The sanitizers watch for the rest. */
#include "mlang/call.h"
#include "support/dice.h"
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 7, MOST_READ = 1000, ROOM = 1 << 22 };

/* Arguments are made as the temporaries of a call. */
typedef struct {
    dice d;
    blz_m_call owner;
    const char *help;
    char text[1024];
} maker;

static void note(maker *m, const char *words)
{
    const size_t length = strlen(m->text);

    snprintf(m->text + length, sizeof m->text - length, "%s ", words);
}

static blz_m_value shaped(maker *m, blz_m_value value, const blz_shape *shape)
{
    const blz_m_value sized = blz_m_cell_value(&m->owner, shape, NULL);

    value.rank = sized.rank;
    value.dims = sized.dims;
    return value;
}

static blz_m_value numbers(maker *m, const blz_shape *shape, bool are_wild)
{
    static const double tame[] = {1, 1, 1, 2, 2, 2, 3, 3, 0, 4, -1, 0.5};
    static const double wild[] = {NAN,    INFINITY, -INFINITY, 1e300,  -1e300, 0x1p63, 0x1p58,
                                  0x1p53, -0x1p53,  0x1p47,    0x1p40, 32,     33,     40000};
    const int64_t count = blz_shape_numel(shape);
    double *values = blz_m_allocate(&m->owner, (size_t)count, sizeof *values);
    char word[32];

    note(m, blz_describe_dims(shape->rank, shape->dims).text);
    for (int64_t i = 0; i < count; i++) {
        values[i] =
            are_wild && (count == 1 || one_in(&m->d, 2)) ? PICK(&m->d, wild) : PICK(&m->d, tame);
        snprintf(word, sizeof word, "%g", values[i]);
        if (i < 4)
            note(m, word);
    }
    return shaped(m, (blz_m_value){.kind = BLZ_M_HOST, .type = BLZ_DOUBLE, .data = values}, shape);
}

static blz_m_value device_array(maker *m)
{
    static const blz_shape shapes[] = {{2, {2, 3}}, {2, {3, 3}},    {2, {1, 3}},    {2, {3, 1}},
                                       {2, {1, 2}}, {2, {1, 1}},    {2, {0, 0}},    {2, {0, 3}},
                                       {2, {1, 0}}, {3, {2, 3, 2}}, {3, {2, 0, 2}}, {2, {1, 40}}};
    blz_shape shape = PICK(&m->d, shapes);
    const blz_type type = one_in(&m->d, 2) ? BLZ_DOUBLE : (blz_type)roll(&m->d, BLZ_TYPE_COUNT);

    if (one_in(&m->d, 20))
        shape = (blz_shape){2, {0, INT64_C(1) << 40}};
    if (one_in(&m->d, 20)) {
        for (shape.rank = 0; shape.rank < BLZ_MAX_DIMS; shape.rank++)
            shape.dims[shape.rank] = 1 + (shape.rank == BLZ_MAX_DIMS - 1);
    }
    note(m, blz_type_name(type));

    const blz_m_value host = numbers(m, &shape, one_in(&m->d, 8));
    return blz_m_argument(blz_m_convert(&m->owner, blz_m_array(&m->owner, &host), type));
}

/* Most often a word that the function's help quotes. */
static blz_m_value text(maker *m)
{
    static const char *const others[] = {":", "x", "all", "single", "int8", "gpuArray", "like"};
    const char *quote = strchr(m->help + roll(&m->d, (int64_t)strlen(m->help)), '\'');
    char word[32];

    snprintf(word, sizeof word, "%s", PICK(&m->d, others));
    if (quote && quote[-1] != ' ')
        quote = strstr(m->help, " '");
    if (quote && !one_in(&m->d, 5)) {
        quote += strspn(quote, " '");
        snprintf(word, sizeof word, "%.*s", (int)strcspn(quote, "'"), quote);
    }
    note(m, word);
    return blz_m_text_value(&m->owner, word);
}

static blz_m_value any_value(maker *m, bool may_nest);

static blz_m_value cell(maker *m)
{
    const blz_shape shape = {2, {roll(&m->d, 3), roll(&m->d, 3)}};
    const int64_t count = blz_shape_numel(&shape);
    blz_m_value *items = blz_m_allocate(&m->owner, (size_t)count, sizeof *items);

    note(m, "{");
    for (int64_t i = 0; i < count; i++)
        items[i] = one_in(&m->d, 2) ? device_array(m) : any_value(m, false);
    note(m, "}");
    return blz_m_cell_value(&m->owner, &shape, items);
}

static blz_m_value rare_value(maker *m)
{
    static const blz_m_kind kinds[] = {BLZ_M_RANGE, BLZ_M_OTHER, BLZ_M_STRUCT, BLZ_M_HANDLE};
    static const char *const handles[] = {NULL, "max", "median", "var", "numel", "prod"};
    blz_m_value value = {.kind = PICK(&m->d, kinds), .name = "object"};
    blz_shape shape = {2, {1, 1}};

    if (value.kind == BLZ_M_HANDLE)
        value.data = PICK(&m->d, handles);
    if (value.kind == BLZ_M_RANGE || value.kind == BLZ_M_OTHER)
        shape.dims[1] = roll(&m->d, 4);
    if (value.kind == BLZ_M_RANGE) {
        value.start = 3;
        value.step = roll(&m->d, 5) - 2;
    }
    note(m, value.kind == BLZ_M_RANGE ? "range" : "object");
    return shaped(m, value, &shape);
}

static blz_m_value any_value(maker *m, bool may_nest)
{
    static const blz_shape lists[] = {{2, {0, 0}}, {2, {1, 2}}, {2, {1, 2}}, {2, {3, 1}}};
    const int choice = roll(&m->d, 16);

    if (choice < 6)
        return numbers(m, &(blz_shape){2, {1, 1}}, one_in(&m->d, 3));
    if (choice < 9)
        return numbers(m, &PICK(&m->d, lists), one_in(&m->d, 4));
    if (choice < 12)
        return text(m);
    if (choice < 14)
        return device_array(m);
    return choice == 14 && may_nest ? cell(m) : rare_value(m);
}

/* The values may be out of a function's domain, or need more memory than there is. */
static void read_result(const blz_m_value *result)
{
    double values[2 * MOST_READ];

    if (result->kind != BLZ_M_DEVICE || blz_m_numel(result) > MOST_READ)
        return;

    const size_t bytes = (size_t)blz_m_numel(result) * blz_type_size(result->type);
    const blz_status status = blz_download(result->array, values, bytes);
    EXPECT(status == BLZ_OK || status == BLZ_ERR_DOMAIN || status == BLZ_ERR_MEMORY, "%s",
           blz_last_error());
}

/* Whether the call gave results. */
static bool call_oddly(const blz_m_function *function, uint64_t seed)
{
    maker m = {.d = {seed}, .owner = {.function = function}, .help = function->help};
    blz_m_value *args = blz_m_allocate(&m.owner, MOST_ARGUMENTS, sizeof *args);
    blz_m_call call = {.function = function, .args = args};

    call.count = function->least_arguments;
    while (call.count < MOST_ARGUMENTS && !one_in(&m.d, 3))
        call.count++;
    if (function->most_arguments >= 0 && call.count > function->most_arguments + 1)
        call.count = function->most_arguments;
    call.wanted = one_in(&m.d, 3) ? roll(&m.d, 4) : 1;
    call.is_static = function->dispatch == BLZ_M_CONSTRUCTOR && !one_in(&m.d, 4);
    for (int i = 0; i < call.count; i++) {
        const bool is_data = i == 0 && !call.is_static && !one_in(&m.d, 5);
        const bool is_indexed = i == 0 && function->dispatch == BLZ_M_SYNTAX;
        args[i] = is_data || is_indexed ? device_array(&m) : any_value(&m, true);
        note(&m, ",");
    }
    describe_case("%d outputs of %s ( %s)", call.wanted, function->name, m.text);

    const blz_status status = blz_m_run(&call);
    const bool is_done = status == BLZ_OK && call.outcome == BLZ_M_DONE;
    EXPECT(status == BLZ_OK || blz_last_error()[0], "the error has no message");
    EXPECT(!is_done || (call.result_count > 0 && call.result_count >= call.wanted),
           "there are only %d results", call.result_count);
    for (int i = 0; is_done && i < call.result_count; i++)
        read_result(&call.results[i]);
    blz_m_end(&call);
    blz_m_end(&m.owner);
    return is_done;
}

static bool is_array_function(int index)
{
    static const char *const titles[] = {
        "Creating arrays", "Indexing",         "Queries",   "Reductions and scans",
        "Shape",           "Sorting and sets", "Statistics"};
    const char *title = blz_m_group_at(index);

    for (int i = 0; title && i < COUNT_OF(titles); i++) {
        if (strcmp(title, titles[i]) == 0)
            return true;
    }
    return false;
}

static void test_no_argument_does_harm(NO_STATE)
{
    enum { ROUNDS = 200 };
    int calls = 0;
    int answered = 0;

    /* Elsewhere the calls that read would compile thousands of kernels. */
    if (!runs_on_cpu())
        skip();
    setenv("BLAZER_FALLBACK", "error", true);
    limit_memory(ROOM);
    for (int index = 0; index < blz_m_function_count(); index++) {
        for (int round = 0; round < ROUNDS && is_array_function(index); round++)
            answered += call_oddly(blz_m_function_at(index), (uint64_t)calls++);
    }
    unsetenv("BLAZER_FALLBACK");
    assert_true(answered > calls / 10);
}

static const struct CMUnitTest tests[] = {
    TEST(test_no_argument_does_harm),
};
TEST_GROUP(odd_calls, tests);
