/* When pending arrays are computed. The device's lock must be held. */
#ifndef BLZ_SCHEDULE_SCHEDULE_H
#define BLZ_SCHEDULE_SCHEDULE_H

#include "graph/node.h"

/* Afterwards no root is pending. With `with_siblings`, held arrays that share the roots' work are
 * computed with them. A failure leaves every array valid, computed or not. */
blz_status blz_schedule_evaluate(blz_device *device, int count, blz_array *const *roots,
                                 bool with_siblings);

/* Computes the pending arrays that no other pending array uses. */
blz_status blz_schedule_flush(blz_device *device);

/* For when memory has run out: computes the held arrays that are smaller than the buffers that only
 * pending work keeps alive beneath them. One that fails stays pending. */
void blz_schedule_reclaim(blz_device *device);
/* Called before an upload: does the same if such buffers have piled up. */
void blz_schedule_reclaim_if_due(blz_device *device);

/* Called before a node gains a user: computes part of what lies beneath it, if that has grown too
 * deep or too large, or keeps too much memory alive. */
blz_status blz_schedule_bound(blz_array *node);

/* The plan for the roots in words, or with a dialect its kernels' source. Nothing runs. */
blz_status blz_schedule_describe(blz_device *device, int count, blz_array *const *roots,
                                 const blz_dialect *dialect, char **out);

#endif
