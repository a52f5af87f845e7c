#include "mlang/table.h"

extern const blz_m_function blz_m_collective_functions[];
extern const blz_m_function blz_m_distributing_functions[];
extern const blz_m_function blz_m_message_functions[];

static const blz_m_function *const parts[] = {blz_m_message_functions, blz_m_collective_functions,
                                              blz_m_distributing_functions, NULL};

const blz_m_group blz_m_workers_group = {"Workers", parts};
