/* Operations on whole numbers of any real type: their bits, their divisors and primes. */
#ifndef BLZ_KERNEL_WHOLE_H
#define BLZ_KERNEL_WHOLE_H

#include "kernel/builder.h"

bool blz_is_whole_op(blz_op op);
/* `type` is the result's. Includes the check of the operands. */
blz_value blz_whole_apply(blz_builder *b, blz_op op, blz_type type, const blz_value *operands);

#endif
