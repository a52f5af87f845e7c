/* Calls a function of the table on placeholders, on a device that computes nothing. The little
 * graph that it builds is then translated, so a compiled function has the array function's rules
 * and bits. One that needs a value meanwhile fails, and is refused. */
#include "mlang/compiler/compiler.h"

#include "device/tracer.h"
#include "mlang/call.h"
#include "ops/recipe.h"

#include <string.h>

typedef struct {
    blz_compiler *compiler;
    blz_m_call call;
    blz_terms inputs, outputs;
} tracing;

/* Functions that only Blazer has act on devices, but for these. */
static bool is_traceable(const blz_m_function *function)
{
    return function->dispatch != BLZ_M_SYNTAX &&
           (function->dispatch != BLZ_M_OWN || strstr(function->name, "nderlying"));
}

static bool is_constant(const blz_compiler *c, const blz_term *term)
{
    for (int i = 0; i < blz_mc_count(term); i++) {
        if (c->steps[term->steps[i]].kind != BLZ_RECIPE_CONSTANT)
            return false;
    }
    return term->kind == BLZ_TERM_NUMBERS;
}

static const void *data_of(blz_compiler *c, const blz_term *constants)
{
    const size_t size = blz_type_size(blz_real_type(constants->type));
    const int parts = blz_part_count(constants->type);
    const int count = blz_mc_count(constants) * parts;
    char *data = blz_take_zeros(c->workspace, (size_t)count + 1, size);

    for (int i = 0; i < count; i++)
        memcpy(data + (size_t)i * size, &c->steps[constants->steps[i / parts]].parts[i % parts],
               size);
    return data;
}

static blz_m_value describe_numbers(tracing *t, int place)
{
    blz_compiler *c = t->compiler;
    blz_m_call *call = &t->call;
    const blz_term *term = t->inputs.items[place];
    const int64_t own[] = {term->rows, term->columns};
    blz_m_value value = {.kind = BLZ_M_HOST, .type = term->type, .rank = 2};
    blz_array *made;

    value.dims = blz_take_copy(c->workspace, own, 2, sizeof *own);
    if (term->kind == BLZ_TERM_TABLE)
        value = c->inquiry->answers[term->question].value;
    if (!is_constant(c, term))
        return blz_m_argument(BLZ_M_STEP(
            call, blz_placeholder(call->device, place, value.type, value.rank, value.dims, &made)));

    /* A method is called only with data on the device, which its first argument always is. */
    value.data = data_of(c, term);
    if (place > 0 || call->function->dispatch == BLZ_M_CONSTRUCTOR)
        return value;
    return blz_m_argument(blz_m_array(call, &value));
}

static blz_m_value describe(tracing *t, int place)
{
    const blz_term *term = t->inputs.items[place];

    if (term->kind == BLZ_TERM_NUMBERS || term->kind == BLZ_TERM_TABLE)
        return describe_numbers(t, place);
    if (term->kind != BLZ_TERM_TEXT || (place == 0 && t->call.function->dispatch == BLZ_M_METHOD))
        blz_mc_refuse(t->compiler, "%s as an input of %s is not supported",
                      blz_mc_describe(t->compiler, term), t->call.function->name);
    return blz_m_text_value(&t->call, term->text);
}

static const blz_term *term_of_result(tracing *t, const blz_m_value *result)
{
    blz_compiler *c = t->compiler;
    const char *name = t->call.function->name;

    if (result->kind == BLZ_M_TEXT)
        return blz_mc_text(c, blz_take_text(c->workspace, "%s", (const char *)result->data));
    if (result->kind != BLZ_M_DEVICE && result->kind != BLZ_M_HOST)
        blz_mc_refuse(c, "'%s' is not supported", name);
    if (result->rank > 2)
        blz_mc_refuse(c, "a local array of more than two dimensions is not supported");
    return result->array ? blz_mc_translate(c, result->array, t->inputs, name)
                         : blz_mc_constants(c, result);
}

static void run(void *context)
{
    tracing *t = context;
    blz_compiler *c = t->compiler;
    blz_m_call *call = &t->call;
    blz_m_value *args = blz_take_zeros(c->workspace, (size_t)call->count + 1, sizeof *args);

    for (int i = 0; i < call->count; i++)
        args[i] = describe(t, i);
    call->args = args;
    if (blz_m_ok(call))
        call->function->run(call);
    if (call->status == BLZ_ERR_MEMORY)
        blz_abandon(c->workspace, call->status);
    if (blz_tracer_was_asked_to_compute())
        blz_mc_refuse(c, "'%s' is supported only where its sizes and options are constants",
                      call->function->name);
    if (!blz_m_ok(call))
        blz_mc_refuse(c, "%s", blz_last_error());
    if (call->outcome != BLZ_M_DONE)
        blz_mc_refuse(c, "'%s' is not supported", call->function->name);
    for (int i = 0; i < call->result_count; i++)
        blz_mc_append(c, &t->outputs, term_of_result(t, &call->results[i]));
}

static const blz_m_function *find_function(blz_compiler *c, const char *name, int count, int wanted)
{
    const blz_m_function *function = blz_m_find(name);

    if (!function || !is_traceable(function))
        blz_mc_refuse(c, "'%s' is no variable, and no function that is supported", name);
    if (!blz_m_group_at((int)(function - blz_m_function_at(0))))
        blz_mc_refuse(c, "'%s' is not supported", name);
    if (count < function->least_arguments || (count == 0 && function->dispatch == BLZ_M_METHOD) ||
        (function->most_arguments >= 0 && count > function->most_arguments))
        blz_mc_refuse(c, "'%s' with %d input%s is not supported", name, count,
                      count == 1 ? "" : "s");
    if (wanted > function->most_results)
        blz_mc_refuse(c, "%s is called with too many outputs", name);
    return function;
}

blz_terms blz_mc_trace(blz_compiler *c, const char *name, blz_terms inputs, int wanted)
{
    tracing t = {.compiler = c,
                 .inputs = inputs,
                 .call = {.function = find_function(c, name, inputs.count, wanted),
                          .count = inputs.count,
                          .wanted = wanted,
                          .is_static = true}};

    t.call.device = blz_tracer_start();
    const blz_status status = blz_workspace_run(c->workspace, run, &t);
    blz_m_end(&t.call);
    blz_tracer_stop();
    if (status != BLZ_OK)
        blz_abandon(c->workspace, status);
    return t.outputs;
}
