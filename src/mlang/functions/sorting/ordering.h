/* The orders that M sorts elements and rows in. Orders are places, as for blz_m_sort_order. */
#ifndef BLZ_MLANG_ORDERING_H
#define BLZ_MLANG_ORDERING_H

#include "mlang/algorithms.h"

typedef enum {
    BLZ_M_BY_TYPE,      /* real values by themselves, and complex ones by magnitude */
    BLZ_M_BY_PARTS,     /* the real part, and then the imaginary */
    BLZ_M_BY_MAGNITUDE, /* and then the angle */
    BLZ_M_BY_IDENTITY   /* as by type, but values that differ never tie */
} blz_m_comparison;

typedef enum { BLZ_M_NAN_GREATEST, BLZ_M_NAN_FIRST, BLZ_M_NAN_LAST } blz_m_nan_place;

typedef struct {
    blz_m_comparison comparison;
    blz_m_nan_place nan_place;
    bool descending;
} blz_m_ordering;

/* Reads 'ComparisonMethod' and 'MissingPlacement' from the end of the arguments, and gives the
 * number of arguments before them. */
int blz_m_read_ordering(blz_m_call *call, blz_m_ordering *ordering);
/* 'ascend' or 'descend'. */
bool blz_m_read_descending(blz_m_call *call, const blz_m_value *direction);

/* Stable. With `earlier`, an order of the same lines, ties are left in that order. */
blz_array *blz_m_order(blz_m_call *call, blz_array *x, int dimension, blz_m_ordering ordering,
                       blz_array *earlier);
/* For each element but the last: 1 if it sorts before the next, -1 if after, and 0 for a tie. */
blz_array *blz_m_trend(blz_m_call *call, blz_array *x, int dimension, blz_m_ordering ordering);

/* ---- Rows ---- */

typedef struct {
    blz_array *columns; /* the most significant first */
    blz_m_ordering ordering;
    const uint8_t *reversed; /* for each column, whether it runs the other way; or NULL */
} blz_m_row_keys;

/* From the call's first argument, and `count` arguments that give columns and directions. One
 * direction for all columns is left in *direction, which is NULL if there is none. */
blz_m_row_keys blz_m_read_row_keys(blz_m_call *call, int count, const blz_m_value *args,
                                   blz_m_ordering ordering, const blz_m_value **direction);
/* A column; stable. */
blz_array *blz_m_row_order(blz_m_call *call, const blz_m_row_keys *keys);
/* A column, with the signs that blz_m_trend gives. */
blz_array *blz_m_row_trend(blz_m_call *call, const blz_m_row_keys *keys);

#endif
