/* Writes M's operations on any element type as IR on real scalars. */
#ifndef BLZ_KERNEL_EXPAND_H
#define BLZ_KERNEL_EXPAND_H

#include "kernel/builder.h"

/* One element. `im` is BLZ_NO_VALUE for a real one. */
typedef struct {
    blz_value re, im;
} blz_element;

static inline blz_element blz_real_element(blz_value value)
{
    return (blz_element){value, BLZ_NO_VALUE};
}

/* `type` is the result's; the operands have whatever types the operation's rule accepts. */
blz_element blz_expand(blz_builder *b, blz_op op, blz_type type, const blz_element *operands);

/* Folds an element of the body with `op`, and returns the result as a value of the epilogue, where
 * it leaves the builder. Given positions, the result is the least position of the MIN or MAX. */
blz_element blz_expand_reduction(blz_builder *b, blz_op op, blz_element element,
                                 blz_value position);

#endif
