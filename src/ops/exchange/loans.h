/* Memory that other libraries have borrowed. */
#ifndef BLZ_OPS_EXCHANGE_LOANS_H
#define BLZ_OPS_EXCHANGE_LOANS_H

#include "blazer/interop.h"
#include "ops/scope.h"

struct blz_loan {
    blz_device *device;
    blz_buffer *buffer; /* NULL for an empty array */
};

/* As blz_lend, in an open scope; NULL after a failure. */
blz_loan *blz_make_loan(blz_scope *s, blz_array *x, blz_lending lending);

static inline void *blz_loan_memory(const blz_loan *loan)
{
    return loan->buffer ? loan->buffer->block.memory : NULL;
}

#endif
