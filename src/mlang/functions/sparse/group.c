#include "mlang/table.h"

extern const blz_m_function blz_m_sparse_creation_functions[];
extern const blz_m_function blz_m_iterative_solver_functions[];

static const blz_m_function *const parts[] = {blz_m_sparse_creation_functions,
                                              blz_m_iterative_solver_functions, NULL};

const blz_m_group blz_m_sparse_group = {"Sparse matrices", parts};
