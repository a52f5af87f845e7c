/* Operations on floating-point values that are written with others, and so get their vector math
 * and their complex forms. */
#ifndef BLZ_KERNEL_DERIVED_H
#define BLZ_KERNEL_DERIVED_H

#include "kernel/expand.h"

/* Whether the operation is derived, and has a form for complex operands. */
bool blz_derived_takes_complex(blz_op op);

/* Any operation of one or two operands, derived or not, with no check of its domain. The operands
 * have one floating-point type, and may be complex where the operation takes that. */
blz_element blz_float_apply(blz_builder *b, blz_op op, blz_element x, blz_element y);

#endif
