/* Any part of a convolution, for callers inside the library. */
#ifndef BLZ_OPS_FILTER_BOX_H
#define BLZ_OPS_FILTER_BOX_H

#include "blazer/filter.h"
#include "graph/shape.h"

typedef enum {
    BLZ_EVERY_TERM,
    BLZ_NONZERO_TERMS, /* a zero of the kernel gives none */
    BLZ_GREATEST_TERM  /* a dilation: the greatest of value + weight, or -Inf; for real arrays */
} blz_terms;

/* A box of the full result, which it may overhang. Sizes past the shape's rank are 1. */
typedef struct {
    int64_t start[BLZ_MAX_DIMS];
    blz_shape shape;
} blz_box;

blz_box blz_box_of(const blz_array *x, const blz_array *kernel, blz_convolution_part part);
blz_status blz_convolve_box(blz_array *x, blz_array *kernel, blz_terms terms, const blz_box *box,
                            blz_array **out);

#endif
