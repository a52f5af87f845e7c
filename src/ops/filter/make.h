/* The pieces that the filters share. See scope.h for how they fail. */
#ifndef BLZ_OPS_FILTER_MAKE_H
#define BLZ_OPS_FILTER_MAKE_H

#include "ops/filter/box.h"
#include "ops/make.h"

/* operands.c */
/* Single if one of the arrays is, and otherwise double. Some may be NULL. */
blz_type blz_working_precision(int count, blz_array *const *arrays);
/* A complex array stays complex. */
blz_array *blz_make_floating(blz_scope *s, blz_array *x, blz_type precision);
/* The elements of x as a vector along the dimension. */
blz_array *blz_make_laid_along(blz_scope *s, blz_array *x, int dimension);

/* convolve.c. The operands have one precision. */
blz_array *blz_make_convolution(blz_scope *s, blz_array *x, blz_array *kernel, blz_terms terms,
                                const blz_box *box);

/* slopes.c. x, followed along the dimension by the slopes at its points that a Hermite method
 * takes. `widths` are those of the cells: a scalar, or one for each along the dimension. */
blz_array *blz_make_with_slopes(blz_scope *s, blz_array *x, int dimension, blz_array *widths,
                                blz_interpolation method);

#endif
