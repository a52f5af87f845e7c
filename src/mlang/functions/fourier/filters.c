/* Convolution and FIR filtering through transforms. */
#include "base/numbers.h"
#include "mlang/functions/elementwise/formulas.h"
#include "mlang/functions/fourier/steps.h"

enum {
    TAPS_TO_BLOCK = 8, /* a block is so many times the filter, so that little of it is overlap */
    LEAST_BLOCK = 1024
};

/* The circular convolutions of the columns of a and b, both padded to the length. */
static blz_array *circular(blz_m_call *call, blz_array *a, blz_array *b, int64_t length)
{
    const bool is_real = !blz_is_complex(blz_m_type_of(a)) && !blz_is_complex(blz_m_type_of(b));
    const uint32_t columns = BLZ_DIMENSION(0);

    a = blz_m_spectrum(call, blz_m_fit_to_length(call, a, 0, length), columns);
    b = blz_m_spectrum(call, blz_m_fit_to_length(call, b, 0, length), columns);
    return blz_m_signal(call, times(call, a, b), columns, is_real);
}

/* Overlap and save, with all the blocks in one batch: they lie along the second dimension, and the
 * columns of both matrices along the third. */
static blz_array *in_blocks(blz_m_call *call, blz_array *b, blz_array *x, int64_t count,
                            int64_t block)
{
    const int64_t overlap = blz_m_size_of(b, 0) - 1;
    const int64_t step = block - overlap;
    const int64_t blocks = blz_divide_up(count, step);
    const int64_t signals = blz_m_size_of(x, 1);
    const blz_shape before = {2, {overlap, signals}};
    blz_array *parts[] = {blz_m_filled(call, blz_m_type_of(x), &before, 0),
                          blz_m_fit_to_length(call, x, 0, blocks * step)};
    blz_array *starts = blz_m_range(call, 0, (double)step, blocks);
    blz_array *places = blz_m_flatten(call, plus(call, blz_m_places(call, 0, block), starts));

    x = blz_m_take(call, blz_m_join(call, 0, 2, parts), 0, places);
    x = blz_m_reshape(call, x, 3, (int64_t[]){block, blocks, signals});
    b = blz_m_reshape(call, b, 3, (int64_t[]){overlap + 1, 1, blz_m_size_of(b, 1)});

    blz_array *y = blz_m_slice(call, circular(call, b, x, block), 0, overlap, 1, step);
    return blz_m_reshape(call, y, 2, (int64_t[]){blocks * step, blz_m_size_of(y, 2)});
}

/* The first `count` rows of the convolutions of two matrices' columns. */
static blz_array *convolved(blz_m_call *call, blz_array *b, blz_array *x, int64_t count)
{
    const int64_t taps = blz_min(blz_m_size_of(b, 0), count);
    const int64_t whole = blz_m_quick_length(blz_m_size_of(x, 0) + taps - 1);
    const int64_t block = blz_m_quick_length(blz_max(LEAST_BLOCK, TAPS_TO_BLOCK * taps));

    b = blz_m_fit_to_length(call, b, 0, taps);
    blz_array *y = whole <= 2 * block || taps == 0 ? circular(call, b, x, whole)
                                                   : in_blocks(call, b, x, count, block);
    return blz_m_fit_to_length(call, y, 0, count);
}

/* The length of the transforms is chosen here, whatever the caller suggests. */
static void check_suggested_length(blz_m_call *call)
{
    if (call->count > 2 && !blz_m_is_placeholder(&call->args[2]))
        blz_m_number(call, &call->args[2], "N");
}

/* The operand in the precision of the result, with a vector as a column. */
static blz_array *columns_of(blz_m_call *call, int index)
{
    const bool is_single = blz_real_type(call->args[0].type) == BLZ_SINGLE ||
                           blz_real_type(call->args[1].type) == BLZ_SINGLE;
    blz_array *x =
        blz_m_convert(call, blz_m_operand(call, index), is_single ? BLZ_SINGLE : BLZ_DOUBLE);

    return blz_m_is_vector(&call->args[index]) ? blz_m_flatten(call, x) : x;
}

static void filter_columns(blz_m_call *call)
{
    const blz_m_value *signal = &call->args[1];
    blz_array *b = columns_of(call, 0);
    blz_array *x = columns_of(call, 1);
    const int64_t filters = blz_m_size_of(b, 1);
    const int64_t signals = blz_m_size_of(x, 1);

    check_suggested_length(call);
    if (call->args[0].rank > 2 || signal->rank > 2)
        blz_m_fail(call, BLZ_ERR_SIZE, "B and X must be vectors or matrices");
    if (blz_m_numel(&call->args[0]) == 0)
        blz_m_fail(call, BLZ_ERR_SIZE, "B must not be empty");
    if (filters != 1 && signals != 1 && filters != signals)
        blz_m_fail(call, BLZ_ERR_SIZE, "matrices B and X must have the same number of columns");

    blz_array *y = convolved(call, b, x, blz_m_size_of(x, 0));
    blz_m_return_array(call, filters == 1 ? blz_m_reshape(call, y, 2, signal->dims) : y);
}

/* The result lies as B does, unless that is a scalar. */
static void convolve_vectors(blz_m_call *call)
{
    const blz_m_value *model = &call->args[blz_m_numel(&call->args[1]) != 1];
    blz_array *a = columns_of(call, 0);
    blz_array *b = columns_of(call, 1);
    const int64_t count = blz_max(0, blz_m_size_of(a, 0) + blz_m_size_of(b, 0) - 1);
    const bool a_is_shorter = blz_m_size_of(a, 0) < blz_m_size_of(b, 0);

    check_suggested_length(call);
    if (!blz_m_is_vector(&call->args[0]) || !blz_m_is_vector(&call->args[1]))
        blz_m_fail(call, BLZ_ERR_SIZE, "A and B must be vectors");
    blz_array *y = convolved(call, a_is_shorter ? a : b, a_is_shorter ? b : a, count);
    blz_m_return_array(call, blz_m_lay_along(call, y, blz_m_default_dimension(model)));
}

/* clang-format off */
const blz_m_function blz_m_fast_filter_functions[] = {
    {"fftfilt", filter_columns, BLZ_M_METHOD, 2, 3, 1, 2, 0,
     "Y = fftfilt (B, X)\nY = fftfilt (B, X, N)"},
    {"fftconv", convolve_vectors, BLZ_M_METHOD, 2, 3, 1, 2, 0,
     "C = fftconv (A, B)\nC = fftconv (A, B, N)"},
    {0}};
/* clang-format on */
