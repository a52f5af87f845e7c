/* MATLAB takes the start of an option for the whole of it, such as 'rep' for 'replicate'. */
#ifndef BLZ_MLANG_ABBREVIATIONS_H
#define BLZ_MLANG_ABBREVIATIONS_H

#include "mlang/call.h"

/* Each text argument that starts just one of `words`, which end in NULL, becomes that word. */
void blz_m_spell_out(blz_m_call *call, const char *const *words);

#endif
