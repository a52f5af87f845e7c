/* Reads one stored element, or a comparison of two, without a kernel: a loop that branches on
 * elements would otherwise pay for a plan and a launch on each turn. */
#include "ops/make.h"

#include <string.h>

static bool is_stored_element(const blz_array *node)
{
    while (node->kind == BLZ_NODE_VIEW)
        node = blz_node_input(node, 0);
    return !blz_node_is_pending(node);
}

static blz_status read_element(const blz_array *node, void *data)
{
    const size_t size = blz_type_size(node->type);
    const size_t part_size = blz_type_size(blz_real_type(node->type));
    int64_t position = 0;

    for (; node->kind == BLZ_NODE_VIEW; node = blz_node_input(node, 0))
        position = blz_map_position(node->detail, position);
    if (node->kind == BLZ_NODE_BUFFER)
        return blz_buffer_download(node->buffer, data, (size_t)position * size, size);

    const blz_scalar_detail *scalar = node->detail;
    for (int part = 0; part < blz_part_count(node->type); part++)
        memcpy((char *)data + (size_t)part * part_size, &scalar->parts[part], part_size);
    return BLZ_OK;
}

/* Where both operands fit a double, and neither is rounded to meet the other. */
static bool is_plain_comparison(const blz_array *node)
{
    if (node->kind != BLZ_NODE_ELEMENTWISE || blz_ops[node->op].rule != BLZ_RULE_COMPARE)
        return false;
    for (int i = 0; i < 2; i++) {
        const blz_array *operand = blz_node_input(node, i);
        if (!is_stored_element(operand) || blz_is_complex(operand->type) ||
            blz_is_wide_integer(operand->type) ||
            (operand->type == BLZ_SINGLE && blz_node_input(node, 1 - i)->type != BLZ_SINGLE))
            return false;
    }
    return true;
}

static bool compare(blz_op op, double a, double b)
{
    switch (op) {
    case BLZ_OP_LESS:
        return a < b;
    case BLZ_OP_AT_MOST:
        return a <= b;
    case BLZ_OP_GREATER:
        return a > b;
    case BLZ_OP_AT_LEAST:
        return a >= b;
    default:
        return (a == b) == (op == BLZ_OP_EQUAL);
    }
}

bool blz_can_peek(const blz_array *node)
{
    return node->numel == 1 && (is_stored_element(node) || is_plain_comparison(node));
}

blz_status blz_peek(const blz_array *node, void *data)
{
    double operands[2];

    if (node->kind != BLZ_NODE_ELEMENTWISE)
        return read_element(node, data);
    for (int i = 0; i < 2; i++) {
        const blz_array *operand = blz_node_input(node, i);
        blz_number number = {0};
        BLZ_TRY(read_element(operand, &number));
        operands[i] = blz_number_to_double(operand->type, number);
    }
    *(uint8_t *)data = compare(node->op, operands[0], operands[1]);
    return BLZ_OK;
}
