#include "reference.h"

#include <math.h>

/* Steps the coordinates to the next element, in column-major order. */
static void advance(int64_t *coordinates, const blz_shape *shape)
{
    for (int d = 0; d < shape->rank && ++coordinates[d] == shape->dims[d]; d++)
        coordinates[d] = 0;
}

/* Coordinates wrap, which both repeats an array and expands its singleton dimensions. */
static int64_t position_in(const blz_shape *shape, const int64_t *coordinates)
{
    int64_t position = 0;

    for (int d = shape->rank - 1; d >= 0; d--)
        position = position * shape->dims[d] + coordinates[d] % shape->dims[d];
    return position;
}

static void expect_result(blz_array *result, const host_array *wanted)
{
    const host_array got = download(result);

    EXPECT_SAME(&got, wanted);
}

void expect_permuted(blz_array *result, blz_array *x, int rank, const int *order)
{
    const host_array source = download(x);
    blz_shape shape = {.rank = rank};
    int64_t at[BLZ_MAX_DIMS] = {0};
    int64_t from[BLZ_MAX_DIMS] = {0};

    for (int d = 0; d < rank; d++)
        shape.dims[d] = blz_shape_dim(&source.shape, order[d]);
    host_array wanted = host_zeros(source.type, shape);
    for (int64_t i = 0; i < wanted.numel; i++, advance(at, &shape)) {
        for (int d = 0; d < rank; d++)
            from[order[d]] = at[d];
        copy_element(&wanted, i, &source, position_in(&source.shape, from));
    }
    expect_result(result, &wanted);
}

void expect_repeated(blz_array *result, blz_array *x, blz_shape copies)
{
    const host_array source = download(x);
    blz_shape shape = {.rank = copies.rank > source.shape.rank ? copies.rank : source.shape.rank};
    int64_t at[BLZ_MAX_DIMS] = {0};

    for (int d = 0; d < shape.rank; d++)
        shape.dims[d] = blz_shape_dim(&source.shape, d) * blz_shape_dim(&copies, d);
    host_array wanted = host_zeros(source.type, shape);
    for (int64_t i = 0; i < wanted.numel; i++, advance(at, &shape))
        copy_element(&wanted, i, &source, position_in(&source.shape, at));
    expect_result(result, &wanted);
}

void expect_selected(blz_array *result, blz_array *condition, blz_array *a, blz_array *b)
{
    const host_array mask = download(condition);
    const host_array yes = download(a);
    const host_array no = download(b);
    host_array wanted = host_zeros(yes.type, shape_of(result));
    int64_t at[BLZ_MAX_DIMS] = {0};

    for (int64_t i = 0; i < wanted.numel; i++, advance(at, &wanted.shape)) {
        const host_array *source = mask.data[position_in(&mask.shape, at)] ? &yes : &no;
        copy_element(&wanted, i, source, position_in(&source->shape, at));
    }
    expect_result(result, &wanted);
}

void expect_concatenated(blz_array *result, int dimension, int count, blz_array *const *parts)
{
    host_array wanted = host_zeros(blz_array_type(parts[0]), shape_of(result));
    int64_t start = 0;

    for (int k = 0; k < count; k++) {
        const host_array part = download(parts[k]);
        int64_t at[BLZ_MAX_DIMS] = {0};

        for (int64_t i = 0; i < part.numel; i++, advance(at, &part.shape)) {
            at[dimension] += start;
            copy_element(&wanted, position_in(&wanted.shape, at), &part, i);
            at[dimension] -= start;
        }
        start += blz_shape_dim(&part.shape, dimension);
    }
    assert_int_equal(blz_shape_dim(&wanted.shape, dimension), start);
    expect_result(result, &wanted);
}

blz_shape indexed_extents(const blz_array *x, int count)
{
    const blz_shape whole = shape_of(x);
    blz_shape extents = {.rank = count};

    for (int d = 0; d < count; d++)
        extents.dims[d] = blz_shape_dim(&whole, d);
    for (int d = count; d < whole.rank; d++)
        extents.dims[count - 1] *= whole.dims[d];
    return extents;
}

static host_array spelled_out(blz_subscript subscript, int64_t extent)
{
    if (subscript.kind == BLZ_SUBSCRIPT_ARRAY)
        return download(subscript.array);
    if (subscript.kind == BLZ_SUBSCRIPT_ALL)
        subscript = SPAN(0, 1, extent);

    const host_array list = host_zeros(BLZ_INT64, SHAPE(subscript.count, 1));
    for (int64_t i = 0; i < list.numel; i++)
        ((int64_t *)list.data)[i] = subscript.kind == BLZ_SUBSCRIPT_LIST
                                        ? subscript.list[i]
                                        : subscript.start + i * subscript.step;
    return list;
}

