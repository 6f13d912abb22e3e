/* An input names files, and must reach none outside the scratch folder. That folder holds no links. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness.h"
#include "wraps.h"

static bool confined;
static char scratch[PATH_MAX];

void confine(bool on)
{
    if (!scratch[0] && !getcwd(scratch, sizeof scratch))
        abort();
    confined = on;
}

static bool is_outside(const char *path)
{
    if (!confined)
        return false;
    const size_t length = strlen(scratch);
    bool outside = path[0] == '/' && (strncmp(path, scratch, length) != 0 || (path[length] && path[length] != '/'));
    for (const char *dots = strstr(path, ".."); dots; dots = strstr(dots + 1, ".."))
        outside |= (dots == path || dots[-1] == '/') && (dots[2] == '/' || !dots[2]);
    if (outside)
        errno = ENOENT;
    return outside;
}

WRAP(int, open)(const char *path, int flags, ...)
{
    const bool creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    /* The targets write only inside, so an input that moves a write has found a fault. */
    REQUIRE(!creates || !is_outside(path));
    return is_outside(path) ? -1 : REAL(open)(path, flags, mode);
}

WRAP(int, mkdir)(const char *path, mode_t mode)
{
    /* Each folder on the way to a file is made, in case it is missing. */
    if (confined && lm_text_starts_with(scratch, path) && scratch[strlen(path)] == '/') {
        errno = EEXIST;
        return -1;
    }
    REQUIRE(!is_outside(path));
    return REAL(mkdir)(path, mode);
}

WRAP(int, stat)(const char *path, struct stat *about)
{
    return is_outside(path) ? -1 : REAL(stat)(path, about);
}

WRAP(int, lstat)(const char *path, struct stat *about)
{
    return is_outside(path) ? -1 : REAL(lstat)(path, about);
}

WRAP(int, access)(const char *path, int how)
{
    return is_outside(path) ? -1 : REAL(access)(path, how);
}

WRAP(char *, realpath)(const char *path, char *resolved)
{
    return is_outside(path) ? NULL : REAL(realpath)(path, resolved);
}

/* A part that starts with a dot, which may be escaped, can match "..". */
WRAP(int, glob)(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
    const bool may_leave = is_outside(pattern) || pattern[0] == '.' || pattern[0] == '\\' || strstr(pattern, "/.") ||
                           strstr(pattern, "/\\");
    return REAL(glob)(may_leave ? "no such file" : pattern, flags, on_error, found);
}
