#include "mlang/table.h"

extern const blz_m_function blz_m_convolution_functions[];
extern const blz_m_function blz_m_recursion_functions[];

static const blz_m_function *const parts[] = {blz_m_convolution_functions,
                                              blz_m_recursion_functions, NULL};

const blz_m_group blz_m_filtering_group = {"Convolution and filtering", parts};
