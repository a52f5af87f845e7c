/* FFTW's plans. Any thread may execute one, on arrays aligned to BLZ_FFT_ALIGNMENT that are apart.
 */
#ifndef BLZ_LIBRARY_FOURIER_CPU_FFTW_H
#define BLZ_LIBRARY_FOURIER_CPU_FFTW_H

#include "library/fourier/transform.h"

typedef struct {
    blz_fft_problem problem;
    int64_t pitch; /* bytes from one outer slab to the next, on both sides; 0 if they are packed */
    int threads;
    void *handle;
} blz_fftw_plan;

blz_status blz_fftw_load(void);
/* Makes the handle from the other fields. */
blz_status blz_fftw_create(blz_fftw_plan *plan);
void blz_fftw_execute(const blz_fftw_plan *plan, void *input, void *output);
/* Accepts a plan with no handle. */
void blz_fftw_destroy(const blz_fftw_plan *plan);

#endif
