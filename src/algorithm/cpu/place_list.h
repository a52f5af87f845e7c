/* The starts or the places of a sparse matrix, of either type. */
#ifndef BLZ_ALGORITHM_CPU_PLACE_LIST_H
#define BLZ_ALGORITHM_CPU_PLACE_LIST_H

#include "device/procedure.h"

typedef struct {
    const void *memory;
    bool is_wide;
} place_list;

static inline place_list places_of(const blz_operand *operand)
{
    return (place_list){operand->memory, operand->type == BLZ_INT64};
}

static inline int64_t place_at(place_list list, int64_t at)
{
    return list.is_wide ? ((const int64_t *)list.memory)[at] : ((const int32_t *)list.memory)[at];
}

/* Turns the lines' lengths, which follow the first element, into their starts. Gives the last. */
static inline int64_t sum_lengths(int64_t *starts, int64_t lines)
{
    starts[0] = 0;
    for (int64_t line = 0; line < lines; line++)
        starts[line + 1] += starts[line];
    return starts[lines];
}

#endif
