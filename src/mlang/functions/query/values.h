#ifndef BLZ_MLANG_FUNCTIONS_QUERY_VALUES_H
#define BLZ_MLANG_FUNCTIONS_QUERY_VALUES_H

#include "mlang/call.h"

/* Whether every element is true. It ends the call's arrays, as blz_m_read_answer does. */
bool blz_m_all_hold(blz_m_call *call, blz_array *conditions);

#endif
