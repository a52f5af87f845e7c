/* Values on a grid, as M's functions give them. */
#ifndef BLZ_MLANG_FUNCTIONS_INTERPOLATION_GRID_H
#define BLZ_MLANG_FUNCTIONS_INTERPOLATION_GRID_H

#include "blazer/filter.h"
#include "mlang/call.h"

typedef struct {
    blz_array *values;
    blz_type class_type; /* that the result is converted to, unless it is double */
    int rank;
    bool is_uneven;
    blz_grid_axis axes[BLZ_MAX_DIMS];
} blz_m_grid;

/* With the points 1, 2, ... on each axis. A vector becomes a column if the rank is 1. */
blz_m_grid blz_m_start_grid(blz_m_call *call, const blz_m_value *values, int rank);
/* From a vector, or an array of the values' size. Falling points reverse the values. Points in no
 * order are sorted if they may be, and are otherwise an error. */
void blz_m_set_points(blz_m_call *call, blz_m_grid *grid, int dimension, const blz_m_value *points,
                      bool may_sort);

blz_interpolation blz_m_interpolation_method(blz_m_call *call, const blz_m_value *name);
/* NULL, to extrapolate, for the methods that do so unless they are told otherwise; else NaN. */
blz_array *blz_m_default_outside(blz_m_call *call, blz_interpolation method);
blz_array *blz_m_interpolate(blz_m_call *call, const blz_m_grid *grid, blz_interpolation method,
                             blz_array *outside);

#endif
