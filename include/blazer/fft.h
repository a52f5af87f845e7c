/* Fourier transforms. */
#ifndef BLAZER_FFT_H
#define BLAZER_FFT_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The discrete Fourier transform along a set of dimensions, as in blz_reduce, of any length. The
 * result is complex: single for single input, and double for any other. BLZ_ERR_UNSUPPORTED names
 * the device's library (FFTW or cuFFT) if that is missing.
 *
 * The transform of a real array is Hermitian, and only half of it is computed. So it is with its
 * conjugate, and with sums, products and quotients of such arrays and of real scalars. */
BLZ_API blz_status blz_fft(blz_array *x, uint32_t dimensions, blz_array **out);
/* The inverse, which divides by the number of points. It is complex too; that of one of those
 * Hermitian arrays takes half the work, and its imaginary part is zero. */
BLZ_API blz_status blz_ifft(blz_array *x, uint32_t dimensions, blz_array **out);
/* The real inverse of an array that is taken to be Hermitian. Of the n elements along the first of
 * the dimensions that has more than one, it reads the first n / 2 + 1. */
BLZ_API blz_status blz_ifft_symmetric(blz_array *x, uint32_t dimensions, blz_array **out);

/* x with each dimension cut short, or continued with zeros, to give the size `dims`. */
BLZ_API blz_status blz_pad_or_truncate(blz_array *x, int rank, const int64_t *dims,
                                       blz_array **out);

#ifdef __cplusplus
}
#endif

#endif
