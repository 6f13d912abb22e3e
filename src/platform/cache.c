#include "platform/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "platform/stage.h"

const char *lm_user_cache_folder(lm_arena *arena)
{
    const char *named = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (named && named[0])
        return lm_copy_text(arena, named);
    return home && home[0] ? lm_format(arena, "%s/.cache", home) : NULL;
}

const char *lm_cache_key(lm_arena *arena, const lm_bytes *parts, size_t count)
{
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    for (const lm_bytes *part = parts; part < parts + count; part++) {
        sha256_update(&hash, sizeof part->size, (const uint8_t *)&part->size);
        sha256_update(&hash, part->size, part->data);
    }
    sha256_digest(&hash, sizeof digest, digest);
    char *key = LM_NEW(arena, char, BASE16_ENCODE_LENGTH(sizeof digest) + 1);
    base16_encode_update(key, sizeof digest, digest);
    return key;
}

/* NULL if there is no cache. */
static const char *path_of(lm_arena *arena, const char *key)
{
    const char *folder = lm_user_cache_folder(arena);
    return folder ? lm_format(arena, "%s/lookmeter/%s", folder, key) : NULL;
}

/* It ends an entry, and covers the key too, so that a file under another's name is not taken for that one. */
static uint32_t checksum(const char *key, lm_bytes content)
{
    return lm_hash_bytes(lm_hash_text(0, key), content.data, content.size);
}

lm_bytes lm_cache_read(lm_arena *arena, const char *key)
{
    const char *path = path_of(arena, key);
    lm_bytes file;
    uint32_t stored;
    if (!path || !lm_file_read_own(arena, path, &file) || file.size < sizeof stored)
        return (lm_bytes){0};
    file.size -= sizeof stored;
    memcpy(&stored, file.data + file.size, sizeof stored);
    if (stored != checksum(key, file))
        return (lm_bytes){0};
    utimensat(AT_FDCWD, path, NULL, 0);
    return file;
}

typedef struct {
    const char *path;
    struct stat status;
} entry;

static int newest_first(const void *first, const void *second)
{
    const time_t a = ((const entry *)first)->status.st_mtime, b = ((const entry *)second)->status.st_mtime;
    return (a < b) - (a > b);
}

static void make_room(lm_arena *arena, const char *folder, double room)
{
    DIR *listing = opendir(folder);
    LM_LIST(entry) entries = {0};
    for (const struct dirent *each = listing ? readdir(listing) : NULL; each; each = readdir(listing)) {
        entry found = {.path = lm_format(arena, "%s/%s", folder, each->d_name)};
        const bool is_ours = strspn(each->d_name, "0123456789abcdef") == BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE);
        if (is_ours && stat(found.path, &found.status) == 0)
            *LM_PUSH(arena, entries) = found;
    }
    if (listing)
        closedir(listing);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(entry), newest_first);
    for (size_t i = 0; i < entries.count; i++) {
        room -= (double)entries.items[i].status.st_size;
        if (room < 0)
            unlink(entries.items[i].path);
    }
}

void lm_cache_write(const char *key, lm_bytes content)
{
    lm_arena scratch = {0};
    const char *path = path_of(&scratch, key);
    const uint32_t sum = checksum(key, content);
    const double room = LM_MAX_CACHE_MEGABYTES * 1e6 - (double)(content.size + sizeof sum);
    if (path && room >= 0) {
        make_room(&scratch, path_of(&scratch, ""), room);
        uint8_t *file = lm_alloc(&scratch, content.size + sizeof sum, 1);
        memcpy(file, content.data, content.size);
        memcpy(file + content.size, &sum, sizeof sum);
        lm_error ignored = {0};
        lm_stage *stage = lm_stage_open(&scratch);
        if (lm_stage_write(stage, path, file, content.size + sizeof sum, &ignored))
            lm_stage_commit_midway(stage, &ignored);
    }
    lm_arena_release(&scratch);
}
