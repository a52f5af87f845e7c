/* Windows that move along the lines of an array. */
#ifndef BLZ_MLANG_FUNCTIONS_REDUCTION_WINDOWS_H
#define BLZ_MLANG_FUNCTIONS_REDUCTION_WINDOWS_H

#include "mlang/functions/reduction/steps.h"

/* What a window holds past the ends of its line. */
typedef enum {
    BLZ_M_PAD_NOTHING,
    BLZ_M_PAD_NUMBER,
    BLZ_M_PAD_NEAREST,
    BLZ_M_PAD_PERIODIC
} blz_m_padding;

/* Window i of a line holds `width` places from i - before. */
typedef struct {
    blz_array *lines; /* inner x length x 1 x outer */
    int64_t before, width, count;
    blz_m_padding padding;
    double pad;
    bool omit_nan;
} blz_m_windows;

/* Each of these gives inner x count x 1 x outer results. */

/* BLZ_SUM, BLZ_PRODUCT, BLZ_MEAN, BLZ_MIN or BLZ_MAX. */
blz_array *blz_m_window_totals(blz_m_call *call, const blz_m_windows *windows,
                               blz_reduction reduction);
blz_array *blz_m_window_variances(blz_m_call *call, const blz_m_windows *windows, bool is_biased);
blz_array *blz_m_window_medians(blz_m_call *call, const blz_m_windows *windows);

/* For each range of x(:) from `starts` up to `ends`, the element that `ranks` of its elements
 * precede in sorted order. It takes one pass for each bit of x's length. */
blz_array *blz_m_select_in_ranges(blz_m_call *call, blz_array *x, blz_array *starts,
                                  blz_array *ends, blz_array *ranks);

#endif
