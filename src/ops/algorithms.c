#include "ops/algorithms.h"

#include "ops/procedures.h"

blz_array *blz_make_call(blz_scope *s, const blz_algorithm_detail *detail, blz_type type,
                         const blz_shape *shape, blz_array *const inputs[BLZ_MAX_ALGORITHM_INPUTS])
{
    const blz_invocation invocation = {.procedure = &blz_algorithms[detail->algorithm],
                                       .detail = detail,
                                       .detail_size = sizeof *detail,
                                       .inputs = {inputs[0], inputs[1], inputs[2]}};

    return blz_make_invocation(s, &invocation, type, shape);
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
