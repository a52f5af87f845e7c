/* Users' own CUDA and OpenCL kernels, run on arrays. */
#ifndef BLAZER_KERNELS_H
#define BLAZER_KERNELS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct blz_user_kernel blz_user_kernel;

/* The first two run on a CUDA device, and the third on an OpenCL device. */
typedef enum { BLZ_CODE_PTX, BLZ_CODE_CUDA, BLZ_CODE_OPENCL } blz_code_language;

/* All but `language` and `text` may be NULL. */
typedef struct {
    blz_code_language language;
    const char *text;
    /* Where the text came from, for messages and to find the files that it includes. */
    const char *file;
    /* The kernel's name, or a part that no other has; needed if there are several. In CUDA source,
     * "scale<float>" instantiates a template. */
    const char *entry;
    /* Its parameters, such as "float *, const float *, int". They are otherwise found out from the
     * compiler or a mangled name, or else read from `declarations`. */
    const char *prototype;
    /* The CUDA source of PTX. */
    const char *declarations;
    /* For the compiler, such as "-DWIDTH=16"; the list ends in NULL. */
    const char *const *options;
} blz_user_code;

typedef enum {
    BLZ_PARAMETER_VALUE,  /* a scalar */
    BLZ_PARAMETER_INPUT,  /* a pointer to const */
    BLZ_PARAMETER_IN_OUT, /* another pointer, which gives an output */
    BLZ_PARAMETER_LOCAL   /* a pointer to OpenCL's __local memory; it takes no argument */
} blz_user_parameter_kind;

typedef struct {
    blz_user_parameter_kind kind;
    blz_type type;
} blz_user_parameter;

/* Later releases may add fields at the end. */
typedef struct {
    blz_device *device;
    const char *entry; /* in full, as the compiler named it */
    int argument_count, output_count;
    const blz_user_parameter *arguments; /* the parameters that take one, in order */
    int max_threads_per_block;
    int64_t max_shared_bytes;
} blz_user_kernel_info;

typedef struct {
    int64_t grid[3];      /* blocks, or work-groups, along each axis */
    int64_t block[3];     /* threads in one */
    int64_t shared_bytes; /* of dynamic shared memory; in OpenCL, behind each __local pointer */
} blz_launch_size;

/* Compiles or loads the code. If that fails, the message has the compiler's log. */
BLZ_API blz_status blz_user_kernel_create(blz_device *device, const blz_user_code *code,
                                          blz_user_kernel **out);
/* Waits for the device. Accepts NULL. */
BLZ_API void blz_user_kernel_release(blz_user_kernel *kernel);
/* Lasts as long as the kernel. NULL for NULL. */
BLZ_API const blz_user_kernel_info *blz_user_kernel_describe(const blz_user_kernel *kernel);
/* False for NULL, and once its device has been reset. */
BLZ_API bool blz_user_kernel_exists(const blz_user_kernel *kernel);

/* Says whether the kernel could be launched in this size. */
BLZ_API blz_status blz_user_kernel_check(const blz_user_kernel *kernel,
                                         const blz_launch_size *size);

/* Computes the arguments, starts the kernel, and does not wait for it. A value parameter takes one
 * element, which is rounded and saturated to its type. A pointer takes an array of exactly its
 * type; an empty one is passed as NULL, with a warning. The kernel writes to copies of its
 * arguments, and `outputs` receives the first `output_count` of those. */
BLZ_API blz_status blz_user_kernel_run(blz_user_kernel *kernel, const blz_launch_size *size,
                                       int argument_count, blz_array *const *arguments,
                                       int output_count, blz_array **outputs);

/* Copies an array's bytes, unconverted, to the start of a __constant__ or __device__ variable of a
 * CUDA kernel, for its later launches. */
BLZ_API blz_status blz_user_kernel_set_constant(blz_user_kernel *kernel, const char *symbol,
                                                blz_array *value);

#ifdef __cplusplus
}
#endif

#endif
