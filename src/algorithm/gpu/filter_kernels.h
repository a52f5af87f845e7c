/* The filters' files of kernels/, as text; the build writes them. */
#ifndef BLZ_ALGORITHM_GPU_FILTER_KERNELS_H
#define BLZ_ALGORITHM_GPU_FILTER_KERNELS_H

#include "algorithm/filter.h"
#include "algorithm/gpu/sequence.h"

extern const char blz_convolve_pieces_source[];
extern const char blz_convolve_plain_source[];
extern const char blz_convolve_tiles_source[];
extern const char blz_filter_arguments_source[];
extern const char blz_recurrence_blocks_source[];
extern const char blz_recurrence_chunks_source[];
extern const char blz_recurrence_numbers_source[];

/* T is the type of a floating-point job's parts. */
static inline blz_written_kernel blz_filter_kernel(const blz_job *job, const char *first,
                                                   const char *second)
{
    blz_written_kernel kernel = blz_kernel_of(blz_filter_arguments_source, first, second);

    kernel.uses_double = blz_real_type(job->output.type) == BLZ_DOUBLE;
    blz_define(&kernel, "T", kernel.uses_double ? "double" : "float");
    return kernel;
}

#endif
