#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

blz_digest blz_digest_add(blz_digest before, const void *data, size_t size)
{
    const XXH128_hash_t part = XXH3_128bits(data, size);
    const uint64_t both[] = {before.low, before.high, part.low64, part.high64};
    const XXH128_hash_t whole = XXH3_128bits(both, sizeof both);

    return (blz_digest){whole.low64, whole.high64};
}
