/* What the set functions are made of. A set's items are the rows of a matrix, so plain elements are
 * a column. An item with a NaN equals no other. Places are columns, and count from 0. */
#ifndef BLZ_MLANG_ITEMS_H
#define BLZ_MLANG_ITEMS_H

#include "mlang/algorithms.h"

typedef struct {
    bool stable;      /* in the order of the places, and not of the values */
    bool last;        /* the last of equal items stands for them, and not the first */
    bool wants_group; /* fill in `groups` */
} blz_m_distinct_options;

typedef struct {
    blz_array *places; /* of one of each distinct item */
    blz_array *groups; /* for each item, which of those it equals */
} blz_m_distinct_items;

blz_m_distinct_items blz_m_distinct(blz_m_call *call, blz_array *items,
                                    blz_m_distinct_options options);
/* The distinct elements of a real column, in rising order. */
blz_array *blz_m_distinct_values(blz_m_call *call, blz_array *column);

typedef struct {
    blz_array *found;
    blz_array *places; /* of the first equal item of the set; meaningless where there is none */
} blz_m_matches;

/* The two may differ in type. */
blz_m_matches blz_m_match(blz_m_call *call, blz_array *items, blz_array *set);

#endif
