/* Finds a product's factor in a buffer as it lies, so that BLAS can read it with no copy. */
#ifndef BLZ_OPS_LINALG_FACTORS_H
#define BLZ_OPS_LINALG_FACTORS_H

#include "graph/node.h"
#include "library/dense/product.h"

/* The node to be stored, which is x itself if its views and conjugates are more than BLAS takes. */
blz_array *blz_find_factor(blz_array *x, struct blz_factor *out);

#endif
