/* Runs a function on the tracing device, and takes down the plan for its outputs. */
#include "device/tracer.h"
#include "export/program.h"
#include "ops/make.h"
#include "ops/recipe.h"
#include "schedule/plan.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEPTH = 1000, MOST_CONSTANTS = 1 << 16 };

typedef struct {
    const blz_export_request *request;
    blz_array *inputs[BLZ_MAX_EXPORT_INPUTS];
    blz_array *results[BLZ_MAX_EXPORT_OUTPUTS]; /* the function's */
    blz_array *outputs[BLZ_MAX_EXPORT_OUTPUTS]; /* each to be written by a kernel */
    blz_scope scope;
    blz_plan plan;
    int *array_of_entry; /* from 1; 0 for none */
    int role_counts[BLZ_ROLE_CONSTANT + 1];
    blz_trace *trace;
} tracing;

static void add_to_structure(blz_trace *trace, const void *data, size_t size)
{
    trace->structure = blz_digest_add(trace->structure, data, size);
}

static void add_quantity(tracing *t, blz_parameter quantity)
{
    blz_trace *trace = t->trace;

    if (blz_scope_check(&t->scope, blz_reserve(&trace->quantities, &trace->quantity_capacity,
                                               trace->quantity_count + 1, sizeof quantity)))
        trace->quantities[trace->quantity_count++] = quantity;
}

static void add_counts(tracing *t, const int64_t *counts, int count)
{
    for (int i = 0; i < count; i++)
        add_quantity(t, (blz_parameter){BLZ_INT64, {.i64 = counts[i]}});
}

static void *copy_of_constant(tracing *t, const blz_array *node)
{
    const size_t bytes = (size_t)blz_node_bytes(node);
    void *values = malloc(bytes);

    if (!values)
        return blz_scope_failed(&t->scope, blz_fail_host_memory());
    add_to_structure(t->trace, node->buffer->block.memory, bytes);
    return memcpy(values, node->buffer->block.memory, bytes);
}

static int *array_of(const tracing *t, const blz_array *node)
{
    return &t->array_of_entry[node->marks.entry];
}

static void add_array(tracing *t, const blz_array *node, blz_role role)
{
    blz_trace *trace = t->trace;
    const int kind[] = {(int)role, (int)node->type, node->rank};

    if (!blz_scope_check(&t->scope, blz_reserve(&trace->arrays, &trace->array_capacity,
                                                trace->array_count + 1, sizeof *trace->arrays)))
        return;
    trace->arrays[trace->array_count++] = (blz_export_array){
        .role = role,
        .number = ++t->role_counts[role],
        .type = node->type,
        .rank = node->rank,
        .numel = trace->quantity_count,
        .by_value = role == BLZ_ROLE_INPUT && node->numel == 1 && !blz_is_complex(node->type),
        .values = role == BLZ_ROLE_CONSTANT ? copy_of_constant(t, node) : NULL};
    add_to_structure(trace, kind, sizeof kind);
    add_counts(t, &node->numel, 1);
    add_counts(t, node->dims, node->rank);
    if (blz_entry_of(&t->plan, node))
        *array_of(t, node) = trace->array_count;
}

static int place_of(tracing *t, const blz_array *node)
{
    if (*array_of(t, node) == 0)
        add_array(t, node, node->buffer ? BLZ_ROLE_CONSTANT : BLZ_ROLE_TEMPORARY);
    return *array_of(t, node) - 1;
}

static void add_strays_to_structure(blz_trace *trace, const blz_kernel *kernel)
{
    for (int id = 0; id < BLZ_ROUTINE_COUNT; id++) {
        for (int value = 0; value < kernel->routines[id].count; value++) {
            const blz_instruction *load = &kernel->routines[id].code[value];
            if (load->kind == BLZ_IR_LOAD && blz_load_strays(kernel, load))
                add_to_structure(trace, &value, sizeof value);
        }
    }
}

/* Takes the step's kernel. */
static void add_stage(tracing *t, blz_step *step)
{
    blz_trace *trace = t->trace;
    blz_export_stage *stage = &trace->stages[trace->stage_count++];
    const blz_kernel *kernel = stage->kernel = step->kernel;

    step->kernel = NULL;
    for (int i = 0; i < kernel->input_count; i++)
        stage->inputs[i] = place_of(t, step->inputs[i]);
    for (int i = 0; i < kernel->output_count; i++)
        stage->outputs[i] = place_of(t, step->outputs[i]);
    add_to_structure(trace, &kernel->structure, sizeof kernel->structure);
    add_to_structure(trace, stage->inputs, sizeof stage->inputs);
    add_to_structure(trace, stage->outputs, sizeof stage->outputs);
    add_strays_to_structure(trace, kernel);

    stage->extents = trace->quantity_count;
    add_counts(t, kernel->grid.extents, kernel->grid.count);
    stage->parameters = trace->quantity_count;
    for (int i = 0; i < kernel->parameter_count; i++)
        add_quantity(t, kernel->parameters[i]);
    stage->forms = trace->quantity_count;
    for (int i = 0; i < kernel->form_count; i++) {
        add_counts(t, &kernel->forms[i].offset, 1);
        add_counts(t, kernel->forms[i].strides, kernel->grid.count);
    }
}

