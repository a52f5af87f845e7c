#include "mlang/table.h"

extern const blz_m_function blz_m_interpolation_functions[];

static const blz_m_function *const parts[] = {blz_m_interpolation_functions, NULL};

const blz_m_group blz_m_interpolation_group = {"Interpolation", parts};
