#include "mlang/functions/reduction/steps.h"

#include "base/numbers.h"
#include "mlang/algorithms.h"

#include <math.h>
#include <string.h>

blz_m_call blz_m_open_part(const blz_m_call *call)
{
    return (blz_m_call){.function = call->function, .status = call->status, .device = call->device};
}

void blz_m_close_part(blz_m_call *call, blz_m_call *part, int count, blz_array **results)
{
    blz_m_check(call, part->status);
    for (int i = 0; i < count; i++) {
        blz_array *result = blz_retain(results[i]);
        results[i] = blz_m_keep(call, BLZ_OK, &result);
    }
    blz_m_end(part);
}

blz_array *blz_m_real_data(blz_m_call *call, const blz_m_value *value)
{
    blz_array *x = blz_m_array(call, value);

    if (blz_is_complex(blz_m_type_of(x)))
        blz_m_fail(call, BLZ_ERR_TYPE, "the data must be real");
    return x;
}

blz_array *blz_m_squared_magnitude(blz_m_call *call, blz_array *x)
{
    blz_array *squares = blz_m_with(call, "power", blz_m_unary(call, "real", x), 2);

    if (!blz_is_complex(blz_m_type_of(x)))
        return squares;
    blz_array *imaginary = blz_m_unary(call, "imag", x);
    return blz_m_binary(call, "plus", squares, blz_m_with(call, "power", imaginary, 2));
}

blz_array *blz_m_replace(blz_m_call *call, blz_array *x, blz_array *condition, double number)
{
    const blz_type type = blz_real_type(blz_m_type_of(x));
    const double held = isnan(number) && !blz_is_float(type) ? 0 : number;

    return blz_m_select(call, condition, blz_m_filled(call, type, &(blz_shape){2, {1, 1}}, held),
                        x);
}

blz_array *blz_m_replace_nan(blz_m_call *call, blz_array *x, double number)
{
    if (!blz_is_float(blz_m_type_of(x)))
        return x;
    return blz_m_replace(call, x, blz_m_unary(call, "isnan", x), number);
}

blz_array *blz_m_limit(blz_m_call *call, blz_array *x, blz_array *low, blz_array *high)
{
    blz_array *raised = blz_m_select(call, blz_m_binary(call, "lt", x, low), low, x);

    return blz_m_select(call, blz_m_binary(call, "gt", raised, high), high, raised);
}

blz_array *blz_m_zero_marks(blz_m_call *call, blz_array *factors)
{
    blz_array *is_zero = blz_m_convert(call, blz_m_with(call, "eq", factors, 0), BLZ_SINGLE);
    blz_array *is_finite = blz_m_unary(call, "isfinite", factors);

    return blz_m_replace(call, is_zero, blz_m_unary(call, "not", is_finite), NAN);
}

blz_array *blz_m_heed_zeros(blz_m_call *call, blz_array *products, blz_array *sums_of_marks)
{
    if (!blz_is_float(blz_m_type_of(products)))
        return products;

    blz_array *has_zero = blz_m_with(call, "gt", sums_of_marks, 0);
    blz_array *is_lost = blz_m_binary(call, "and", has_zero, blz_m_unary(call, "isnan", products));
    return blz_m_replace(call, products, is_lost, 0);
}

blz_shape blz_m_fold_shape(const blz_array *x, int dimension)
{
    const blz_shape shape = blz_m_shape_of(x);
    blz_shape folded = {3, {1, 1, 1}};

    for (int d = 0; d < shape.rank; d++)
        folded.dims[(d >= dimension) + (d > dimension)] *= shape.dims[d];
    return folded;
}

blz_array *blz_m_unfold(blz_m_call *call, blz_array *values, const blz_array *x, int dimension,
                        int64_t length)
{
    int64_t dims[BLZ_MAX_DIMS];

    if (dimension >= BLZ_MAX_DIMS && length != 1)
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        dims[d] = d == dimension ? length : blz_m_size_of(x, d);
    return blz_m_reshape(call, values, BLZ_MAX_DIMS, dims);
}

blz_array *blz_m_line_positions(blz_m_call *call, const blz_shape *folded, blz_array *places,
                                int64_t length)
{
    const int64_t inner = folded->dims[0];
    blz_array *positions = places;

    if (folded->dims[2] != 1) {
        blz_array *starts = blz_m_range(call, 0, (double)length, folded->dims[2]);
        positions = blz_m_binary(call, "plus", positions, blz_m_lay_along(call, starts, 2));
    }
    if (inner == 1)
        return positions;
    positions = blz_m_with(call, "times", positions, (double)inner);
    return blz_m_binary(call, "plus", positions, blz_m_places(call, 0, inner));
}

blz_array *blz_m_merge_dimensions(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    blz_shape shape = blz_m_shape_of(x);
    const int first = along->dimension;
    int order[BLZ_MAX_DIMS];
    int placed = 0;

    for (int d = 0; d < shape.rank; d++) {
        if (d <= first || (along->dimensions & BLZ_DIMENSION(d)))
            order[placed++] = d;
    }
    for (int d = 0; d < shape.rank; d++) {
        if (d <= first)
            continue;
        if (along->dimensions & BLZ_DIMENSION(d)) {
            shape.dims[first] *= shape.dims[d];
            shape.dims[d] = 1;
        } else {
            order[placed++] = d;
        }
    }
    return blz_m_reshape(call, blz_m_permute(call, x, shape.rank, order), shape.rank, shape.dims);
}

blz_array *blz_m_predecessors(blz_m_call *call, blz_array *x, int dimension)
{
    blz_array *places = blz_m_range(call, -1, 1, blz_m_size_of(x, dimension));

    places = blz_m_lay_along(call, blz_m_with(call, "max", places, 0), dimension);
    return blz_m_take(call, x, dimension, places);
}

