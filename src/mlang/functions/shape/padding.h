/* Lines that go on beyond their ends. Places count from 0, and may be negative. */
#ifndef BLZ_MLANG_FUNCTIONS_SHAPE_PADDING_H
#define BLZ_MLANG_FUNCTIONS_SHAPE_PADDING_H

#include "mlang/call.h"

/* A flip repeats the ends, and a reflection does not. */
typedef enum {
    BLZ_M_CONSTANT,
    BLZ_M_EDGE,
    BLZ_M_CIRCULAR,
    BLZ_M_FLIP,
    BLZ_M_REFLECT
} blz_m_pattern;

/* As blz_m_take, for any pattern but a constant. */
blz_array *blz_m_continued_at(blz_m_call *call, blz_array *x, int dimension, blz_array *places,
                              blz_m_pattern pattern);
/* `count` elements of each line from `first` on. `fill` serves a constant pattern, and any pattern
 * where the lines are empty. */
blz_array *blz_m_stretch(blz_m_call *call, blz_array *x, int dimension, int64_t first,
                         int64_t count, blz_m_pattern pattern, blz_array *fill);

#endif
