#include "mlang/table.h"

extern const blz_m_function blz_m_total_functions[];
extern const blz_m_function blz_m_extreme_functions[];
extern const blz_m_function blz_m_product_functions[];
extern const blz_m_function blz_m_norm_functions[];
extern const blz_m_function blz_m_derivative_functions[];
extern const blz_m_function blz_m_integral_functions[];
extern const blz_m_function blz_m_scan_functions[];
extern const blz_m_function blz_m_moving_functions[];
extern const blz_m_function blz_m_accumulation_functions[];
extern const blz_m_function blz_m_measure_functions[];
extern const blz_m_function blz_m_polygon_functions[];
extern const blz_m_function blz_m_grayscale_functions[];
extern const blz_m_function blz_m_coefficient_functions[];

static const blz_m_function *const parts[] = {
    blz_m_total_functions,        blz_m_extreme_functions,
    blz_m_product_functions,      blz_m_norm_functions,
    blz_m_derivative_functions,   blz_m_integral_functions,
    blz_m_scan_functions,         blz_m_moving_functions,
    blz_m_accumulation_functions, blz_m_measure_functions,
    blz_m_polygon_functions,      blz_m_grayscale_functions,
    blz_m_coefficient_functions,  NULL};

const blz_m_group blz_m_reduction_group = {"Reductions and scans", parts};
