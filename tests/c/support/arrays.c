#include "arrays.h"

#include "graph/node.h"

blz_shape shape_of(const blz_array *x)
{
    blz_shape shape = {0};

    blz_node_shape(x, &shape);
    return shape;
}

blz_array *upload(blz_type type, blz_shape shape, const void *data)
{
    blz_array *result;

    EXPECT_OK(blz_upload(NULL, type, shape.rank, shape.dims, data, &result));
    return own(result);
}

blz_array *scalar(double value)
{
    blz_array *result;

    EXPECT_OK(blz_scalar(NULL, value, &result));
    return own(result);
}

blz_array *filled(blz_type type, blz_shape shape, double value)
{
    blz_array *result;

    EXPECT_OK(blz_fill(NULL, type, shape.rank, shape.dims, value, &result));
    return own(result);
}

blz_array *range(double start, double step, int64_t count)
{
    blz_array *result;

    EXPECT_OK(blz_range(NULL, start, step, count, &result));
    return own(result);
}

blz_array *drawn(blz_distribution distribution, blz_type type, blz_shape shape)
{
    blz_array *result;

    EXPECT_OK(blz_random(NULL, distribution, type, shape.rank, shape.dims, &result));
    return own(result);
}

blz_array *unary(const char *function, blz_array *x)
{
    blz_array *result;

    EXPECT_OK(blz_unary(function, x, &result));
    return own(result);
}

blz_array *binary(const char *function, blz_array *a, blz_array *b)
{
    blz_array *result;

    EXPECT_OK(blz_binary(function, a, b, &result));
    return own(result);
}

blz_array *selected(blz_array *condition, blz_array *a, blz_array *b)
{
    blz_array *result;

    EXPECT_OK(blz_select(condition, a, b, &result));
    return own(result);
}

blz_array *cast(blz_array *x, blz_type type)
{
    blz_array *result;

    EXPECT_OK(blz_cast(x, type, &result));
    return own(result);
}

blz_array *reshaped(blz_array *x, blz_shape shape)
{
    blz_array *result;

    EXPECT_OK(blz_reshape(x, shape.rank, shape.dims, &result));
    return own(result);
}

blz_array *permuted(blz_array *x, int rank, const int *order)
{
    blz_array *result;

    EXPECT_OK(blz_permute(x, rank, order, &result));
    return own(result);
}

blz_array *transposed(blz_array *x)
{
    blz_array *result;

    EXPECT_OK(blz_transpose(x, &result));
    return own(result);
}

blz_array *repeated(blz_array *x, blz_shape copies)
{
    blz_array *result;

    EXPECT_OK(blz_repeat(x, copies.rank, copies.dims, &result));
    return own(result);
}

blz_array *concatenated(int dimension, int count, blz_array *const *parts)
{
    blz_array *result;

    EXPECT_OK(blz_concatenate(dimension, count, parts, &result));
    return own(result);
}

blz_array *indexed(blz_array *x, int count, const blz_subscript *subscripts)
{
    blz_array *result;

    EXPECT_OK(blz_index(x, 0, count, subscripts, &result));
    return own(result);
}

blz_array *assigned(blz_array *x, int count, const blz_subscript *subscripts, blz_array *value)
{
    blz_array *result;

    EXPECT_OK(blz_assign(x, 0, count, subscripts, value, &result));
    return own(result);
}

blz_array *reduced(blz_reduction reduction, blz_array *x, uint32_t dimensions)
{
    blz_array *result;

    EXPECT_OK(blz_reduce(reduction, x, dimensions, &result));
    return own(result);
}

blz_array *located(blz_reduction reduction, blz_array *x, uint32_t dimensions)
{
    blz_array *result;

    EXPECT_OK(blz_locate(reduction, x, dimensions, &result));
    return own(result);
}

blz_array *counting(blz_shape shape)
{
    const int64_t numel = blz_shape_numel(&shape);
    double *values = scratch(numel, sizeof *values);

    for (int64_t i = 0; i < numel; i++)
        values[i] = (double)i;
    return upload(BLZ_DOUBLE, shape, values);
}

blz_array *with_scalar(const char *function, blz_array *a, double b)
{
    return binary(function, a, scalar(b));
}

blz_array *total(blz_array *x)
{
    return reduced(BLZ_SUM, x, BLZ_EVERY_DIMENSION);
}
