#include "mlang/table.h"

extern const blz_m_function blz_m_transform_functions[];
extern const blz_m_function blz_m_fast_filter_functions[];
extern const blz_m_function blz_m_cross_correlation_functions[];
extern const blz_m_function blz_m_transfer_functions[];
extern const blz_m_function blz_m_deconvolution_functions[];

static const blz_m_function *const parts[] = {
    blz_m_transform_functions, blz_m_fast_filter_functions,   blz_m_cross_correlation_functions,
    blz_m_transfer_functions,  blz_m_deconvolution_functions, NULL};

const blz_m_group blz_m_fourier_group = {"Fourier transforms", parts};
