/* The table that finds a node by what it computes. */
#ifndef BLZ_GRAPH_INTERN_H
#define BLZ_GRAPH_INTERN_H

#include "graph/node.h"

/* Creates the device's graph on first use, and makes room for one more node. */
blz_status blz_intern_reserve(blz_device *device);
uint64_t blz_intern_hash(const blz_node_spec *spec);
blz_array *blz_intern_find(const blz_device *device, const blz_node_spec *spec, uint64_t hash);
void blz_intern_add(blz_array *node);
void blz_intern_remove(blz_array *node);

#endif
