#include "ops/linalg/factors.h"

#include "ops/linalg/steps.h"

enum { ROW, COLUMN, PAGE, AXES };
enum { LEAST_SHARE = 16 };

/* The step of an axis of extent 1 means nothing. */
typedef struct {
    int64_t offset;
    int64_t extents[AXES], steps[AXES];
} strides;

static strides dense_strides(const blz_array *x)
{
    const int64_t rows = blz_rows(x), columns = blz_columns(x);

    return (strides){0, {rows, columns, blz_pages(x)}, {1, rows, rows * columns}};
}

/* False unless the view moves evenly along its rows, its columns and its pages. */
static bool find_strides(const blz_array *view, strides *out)
{
    const blz_map *map = view->detail;
    int64_t used = 1; /* of the map's axis */
    int axis = 0;

    *out = dense_strides(view);
    out->offset = map->offset;
    for (int d = 0; d < AXES; d++) {
        if (out->extents[d] == 1)
            continue;
        out->steps[d] = map->axes[axis].stride * used;
        used *= out->extents[d];
        if (map->axes[axis].extent % used != 0)
            return false;
        if (map->axes[axis].extent == used) {
            axis++;
            used = 1;
        }
    }
    return true;
}

static strides transposed(strides x)
{
    return (strides){x.offset,
                     {x.extents[COLUMN], x.extents[ROW], x.extents[PAGE]},
                     {x.steps[COLUMN], x.steps[ROW], x.steps[PAGE]}};
}

static bool is_transposition(const blz_array *x)
{
    strides found;

    if (x->kind != BLZ_NODE_VIEW || !find_strides(x, &found) || found.offset != 0)
        return false;

    const strides wanted = transposed(dense_strides(blz_node_input(x, 0)));
    for (int d = 0; d < AXES; d++) {
        if (found.extents[d] != wanted.extents[d] ||
            (found.extents[d] > 1 && found.steps[d] != wanted.steps[d]))
            return false;
    }
    return true;
}

/* Whether columns are contiguous, and apart. */
static bool describe(strides x, int64_t orientation, struct blz_factor *out)
{
    *out = (struct blz_factor){x.offset, x.extents[COLUMN] > 1 ? x.steps[COLUMN] : x.extents[ROW],
                               x.extents[PAGE] > 1 ? x.steps[PAGE] : 0, orientation};
    return (x.extents[ROW] == 1 || x.steps[ROW] == 1) && out->leading >= x.extents[ROW] &&
           out->leading <= INT32_MAX && out->page_step >= 0;
}

static bool describe_either(strides x, bool is_conjugate, struct blz_factor *out)
{
    return (!is_conjugate && describe(x, BLZ_AS_STORED, out)) ||
           describe(transposed(x), is_conjugate ? BLZ_ADJOINT : BLZ_TRANSPOSED, out);
}

blz_array *blz_find_factor(blz_array *x, struct blz_factor *out)
{
    bool is_turned = false, is_conjugate = false;
    blz_array *node = x;
    strides part;

    for (;; node = blz_node_input(node, 0)) {
        if (node->kind == BLZ_NODE_ELEMENTWISE && node->op == BLZ_OP_CONJUGATE)
            is_conjugate = !is_conjugate;
        else if (is_transposition(node))
            is_turned = !is_turned;
        else
            break;
    }

    /* A part of a pending array is cheaper to compute by itself. A small part is copied too, so
     * that a pending product does not stand in the way of an assignment to the whole. */
    blz_array *whole = node->kind == BLZ_NODE_VIEW ? blz_node_input(node, 0) : NULL;
    if (whole && whole->kind == BLZ_NODE_BUFFER && whole->numel <= INT32_MAX &&
        node->numel >= whole->numel / LEAST_SHARE && find_strides(node, &part) &&
        describe_either(is_turned ? transposed(part) : part, is_conjugate, out))
        return whole;

    part = dense_strides(node);
    if (describe_either(is_turned ? transposed(part) : part, is_conjugate, out))
        return node;
    describe(dense_strides(x), BLZ_AS_STORED, out);
    return x;
}
