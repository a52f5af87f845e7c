/* Writes a kernel as CUDA or OpenCL source. A dialect is data: the emitter has no other case. */
#ifndef BLZ_KERNEL_EMIT_H
#define BLZ_KERNEL_EMIT_H

#include "kernel/layout.h"

/* The entry point takes the inputs, the outputs, the fault words if the kernel has checks, and then
 * the struct of blz_layout_pack. */
#define BLZ_ENTRY_POINT "blazer"

typedef struct {
    const char *name;
    const char *extension;
    const char *preamble; /* defines the words that kernels are written in */
    const char *enable_double;
    const char *vector_prefix[BLZ_TYPE_COUNT]; /* "float", as in float4 */
} blz_dialect;

extern const blz_dialect blz_cuda_dialect;
extern const blz_dialect blz_opencl_dialect;

/* Give the source up with blz_free_text. */
blz_status blz_emit(const blz_dialect *dialect, const blz_kernel *kernel, const blz_layout *layout,
                    char **out);

#endif
