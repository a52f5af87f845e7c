/* How the CPU's loops hear of Ctrl-C. Signals belong to the host, which is asked. */
#ifndef BLZ_BASE_INTERRUPT_H
#define BLZ_BASE_INTERRUPT_H

#include "blazer/core.h"

/* Any thread may ask. */
bool blz_is_interrupted(void);

#endif
