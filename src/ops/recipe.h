/* Users' compiled functions as operations on arrays. */
#ifndef BLZ_OPS_RECIPE_H
#define BLZ_OPS_RECIPE_H

#include "kernel/recipe.h"
#include "ops/scope.h"

/* Gives a handle for each result. An argument that is no table expands to the shape. `function`
 * names the call in messages. */
blz_status blz_apply_recipe(const char *function, blz_recipe *recipe, const blz_shape *shape,
                            blz_array *const *arguments, blz_array **results);

/* Likewise within a scope, for arguments that are known to fit in a kernel. */
void blz_make_recipe_results(blz_scope *s, blz_recipe *recipe, const blz_shape *shape,
                             blz_array *const *arguments, blz_array **results);

/* Each element's position, as int64. */
blz_status blz_element_positions(blz_device *device, const blz_shape *shape, blz_array **out);

/* For the tracing device: an array that stands for input `number`. */
blz_status blz_placeholder(blz_device *device, int64_t number, blz_type type, int rank,
                           const int64_t *dims, blz_array **out);

#endif
