#include "mlang/functions/fourier/steps.h"

#include "base/numbers.h"
#include "blazer/fft.h"

blz_array *blz_m_spectrum(blz_m_call *call, blz_array *x, uint32_t dimensions)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_fft(x, dimensions, &made));
}

blz_array *blz_m_signal(blz_m_call *call, blz_array *spectrum, uint32_t dimensions, bool is_real)
{
    blz_array *made;

    return BLZ_M_STEP(call, (is_real ? blz_ifft_symmetric : blz_ifft)(spectrum, dimensions, &made));
}

blz_array *blz_m_fit_to_shape(blz_m_call *call, blz_array *x, const blz_shape *shape)
{
    blz_array *made;

    return BLZ_M_STEP(call, blz_pad_or_truncate(x, shape->rank, shape->dims, &made));
}

blz_array *blz_m_fit_to_length(blz_m_call *call, blz_array *x, int dimension, int64_t length)
{
    blz_shape shape = {.rank = BLZ_MAX_DIMS};

    if (length == blz_m_size_of(x, dimension))
        return x;
    if (dimension >= BLZ_MAX_DIMS)
        blz_m_fail(call, BLZ_ERR_LIMIT, "an array may have %d dimensions", BLZ_MAX_DIMS);
    for (int d = 0; d < BLZ_MAX_DIMS; d++)
        shape.dims[d] = d == dimension ? length : blz_m_size_of(x, d);
    return blz_m_fit_to_shape(call, x, &shape);
}

int64_t blz_m_quick_length(int64_t least)
{
    const int64_t eighth = INT64_C(1) << blz_max(1, blz_log2_up(least) - 3);
    const int64_t eighths = blz_max(1, blz_divide_up(least, eighth));

    return (eighths == 7 ? 8 : eighths) * eighth;
}
