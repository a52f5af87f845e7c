/* M's integer arithmetic as IR: the exact result, rounded half away from zero and saturated. */
#ifndef BLZ_KERNEL_INTEGER_H
#define BLZ_KERNEL_INTEGER_H

#include "kernel/builder.h"

/* From any real type. NaN gives 0. */
blz_value blz_integer_saturate(blz_builder *b, blz_value x, blz_type type);
/* Each operand has the result's type, or is floating-point or logical. */
blz_value blz_integer_apply(blz_builder *b, blz_op op, blz_type type, blz_value x, blz_value y);
/* An exact comparison of an integer with a value of another real type. */
blz_value blz_integer_compare(blz_builder *b, blz_op op, blz_value x, blz_value y);

#endif
