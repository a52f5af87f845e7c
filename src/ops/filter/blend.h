/* The weighted sum of the grid's values around each query. */
#ifndef BLZ_OPS_FILTER_BLEND_H
#define BLZ_OPS_FILTER_BLEND_H

#include "ops/filter/make.h"

/* Where the queries lie along one axis. */
typedef struct {
    int64_t count;    /* of the points */
    blz_array *cell;  /* the place of its first point; a query outside has the nearest cell */
    blz_array *share; /* of the way through the cell */
    blz_array *width; /* of the cell */
} blz_location;

/* `starts` are the positions of the sets in `table`, of the cells' type. For a Hermite method the
 * table has its slopes along every axis. Shares and widths have the result's precision. */
blz_array *blz_make_blend(blz_scope *s, blz_array *table, blz_array *starts, int rank,
                          const blz_location *locations, blz_interpolation method);

#endif
