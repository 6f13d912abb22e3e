#include "core/base/map.h"

#include <stdint.h>
#include <string.h>

#include "core/base/names.h"

struct lm_map_entry {
    const void *key, *value;
    size_t key_size;
    uint64_t hash;
};

/* FNV-1a, with the high half folded in because the table uses the low bits. */
static uint64_t hash_of(const unsigned char *key, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ key[i]) * 0x100000001b3U;
    return hash ^ (hash >> 32);
}

/* The entry with this key, or the free one where it belongs. */
static struct lm_map_entry *slot_for(const lm_map *map, const void *key, size_t size, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        struct lm_map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->key_size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(lm_map *map)
{
    const lm_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->entries = LM_NEW(map->arena, struct lm_map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const struct lm_map_entry *entry = &old.entries[i];
        if (entry->key)
            *slot_for(map, entry->key, entry->key_size, entry->hash) = *entry;
    }
}

void *lm_map_get(const lm_map *map, const void *key, size_t key_size)
{
    return map->count ? (void *)slot_for(map, key, key_size, hash_of(key, key_size))->value : NULL;
}

void lm_map_put(lm_map *map, const void *key, size_t key_size, const void *value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    const uint64_t hash = hash_of(key, key_size);
    struct lm_map_entry *entry = slot_for(map, key, key_size, hash);
    if (!entry->key) {
        *entry = (struct lm_map_entry){
            .key = lm_duplicate(map->arena, key, key_size, 1), .key_size = key_size, .hash = hash};
        map->count++;
    }
    entry->value = value;
}

void *lm_map_get_text(const lm_map *map, const char *key)
{
    return lm_map_get(map, key, strlen(key));
}

void lm_map_put_text(lm_map *map, const char *key, const void *value)
{
    lm_map_put(map, key, strlen(key), value);
}

void *lm_map_get_pointer(const lm_map *map, const void *key)
{
    return lm_map_get(map, &key, sizeof key);
}

void lm_map_put_pointer(lm_map *map, const void *key, const void *value)
{
    lm_map_put(map, &key, sizeof key, value);
}

void lm_index_put(lm_map *index, const char *name, size_t position)
{
    lm_map_put_text(index, name, lm_duplicate(index->arena, &position, 1, sizeof position));
}

size_t lm_index_find(const lm_map *index, const char *name)
{
    const size_t *position = lm_map_get_text(index, name);
    return position ? *position : LM_NONE;
}

const char *lm_unique_name_as(lm_map *used, const char *name, const char *before, const char *after)
{
    size_t *last_number = lm_map_get_text(used, name);
    const char *unique = name;
    while (lm_map_get_text(used, unique))
        unique = lm_format(used->arena, "%s%s%zu%s", name, before, ++*last_number, after);
    lm_map_put_text(used, unique, lm_duplicate(used->arena, &(size_t){1}, 1, sizeof(size_t)));
    return unique;
}

const char *lm_unique_name(lm_map *used, const char *name)
{
    return lm_unique_name_as(used, name, "-", "");
}
