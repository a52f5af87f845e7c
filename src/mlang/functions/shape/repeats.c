/* Copies of a whole array, and of each of its elements. */
#include "mlang/algorithms.h"

#include <inttypes.h>
#include <math.h>

/* Octave strings vectors of counts together, and passes over empty ones. */
static void read_copies(blz_m_call *call, blz_shape *out)
{
    double counts[BLZ_MAX_DIMS];
    int64_t rank = 0;

    for (int i = 1; i < call->count; i++) {
        const int64_t given = blz_m_numel(&call->args[i]);
        if (rank + given > BLZ_MAX_DIMS)
            blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
        const double *numbers = blz_m_numbers(call, &call->args[i], "a count");
        if (!blz_m_ok(call))
            return;
        for (int k = 0; k < given; k++)
            counts[rank++] = numbers[k];
    }
    if (rank == 0 || (rank == 1 && call->count > 2))
        counts[rank++] = 1;

    const int64_t dims[] = {1, rank};
    const blz_m_value list = {.kind = BLZ_M_HOST, .rank = 2, .dims = dims, .data = counts};
    blz_m_sizes(call, 1, &list, out);
}

static void tile(blz_m_call *call)
{
    blz_shape copies = {0};
    blz_array *made;

    read_copies(call, &copies);
    blz_m_return_array(
        call, BLZ_M_STEP(call, blz_repeat(call->args[0].array, copies.rank, copies.dims, &made)));
}

static void reject_counts(blz_m_call *call)
{
    blz_m_fail(call, BLZ_ERR_ARGUMENT, "the counts must be whole numbers, and not negative");
}

static int64_t total_on_host(blz_m_call *call, const blz_m_value *counts)
{
    const double *numbers = blz_m_numbers(call, counts, "a count");
    const int64_t length = blz_m_numel(counts);
    double total = 0;

    for (int64_t i = 0; numbers && i < length; i++) {
        if (numbers[i] < 0 || numbers[i] != floor(numbers[i]))
            reject_counts(call);
        total += numbers[i];
    }
    return blz_m_whole(call, total, "a count");
}

/* A bad count makes the total NaN, so that one read tells both. */
static int64_t total_on_device(blz_m_call *call, blz_array *counts)
{
    blz_array *whole = blz_m_unary(call, "floor", blz_m_unary(call, "abs", counts));
    blz_array *is_good = blz_m_binary(call, "eq", counts, whole);
    blz_array *checked = blz_m_select(call, is_good, counts, blz_m_scalar(call, NAN));
    const double total =
        blz_m_read(call, blz_m_reduce(call, BLZ_SUM, checked, BLZ_EVERY_DIMENSION));

    if (isnan(total))
        reject_counts(call);
    return blz_m_whole(call, total, "a count");
}

/* Each place k as often as counts(k) says, laid along the dimension. */
static blz_array *repeated_places(blz_m_call *call, const blz_m_value *counts, int dimension)
{
    if (blz_is_complex(counts->type))
        reject_counts(call);

    blz_array *lengths = blz_m_flatten(call, blz_m_array(call, counts));
    lengths = blz_m_convert(call, lengths, BLZ_DOUBLE);
    const int64_t total =
        counts->kind == BLZ_M_DEVICE ? total_on_device(call, lengths) : total_on_host(call, counts);
    blz_array *ends = blz_m_scan(call, BLZ_SUM, lengths, 0);
    return blz_m_search(call, ends, blz_m_places(call, dimension, total), true);
}

/* An index map: a new dimension before this one is expanded, and the two are merged. */
static blz_array *repeated_evenly(blz_m_call *call, blz_array *x, int dimension, int64_t count)
{
    blz_shape split = {3, {1, 1, 1}};
    int64_t dims[BLZ_MAX_DIMS];

    for (int d = 0; d < BLZ_MAX_DIMS; d++) {
        dims[d] = blz_m_size_of(x, d);
        split.dims[d < dimension ? 0 : 2] *= dims[d];
    }
    if (__builtin_mul_overflow(dims[dimension], count, &dims[dimension]))
        dims[dimension] = INT64_MAX;
    x = blz_m_reshape(call, x, split.rank, split.dims);
    split.dims[1] = count;
    return blz_m_reshape(call, blz_m_expand(call, x, &split), BLZ_MAX_DIMS, dims);
}

static blz_array *repeated(blz_m_call *call, blz_array *x, int dimension, const blz_m_value *counts)
{
    const int64_t length = blz_m_size_of(x, dimension);

    if (blz_m_numel(counts) == 1)
        return repeated_evenly(call, x, dimension, total_on_host(call, counts));
    if (blz_m_numel(counts) != length)
        blz_m_fail(call, BLZ_ERR_SIZE, "dimension %d needs 1 count or %" PRId64 ", not %" PRId64,
                   dimension + 1, length, blz_m_numel(counts));
    return blz_m_take(call, x, dimension, repeated_places(call, counts, dimension));
}

static void repeat_elements(blz_m_call *call)
{
    const blz_m_value *source = &call->args[0];
    const int first = call->count == 2 && source->dims[0] == 1;

    if (!blz_m_is_numeric(source)) { /* only the counts are on the device */
        call->outcome = BLZ_M_ON_HOST;
        return;
    }

    blz_array *x = blz_m_array(call, source);
    if (call->count == 2 && !blz_m_is_vector(source))
        blz_m_fail(call, BLZ_ERR_SIZE, "a %s array needs counts for each dimension",
                   blz_describe_dims(source->rank, source->dims).text);
    for (int i = 1; i < call->count; i++)
        x = repeated(call, x, first + i - 1, &call->args[i]);
    blz_m_return_array(call, x);
}

/* clang-format off */
const blz_m_function blz_m_repeat_functions[] = {
    /* name     run              dispatch   inputs results data variant help */
    {"repmat",  tile,            BLZ_M_METHOD, 2, -1, 1, 1, 0,
     "Y = repmat (X, N)\nY = repmat (X, M, N, ...)\nY = repmat (X, [M, N, ...])"},
    {"repelem", repeat_elements, BLZ_M_METHOD, 2, 1 + BLZ_MAX_DIMS, 1, 0, 0,
     "Y = repelem (V, COUNTS)\nY = repelem (X, COUNTS1, COUNTS2, ...)"},
    {0}};
/* clang-format on */
