/* Where a call with a sparse argument, on the device or the host, is sent. */
#ifndef BLZ_MLANG_FUNCTIONS_SPARSE_ROUTE_H
#define BLZ_MLANG_FUNCTIONS_SPARSE_ROUTE_H

#include "mlang/call.h"

/* Among the arguments, or the items of a cell that is one. */
bool blz_m_has_sparse_argument(const blz_m_call *call);
/* In place of the row's own `run`, which knows nothing of sparse matrices. */
void blz_m_run_sparse(blz_m_call *call);

#endif
