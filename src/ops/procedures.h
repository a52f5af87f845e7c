/* Calls of procedures (device/procedure.h), lazy or at once. See scope.h for how they fail. */
#ifndef BLZ_OPS_PROCEDURES_H
#define BLZ_OPS_PROCEDURES_H

#include "ops/make.h"

typedef struct {
    const blz_procedure *procedure;
    const void *detail; /* free of padding, and a multiple of 8 bytes */
    size_t detail_size;
    blz_array *inputs[BLZ_MAX_JOB_INPUTS]; /* NULL after the last; none is empty */
} blz_invocation;

/* A lazy node, for a procedure with one output. What can be refused, such as a missing library,
 * should be found out before. */
blz_array *blz_make_invocation(blz_scope *s, const blz_invocation *invocation, blz_type type,
                               const blz_shape *shape);

/* Computes the inputs and runs the procedure now. `outputs` end in NULL, and each comes from one of
 * the next two functions. They take on the inputs' domain errors. */
bool blz_invoke_now(blz_scope *s, const blz_invocation *invocation, blz_array *const *outputs);

/* These two are stored, and nothing else has them, so they may be written until handed out. */
blz_array *blz_make_blank(blz_scope *s, blz_type type, const blz_shape *shape);
blz_array *blz_make_writable_copy(blz_scope *s, blz_array *x);

/* x, or its equal, in a buffer; an empty array has none. */
blz_array *blz_make_computed(blz_scope *s, blz_array *x);

#endif
