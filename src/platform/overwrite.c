#include "platform/overwrite.h"

#include <stdint.h>
#include <sys/stat.h>

static const char *identity(const lm_protected_files *files, const char *path)
{
    lm_arena *arena = files->by_identity.arena;
    struct stat file;
    return stat(path, &file) == 0 ? lm_format(arena, "file %ju %ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino)
                                  : lm_format(arena, "path %s", path);
}

lm_protected_files lm_protected_files_new(lm_arena *arena, const char *what)
{
    return (lm_protected_files){{.arena = arena}, what, "choose another path"};
}

void lm_protect(lm_protected_files *files, const char *path)
{
    if (path)
        lm_map_put_text(&files->by_identity, identity(files, path), path);
}

bool lm_is_protected(const lm_protected_files *files, const char *path)
{
    return path && lm_map_get_text(&files->by_identity, identity(files, path));
}

bool lm_check_overwrite(const lm_protected_files *files, const char *path, lm_error *err)
{
    return !lm_is_protected(files, path) ||
           lm_fail(err, NULL, files->hint, "writing %s would replace %s", path, files->what);
}
