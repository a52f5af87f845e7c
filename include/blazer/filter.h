/* Convolution, filtering and interpolation. */
#ifndef BLAZER_FILTER_H
#define BLAZER_FILTER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These work in floating point: in single if an operand is, and otherwise in double. */

/* Along each dimension, where x has M elements and the kernel N. */
typedef enum {
    BLZ_CONVOLVE_FULL, /* M + N - 1 results */
    BLZ_CONVOLVE_SAME, /* the M from place floor (N / 2) of those */
    BLZ_CONVOLVE_VALID /* the M - N + 1, or none, to which all of the kernel contributes */
} blz_convolution_part;

/* The convolution in all dimensions, by direct sums. A zero of the kernel gives no term, and nor
 * does a place outside x, so neither spreads a NaN. */
BLZ_API blz_status blz_convolve(blz_array *x, blz_array *kernel, blz_convolution_part part,
                                blz_array **out);

/* Solves a[0] y[i] + a[1] y[i-1] + ... = b[0] x[i] + b[1] x[i-1] + ... along a dimension, counted
 * from 0. The caller sees to it that a[0] is not 0.
 *
 * The delays are those of the transposed direct form II. They have the size of x, but for
 * max (numel (a), numel (b)) - 1 along the dimension. `initial` may have 1 for any other size, and
 * is NULL for a filter at rest. `final` is NULL if they are not wanted. */
BLZ_API blz_status blz_filter(blz_array *b, blz_array *a, blz_array *x, int dimension,
                              blz_array *initial, blz_array **out, blz_array **final);

typedef enum {
    BLZ_INTERPOLATE_NEAREST,  /* of two that are as near, the later */
    BLZ_INTERPOLATE_PREVIOUS, /* NaN before the first point */
    BLZ_INTERPOLATE_NEXT,     /* NaN after the last */
    BLZ_INTERPOLATE_LINEAR,
    BLZ_INTERPOLATE_CUBIC,  /* Keys's cubic convolution, which takes the points to be even */
    BLZ_INTERPOLATE_SPLINE, /* not-a-knot */
    BLZ_INTERPOLATE_PCHIP,  /* keeps the data's shape; along one axis only */
    BLZ_INTERPOLATE_MAKIMA  /* modified Akima; along one axis only */
} blz_interpolation;

/* The points of a grid along one dimension, and the places that are asked for.
 *
 * Without `points` they are start + k * step, for a positive step. With them, the caller sees to
 * it that they rise strictly; `step` is then 0, or else spares a search, and says that each point
 * is within a quarter of a step of start + k * step. */
typedef struct {
    blz_array *points;
    double start, step;
    blz_array *queries;
} blz_grid_axis;

/* Interpolates in the first `rank` dimensions of `values`, each of 2 elements or more. Any others
 * hold separate sets of values. The queries, and those dimensions, expand to the result's size.
 *
 * `outside` expands likewise, and is the result for queries beyond the grid; NULL extrapolates. At
 * a point of the grid the result is its value, whatever its neighbours are. The work fuses with
 * that of the queries and with what follows. */
BLZ_API blz_status blz_interpolate(blz_array *values, int rank, const blz_grid_axis *axes,
                                   blz_interpolation method, blz_array *outside, blz_array **out);

#ifdef __cplusplus
}
#endif

#endif
