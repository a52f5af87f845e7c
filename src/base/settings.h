/* The environment variables. One that is empty counts as unset. */
#ifndef BLZ_BASE_SETTINGS_H
#define BLZ_BASE_SETTINGS_H

#include "blazer/core.h"

const char *blz_setting(const char *variable);
/* Leaves *value alone if the variable is unset. */
blz_status blz_setting_count(const char *variable, int64_t least, int64_t most, int64_t *value);

#endif
