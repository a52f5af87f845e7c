#include "algorithm/sparse.h"

const blz_procedure blz_line_sums = {"sparse sum", blz_cpu_line_sums, blz_gpu_line_sums,
                                     blz_gpu_line_sums, false};

const blz_procedure blz_substitution = {"sparse substitution", blz_cpu_substitute,
                                        blz_gpu_substitute, blz_gpu_substitute, false};
