/* What the binding of an FFT library provides. The device's lock is held in all calls. */
#ifndef BLZ_LIBRARY_FOURIER_BINDING_H
#define BLZ_LIBRARY_FOURIER_BINDING_H

#include "library/fourier/transform.h"

typedef struct {
    blz_fft_problem problem;
    void *handle;
    int64_t work_bytes; /* that each run needs, and gets from the pool */
} blz_fft_plan;

typedef struct {
    void *input, *output, *work;
} blz_fft_memory;

typedef struct {
    blz_status (*load)(void);
    bool (*accepts)(const blz_fft_problem *problem);
    /* Fills in all but the problem. */
    blz_status (*create)(blz_device *device, blz_fft_plan *plan);
    blz_status (*run)(blz_device *device, const blz_fft_plan *plan, const blz_fft_memory *memory);
    void (*destroy)(blz_device *device, const blz_fft_plan *plan);
} blz_fft_binding;

extern const blz_fft_binding blz_fftw_binding;
extern const blz_fft_binding blz_cufft_binding;
extern const blz_fft_binding blz_vkfft_binding;

const blz_fft_binding *blz_fft_binding_of(const blz_device *device);

#endif
