/* Complex functions as IR on their parts, so that no back end needs a complex type. */
#ifndef BLZ_KERNEL_COMPLEX_H
#define BLZ_KERNEL_COMPLEX_H

#include "kernel/expand.h"

bool blz_complex_supports(blz_op op);
/* All parts have one type. One operand of a binary operation may be real. */
blz_element blz_complex_apply(blz_builder *b, blz_op op, blz_element x, blz_element y);

#endif
