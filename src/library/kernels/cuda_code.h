/* From a user's PTX or CUDA source to what the driver loads. It needs no driver and no GPU. */
#ifndef BLZ_LIBRARY_KERNELS_CUDA_CODE_H
#define BLZ_LIBRARY_KERNELS_CUDA_CODE_H

#include "library/kernels/runner.h"

/* Sets the kernel's entry and signature. Source is compiled to `image`, for a `capability` of 90
 * for sm_90; PTX leaves that empty. The caller frees the entry and the image, on failure too. */
blz_status blz_cuda_prepare_code(const blz_user_code *code, int capability, blz_image *image,
                                 blz_loaded_kernel *kernel);

#endif
