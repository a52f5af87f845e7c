/* How the user hears of work that leaves the device for the host. */
#ifndef BLZ_BASE_FALLBACK_H
#define BLZ_BASE_FALLBACK_H

#include "blazer/core.h"

/* Counts a fallback, and warns or fails as BLAZER_FALLBACK says, quoting the latest error. Each
 * name warns once, and must outlive every call. */
blz_status blz_announce_fallback(const char *name);

#endif
