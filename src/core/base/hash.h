/* hash.h: telling whether data has changed. It is CRC-32, which goldens store, and is no guard against forgery. */
#ifndef LM_CORE_BASE_HASH_H
#define LM_CORE_BASE_HASH_H

#include <libdeflate.h>
#include <string.h>

/* Each goes on from `hash`, which starts at 0. */

static inline uint32_t lm_hash_bytes(uint32_t hash, const void *bytes, size_t size)
{
    return size ? libdeflate_crc32(hash, bytes, size) : hash;
}

static inline uint32_t lm_hash_number(uint32_t hash, double number)
{
    return lm_hash_bytes(hash, &number, sizeof number);
}

/* `text` may be NULL. */
static inline uint32_t lm_hash_text(uint32_t hash, const char *text)
{
    return lm_hash_bytes(hash, text, text ? strlen(text) + 1 : 0);
}

#endif
