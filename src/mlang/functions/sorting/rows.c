/* The order of a matrix's rows. */
#include "mlang/functions/sorting/ordering.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Up to this many columns are sorted one after another. */
enum { FEW_COLUMNS = 16 };

static blz_array *chosen_columns(blz_m_call *call, const blz_m_value *list, uint8_t *reversed)
{
    const blz_m_value *x = &call->args[0];
    const double *numbers = blz_m_numbers(call, list, "a column");
    const int64_t count = blz_m_numel(list);

    for (int64_t i = 0; numbers && reversed && i < count; i++) {
        const double column = fabs(numbers[i]);
        if (column != floor(column) || column < 1 || column > (double)x->dims[1])
            blz_m_fail(call, BLZ_ERR_INDEX, "there is no column %g among %" PRId64, column,
                       x->dims[1]);
        reversed[i] = numbers[i] < 0;
    }

    blz_array *row = blz_m_lay_along(call, blz_m_array(call, list), 1);
    blz_array *columns = blz_m_unary(call, "abs", blz_m_convert(call, row, BLZ_DOUBLE));
    return blz_m_take(call, x->array, 1, blz_m_with(call, "minus", columns, 1));
}

static const uint8_t *read_directions(blz_m_call *call, const blz_m_value *cell,
                                      const blz_m_row_keys *keys)
{
    const int64_t count = blz_m_size_of(keys->columns, 1);

    if (blz_m_numel(cell) != count)
        blz_m_fail(call, BLZ_ERR_SIZE, "give one direction, or one for each column that is used");
    uint8_t *reversed = blz_m_allocate(call, (size_t)count, 1);
    for (int64_t i = 0; reversed && i < count; i++)
        reversed[i] = blz_m_read_descending(call, &cell->fields[i]) != keys->ordering.descending;
    return reversed;
}

/* Directions override the signs of the columns. */
blz_m_row_keys blz_m_read_row_keys(blz_m_call *call, int count, const blz_m_value *args,
                                   blz_m_ordering ordering, const blz_m_value **direction)
{
    const int has_columns = count > 0 && blz_m_is_numeric(args);
    blz_m_row_keys out = {.columns = call->args[0].array, .ordering = ordering};

    *direction = NULL;
    if (call->args[0].rank > 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "the input must be a matrix");
    if (count > has_columns + 1)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "give columns, then directions, then named options");
    if (has_columns) {
        uint8_t *reversed = blz_m_allocate(call, (size_t)blz_m_numel(args), 1);
        out.columns = chosen_columns(call, args, reversed);
        out.reversed = reversed;
    }
    if (count == has_columns)
        return out;

    const blz_m_value *given = &args[has_columns];
    out.reversed = NULL;
    if (given->kind != BLZ_M_CELL)
        *direction = given;
    else if (blz_m_numel(given) == 1)
        *direction = given->fields;
    else
        out.reversed = read_directions(call, given, &out);
    return out;
}

typedef blz_array *column_step(blz_m_call *call, blz_array *x, blz_m_ordering ordering);

/* A step over all the columns at once, each in its own direction. */
static blz_array *for_each_column(blz_m_call *call, const blz_m_row_keys *keys, column_step *step)
{
    const int64_t dims[] = {1, blz_m_size_of(keys->columns, 1)};
    const blz_m_value reversed = {
        .kind = BLZ_M_HOST, .type = BLZ_LOGICAL, .rank = 2, .dims = dims, .data = keys->reversed};
    blz_array *forwards = step(call, keys->columns, keys->ordering);
    blz_m_ordering other_way = keys->ordering;

    if (!keys->reversed || !blz_m_ok(call) || !memchr(keys->reversed, true, (size_t)dims[1]))
        return forwards;
    other_way.descending = !other_way.descending;
    return blz_m_select(call, blz_m_array(call, &reversed), step(call, keys->columns, other_way),
                        forwards);
}

static blz_array *trend_down(blz_m_call *call, blz_array *x, blz_m_ordering ordering)
{
    return blz_m_trend(call, x, 0, ordering);
}

/* For each element, how many distinct values of its column sort before it. */
static blz_array *ranks(blz_m_call *call, blz_array *x, blz_m_ordering ordering)
{
    const blz_shape shape = blz_m_shape_of(x);
    blz_array *order = blz_m_order(call, x, 0, ordering, NULL);
    blz_array *rises[] = {blz_m_filled(call, BLZ_DOUBLE, &(blz_shape){2, {1, shape.dims[1]}}, 0),
                          trend_down(call, blz_m_take(call, x, 0, order), ordering)};
    blz_array *sorted_ranks = blz_m_scan(call, BLZ_SUM, blz_m_join(call, 0, 2, rises), 0);

    blz_array *tops = blz_m_range(call, 0, (double)shape.dims[0], shape.dims[1]);
    blz_array *positions = blz_m_binary(call, "plus", order, tops);
    return blz_m_scatter(call, blz_m_filled(call, BLZ_DOUBLE, &shape, 0), positions, sorted_ranks);
}

/* Half as many columns that sort the rows alike: each is the ranks of two, as two digits. */
static blz_m_row_keys halved(blz_m_call *call, const blz_m_row_keys *keys)
{
    blz_array *digits = blz_m_convert(call, for_each_column(call, keys, ranks), BLZ_UINT64);
    const int64_t count = blz_m_size_of(digits, 1);
    const int64_t pairs = count / 2;

    blz_array *base = blz_m_scalar(call, (double)blz_m_size_of(digits, 0));
    blz_array *high = blz_m_binary(call, "times", blz_m_slice(call, digits, 1, 0, 2, pairs),
                                   blz_m_convert(call, base, BLZ_UINT64));
    blz_array *parts[] = {
        blz_m_binary(call, "plus", high, blz_m_slice(call, digits, 1, 1, 2, pairs)),
        blz_m_slice(call, digits, 1, count - 1, 1, count % 2)};
    return (blz_m_row_keys){.columns = blz_m_join(call, 1, 2, parts)};
}

blz_array *blz_m_row_order(blz_m_call *call, const blz_m_row_keys *keys)
{
    const int64_t rows = blz_m_size_of(keys->columns, 0);
    const int64_t count = blz_m_size_of(keys->columns, 1);
    blz_array *order = NULL;

    if (rows < 2 || count == 0)
        return blz_m_places(call, 0, rows);
    if (count > FEW_COLUMNS && rows <= UINT32_MAX) {
        const blz_m_row_keys fewer = halved(call, keys);
        return blz_m_row_order(call, &fewer);
    }
    for (int64_t i = count - 1; i >= 0; i--) {
        blz_m_ordering ordering = keys->ordering;
        ordering.descending ^= keys->reversed && keys->reversed[i];
        order = blz_m_order(call, blz_m_slice(call, keys->columns, 1, i, 1, 1), 0, ordering, order);
    }
    return order;
}

/* With falling weights, the first column that differs is the extreme of greater magnitude. */
blz_array *blz_m_row_trend(blz_m_call *call, const blz_m_row_keys *keys)
{
    const int64_t count = blz_m_size_of(keys->columns, 1);
    blz_array *trends = for_each_column(call, keys, trend_down);

    if (count == 0)
        return blz_m_reduce(call, BLZ_SUM, trends, BLZ_DIMENSION(1));
    trends = blz_m_binary(call, "times", trends, blz_m_range(call, (double)count, -1, count));
    return blz_m_binary(call, "plus", blz_m_reduce(call, BLZ_MAX, trends, BLZ_DIMENSION(1)),
                        blz_m_reduce(call, BLZ_MIN, trends, BLZ_DIMENSION(1)));
}
