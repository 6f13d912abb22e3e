#include "core/base/fingerprint.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

lm_fingerprint lm_fingerprint_of(const void *bytes, size_t size)
{
    const XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (lm_fingerprint){hash.low64, hash.high64};
}

lm_fingerprint lm_hasher_result(const lm_hasher *hasher)
{
    return lm_fingerprint_of(hasher->buffer, hasher->used);
}

void lm_hasher_add(lm_hasher *hasher, const void *bytes, size_t size)
{
    if (size > sizeof hasher->buffer / 2) {
        lm_hasher_add_fingerprint(hasher, lm_fingerprint_of(bytes, size));
        return;
    }
    if (hasher->used + size > sizeof hasher->buffer) {
        const lm_fingerprint so_far = lm_hasher_result(hasher);
        memcpy(hasher->buffer, &so_far, sizeof so_far);
        hasher->used = sizeof so_far;
    }
    memcpy(hasher->buffer + hasher->used, bytes, size);
    hasher->used += size;
}

void lm_hasher_add_count(lm_hasher *hasher, size_t count)
{
    LM_HASH(hasher, count);
}

void lm_hasher_add_fingerprint(lm_hasher *hasher, lm_fingerprint fingerprint)
{
    LM_HASH(hasher, fingerprint);
}

void lm_hasher_add_array(lm_hasher *hasher, const void *items, size_t count, size_t size)
{
    lm_hasher_add_count(hasher, items ? count : SIZE_MAX);
    if (items)
        lm_hasher_add(hasher, items, count * size);
}

void lm_hasher_add_text(lm_hasher *hasher, const char *text)
{
    lm_hasher_add_array(hasher, text, text ? strlen(text) : 0, 1);
}
