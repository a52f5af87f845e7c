/* Checks of a MAT file's bytes. matio reads a truncated or damaged file of version 5 without
 * complaint, and takes some other files for version 4. All need blz_matio_enter. */
#ifndef BLZ_LIBRARY_FILES_MAT_LAYOUT_H
#define BLZ_LIBRARY_FILES_MAT_LAYOUT_H

#include "blazer/interop.h"

#include <stdio.h>

typedef struct {
    const char *name; /* in messages */
    FILE *stream;
    blz_mat_version version;
    bool is_swapped;
    int element_count; /* of version 5: its variables, in matio's order */
    int64_t size;
    int64_t start, end; /* of the present variable, with its tag */
    bool is_compressed;
} blz_mat_layout;

/* Reads the header; of version 5, also checks that each variable ends inside the file. Either way
 * the layout must be closed. */
blz_status blz_mat_layout_open(blz_mat_layout *layout, const char *file);
void blz_mat_layout_close(blz_mat_layout *layout);

/* The rest are for version 5. This moves to the first variable, and then to each next one. */
blz_status blz_mat_layout_advance(blz_mat_layout *layout);
/* That the variable's checksum is right, if it is compressed, and that it holds `numel` values,
 * unless that is negative. */
blz_status blz_mat_check_variable(const blz_mat_layout *layout, int64_t numel);
/* Octave 7 marks a sparse logical matrix as a full one. Its row numbers give it away. */
bool blz_mat_starts_with_rows(const blz_mat_layout *layout);

/* The failure for a file that cannot be read as it should; `detail` may be NULL. */
blz_status blz_mat_fail_damaged(const char *file, const char *detail);

#endif
