#include "ops/algorithms.h"

/* An algorithm reads buffers, and a scalar gets one by being copied. */
static blz_array *make_storable(blz_scope *s, blz_array *x)
{
    return x && x->kind == BLZ_NODE_SCALAR ? blz_make_copy(s, x) : x;
}

blz_array *blz_make_call(blz_scope *s, const blz_algorithm_detail *detail, blz_type type,
                         const blz_shape *shape, blz_array *const inputs[BLZ_MAX_ALGORITHM_INPUTS])
{
    blz_node_spec spec = {.kind = BLZ_NODE_CALL,
                          .type = type,
                          .shape = shape,
                          .detail = detail,
                          .detail_size = sizeof *detail};

    for (int i = 0; i < BLZ_MAX_ALGORITHM_INPUTS; i++)
        spec.inputs[i] = make_storable(s, inputs[i]);
    return blz_make_node(s, &spec);
}

blz_algorithm_detail blz_lines_of(blz_algorithm algorithm, const blz_array *x, int dimension)
{
    blz_algorithm_detail detail = {.algorithm = (int16_t)algorithm,
                                   .inner = 1,
                                   .length = blz_node_dim(x, dimension),
                                   .outer = 1};

    for (int d = 0; d < x->rank; d++) {
        if (d != dimension)
            *(d < dimension ? &detail.inner : &detail.outer) *= x->dims[d];
    }
    return detail;
}