/* The position in x of each element of the part. */
static const int64_t *positions_of(const blz_array *x, int count, const blz_subscript *subscripts,
                                   blz_shape *part)
{
    const blz_shape extents = indexed_extents(x, count);
    host_array lists[BLZ_MAX_DIMS];
    int64_t at[BLZ_MAX_DIMS] = {0};
    int64_t from[BLZ_MAX_DIMS] = {0};

    *part = extents;
    for (int d = 0; d < count; d++) {
        lists[d] = spelled_out(subscripts[d], extents.dims[d]);
        part->dims[d] = lists[d].numel;
    }
    const int64_t numel = blz_shape_numel(part);
    int64_t *positions = scratch(numel, sizeof *positions);
    for (int64_t i = 0; i < numel; i++, advance(at, part)) {
        for (int d = 0; d < count; d++)
            from[d] = (int64_t)(double)value_at(&lists[d], at[d]);
        positions[i] = position_in(&extents, from);
    }
    return positions;
}

void expect_indexed(blz_array *result, blz_array *x, int count, const blz_subscript *subscripts)
{
    const host_array source = download(x);
    blz_shape part;
    const int64_t *positions = positions_of(x, count, subscripts, &part);
    host_array wanted = host_zeros(source.type, part);

    for (int64_t i = 0; i < wanted.numel; i++)
        copy_element(&wanted, i, &source, positions[i]);
    expect_result(result, &wanted);
}

void expect_assigned(blz_array *result, blz_array *x, int count, const blz_subscript *subscripts,
                     blz_array *value)
{
    const host_array source = download(value);
    host_array wanted = download(x);
    blz_shape part;
    const int64_t *positions = positions_of(x, count, subscripts, &part);

    for (int64_t i = 0; i < blz_shape_numel(&part); i++)
        copy_element(&wanted, positions[i], &source, i % source.numel);
    expect_result(result, &wanted);
}

typedef struct {
    long double value;
    int64_t count, location;
} accumulator;

static void accumulate(accumulator *a, blz_reduction reduction, long double x)
{
    if (reduction == BLZ_MIN || reduction == BLZ_MAX) {
        const bool beats = reduction == BLZ_MIN ? x < a->value : x > a->value;
        if (a->count == 0 || beats || (isnan(a->value) && !isnan(x))) {
            a->value = x;
            a->location = a->count;
        }
    } else if (reduction == BLZ_ANY) {
        a->value = a->value != 0 || (x != 0 && !isnan(x));
    } else if (reduction == BLZ_ALL) {
        a->value = a->value != 0 && x != 0;
    } else {
        a->value = reduction == BLZ_PRODUCT ? a->value * x : a->value + x;
    }
    a->count++;
}

static const accumulator *fold(blz_reduction reduction, blz_array *x, uint32_t dimensions,
                               blz_shape *kept)
{
    const host_array source = download(x);
    const bool is_extreme = reduction == BLZ_MIN || reduction == BLZ_MAX;
    int64_t at[BLZ_MAX_DIMS] = {0};

    *kept = source.shape;
    for (int d = 0; d < kept->rank; d++) {
        if (dimensions & BLZ_DIMENSION(d) && (kept->dims[d] > 0 || !is_extreme))
            kept->dims[d] = 1;
    }
    accumulator *results = scratch(blz_shape_numel(kept), sizeof *results);
    for (int64_t i = 0; i < blz_shape_numel(kept); i++)
        results[i].value = reduction == BLZ_PRODUCT || reduction == BLZ_ALL;
    for (int64_t i = 0; i < source.numel; i++, advance(at, &source.shape))
        accumulate(&results[position_in(kept, at)], reduction, value_at(&source, i));
    return results;
}

static blz_type reduced_type(blz_reduction reduction, blz_type type)
{
    if (reduction == BLZ_ANY || reduction == BLZ_ALL)
        return BLZ_LOGICAL;
    if (reduction == BLZ_MIN || reduction == BLZ_MAX || blz_is_float(type))
        return type;
    return reduction == BLZ_MEAN || type == BLZ_LOGICAL ? BLZ_DOUBLE : type;
}

void expect_reduced(blz_array *result, blz_reduction reduction, blz_array *x, uint32_t dimensions)
{
    blz_shape kept;
    const accumulator *results = fold(reduction, x, dimensions, &kept);
    host_array wanted = host_zeros(reduced_type(reduction, blz_array_type(x)), kept);

    for (int64_t i = 0; i < wanted.numel; i++) {
        const accumulator *a = &results[i];
        set_part(&wanted, i, 0,
                 reduction == BLZ_MEAN ? (double)a->value / (double)a->count : a->value);
    }
    expect_result(result, &wanted);
}

void expect_located(blz_array *result, blz_reduction reduction, blz_array *x, uint32_t dimensions)
{
    blz_shape kept;
    const accumulator *results = fold(reduction, x, dimensions, &kept);
    host_array wanted = host_zeros(BLZ_INT64, kept);

    for (int64_t i = 0; i < wanted.numel; i++)
        ((int64_t *)wanted.data)[i] = results[i].location;
    expect_result(result, &wanted);
}
