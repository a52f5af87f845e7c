/* Writes out a traced graph, element by element. Every position is known, so views cost nothing. */
#include "mlang/compiler/compiler.h"

#include "graph/node.h"
#include "kernel/complex.h"

#include <string.h>

enum { MOST_ELEMENTS = 1 << 12 }; /* of a node on the way to the result */

typedef struct translated {
    const blz_array *node;
    int *steps; /* each plus one; zero until it is needed */
    struct translated *next;
} translated;

typedef struct {
    blz_compiler *compiler;
    blz_terms inputs;
    const char *name;
    translated *nodes;
} translation;

static int element_at(translation *t, const blz_array *node, int64_t position);

static int constant_at(blz_compiler *c, blz_type type, const void *data, int64_t position)
{
    const size_t size = blz_type_size(blz_real_type(type));
    const char *element = (const char *)data + (size_t)position * blz_type_size(type);
    blz_number parts[2] = {0};

    for (int part = 0; part < blz_part_count(type); part++)
        memcpy(&parts[part], element + (size_t)part * size, size);
    return blz_mc_exact(c, type, parts[0], parts[1]);
}

const blz_term *blz_mc_constants(blz_compiler *c, const blz_m_value *host_numbers)
{
    int *steps;
    const blz_term *constants =
        blz_mc_matrix(c, host_numbers->type, host_numbers->dims[0], host_numbers->dims[1], &steps);

    for (int i = 0; i < blz_mc_count(constants); i++)
        steps[i] = constant_at(c, constants->type, host_numbers->data, i);
    return constants;
}

static int input_at(translation *t, const blz_array *node, int input, int64_t position)
{
    return element_at(t, blz_node_input(node, input), position);
}

static int operation_at(translation *t, const blz_array *node, int64_t position)
{
    int operands[] = {BLZ_NO_STEP, BLZ_NO_STEP, BLZ_NO_STEP};

    for (int i = 0; i < node->input_count; i++)
        operands[i] = input_at(t, node, i, blz_node_input(node, i)->numel == 1 ? 0 : position);
    return blz_mc_apply(t->compiler, node->op, node->type, operands);
}

static int update_at(translation *t, const blz_array *node, int64_t position)
{
    const blz_array *part = blz_node_input(node, 1);
    const blz_region *region = node->detail;
    int64_t rest = position;
    int64_t within = 0;
    int64_t stride = 1;

    for (const blz_region_axis *axis = region->axes; axis < region->axes + region->count; axis++) {
        const int64_t distance = rest % axis->extent - axis->start;
        if (distance < 0 || distance % axis->step != 0 || distance / axis->step >= axis->count)
            return blz_mc_cast(t->compiler, input_at(t, node, 0, position), node->type);
        within += distance / axis->step * stride;
        stride *= axis->count;
        rest /= axis->extent;
    }
    return blz_mc_cast(t->compiler, element_at(t, part, part->numel == 1 ? 0 : within), node->type);
}

static const blz_term *all_elements(translation *t, const blz_array *node, int64_t rows)
{
    int *steps;
    const blz_term *term = blz_mc_matrix(t->compiler, node->type, rows,
                                         rows ? node->numel / rows : node->dims[1], &steps);

    for (int i = 0; i < blz_mc_count(term); i++)
        steps[i] = element_at(t, node, i);
    return term;
}

static int gather_at(translation *t, const blz_array *node, int64_t position)
{
    blz_compiler *c = t->compiler;
    const int source = blz_mc_cast(c, input_at(t, node, 1, position), BLZ_DOUBLE);

    return blz_mc_element(c, all_elements(t, blz_node_input(node, 0), 1), source);
}

/* Whether folding in one more value changed the least or the greatest. A NaN is passed over. */
static int is_new_extreme(blz_compiler *c, int before, int after)
{
    const int is_number = blz_mc_compute(c, BLZ_OP_EQUAL, after, after);

    return blz_mc_and(c, is_number, blz_mc_compute(c, BLZ_OP_UNEQUAL, after, before));
}

static int reduction_at(translation *t, const blz_array *node, int64_t position)
{
    blz_compiler *c = t->compiler;
    const blz_reduce_detail *shape = node->detail;
    const blz_type type = blz_node_input(node, 0)->type;
    const bool finds_position = node->input_count > 1;
    int64_t at = position % shape->inner + position / shape->inner * shape->inner * shape->length;
    int total = input_at(t, node, 0, at);
    int place = finds_position ? input_at(t, node, 1, at) : BLZ_NO_STEP;

    if (blz_is_complex(type) && !blz_complex_supports(node->op))
        blz_mc_refuse(c, "'%s' of complex values is not supported", t->name);
    for (int64_t i = 1; i < shape->length; i++) {
        const int before = total;
        at += shape->inner;
        total =
            blz_mc_apply(c, node->op, type, (int[]){total, input_at(t, node, 0, at), BLZ_NO_STEP});
        if (finds_position)
            place =
                blz_mc_select(c, is_new_extreme(c, before, total), input_at(t, node, 1, at), place);
    }
    return finds_position ? place : total;
}

static int translate_element(translation *t, const blz_array *node, int64_t position)
{
    blz_compiler *c = t->compiler;
    const blz_scalar_detail *scalar = node->detail;
    const blz_random_detail *random = node->detail;

    switch (node->kind) {
    case BLZ_NODE_PLACEHOLDER:
        return blz_mc_element(c, t->inputs.items[*(const int64_t *)node->detail],
                              blz_mc_constant(c, BLZ_DOUBLE, (double)position));
    case BLZ_NODE_SCALAR:
        return blz_mc_exact(c, node->type, scalar->parts[0], scalar->parts[1]);
    case BLZ_NODE_BUFFER:
        return constant_at(c, node->type, node->buffer->block.memory, position);
    case BLZ_NODE_IOTA:
        return blz_mc_constant(c, node->type, (double)position);
    case BLZ_NODE_RANDOM:
        return blz_mc_draw(c, (blz_distribution)random->distribution, node->type);
    case BLZ_NODE_ELEMENTWISE:
        return operation_at(t, node, position);
    case BLZ_NODE_VIEW:
        return input_at(t, node, 0, blz_map_position(node->detail, position));
    case BLZ_NODE_UPDATE:
        return update_at(t, node, position);
    case BLZ_NODE_GATHER:
        return gather_at(t, node, position);
    case BLZ_NODE_REDUCE:
        return reduction_at(t, node, position);
    default:
        blz_mc_refuse(c, "'%s' is not supported", t->name);
    }
}

static translated *record_of(translation *t, const blz_array *node)
{
    blz_workspace *w = t->compiler->workspace;

    for (translated *known = t->nodes; known; known = known->next) {
        if (known->node == node)
            return known;
    }
    if (node->numel > MOST_ELEMENTS)
        blz_mc_refuse(t->compiler, "'%s' of more than %d elements is not supported", t->name,
                      MOST_ELEMENTS);
    const translated fresh = {node, blz_take_zeros(w, (size_t)node->numel, sizeof(int)), t->nodes};
    t->nodes = blz_take_copy(w, &fresh, 1, sizeof fresh);
    return t->nodes;
}

static int element_at(translation *t, const blz_array *node, int64_t position)
{
    int *known = &record_of(t, node)->steps[position];

    if (*known == 0)
        *known = translate_element(t, node, position) + 1;
    return *known - 1;
}

const blz_term *blz_mc_translate(blz_compiler *c, const blz_array *array, blz_terms inputs,
                                 const char *name)
{
    return all_elements(&(translation){c, inputs, name, NULL}, array, array->dims[0]);
}
