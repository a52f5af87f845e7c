#include "mlang/table.h"

extern const blz_m_function blz_m_moment_functions[];
extern const blz_m_function blz_m_quantile_functions[];
extern const blz_m_function blz_m_mode_functions[];
extern const blz_m_function blz_m_scaling_functions[];
extern const blz_m_function blz_m_covariance_functions[];
extern const blz_m_function blz_m_histogram_functions[];
extern const blz_m_function blz_m_distance_functions[];
extern const blz_m_function blz_m_missing_functions[];
extern const blz_m_function blz_m_rank_functions[];
extern const blz_m_function blz_m_screening_functions[];
extern const blz_m_function blz_m_pair_functions[];

static const blz_m_function *const parts[] = {
    blz_m_moment_functions,    blz_m_quantile_functions,   blz_m_mode_functions,
    blz_m_scaling_functions,   blz_m_covariance_functions, blz_m_histogram_functions,
    blz_m_distance_functions,  blz_m_missing_functions,    blz_m_rank_functions,
    blz_m_screening_functions, blz_m_pair_functions,       NULL};

const blz_m_group blz_m_statistics_group = {"Statistics", parts};
