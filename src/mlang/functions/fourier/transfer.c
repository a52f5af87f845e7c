/* Between point spread functions and optical transfer functions. */
#include "mlang/functions/elementwise/steps.h"
#include "mlang/functions/fourier/steps.h"

/* Shifts x circularly by half of the kernel's size, forwards or backwards. */
static blz_array *recentred(blz_m_call *call, blz_array *x, const blz_shape *kernel, int direction)
{
    double shifts[BLZ_MAX_DIMS];

    for (int d = 0; d < kernel->rank; d++) {
        const int64_t centre = kernel->dims[d] / 2;
        shifts[d] = (double)(direction * centre);
    }

    const blz_m_value args[] = {blz_m_argument(x),
                                blz_m_row_value(call, BLZ_DOUBLE, kernel->rank, shifts)};
    return blz_m_apply(call, "circshift", 2, args);
}

blz_array *blz_m_transfer_function(blz_m_call *call, blz_array *psf, const blz_shape *shape)
{
    const blz_shape kernel = blz_m_shape_of(psf);
    blz_array *padded = blz_m_fit_to_shape(call, psf, shape);

    return blz_m_spectrum(call, recentred(call, padded, &kernel, -1), BLZ_EVERY_DIMENSION);
}

/* The second argument, or else the size of the first. A scalar stands for a column. */
static blz_shape read_size(blz_m_call *call, const blz_array *x)
{
    const blz_m_value *size = &call->args[call->count - 1];
    blz_shape shape = blz_m_shape_of(x);

    if (call->count == 1 || blz_m_numel(size) == 0)
        return shape;
    blz_m_sizes(call, 1, size, &shape);
    if (blz_m_numel(size) == 1)
        shape.dims[1] = 1;
    return shape;
}

static bool fits_within(const blz_shape *inner, const blz_shape *outer)
{
    for (int d = 0; d < BLZ_MAX_DIMS; d++) {
        if (blz_shape_dim(inner, d) > blz_shape_dim(outer, d))
            return false;
    }
    return true;
}

static void to_transfer_function(blz_m_call *call)
{
    blz_array *psf = blz_m_operand(call, 0);
    const blz_shape kernel = blz_m_shape_of(psf);
    const blz_shape shape = read_size(call, psf);

    if (!fits_within(&kernel, &shape))
        blz_m_fail(call, BLZ_ERR_SIZE, "the size must not be less than the PSF's in any dimension");
    blz_m_return_array(call, blz_m_transfer_function(call, psf, &shape));
}

static void to_point_spread(blz_m_call *call)
{
    blz_array *otf = blz_m_operand(call, 0);
    const blz_shape whole = blz_m_shape_of(otf);
    const blz_shape kernel = read_size(call, otf);

    if (!fits_within(&kernel, &whole))
        blz_m_fail(call, BLZ_ERR_SIZE, "the size must not be more than the OTF's in any dimension");
    blz_array *psf = blz_m_signal(call, otf, BLZ_EVERY_DIMENSION, false);
    blz_m_return_array(call, blz_m_fit_to_shape(call, recentred(call, psf, &kernel, 1), &kernel));
}

/* clang-format off */
const blz_m_function blz_m_transfer_functions[] = {
    {"psf2otf", to_transfer_function, BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "OTF = psf2otf (PSF)\nOTF = psf2otf (PSF, SIZE)\n\n"
     "The transform of a point spread function, padded to SIZE, with its centre at the origin."},
    {"otf2psf", to_point_spread, BLZ_M_METHOD, 1, 2, 1, 1, 0,
     "PSF = otf2psf (OTF)\nPSF = otf2psf (OTF, SIZE)\n\nThe inverse of psf2otf."},
    {0}};
/* clang-format on */
