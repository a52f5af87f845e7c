#ifndef BLZ_MLANG_DEVICES_H
#define BLZ_MLANG_DEVICES_H

#include "mlang/call.h"

/* By its index, from 1, or by a name such as 'cuda:0'. */
blz_device *blz_m_read_device(blz_m_call *call, const blz_m_value *which);

#endif