blz_array *blz_m_latest_marks(blz_m_call *call, blz_array *marks, int dimension)
{
    blz_array *places = blz_m_places(call, dimension, blz_m_size_of(marks, dimension));

    return blz_m_scan(call, BLZ_MAX, blz_m_binary(call, "times", places, marks), dimension);
}

blz_array *blz_m_differences(blz_m_call *call, blz_array *x, int dimension)
{
    const int64_t count = blz_max(blz_m_size_of(x, dimension) - 1, 0);
    blz_array *later = blz_m_slice(call, x, dimension, count > 0, 1, count);

    return blz_m_binary(call, "minus", later, blz_m_slice(call, x, dimension, 0, 1, count));
}

bool blz_m_is_row_or_column(const blz_array *x)
{
    const blz_shape shape = blz_m_shape_of(x);

    return shape.rank == 2 && (shape.dims[0] == 1 || shape.dims[1] == 1);
}

void blz_m_require_same_size(blz_m_call *call, const blz_array *a, const blz_array *b)
{
    const blz_shape first = blz_m_shape_of(a);
    const blz_shape second = blz_m_shape_of(b);

    if (first.rank != second.rank ||
        memcmp(first.dims, second.dims, (size_t)first.rank * sizeof *first.dims) != 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "the sizes %s and %s must be the same",
                   blz_describe_dims(first.rank, first.dims).text,
                   blz_describe_dims(second.rank, second.dims).text);
}

blz_array *blz_m_sample_size(blz_m_call *call, blz_array *x, const blz_m_options *along)
{
    const blz_shape shape = blz_m_shape_of(x);
    double count = 1;

    if (along->omit_nan && blz_is_float(blz_m_type_of(x)))
        return blz_m_reduce(call, BLZ_SUM, blz_m_binary(call, "eq", x, x), along->dimensions);
    for (int d = 0; d < shape.rank; d++) {
        if (along->dimensions & BLZ_DIMENSION(d))
            count *= (double)shape.dims[d];
    }
    return blz_m_scalar(call, count);
}

blz_array *blz_m_total(blz_m_call *call, blz_reduction reduction, blz_array *x,
                       const blz_m_options *along)
{
    const bool is_extreme = reduction == BLZ_MIN || reduction == BLZ_MAX;
    const uint32_t dimensions = along->dimensions;

    /* The engine's extremes skip NaN, and its other reductions do not. */
    if (!blz_is_float(blz_m_type_of(x)) || along->omit_nan == is_extreme)
        return blz_m_reduce(call, reduction, x, dimensions);
    if (is_extreme) {
        blz_array *spoiled = blz_m_reduce(call, BLZ_MAX, blz_m_unary(call, "isnan", x), dimensions);
        return blz_m_replace(call, blz_m_reduce(call, reduction, x, dimensions), spoiled, NAN);
    }

    blz_array *numbers = blz_m_replace_nan(call, x, reduction == BLZ_PRODUCT);
    if (reduction != BLZ_MEAN)
        return blz_m_reduce(call, reduction, numbers, dimensions);
    blz_array *sum = blz_m_reduce(call, BLZ_SUM, numbers, dimensions);
    return blz_m_binary(call, "rdivide", sum, blz_m_sample_size(call, x, along));
}

blz_array *blz_m_locate(blz_m_call *call, blz_reduction reduction, blz_array *x,
                        uint32_t dimensions)
{
    blz_array *made;
    blz_array *place = BLZ_M_STEP(call, blz_locate(reduction, x, dimensions, &made));

    return blz_m_convert(call, place, BLZ_DOUBLE);
}

blz_array *blz_m_variance_from(blz_m_call *call, blz_array *squares, blz_array *count,
                               bool is_biased)
{
    if (!is_biased)
        count = blz_m_binary(call, "minus", count, blz_m_with(call, "gt", count, 1));
    return blz_m_binary(call, "rdivide", squares, count);
}

static blz_array *half(blz_m_call *call, blz_array *x)
{
    return blz_m_with(call, "rdivide", x, 2);
}

/* No step may overflow, and an integer's half is rounded away from zero. */
blz_array *blz_m_midpoint(blz_m_call *call, blz_array *low, blz_array *high)
{
    const blz_type type = blz_m_type_of(low);

    if (type == BLZ_LOGICAL)
        return high;
    blz_array *plain = half(call, blz_m_binary(call, "plus", low, high));
    if (blz_is_float(type)) {
        blz_array *of_halves = blz_m_binary(call, "plus", half(call, low), half(call, high));
        return blz_m_select(call, blz_m_unary(call, "isinf", plain), of_halves, plain);
    }

    blz_array *reach = half(call, blz_m_binary(call, "minus", high, low));
    blz_array *from_low = blz_m_binary(call, "plus", low, reach);
    blz_array *from_high = blz_m_binary(call, "minus", high, reach);
    blz_array *below_zero = blz_m_select(call, blz_m_with(call, "lt", high, 0), from_high, plain);
    return blz_m_select(call, blz_m_with(call, "ge", low, 0), from_low, below_zero);
}

blz_array *blz_m_middle(blz_m_call *call, blz_array *sorted, int dimension, blz_array *count)
{
    blz_array *last = blz_m_with(call, "max", blz_m_with(call, "minus", count, 1), 0);
    blz_array *centre = half(call, last);
    blz_array *low = blz_m_take(call, sorted, dimension, blz_m_unary(call, "floor", centre));
    blz_array *high = blz_m_take(call, sorted, dimension, blz_m_unary(call, "ceil", centre));

    return blz_m_midpoint(call, low, high);
}
