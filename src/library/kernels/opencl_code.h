/* From a user's OpenCL C to a cl_kernel, and what it takes. */
#ifndef BLZ_LIBRARY_KERNELS_OPENCL_CODE_H
#define BLZ_LIBRARY_KERNELS_OPENCL_CODE_H

#include "library/kernels/runner.h"

/* Sets all but the kernel's limits. The module is a cl_program, and the function a cl_kernel. */
blz_status blz_opencl_prepare_code(blz_device *device, const blz_user_code *code,
                                   blz_loaded_kernel *kernel);

#endif
