/* A device's latest plans, bounded in number and in bytes. Emptying its pool drops them. */
#ifndef BLZ_LIBRARY_FOURIER_PLANS_H
#define BLZ_LIBRARY_FOURIER_PLANS_H

#include "library/fourier/binding.h"

enum { BLZ_MOST_FFT_PLANS = 32 };

/* A plan is out of the cache until it is given back, so that an
 * allocation meanwhile cannot destroy it. */
blz_status blz_fft_take_plan(blz_device *device, const blz_fft_problem *problem, blz_fft_plan *out);
void blz_fft_give_plan(blz_device *device, const blz_fft_plan *plan);

int blz_fft_plan_count(const blz_device *device);

#endif
