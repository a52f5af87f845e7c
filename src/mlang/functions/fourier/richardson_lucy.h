/* Richardson and Lucy's iteration, accelerated by extrapolating along the latest change. */
#ifndef BLZ_MLANG_FUNCTIONS_FOURIER_RICHARDSON_LUCY_H
#define BLZ_MLANG_FUNCTIONS_FOURIER_RICHARDSON_LUCY_H

#include "mlang/call.h"

/* The arrays are real and of one precision. The last three expand to the image's size. */
typedef struct {
    blz_array *image, *psf;
    int64_t subsampling; /* of the estimate, along each dimension in which the PSF extends */
    blz_array *weight, *readout;
    blz_array *damping; /* NULL for none */
} blz_m_blurred;

/* Each has the estimate's size. */
typedef struct {
    blz_array *estimate, *previous;
    blz_array *change, *earlier_change; /* what the last two steps added to their starting points */
} blz_m_restoration;

/* The image on the estimate's grid, with no history. */
blz_m_restoration blz_m_start_restoration(blz_m_call *call, const blz_m_blurred *blurred);
/* Runs at once, in memory that does not grow with the number of steps. */
void blz_m_restore(blz_m_call *call, const blz_m_blurred *blurred, int64_t steps,
                   blz_m_restoration *state);

#endif
