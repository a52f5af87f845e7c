#include "mlang/table.h"

static const blz_m_function *const parts[] = {NULL};

const blz_m_group blz_m_workers_group = {"Workers", parts};
