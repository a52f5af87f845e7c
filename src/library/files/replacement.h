/* Replaces a file in one step: the new one is written beside it, and then renamed. */
#ifndef BLZ_LIBRARY_FILES_REPLACEMENT_H
#define BLZ_LIBRARY_FILES_REPLACEMENT_H

#include "blazer/core.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct {
    char target[PATH_MAX]; /* where any symbolic link leads */
    char draft[PATH_MAX];  /* to be written by name */
    int descriptor;
    bool target_exists;
    struct stat target_facts;
} blz_replacement;

/* Makes an empty draft, having checked that there is room for so many bytes. */
blz_status blz_replacement_start(blz_replacement *r, const char *file, int64_t bytes);
/* Due after a start that succeeded. Puts the draft in place if `status` is BLZ_OK, and otherwise
 * removes it. */
blz_status blz_replacement_end(blz_replacement *r, blz_status status);

#endif
