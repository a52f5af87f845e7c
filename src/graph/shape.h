/* Shapes, and the index maps of views and assignments. */
#ifndef BLZ_GRAPH_SHAPE_H
#define BLZ_GRAPH_SHAPE_H

#include "blazer/core.h"

#define BLZ_MAX_ELEMENTS (INT64_C(1) << 58)

typedef struct {
    int rank;
    int64_t dims[BLZ_MAX_DIMS];
} blz_shape;

/* Checks the sizes, pads the rank to 2 and drops trailing ones beyond that. */
blz_status blz_shape_make(int rank, const int64_t *dims, blz_shape *out);
int64_t blz_shape_numel(const blz_shape *shape);

static inline int64_t blz_shape_dim(const blz_shape *shape, int dimension)
{
    return dimension < shape->rank ? shape->dims[dimension] : 1;
}

/* "3x4". */
typedef struct {
    char text[160];
} blz_shape_text;

blz_shape_text blz_describe_dims(int rank, const int64_t *dims);

/* Axes of extent 1 are left out, so no array needs more than this many. */
enum { BLZ_MAX_MAP_AXES = 64 };

/* Takes an element's position in a view to its position in the source: split the first into
 * coordinates by the extents, and add up coordinates times strides. Only the axes in use count. */
typedef struct {
    int64_t offset, count;
    struct {
        int64_t extent, stride;
    } axes[BLZ_MAX_MAP_AXES];
} blz_map;

void blz_map_start(blz_map *map, int64_t offset);
/* Adds a slower axis, merging it with the last where they run on evenly. */
void blz_map_add(blz_map *map, int64_t extent, int64_t stride);
int64_t blz_map_position(const blz_map *map, int64_t position);
size_t blz_map_size(const blz_map *map);
bool blz_map_is_identity(const blz_map *map, int64_t source_numel);

/* The part that an assignment replaces: along each axis of the target, `count` coordinates from
 * `start`, a positive `step` apart. */
typedef struct {
    int64_t extent, start, step, count;
} blz_region_axis;

typedef struct {
    int64_t count;
    blz_region_axis axes[BLZ_MAX_DIMS];
} blz_region;

void blz_region_add(blz_region *region, blz_region_axis axis);
size_t blz_region_size(const blz_region *region);
/* From positions in the part to positions in the target. */
void blz_region_map(const blz_region *region, blz_map *out);

#endif
