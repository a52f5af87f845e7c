#include "mlang/table.h"

extern const blz_m_function blz_m_size_functions[];
extern const blz_m_function blz_m_class_functions[];
extern const blz_m_function blz_m_value_functions[];
extern const blz_m_function blz_m_structure_functions[];

static const blz_m_function *const parts[] = {blz_m_size_functions, blz_m_class_functions,
                                              blz_m_value_functions, blz_m_structure_functions,
                                              NULL};

const blz_m_group blz_m_query_group = {"Queries", parts};
