/* map.h: a hash table in an arena, from bytes to a pointer. Start with `lm_map map = {.arena = arena}`. */
#ifndef LM_CORE_BASE_MAP_H
#define LM_CORE_BASE_MAP_H

#include "core/base/arena.h"

typedef struct {
    lm_arena *arena;
    struct lm_map_entry *entries;
    size_t count, capacity;
} lm_map;

/* The value under the key, or NULL. */
void *lm_map_get(const lm_map *map, const void *key, size_t key_size);
/* The key is copied. A struct used as a key must have no padding. */
void lm_map_put(lm_map *map, const void *key, size_t key_size, const void *value);

void *lm_map_get_text(const lm_map *map, const char *key);
void lm_map_put_text(lm_map *map, const char *key, const void *value);
void *lm_map_get_pointer(const lm_map *map, const void *key);
void lm_map_put_pointer(lm_map *map, const void *key, const void *value);

/* A map from names to positions in a list. A name that is not there gives LM_NONE. */
void lm_index_put(lm_map *index, const char *name, size_t position);
size_t lm_index_find(const lm_map *index, const char *name);

/* `name`, or else "name-2" and so on: one that `used` did not hold, and now does. It may borrow the name. */
const char *lm_unique_name(lm_map *used, const char *name);
/* The same, with `before` and `after` round the number in place of the dash. */
const char *lm_unique_name_as(lm_map *used, const char *name, const char *before, const char *after);

#endif
