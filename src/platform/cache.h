/* cache.h: results that are dear to make, kept between runs in the user's cache folder. A cache that is missing, full
 * or damaged only costs time, so nothing here fails. */
#ifndef LM_PLATFORM_CACHE_H
#define LM_PLATFORM_CACHE_H

#include "core/base/arena.h"
#include "core/base/bytes.h"

/* $XDG_CACHE_HOME, or else ~/.cache. NULL if neither is set. */
const char *lm_user_cache_folder(lm_arena *arena);

/* An entry's name, which is 32 or more hex digits: here a SHA-256 of everything that decides its content. */
const char *lm_cache_key(lm_arena *arena, const lm_bytes *parts, size_t count);
/* Empty if there is no whole entry. */
lm_bytes lm_cache_read(lm_arena *arena, const char *key);
/* To stay within LM_MAX_CACHE_MEGABYTES, it removes the entries that were used longest ago, but none that this run has
 * used: a suite that is too large for the cache would otherwise push out each shot before its turn. */
void lm_cache_write(const char *key, lm_bytes content);
/* The same for content in several pieces. */
void lm_cache_write_parts(const char *key, const lm_bytes *parts, size_t count);

/* When this run first used the cache, in nanoseconds. A worker that is forked later has the same. */
uint64_t lm_cache_run(void);

#endif
