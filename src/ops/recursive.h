/* L'Ecuyer's combined multiple recursive generator, MRG32k3a. */
#ifndef BLZ_OPS_RECURSIVE_H
#define BLZ_OPS_RECURSIVE_H

#include "ops/make.h"

/* Draws from the device's stream, and advances it. `type` is double or single. */
blz_array *blz_make_recursive_random(blz_scope *s, blz_distribution distribution, blz_type type,
                                     const blz_shape *shape);

#endif
