/* Hashes: a quick one for tables, and a wide one whose equality stands for equal contents. */
#ifndef BLZ_BASE_HASH_H
#define BLZ_BASE_HASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t low, high;
} blz_digest;

/* The digest of what `before` covered, followed by these bytes. Start from {0}. */
blz_digest blz_digest_add(blz_digest before, const void *data, size_t size);

static inline bool blz_digest_equal(blz_digest a, blz_digest b)
{
    return a.low == b.low && a.high == b.high;
}

static inline uint64_t blz_hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

static inline uint64_t blz_hash_name(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = hash * 131 + (unsigned char)*name;
    return blz_hash_word(0, hash);
}

#endif
