#include "base/list.h"

#include "base/error.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

blz_status blz_reserve(void *items, int *capacity, int needed, size_t item_size)
{
    if (needed <= *capacity)
        return BLZ_OK;
    if (needed > INT_MAX / 2)
        return blz_fail_host_memory();

    const int grown = needed < 4 ? 4 : 2 * needed;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = realloc(memory, (size_t)grown * item_size);
    if (!memory)
        return blz_fail_host_memory();
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return BLZ_OK;
}
