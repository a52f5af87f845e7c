#ifndef BLZ_OPS_KERNELS_USER_KERNEL_H
#define BLZ_OPS_KERNELS_USER_KERNEL_H

#include "library/kernels/runner.h"
#include "ops/procedures.h"

struct blz_user_kernel {
    blz_user_kernel_info info;
    blz_user_parameter arguments[BLZ_MAX_USER_PARAMETERS];
    unsigned epoch; /* its device's, when it was made */
    const blz_runner *runner;
    blz_loaded_kernel loaded;
};

/* Opens a scope on the kernel's device, and fails if that has been reset. */
bool blz_scope_open_for_kernel(blz_scope *s, const blz_user_kernel *kernel);

#endif
