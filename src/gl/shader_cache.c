#include "gl/shader_cache.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "core/base/error.h"
#include "platform/cache.h"

/* Mesa maps a sparse index of a megabyte or two, and dies of SIGBUS if the disk has no room for a page of it. */
enum { LEAST_FREE_BYTES = 16 * 1024 * 1024 };

static const char *cache_folder(lm_arena *arena)
{
    const char *named = getenv("MESA_SHADER_CACHE_DIR");
    return named && named[0] ? lm_copy_text(arena, named) : lm_user_cache_folder(arena);
}

static bool is_usable(const char *folder)
{
    struct statvfs disk;
    mkdir(folder, 0700);
    return access(folder, W_OK | X_OK) == 0 && statvfs(folder, &disk) == 0 &&
           (double)disk.f_bavail * (double)disk.f_frsize >= LEAST_FREE_BYTES;
}

void lm_shader_cache_prepare(void)
{
    lm_arena scratch = {0};
    const char *folder = cache_folder(&scratch);
    if (folder && is_usable(folder))
        setenv("MESA_SHADER_CACHE_DIR", folder, true);
    else
        setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    lm_arena_release(&scratch);
}
