#include "mlang/table.h"

extern const blz_m_function blz_m_export_functions[];
extern const blz_m_function blz_m_sharing_functions[];

static const blz_m_function *const parts[] = {blz_m_sharing_functions, blz_m_export_functions,
                                              NULL};

const blz_m_group blz_m_exchange_group = {"Sharing and exporting", parts};
