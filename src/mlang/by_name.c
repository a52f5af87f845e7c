/* The table, for callers in C. They have no host to fall back to. */
#include "blazer/functions.h"
#include "mlang/call.h"
#include "mlang/host.h"

#include <string.h>

static blz_status clear_results(int wanted, blz_array **out)
{
    BLZ_REQUIRE(out);
    if (wanted < 1 || wanted > BLZ_M_MAX_RESULTS)
        return blz_fail(BLZ_ERR_ARGUMENT, "a call gives 1 to %d results, not %d", BLZ_M_MAX_RESULTS,
                        wanted);
    for (int i = 0; i < wanted; i++)
        out[i] = NULL;
    return BLZ_OK;
}

static blz_m_value array_argument(blz_m_call *call, int index, blz_array *array)
{
    if (!array)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "input %d is NULL", index + 1);
    return blz_m_argument(array);
}

static blz_m_value described(blz_m_call *call, int index, const blz_argument *argument)
{
    static const int64_t none[] = {0, 0};

    switch (argument->kind) {
    case BLZ_ARGUMENT_ARRAY:
        return array_argument(call, index, argument->array);
    case BLZ_ARGUMENT_NUMBER:
        return blz_m_number_value(call, argument->number);
    case BLZ_ARGUMENT_EMPTY:
        return (blz_m_value){.kind = BLZ_M_HOST, .rank = 2, .dims = none, .data = none};
    case BLZ_ARGUMENT_TEXT:
        if (argument->text)
            return blz_m_text_value(call, argument->text);
    }
    blz_m_fail(call, BLZ_ERR_ARGUMENT, "input %d is no array, number or text", index + 1);
    return (blz_m_value){0};
}

static blz_array *result_at(blz_m_call *call, int index)
{
    const blz_m_value *result = &call->results[index];

    if (index >= call->result_count)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "called with too many outputs");
    else if (result->kind == BLZ_M_DEVICE)
        return result->array;
    else if (blz_m_is_numeric(result))
        return blz_m_array(call, result);
    else
        blz_m_fail(call, BLZ_ERR_TYPE, "output %d is not an array of numbers", index + 1);
    return NULL;
}

/* Ends the call too. */
static blz_status run(blz_m_call *call, blz_array **out)
{
    blz_array *results[BLZ_M_MAX_RESULTS] = {0};

    if (blz_m_ok(call))
        blz_m_run(call);
    if (call->outcome != BLZ_M_DONE && !call->device)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "its data must be an array");
    else if (call->outcome != BLZ_M_DONE)
        blz_m_unsupported(call, "for these arguments");

    for (int i = 0; i < call->wanted && blz_m_ok(call); i++)
        results[i] = result_at(call, i);
    for (int i = 0; i < call->wanted && blz_m_ok(call); i++)
        out[i] = blz_retain(results[i]);
    blz_m_end(call);
    return call->status;
}

/* Rows that serve an adapter count on it for their arguments. */
static bool is_for_users(const blz_m_function *row)
{
    return (row->dispatch == BLZ_M_METHOD || row->dispatch == BLZ_M_CONSTRUCTOR) &&
           row->name[0] != '_';
}

blz_status blz_call(const char *function, int count, const blz_argument *arguments, int wanted,
                    blz_array **out)
{
    BLZ_TRY(clear_results(wanted, out));
    BLZ_REQUIRE(function);
    if (count < 0)
        return blz_fail(BLZ_ERR_ARGUMENT, "%s: the count of inputs is negative", function);
    if (count > 0)
        BLZ_REQUIRE(arguments);

    const blz_m_function *row = blz_m_find(function);
    if (!row || !blz_m_is_on_device(row) || !is_for_users(row))
        return blz_fail(BLZ_ERR_UNSUPPORTED, "there is no device function '%s'", function);

    blz_m_call call = {.function = row, .count = count, .wanted = wanted, .is_static = true};
    blz_m_value *args = blz_m_allocate(&call, (size_t)count, sizeof *args);
    for (int i = 0; args && i < count; i++)
        args[i] = described(&call, i, &arguments[i]);
    call.args = args;
    return run(&call, out);
}

/* ---- A host whose only function is the caller's text ---- */

static int no_variable(void *context, int owner, const char *name, blz_m_value *out)
{
    (void)context, (void)owner, (void)name, (void)out;
    return -1;
}

static int no_function(void *context, int caller, const char *name)
{
    (void)context, (void)caller, (void)name;
    return -1;
}

static void give_source(void *context, int function, blz_m_source *out)
{
    (void)function;
    *out = *(const blz_m_source *)context;
}

blz_status blz_arrayfun(const char *source, int count, blz_array *const *inputs, int wanted,
                        blz_array **out)
{
    BLZ_TRY(clear_results(wanted, out));
    BLZ_REQUIRE(source);
    if (count < 1)
        return blz_fail(BLZ_ERR_ARGUMENT, "arrayfun: there must be an input");
    BLZ_REQUIRE(inputs);

    const bool is_anonymous = source[strspn(source, " \t\r\n")] == '@';
    blz_m_source text = {.name = is_anonymous ? NULL : "text", .text = source};
    const blz_m_host host = {
        .context = &text, .variable = no_variable, .function = no_function, .source = give_source};
    blz_m_call call = {
        .function = blz_m_find("arrayfun"), .wanted = wanted, .is_static = true, .host = &host};

    blz_m_value *args = blz_m_allocate(&call, (size_t)count + 1, sizeof *args);
    if (args) {
        args[0].kind = BLZ_M_HANDLE;
        for (int i = 0; i < count; i++)
            args[i + 1] = array_argument(&call, i, inputs[i]);
        call.args = args;
        call.count = count + 1;
    }
    return run(&call, out);
}
