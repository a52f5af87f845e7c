#include "mlang/table.h"

extern const blz_m_function blz_m_kernel_object_functions[];
extern const blz_m_function blz_m_mailbox_functions[];

static const blz_m_function *const parts[] = {blz_m_kernel_object_functions,
                                              blz_m_mailbox_functions, NULL};

const blz_m_group blz_m_kernels_group = {"Users' kernels", parts};
