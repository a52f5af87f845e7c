#include "mlang/table.h"

extern const blz_m_function blz_m_arithmetic_functions[];
extern const blz_m_function blz_m_conversion_functions[];

static const blz_m_function *const parts[] = {blz_m_arithmetic_functions,
                                              blz_m_conversion_functions, NULL};

const blz_m_group blz_m_elementwise_group = {"Element-wise", parts};
