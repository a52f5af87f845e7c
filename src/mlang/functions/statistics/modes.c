/* How often values occur, from the runs of equal values in sorted lines. */
#include "mlang/algorithms.h"
#include "mlang/functions/statistics/statistics.h"

#include <math.h>

blz_array *blz_m_run_starts(blz_m_call *call, blz_array *sorted, int dimension)
{
    blz_array *before = blz_m_predecessors(call, sorted, dimension);

    return blz_m_latest_marks(call, blz_m_binary(call, "ne", sorted, before), dimension);
}

/* How many of its run each element completes; 0 for NaN. */
static blz_array *repeats_of(blz_m_call *call, blz_array *sorted, int dimension)
{
    blz_array *subscripts = blz_m_range(call, 1, 1, blz_m_size_of(sorted, dimension));
    blz_array *repeats = blz_m_binary(call, "minus", blz_m_lay_along(call, subscripts, dimension),
                                      blz_m_run_starts(call, sorted, dimension));

    return blz_m_replace(call, repeats, blz_m_binary(call, "ne", sorted, sorted), 0);
}

static blz_array *line_after_line(blz_m_call *call, blz_array *x, int dimension)
{
    const blz_shape folded = blz_m_fold_shape(x, dimension);

    x = blz_m_reshape(call, x, folded.rank, folded.dims);
    return blz_m_flatten(call, blz_m_permute(call, x, 3, (const int[]){1, 0, 2}));
}

/* A cell with a column of the marked values for each line. */
static void return_ties(blz_m_call *call, blz_array *sorted, blz_array *marks, int dimension)
{
    blz_array *counts = blz_m_reduce(call, BLZ_SUM, marks, blz_m_along(dimension).dimensions);
    const blz_m_value described = blz_m_argument(counts);
    const blz_shape shape = blz_m_shape_of(counts);
    const double *lengths = blz_m_numbers(call, &described, "a count");
    blz_m_value *items = blz_m_allocate(call, (size_t)blz_m_count_of(counts), sizeof *items);
    blz_array *positions = blz_m_nonzero_positions(call, line_after_line(call, marks, dimension));
    blz_array *ties = blz_m_gather(call, line_after_line(call, sorted, dimension), positions);
    int64_t start = 0;

    for (int64_t i = 0; items && lengths && i < blz_m_count_of(counts); i++) {
        items[i] = blz_m_argument(blz_m_slice(call, ties, 0, start, 1, (int64_t)lengths[i]));
        start += (int64_t)lengths[i];
    }
    blz_m_return(call, blz_m_cell_value(call, &shape, items));
}

static void mode(blz_m_call *call)
{
    blz_array *x = call->args[0].array;
    const blz_m_options along = blz_m_read_options(call, x, 1, call->count, BLZ_M_SUMMARY);
    const int dimension = along.dimension;
    blz_array *sorted =
        blz_m_sorted(call, blz_m_merge_dimensions(call, x, &along), dimension, false);
    blz_array *repeats = repeats_of(call, sorted, dimension);
    const bool is_empty = blz_m_count_of(x) == 0;
    blz_array *most = blz_m_reduce(call, is_empty ? BLZ_SUM : BLZ_MAX, repeats, along.dimensions);
    blz_array *place = is_empty ? most : blz_m_locate(call, BLZ_MAX, repeats, along.dimensions);
    blz_array *has_none = blz_m_with(call, "eq", most, 0);

    blz_m_return_array(
        call, blz_m_replace(call, blz_m_take(call, sorted, dimension, place), has_none, NAN));
    if (call->wanted > 1)
        blz_m_return_array(call, most);
    if (call->wanted > 2) {
        blz_array *marks = blz_m_binary(call, "eq", repeats, blz_m_with(call, "max", most, 1));
        return_ties(call, sorted, marks, dimension);
    }
}

static void group_counts(blz_m_call *call)
{
    if (!blz_m_is_vector(&call->args[0]) && !blz_m_is_placeholder(&call->args[0]))
        blz_m_fail(call, BLZ_ERR_SIZE, "the data must be a vector");

    blz_array *x = blz_m_flatten(call, blz_m_real_data(call, &call->args[0]));
    const double count = (double)blz_m_count_of(x);
    blz_array *sorted = blz_m_sorted(call, x, 0, false);
    blz_array *before = blz_m_predecessors(call, sorted, 0);

    /* All NaNs are one group. */
    blz_array *changes = blz_m_binary(call, "and", blz_m_binary(call, "ne", sorted, before),
                                      blz_m_binary(call, "eq", before, before));
    blz_array *is_first = blz_m_with(call, "eq", blz_m_places(call, 0, blz_m_count_of(x)), 0);
    blz_array *starts = blz_m_nonzero_positions(call, blz_m_binary(call, "or", changes, is_first));
    blz_array *bounds = blz_m_join(call, 0, 2, (blz_array *[]){starts, blz_m_scalar(call, count)});
    blz_array *sizes = blz_m_differences(call, bounds, 0);

    blz_m_return_array(call, sizes);
    if (call->wanted > 1)
        blz_m_return_array(call, blz_m_gather(call, sorted, starts));
    if (call->wanted > 2)
        blz_m_return_array(
            call, blz_m_with(call, "rdivide", blz_m_with(call, "times", sizes, 100), count));
}

/* clang-format off */
const blz_m_function blz_m_mode_functions[] = {
    {"mode", mode, BLZ_M_METHOD, 1, 2, 3, 1, 0,
     "[M, COUNT, TIES] = mode (X)\n[M, COUNT, TIES] = mode (X, DIMS | 'all')"},
    {"groupcounts", group_counts, BLZ_M_METHOD, 1, 1, 3, 1, 0,
     "[COUNTS, GROUPS, PERCENT] = groupcounts (V)\n\n"
     "How often each value of a vector occurs, in rising order. NaN is one group, the last."},
    {0}};
/* clang-format on */
