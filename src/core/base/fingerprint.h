/* fingerprint.h: 128 bits that stand for some data, to tell whether work on it has been done already. They are XXH3's,
 * which is no guard against forgery, and no file format holds them. */
#ifndef LM_CORE_BASE_FINGERPRINT_H
#define LM_CORE_BASE_FINGERPRINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* No data gives all zeros, so that can stand for none. */
typedef struct {
    uint64_t low, high;
} lm_fingerprint;

static inline bool lm_fingerprints_equal(lm_fingerprint a, lm_fingerprint b)
{
    return a.low == b.low && a.high == b.high;
}

/* Start it with lm_hasher_start. */
typedef struct {
    size_t used;
    uint8_t buffer[1024];
} lm_hasher;

static inline void lm_hasher_start(lm_hasher *hasher)
{
    hasher->used = 0;
}
/* For data whose size is always the same. */
void lm_hasher_add(lm_hasher *hasher, const void *bytes, size_t size);
/* The value must have no padding, and hold no pointer. */
#define LM_HASH(hasher, value) lm_hasher_add((hasher), &(value), sizeof(value))
void lm_hasher_add_count(lm_hasher *hasher, size_t count);
/* These two tell NULL from empty, and where they end. */
void lm_hasher_add_array(lm_hasher *hasher, const void *items, size_t count, size_t size);
void lm_hasher_add_text(lm_hasher *hasher, const char *text);
void lm_hasher_add_fingerprint(lm_hasher *hasher, lm_fingerprint fingerprint);
/* Of all that was added so far. More may follow. */
lm_fingerprint lm_hasher_result(const lm_hasher *hasher);

lm_fingerprint lm_fingerprint_of(const void *bytes, size_t size);

#endif
