/* Steps that the functions built on Fourier transforms share. */
#ifndef BLZ_MLANG_FUNCTIONS_FOURIER_STEPS_H
#define BLZ_MLANG_FUNCTIONS_FOURIER_STEPS_H

#include "mlang/call.h"

blz_array *blz_m_spectrum(blz_m_call *call, blz_array *x, uint32_t dimensions);
/* The inverse; if `is_real`, as with 'symmetric'. */
blz_array *blz_m_signal(blz_m_call *call, blz_array *spectrum, uint32_t dimensions, bool is_real);

/* Both cut x short, or continue it with zeros. */
blz_array *blz_m_fit_to_shape(blz_m_call *call, blz_array *x, const blz_shape *shape);
blz_array *blz_m_fit_to_length(blz_m_call *call, blz_array *x, int dimension, int64_t length);

/* An even length of `least` or more that is quick to transform. There are three to an octave, so
 * that few plans serve. */
int64_t blz_m_quick_length(int64_t least);

/* The transform of a point spread function, padded to the shape, with its centre at the origin. */
blz_array *blz_m_transfer_function(blz_m_call *call, blz_array *psf, const blz_shape *shape);

#endif
