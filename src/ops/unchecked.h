/* Operations for callers inside the library, which vouch for their arguments. Positions and places
 * are whole numbers from 0, of any real type. One outside its array reads no stray memory. */
#ifndef BLZ_OPS_UNCHECKED_H
#define BLZ_OPS_UNCHECKED_H

#include "graph/shape.h"

/* Each of x's dimensions is the shape's, or 1. */
blz_status blz_expand_to(blz_array *x, const blz_shape *shape, blz_array **out);
/* x at linear positions, in their shape. */
blz_status blz_gather(blz_array *x, blz_array *positions, blz_array **out);
/* Each line of x along the dimension, at its line of `places`. Other dimensions of 1 expand. */
blz_status blz_take(blz_array *x, int dimension, blz_array *places, blz_array **out);

#endif
