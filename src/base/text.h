/* A growing string. Start from {0}; running out of memory is reported once, at the end. */
#ifndef BLZ_BASE_TEXT_H
#define BLZ_BASE_TEXT_H

#include "base/error.h"

typedef struct {
    char *data;
    int length, capacity;
    int depth; /* of indentation, for blz_text_line */
    bool failed;
} blz_text;

void blz_text_add(blz_text *text, const char *format, ...) BLZ_PRINTF(2, 3);
/* Adds an indented line of C. Braces at its start and end close and open a level. */
void blz_text_line(blz_text *text, const char *format, ...) BLZ_PRINTF(2, 3);
/* Hands the string over, to be freed with blz_free_text, and empties `text` either way. */
blz_status blz_text_finish(blz_text *text, char **out);

#endif
