/* Fourier transforms as expressions, and checks of them by the definition. */
#ifndef BLZ_TESTS_FOURIER_H
#define BLZ_TESTS_FOURIER_H

#include "dice.h"
#include "host.h"

blz_array *forward(blz_array *x, uint32_t dimensions);
blz_array *inverse(blz_array *x, uint32_t dimensions);
blz_array *symmetric_inverse(blz_array *x, uint32_t dimensions);

/* Parts from -1 to 1. */
host_array noise(dice *d, blz_type type, blz_shape shape);

/* Within some roundings of the root mean square of `wanted`. A real array equals a complex one that
 * has no imaginary part. */
void expect_near(const host_array *got, const host_array *wanted);
/* Some elements of y, or all of a short one, against sums over x in long double. */
void expect_transform(dice *d, const host_array *y, const host_array *x, uint32_t dimensions,
                      bool is_inverse);

#endif
