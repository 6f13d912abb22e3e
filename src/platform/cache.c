#include "platform/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "platform/stage.h"

enum { LEAST_KEY_LENGTH = 32, BLOCK_BYTES = 4096 };
static const uint64_t second = 1000000000;
static const double most_bytes = LM_MAX_CACHE_MEGABYTES * 1e6;

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * second + (uint64_t)time.tv_nsec;
}

uint64_t lm_cache_run(void)
{
    static struct timespec started;
    if (!started.tv_sec)
        clock_gettime(CLOCK_REALTIME, &started);
    return nanoseconds(started);
}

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
    lm_cache_run();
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
    uint64_t used;
    double bytes;
} entry;

static int oldest_first(const void *first, const void *other)
{
    const uint64_t a = ((const entry *)first)->used, b = ((const entry *)other)->used;
    return (a > b) - (a < b);
}

/* Returns the bytes that are then free, which are fewer than `wanted` only if this run's entries take the rest. */
static double make_room(lm_arena *arena, const char *folder, double wanted)
{
    /* Files are stamped by a coarser clock. */
    const uint64_t started = lm_cache_run() - second / 50, hour = 3600 * second;
    DIR *listing = opendir(folder);
    LM_LIST(entry) entries = {0};
    double room = most_bytes;
    for (const struct dirent *each = listing ? readdir(listing) : NULL; each; each = readdir(listing)) {
        const size_t digits = strspn(each->d_name, "0123456789abcdef");
        const bool is_unfinished = lm_text_starts_with(each->d_name, ".lookmeter-");
        struct stat status;
        if (!(is_unfinished || (digits >= LEAST_KEY_LENGTH && !each->d_name[digits])) ||
            fstatat(dirfd(listing), each->d_name, &status, 0) != 0)
            continue;
        const entry found = {lm_format(arena, "%s/%s", folder, each->d_name), nanoseconds(status.st_mtim),
                             (double)status.st_size + BLOCK_BYTES};
        /* A run that was killed left that. */
        if (is_unfinished && found.used + hour < started && unlink(found.path) == 0)
            continue;
        room -= found.bytes;
        if (found.used < started || found.used > started + 24 * hour)
            *LM_PUSH(arena, entries) = found;
    }
    if (listing)
        closedir(listing);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(entry), oldest_first);
    for (size_t i = 0; i < entries.count && room < wanted; i++) {
        unlink(entries.items[i].path);
        room += entries.items[i].bytes;
    }
    return room;
}

/* Listing the folder for every entry would cost more than most save, so a process takes a little room at a time. */
static bool take_room(lm_arena *arena, double bytes)
{
    static double left;
    static bool is_full;
    if (bytes > left && !is_full && bytes <= most_bytes) {
        const double wanted = fmax(bytes, most_bytes / 64);
        left = fmin(wanted, make_room(arena, path_of(arena, ""), wanted));
        is_full = left < bytes;
    }
    const bool fits = bytes <= left;
    left -= fits ? bytes : 0;
    return fits;
}

void lm_cache_write_parts(const char *key, const lm_bytes *parts, size_t count)
{
    lm_arena scratch = {0};
    const char *path = path_of(&scratch, key);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].size;
    if (path && take_room(&scratch, (double)size + BLOCK_BYTES)) {
        uint8_t *file = lm_alloc(&scratch, size + sizeof(uint32_t), 1), *end = file;
        for (size_t i = 0; i < count; i++)
            end = mempcpy(end, parts[i].data, parts[i].size);
        const uint32_t sum = checksum(key, (lm_bytes){file, size});
        memcpy(end, &sum, sizeof sum);
        lm_error ignored = {0};
        lm_stage *stage = lm_stage_open(&scratch);
        if (lm_stage_write(stage, path, file, size + sizeof sum, &ignored))
            lm_stage_commit_midway(stage, &ignored);
    }
    lm_arena_release(&scratch);
}

void lm_cache_write(const char *key, lm_bytes content)
{
    lm_cache_write_parts(key, &content, 1);
}
