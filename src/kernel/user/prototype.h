/* The parameters of a user's kernel, read from C declarations. */
#ifndef BLZ_KERNEL_USER_PROTOTYPE_H
#define BLZ_KERNEL_USER_PROTOTYPE_H

#include "blazer/kernels.h"
#include "kernel/user/tokens.h"

enum { BLZ_MAX_USER_PARAMETERS = 256 };

typedef struct {
    int count;
    blz_user_parameter parameters[BLZ_MAX_USER_PARAMETERS];
} blz_prototype;

/* From a list such as "float *y, const real *, int n". Names of types are also looked up among the
 * typedefs and macros of `source`, which may be NULL. */
blz_status blz_parse_prototype(blz_c_span list, const char *source, blz_prototype *out);
/* From the __global__ function of this name. */
blz_status blz_find_declaration(const char *source, const char *name, blz_prototype *out);

#endif
