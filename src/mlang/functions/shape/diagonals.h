#ifndef BLZ_MLANG_DIAGONALS_H
#define BLZ_MLANG_DIAGONALS_H

#include "mlang/call.h"

/* For each element of a matrix, the diagonal that it lies on: its column less its row. */
blz_array *blz_m_diagonal_numbers(blz_m_call *call, int64_t rows, int64_t columns);

#endif
