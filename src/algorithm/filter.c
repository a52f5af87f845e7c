#include "algorithm/filter.h"

#include "base/numbers.h"

const blz_procedure blz_convolution = {"convolution", blz_cpu_convolve, blz_gpu_convolve,
                                       blz_gpu_convolve, false};
const blz_procedure blz_dilation = {"dilation", blz_cpu_dilate, blz_gpu_dilate, blz_gpu_dilate,
                                    false};
const blz_procedure blz_recurrence = {"recurrence", blz_cpu_recur, blz_gpu_recur, blz_gpu_recur,
                                      false};

struct blz_convolution_arguments blz_cut_into_pieces(const blz_job *job, int64_t rows,
                                                     int64_t columns)
{
    struct blz_convolution_arguments p = *(const struct blz_convolution_arguments *)job->detail;

    p.piece_taps[0] = rows;
    p.piece_taps[1] = columns;
    p.piece_count = p.tap_count / (p.axes[0].taps * p.axes[1].taps);
    for (int d = 0; d < 2; d++) {
        p.pieces_along[d] = blz_divide_up(p.axes[d].taps, p.piece_taps[d]);
        p.piece_count *= p.pieces_along[d];
    }
    p.split_pieces = blz_divide_up(p.piece_count, p.splits);
    return p;
}
