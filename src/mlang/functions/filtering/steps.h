/* Convolution as a step of a call. */
#ifndef BLZ_MLANG_FUNCTIONS_FILTERING_STEPS_H
#define BLZ_MLANG_FUNCTIONS_FILTERING_STEPS_H

#include "mlang/call.h"
#include "ops/filter/box.h"

/* The call's argument `index`: 'full', 'same' or 'valid'; `otherwise` if it has not so many. */
blz_convolution_part blz_m_part_at(blz_m_call *call, int index, blz_convolution_part otherwise);
blz_array *blz_m_convolve(blz_m_call *call, blz_array *x, blz_array *kernel,
                          blz_convolution_part part);
/* Reversed in every dimension. */
blz_array *blz_m_turned(blz_m_call *call, blz_array *x);

#endif
