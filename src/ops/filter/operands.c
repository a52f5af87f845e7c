/* Prepares the operands of filters. */
#include "ops/filter/make.h"

blz_type blz_working_precision(int count, blz_array *const *arrays)
{
    for (int i = 0; i < count; i++) {
        if (arrays[i] && blz_real_type(arrays[i]->type) == BLZ_SINGLE)
            return BLZ_SINGLE;
    }
    return BLZ_DOUBLE;
}

blz_array *blz_make_floating(blz_scope *s, blz_array *x, blz_type precision)
{
    const bool is_complex = x && blz_is_complex(x->type);

    return blz_make_cast(s, x, is_complex ? blz_complex_type(precision) : precision);
}

blz_array *blz_make_laid_along(blz_scope *s, blz_array *x, int dimension)
{
    int64_t dims[BLZ_MAX_DIMS];
    blz_shape shape;

    for (int d = 0; x && d <= dimension; d++)
        dims[d] = d == dimension ? x->numel : 1;
    if (!x || !blz_scope_check(s, blz_shape_make(dimension + 1, dims, &shape)))
        return NULL;
    return blz_make_reshape(s, x, &shape);
}
