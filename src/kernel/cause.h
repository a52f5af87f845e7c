/* Why values can be wrong. A cause below BLZ_OP_COUNT is the operation whose domain was left. */
#ifndef BLZ_KERNEL_CAUSE_H
#define BLZ_KERNEL_CAUSE_H

#include "kernel/op.h"

enum {
    BLZ_CAUSE_SUBSCRIPT = BLZ_OP_COUNT,
    BLZ_CAUSE_UNSET,
    BLZ_CAUSE_RANGE,
    BLZ_CAUSE_RANDOM_BOUNDS,
    BLZ_CAUSE_INTERRUPT, /* the last */
    BLZ_CAUSE_COUNT
};

blz_status blz_cause_error(int cause);

#endif
