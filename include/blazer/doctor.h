/* The state of an installation: what it finds, and its cache of kernels. */
#ifndef BLAZER_DOCTOR_H
#define BLAZER_DOCTOR_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Tries each device and each optional library, and reports what was found, what was not, and why.
 * `healthy` says whether the current device runs a kernel. No array or setting is changed. Give the
 * report up with blz_free_text. */
BLZ_API blz_status blz_doctor(char **report, bool *healthy);

/* Removes the compiled kernels from the cache on disk, and no other file. `entries` and `bytes`
 * receive how much went, after a failure too. Programs that are running are unharmed. */
BLZ_API blz_status blz_cache_clear(int64_t *entries, int64_t *bytes);

#ifdef __cplusplus
}
#endif

#endif
