/* The procedures of filters. */
#ifndef BLZ_ALGORITHM_FILTER_H
#define BLZ_ALGORITHM_FILTER_H

#include "device/procedure.h"

#include "algorithm/kernels/filter_arguments.h"

/* Both take real floating-point values and weights, and a struct blz_convolution_arguments with no
 * pieces yet. The output has its splits one after another. A dilation is a convolution with max for
 * the sum and + for the product; it passes over NaN. */
extern const blz_procedure blz_convolution, blz_dilation;

/* Along the length of inner x length x outer, each output is its input plus feedback[k] times the
 * output k + 1 places before it. Takes those two, of one floating-point type, and a
 * struct blz_recurrence_arguments with no chunks yet. */
extern const blz_procedure blz_recurrence;

/* The job's arguments, with pieces of at most so many taps. */
struct blz_convolution_arguments blz_cut_into_pieces(const blz_job *job, int64_t rows,
                                                     int64_t columns);

blz_procedure_version blz_cpu_convolve, blz_cpu_dilate, blz_cpu_recur;
blz_procedure_version blz_gpu_convolve, blz_gpu_dilate, blz_gpu_recur;

#endif
