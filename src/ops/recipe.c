#include "ops/recipe.h"

#include "ops/make.h"
#include "schedule/schedule.h"

/* At most, of a kernel's arguments: for the grid, for a scalar's part and for an array. */
enum { FIXED_BYTES = 256, SCALAR_BYTES = 8, ARRAY_BYTES = 32, SPARE_INPUTS = 2 };

/* Whether one kernel can take the call's arguments, if each array among them is stored. */
static bool fits(const blz_device *device, const blz_recipe *recipe, blz_array *const *arguments)
{
    int bytes = FIXED_BYTES + SCALAR_BYTES * recipe->result_count;
    int arrays = 0;

    for (int i = 0; i < recipe->argument_count; i++) {
        const bool is_scalar = arguments[i]->kind == BLZ_NODE_SCALAR;
        bytes += is_scalar ? SCALAR_BYTES * blz_part_count(arguments[i]->type) : ARRAY_BYTES;
        arrays += !is_scalar;
    }
    return bytes <= device->argument_limit && arrays + SPARE_INPUTS <= BLZ_MAX_INPUTS;
}

/* A call cannot know how many values it will draw. So it takes one for each element from the
 * stream, and its place there picks a far stretch of the generator's counter for its own use.
 * MRG32k3a has no counter, so Threefry stands in for it. */
static blz_random_detail take_stream(blz_device *device, int64_t numel)
{
    blz_random_state *stream = &device->random;
    const blz_generator generator = stream->generator == BLZ_PHILOX ? BLZ_PHILOX : BLZ_THREEFRY;
    const uint64_t group = blz_hash_word(blz_hash_word(~stream->position, 0), stream->seed);

    stream->position += (uint64_t)numel;
    return (blz_random_detail){group, stream->seed, (uint16_t)generator, 0};
}

void blz_make_recipe_results(blz_scope *s, blz_recipe *recipe, const blz_shape *shape,
                             blz_array *const *arguments, blz_array **results)
{
    const int64_t numel = blz_shape_numel(shape);
    blz_array *inputs[BLZ_MAX_RECIPE_ARGUMENTS + 1] = {NULL};
    blz_recipe_detail detail = {.recipe = recipe};

    for (int i = 0; i < recipe->argument_count; i++) {
        const bool is_ready = recipe->arguments[i].is_table || arguments[i]->numel == 1 ||
                              arguments[i]->numel == numel;
        inputs[i] = is_ready ? arguments[i] : blz_make_expanded(s, arguments[i], shape);
    }
    if (recipe->draws && s->status == BLZ_OK)
        detail.stream = take_stream(s->device, numel);
    for (; detail.result < recipe->result_count; detail.result++)
        results[detail.result] = blz_make_node(
            s, &(blz_node_spec){.kind = BLZ_NODE_RECIPE,
                                .type = recipe->steps[recipe->results[detail.result]].type,
                                .shape = shape,
                                .input_list = inputs,
                                .detail = &detail,
                                .detail_size = sizeof detail});
}

blz_status blz_apply_recipe(const char *function, blz_recipe *recipe, const blz_shape *shape,
                            blz_array *const *arguments, blz_array **results)
{
    const int count = recipe->result_count;
    blz_scope s;

    if (blz_scope_open_on_shares(&s, function, recipe->argument_count, arguments) &&
        !fits(s.device, recipe, arguments))
        blz_scope_fail(&s, BLZ_ERR_UNSUPPORTED,
                       "%s: the function has more inputs and captured values than a kernel takes",
                       function);
    if (s.status == BLZ_OK)
        blz_make_recipe_results(&s, recipe, shape, arguments, results);

    const bool at_once = s.status == BLZ_OK && !blz_fusion_enabled() && !s.device->only_records;
    if (at_once)
        s.status = blz_schedule_evaluate(s.device, count, results, false);
    for (int i = 0; i < count && s.status == BLZ_OK && at_once; i++)
        s.status =
            results[i]->buffer ? blz_fault_report(s.device, results[i]->buffer->fault) : BLZ_OK;
    for (int i = 0; i < count && s.status == BLZ_OK; i++)
        blz_node_retain(results[i]);
    return blz_scope_end(&s);
}

blz_status blz_element_positions(blz_device *device, const blz_shape *shape, blz_array **out)
{
    blz_scope s;

    blz_scope_open(&s, device);
    return blz_scope_close(&s, blz_make_iota(&s, BLZ_INT64, shape), out);
}

blz_status blz_placeholder(blz_device *device, int64_t number, blz_type type, int rank,
                           const int64_t *dims, blz_array **out)
{
    blz_shape shape;
    blz_scope s;

    if (blz_scope_open(&s, device))
        blz_scope_check(&s, blz_shape_make(rank, dims, &shape));
    const blz_node_spec spec = {.kind = BLZ_NODE_PLACEHOLDER,
                                .type = type,
                                .shape = &shape,
                                .detail = &number,
                                .detail_size = sizeof number};
    return blz_scope_close(&s, blz_make_node(&s, &spec), out);
}
