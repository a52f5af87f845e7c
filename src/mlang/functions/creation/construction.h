/* The arguments that constructors share: sizes, then a class, 'gpuArray', or 'like' and a value. */
#ifndef BLZ_MLANG_CONSTRUCTION_H
#define BLZ_MLANG_CONSTRUCTION_H

#include "mlang/call.h"

typedef struct {
    blz_shape shape;
    blz_type type;
} blz_m_construction;

/* Reads from argument `first` on; `out->type` holds the default. False if the call has failed, or
 * is the host's because nothing asks for the device. */
bool blz_m_read_construction(blz_m_call *call, int first, blz_m_construction *out);

/* The help of such a constructor; `leading` names any arguments before the sizes. */
#define BLZ_M_FORMS(name, leading)                                                                 \
    "X = " name " (" leading "SIZES, 'gpuArray')\n"                                                \
    "X = " name " (" leading "SIZES, CLASS, 'gpuArray')\n"                                         \
    "X = " name " (" leading "SIZES, 'like', G)\n"                                                 \
    "X = gpuArray." name " (" leading "SIZES, CLASS)"

#endif
