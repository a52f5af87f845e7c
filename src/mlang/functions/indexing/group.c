#include "mlang/table.h"

extern const blz_m_function blz_m_assignment_functions[];
extern const blz_m_function blz_m_deletion_functions[];
extern const blz_m_function blz_m_position_functions[];
extern const blz_m_function blz_m_reading_functions[];

static const blz_m_function *const parts[] = {blz_m_reading_functions, blz_m_assignment_functions,
                                              blz_m_deletion_functions, blz_m_position_functions,
                                              NULL};

const blz_m_group blz_m_indexing_group = {"Indexing", parts};
