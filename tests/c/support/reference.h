/* Rearrangements and reductions as plain loops, which share no index code with the engine. Each
 * reads the operands, works the result out and compares it with `result`. */
#ifndef BLZ_TESTS_REFERENCE_H
#define BLZ_TESTS_REFERENCE_H

#include "host.h"

void expect_permuted(blz_array *result, blz_array *x, int rank, const int *order);
void expect_repeated(blz_array *result, blz_array *x, blz_shape copies);
void expect_indexed(blz_array *result, blz_array *x, int count, const blz_subscript *subscripts);

/* The operands of these have the result's type. */
void expect_selected(blz_array *result, blz_array *condition, blz_array *a, blz_array *b);
void expect_concatenated(blz_array *result, int dimension, int count, blz_array *const *parts);
void expect_assigned(blz_array *result, blz_array *x, int count, const blz_subscript *subscripts,
                     blz_array *value);

/* For real values, whose sums and products must be exact in any order. */
void expect_reduced(blz_array *result, blz_reduction reduction, blz_array *x, uint32_t dimensions);
void expect_located(blz_array *result, blz_reduction reduction, blz_array *x, uint32_t dimensions);

/* The size of x as `count` subscripts see it: the last spans all that is left. */
blz_shape indexed_extents(const blz_array *x, int count);

#endif
