/* Steps that the statistics share. They heed the dimensions and the NaN flag of their options. */
#ifndef BLZ_MLANG_FUNCTIONS_STATISTICS_STATISTICS_H
#define BLZ_MLANG_FUNCTIONS_STATISTICS_STATISTICS_H

#include "mlang/functions/reduction/steps.h"

/* x less its mean. */
blz_array *blz_m_centred(blz_m_call *call, blz_array *x, const blz_m_options *along);
blz_array *blz_m_standard_deviation(blz_m_call *call, blz_array *x, const blz_m_options *along,
                                    bool is_biased);
blz_array *blz_m_median(blz_m_call *call, blz_array *x, const blz_m_options *along);
blz_array *blz_m_median_deviation(blz_m_call *call, blz_array *x, const blz_m_options *along);
/* This always omits NaN, and gives floating-point values. */
blz_array *blz_m_interquartile_range(blz_m_call *call, blz_array *x, const blz_m_options *along);

/* The place in its sorted line at which each element's run of equal values starts. */
blz_array *blz_m_run_starts(blz_m_call *call, blz_array *sorted, int dimension);

/* What is asked of a histogram's bins; NULL where nothing is. */
typedef struct {
    const blz_m_value *count, *width, *limits, *method;
} blz_m_binning;

/* A row of edges that suit the data. It waits for the device, as their number depends on it. */
blz_array *blz_m_choose_edges(blz_m_call *call, blz_array *x, const blz_m_binning *wanted);
/* A number of bins, which is checked. */
int64_t blz_m_read_bin_count(blz_m_call *call, const blz_m_value *value);
/* x, with NaN for the infinities. */
blz_array *blz_m_finite_values(blz_m_call *call, blz_array *x);

#endif
