/* How distributed arrays bear on the calls of other functions. */
#ifndef BLZ_MLANG_FUNCTIONS_WORKERS_DISTRIBUTING_H
#define BLZ_MLANG_FUNCTIONS_WORKERS_DISTRIBUTING_H

#include "mlang/call.h"

/* What gpuArray makes of a full array: a large one from the host may be distributed. */
blz_array *blz_m_place(blz_m_call *call, const blz_m_value *value);
/* Distributes a constructor's result, if it is large or is to be like a distributed array. */
void blz_m_distribute_construction(blz_m_call *call);
/* The host would need the whole array. True, and the call fails, if an argument is distributed. */
bool blz_m_refuse_gathering(blz_m_call *call);

#endif
