/* Where an operation's real operands leave its domain, and the error that says so. */
#ifndef BLZ_KERNEL_DOMAIN_H
#define BLZ_KERNEL_DOMAIN_H

#include "kernel/builder.h"

/* `result`, with the check of op's domain. The operands have one floating-point type. */
blz_value blz_check_domain(blz_builder *b, blz_op op, blz_value result, const blz_value *operands);

/* For a floating-point value; true for NaN. */
blz_value blz_is_fractional(blz_builder *b, blz_value x);
/* x < least or x > greatest. */
blz_value blz_is_beyond(blz_builder *b, blz_value x, double least, double greatest);

#endif
