/* Unscaled transforms along any dimensions, as passes that the device's library takes. No array
 * here is empty, and no dimension in a set has length 1. See scope.h for how they fail. */
#ifndef BLZ_OPS_FOURIER_PASSES_H
#define BLZ_OPS_FOURIER_PASSES_H

#include "library/fourier/transform.h"
#include "ops/make.h"

/* Forward or backward, of a complex array. The set may be empty. */
blz_array *blz_make_complex_transform(blz_scope *s, blz_fft_kind kind, blz_array *x,
                                      uint32_t dimensions);
/* The first half of a real array's forward transform. */
blz_array *blz_make_half_spectrum(blz_scope *s, blz_array *x, uint32_t dimensions);
/* The real backward transform of the Hermitian array of this shape that has this first half. */
blz_array *blz_make_real_signal(blz_scope *s, blz_array *half, const blz_shape *shape,
                                uint32_t dimensions);

#endif
