/* Carries a plan out. Each step leaves the graph whole, so a failure loses nothing. */
#include "base/error.h"
#include "device/launch.h"
#include "schedule/plan.h"
#include "schedule/schedule.h"

#include <stdlib.h>

static blz_status copy_buffer(const blz_array *node, blz_buffer **out)
{
    blz_kernel *kernel;

    BLZ_TRY(blz_lower_copy(node, &kernel));
    blz_status status = blz_buffer_create(node->device, blz_node_bytes(node), out);
    if (status == BLZ_OK)
        status = blz_launch_kernel(node->device, kernel, &node->buffer, out);
    free(kernel);
    return status;
}

static blz_status buffer_to_patch(const blz_array *update, blz_buffer **out)
{
    const blz_array *target = blz_node_input(update, 0);

    if (target->handles > 0 || target->user_count > 1 || target->buffer->references > 1 ||
        target->buffer->is_foreign)
        return copy_buffer(target, out);
    *out = blz_buffer_retain(target->buffer);
    return BLZ_OK;
}

/* The outputs are held meanwhile, as one may be the last user of another. */
static void finish_outputs(const blz_step *step, blz_buffer *const *buffers)
{
    for (int i = 0; i < step->output_count; i++)
        blz_node_retain(step->outputs[i]);
    for (int i = 0; i < step->output_count; i++)
        blz_node_become_buffer(step->outputs[i], buffers[i]);
    for (int i = 0; i < step->output_count; i++)
        blz_node_release(step->outputs[i]);
}

static blz_status run_step(blz_device *device, const blz_step *step)
{
    blz_buffer *inputs[BLZ_MAX_INPUTS];
    blz_buffer *outputs[BLZ_MAX_OUTPUTS] = {NULL};
    blz_status status = BLZ_OK;

    if (step->kind == BLZ_STEP_ALIAS) {
        blz_node_become_buffer(step->outputs[0], blz_node_input(step->outputs[0], 0)->buffer);
        return BLZ_OK;
    }

    for (int i = 0; i < step->kernel->input_count; i++)
        inputs[i] = step->inputs[i]->buffer;
    for (int i = 0; i < step->output_count && status == BLZ_OK; i++)
        status = step->kind == BLZ_STEP_PATCH
                     ? buffer_to_patch(step->outputs[i], &outputs[i])
                     : blz_buffer_create(device, blz_node_bytes(step->outputs[i]), &outputs[i]);
    if (status == BLZ_OK)
        status = blz_launch_kernel(device, step->kernel, inputs, outputs);
    if (status == BLZ_OK)
        finish_outputs(step, outputs);
    for (int i = 0; i < step->output_count; i++)
        blz_buffer_release(outputs[i]);
    return status;
}

static void note_held_nodes_left_lazy(const blz_plan *plan)
{
    for (int i = 0; i < plan->entry_count; i++) {
        blz_array *node = plan->entries[i].node;
        if (node->handles > 0 && blz_node_is_pending(node) && !plan->entries[i].planned)
            node->times_fused++;
    }
}

static blz_status plan_and_run(blz_device *device, int count, blz_array *const *roots,
                               bool with_siblings, bool lean)
{
    blz_plan plan;

    blz_plan_start(&plan, device, lean);
    blz_status status = blz_plan_make(&plan, count, roots, with_siblings);
    if (status == BLZ_OK)
        note_held_nodes_left_lazy(&plan);
    for (int i = 0; i < plan.step_count && status == BLZ_OK; i++)
        status = run_step(device, &plan.steps[i]);
    blz_plan_free(&plan);
    return status;
}

blz_status blz_schedule_evaluate(blz_device *device, int count, blz_array *const *roots,
                                 bool with_siblings)
{
    bool any_pending = false;

    for (int i = 0; i < count; i++)
        any_pending |= blz_node_is_pending(roots[i]);
    if (!any_pending)
        return BLZ_OK;

    const blz_status status = plan_and_run(device, count, roots, with_siblings, false);
    return status == BLZ_ERR_MEMORY ? plan_and_run(device, count, roots, false, true) : status;
}

/* After a failure, those that can be computed still are; the others stay lazy at later flushes. */
static blz_status evaluate_each(blz_device *device, int count, blz_array *const *roots)
{
    blz_status failure = BLZ_OK;

    for (int i = 0; i < count; i++) {
        const blz_status status = blz_schedule_evaluate(device, 1, &roots[i], false);
        if (status != BLZ_OK) {
            roots[i]->times_fused++;
            failure = status;
        }
    }
    return failure;
}

blz_status blz_schedule_flush(blz_device *device)
{
    blz_array **roots = NULL;
    blz_status status = BLZ_OK;
    int count = 0;
    int capacity = 0;

    if (!device->graph)
        return BLZ_OK;
    const blz_link *head = &device->graph->pending;
    for (const blz_link *link = head->next; link != head && status == BLZ_OK; link = link->next) {
        blz_array *node = BLZ_OWNER_OF(link, blz_array, pending);
        if (node->user_count > 0 || node->times_fused > 0 || !blz_array_exists(node))
            continue;
        status = blz_reserve(&roots, &capacity, count + 1, sizeof(blz_array *));
        if (status == BLZ_OK)
            roots[count++] = node;
    }
    if (status == BLZ_OK && blz_schedule_evaluate(device, count, roots, false) != BLZ_OK)
        status = evaluate_each(device, count, roots);
    free(roots);
    return status;
}
