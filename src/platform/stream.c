#include "platform/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/text.h"
#include "platform/file.h"

enum { MOST_LINKS = 40, NO_DESCRIPTOR = -1, OTHER_PROCESS = -2 };

static int descriptor_in_folder(lm_arena *arena, const char *path)
{
    char folder[PATH_MAX], own[PATH_MAX];
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char *end = NULL;
    const long number = strtol(name, &end, 10);
    if (end == name || *end || number < 0 || number > INT_MAX || !realpath(lm_path_beside(arena, path, "."), folder) ||
        fnmatch("/proc/*/fd", folder, 0) != 0)
        return NO_DESCRIPTOR;
    const bool is_own = realpath("/proc/self", own) && lm_text_starts_with(folder, lm_format(arena, "%s/", own));
    return is_own ? (int)number : OTHER_PROCESS;
}

/* Links are followed one at a time: realpath would go on through the descriptor to its file. */
static int descriptor_named(const char *path)
{
    lm_arena scratch = {0};
    int descriptor = descriptor_in_folder(&scratch, path);
    for (int links = 0; links < MOST_LINKS && descriptor == NO_DESCRIPTOR; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target);
        if (length < 0)
            break;
        path = lm_path_beside(&scratch, path, lm_copy_span(&scratch, target, (size_t)length));
        descriptor = descriptor_in_folder(&scratch, path);
    }
    lm_arena_release(&scratch);
    return descriptor;
}

static bool has_identity(const char *path, const struct stat *other)
{
    struct stat about;
    return stat(path, &about) == 0 && about.st_dev == other->st_dev && about.st_ino == other->st_ino;
}

static bool is_same_file(const char *path, int file)
{
    struct stat about;
    return fstat(file, &about) == 0 && has_identity(path, &about);
}

/* The descriptor of this process that leads where the path does, or a negative number. */
static int descriptor_for(const char *path)
{
    const int named = descriptor_named(path);
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO && named < 0; standard++)
        if (is_same_file(path, standard))
            return standard;
    return named;
}

static bool is_step_summary(const char *path)
{
    const char *summary = getenv("GITHUB_STEP_SUMMARY");
    struct stat about;
    return summary && stat(summary, &about) == 0 && has_identity(path, &about);
}

bool lm_is_stream(const char *path)
{
    struct stat about;
    return (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) || descriptor_for(path) != NO_DESCRIPTOR ||
           is_step_summary(path);
}

int lm_stream_open(const char *path)
{
    fflush(stdout);
    const int descriptor = descriptor_for(path);
    if (descriptor < 0)
        return open(path, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
    /* One that closes on exec was not handed to us: it is a file that this process opened for itself. */
    if (fcntl(descriptor, F_GETFD) != 0) {
        errno = EBADF;
        return -1;
    }
    /* A copy shares its position with whoever else writes there. Opening the path again would not. */
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}