static void take_down_plan(tracing *t)
{
    t->array_of_entry = calloc((size_t)t->plan.entry_count, sizeof(int));
    t->trace->stages = calloc((size_t)t->plan.step_count, sizeof(blz_export_stage));
    if (!t->array_of_entry || !t->trace->stages) {
        blz_scope_check(&t->scope, blz_fail_host_memory());
        return;
    }
    for (int i = 0; i < t->request->input_count; i++)
        add_array(t, t->inputs[i], BLZ_ROLE_INPUT);
    for (int i = 0; i < t->request->output_count; i++)
        add_array(t, t->outputs[i], BLZ_ROLE_OUTPUT);
    for (int i = 0; i < t->plan.step_count; i++) {
        blz_step *step = &t->plan.steps[i];
        if (step->kind == BLZ_STEP_ALIAS)
            *array_of(t, step->outputs[0]) = place_of(t, blz_node_input(step->outputs[0], 0)) + 1;
        else
            add_stage(t, step);
    }
}

static blz_status check_node(const blz_array *node)
{
    if (node->kind == BLZ_NODE_CALL)
        return blz_fail(BLZ_ERR_UNSUPPORTED,
                        "export: the function uses %s, which is no element-wise operation or "
                        "reduction",
                        node->procedure->name);
    if (node->kind == BLZ_NODE_PLACEHOLDER)
        return blz_fail(BLZ_ERR_UNSUPPORTED,
                        "export: the function has kept an input from an earlier call");
    if (node->buffer && node->numel > MOST_CONSTANTS)
        return blz_fail(BLZ_ERR_UNSUPPORTED,
                        "export: the function holds a %s array, too large for source code; make "
                        "it an input",
                        blz_describe_node(node).text);
    return BLZ_OK;
}

static blz_status make_plan(tracing *t)
{
    for (int i = 0; i < t->request->output_count; i++) {
        if (t->outputs[i]->depth > MOST_DEPTH)
            return blz_fail(BLZ_ERR_UNSUPPORTED,
                            "export: the function has a chain of over %d operations; a loop "
                            "inside arrayfun would stay a loop",
                            MOST_DEPTH);
        BLZ_TRY(blz_plan_survey(&t->plan, t->outputs[i]));
    }
    for (int i = 0; i < t->plan.entry_count; i++)
        BLZ_TRY(check_node(t->plan.entries[i].node));
    return blz_plan_make(&t->plan, t->request->output_count, t->outputs, false);
}

static bool needs_copy(const tracing *t, int index, const blz_array *node)
{
    for (int i = 0; i < index; i++) {
        if (t->outputs[i] == node)
            return true;
    }
    return !blz_node_is_pending(node) || node->kind == BLZ_NODE_PLACEHOLDER ||
           blz_node_is_reshape(node);
}

static void choose_outputs(tracing *t)
{
    for (int i = 0; i < t->request->output_count; i++) {
        blz_array *node = t->results[i];

        if (blz_scope_admit(&t->scope, "export", node) && node->numel == 0)
            blz_scope_fail(&t->scope, BLZ_ERR_UNSUPPORTED, "export: output %d is empty", i + 1);
        while (t->scope.status == BLZ_OK && needs_copy(t, i, node))
            node = blz_make_copy(&t->scope, node);
        t->outputs[i] = node;
    }
}

static void set_input_kinds(const tracing *t, blz_node_kind kind)
{
    for (int i = 0; i < t->request->input_count; i++)
        t->inputs[i]->kind = kind;
}

/* The function must find its inputs unreadable, and the planner must find them stored. */
static blz_status plan_outputs(tracing *t, blz_device *tracer)
{
    blz_scope_open(&t->scope, tracer);
    choose_outputs(t);
    if (t->scope.status == BLZ_OK) {
        set_input_kinds(t, BLZ_NODE_BUFFER);
        blz_plan_start(&t->plan, tracer, true);
        if (blz_scope_check(&t->scope, make_plan(t)))
            take_down_plan(t);
        blz_plan_free(&t->plan);
        set_input_kinds(t, BLZ_NODE_PLACEHOLDER);
    }
    return blz_scope_end(&t->scope);
}

/* Each stand-in is new, so no two traces share work. The compiler's own count up from 0. */
static blz_status run_function(tracing *t, blz_device *tracer, const blz_shape *shapes)
{
    static atomic_int_fast64_t last_number;
    const blz_export_request *request = t->request;
    blz_random_state before;
    blz_random_state after;

    for (int i = 0; i < request->input_count; i++)
        BLZ_TRY(blz_placeholder(tracer, --last_number, request->inputs[i].type, shapes[i].rank,
                                shapes[i].dims, &t->inputs[i]));
    BLZ_TRY(blz_get_random_state(tracer, &before));
    BLZ_TRY(request->function(request->context, t->inputs, t->results));
    BLZ_TRY(blz_get_random_state(tracer, &after));
    if (after.position != before.position)
        return blz_fail(BLZ_ERR_UNSUPPORTED,
                        "export: the function draws random numbers; make them an input");
    return BLZ_OK;
}

blz_status blz_trace_function(const blz_export_request *request, const blz_shape *shapes,
                              blz_trace *out)
{
    tracing t = {.request = request, .trace = out};
    blz_device *tracer = blz_tracer_start();

    *out = (blz_trace){0};
    blz_status status = run_function(&t, tracer, shapes);
    if (status == BLZ_OK)
        status = plan_outputs(&t, tracer);
    for (int i = 0; i < request->input_count; i++)
        blz_release(t.inputs[i]);
    for (int i = 0; i < request->output_count; i++)
        blz_release(t.results[i]);
    free(t.array_of_entry);
    blz_tracer_stop();
    return status;
}

void blz_trace_free(blz_trace *trace)
{
    for (int i = 0; i < trace->array_count; i++)
        free(trace->arrays[i].values);
    for (int i = 0; i < trace->stage_count; i++)
        free(trace->stages[i].kernel);
    free(trace->arrays);
    free(trace->stages);
    free(trace->quantities);
    *trace = (blz_trace){0};
}
