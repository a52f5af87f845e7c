/* The subscripts of X(...). The array is a call's first argument, and they follow it. */
#ifndef BLZ_MLANG_INDEXING_SUBSCRIPTS_H
#define BLZ_MLANG_INDEXING_SUBSCRIPTS_H

#include "mlang/call.h"

static inline bool blz_m_is_colon(const blz_m_value *subscript)
{
    return blz_m_is_text(subscript, ":");
}

static inline bool blz_m_is_mask(const blz_m_value *subscript)
{
    return blz_m_is_numeric(subscript) && subscript->type == BLZ_LOGICAL;
}

/* They count from 1, and each but a colon has its `count`. False on failure. */
bool blz_m_read_subscripts(blz_m_call *call, int count, blz_subscript *out);

/* The size of X along a subscript: the last spans all the dimensions that are left. */
int64_t blz_m_extent(const blz_m_value *x, int count, int place);
/* The only dimension whose size is not 1; or -1. */
int blz_m_vector_dimension(const blz_m_value *x);

/* What find (X) gives, as a column. */
blz_array *blz_m_nonzero_subscripts(blz_m_call *call, blz_array *x, blz_type type);

#endif
