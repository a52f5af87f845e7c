/* The memory of one compilation, and its way out. The first refusal jumps back to where the work
 * began, and all memory is freed together, so the compiler's own code checks for neither. */
#ifndef BLZ_MLANG_COMPILER_WORKSPACE_H
#define BLZ_MLANG_COMPILER_WORKSPACE_H

#include "base/error.h"

#include <setjmp.h>

typedef struct {
    const char *source; /* a file's path, or what stands for it */
    int line, column;   /* from 1 */
} blz_spot;

typedef struct {
    struct blz_workspace_block *blocks;
    size_t size;
    blz_status status;
    jmp_buf *way_out;
} blz_workspace;

/* Runs `work`, and gives the status that it was abandoned with, if it was. Runs may nest. */
blz_status blz_workspace_run(blz_workspace *w, void (*work)(void *context), void *context);
void blz_workspace_free(blz_workspace *w);

/* The message must have been set. */
_Noreturn void blz_abandon(blz_workspace *w, blz_status status);
/* Abandons the work with BLZ_ERR_UNSUPPORTED. */
_Noreturn void blz_refuse_at(blz_workspace *w, blz_spot spot, const char *format, ...)
    BLZ_PRINTF(3, 4);

void *blz_take_zeros(blz_workspace *w, size_t count, size_t size);
void *blz_take_copy(blz_workspace *w, const void *items, size_t count, size_t size);
const char *blz_take_text(blz_workspace *w, const char *format, ...) BLZ_PRINTF(2, 3);
/* Returns a list with room for one more item. The list must have come from here, or be empty. */
void *blz_take_more(blz_workspace *w, void *items, int count, size_t size);

#endif
