/* Writes a kernel as CUDA or OpenCL source. A dialect is data: the emitter has no other case. */
#ifndef BLZ_KERNEL_EMIT_H
#define BLZ_KERNEL_EMIT_H

#include "base/text.h"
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

/* Defines the words that all kernels are written in. */
void blz_emit_dialect(blz_text *text, const blz_dialect *dialect, bool uses_double);

enum { BLZ_MAX_KERNEL_FILES = 4 };

/* A kernel that is not generated from the IR, but put together from the library's own text. */
typedef struct {
    const char *files[BLZ_MAX_KERNEL_FILES]; /* static; NULL after the last */
    char definitions[256];
    bool uses_double;
} blz_written_kernel;

blz_status blz_emit_written(const blz_dialect *dialect, const blz_written_kernel *kernel,
                            int block_threads, char **out);

/* Give the source up with blz_free_text. */
blz_status blz_emit(const blz_dialect *dialect, const blz_kernel *kernel, const blz_layout *layout,
                    char **out);

#endif
