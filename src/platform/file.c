#include "platform/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/limits.h"
#include "core/base/names.h"
#include "core/base/text.h"

enum { FIRST_STREAM_CAPACITY = 1 << 16 };

void (*lm_file_on_read)(const char *path, lm_bytes bytes);

static const char *hint_for_missing(lm_arena *arena, const char *path)
{
    if (strchr(path, '\\'))
        return "write paths with / between folders";
    const char *hint = "check the path; a path inside a file is relative to that file";
    glob_t neighbours = {0};
    if (glob(lm_path_beside(arena, path, "*"), GLOB_NOESCAPE, NULL, &neighbours) == 0) {
        const char **names = LM_NEW(arena, const char *, neighbours.gl_pathc);
        for (size_t i = 0; i < neighbours.gl_pathc; i++)
            names[i] = lm_path_name(neighbours.gl_pathv[i]);
        const char *nearest = lm_names_nearest(LM_STRING_NAMES(names, neighbours.gl_pathc), lm_path_name(path));
        const char *accents =
            lm_names_accent_hint(arena, LM_STRING_NAMES(names, neighbours.gl_pathc), lm_path_name(path));
        if (accents)
            hint = accents;
        else if (nearest && strcmp(nearest, lm_path_name(path)) != 0)
            hint = lm_format(arena, "did you mean \"%s\"?", lm_path_beside(arena, path, nearest));
    }
    globfree(&neighbours);
    return hint;
}

static bool fail_to_read(lm_arena *arena, const char *path, lm_error *err)
{
    const int cause = errno;
    if (cause == EIO || cause == ENOMEM || cause == EMFILE || cause == ENFILE)
        return lm_fail_machine(err, NULL, NULL, "cannot read \"%s\": %s", path, strerror(cause));
    const char *hint = cause == ENOENT ? hint_for_missing(arena, path) : "check the path and its permissions";
    return lm_fail(err, NULL, hint, "cannot read \"%s\": %s", path, strerror(cause));
}

static bool fail_too_large(const char *path, lm_error *err)
{
    return lm_fail(err, NULL, "make the file smaller", "\"%s\" is over the limit of %d MiB", path,
                   LM_MAX_FILE_BYTES >> 20);
}

static bool read_all(lm_arena *arena, int file, const char *path, bool streams, lm_bytes *bytes, lm_error *err)
{
    struct stat about;
    if (fstat(file, &about) != 0)
        return fail_to_read(arena, path, err);
    if (S_ISDIR(about.st_mode))
        return lm_fail(err, NULL, "name a file inside it", "\"%s\" is a folder", path);
    const bool regular = S_ISREG(about.st_mode);
    if (!regular && (!streams || (S_ISCHR(about.st_mode) && file != STDIN_FILENO)))
        return lm_fail(err, NULL, "name an ordinary file", "\"%s\" is a device, pipe or socket", path);
    if (regular && about.st_size > LM_MAX_FILE_BYTES)
        return fail_too_large(path, err);

    /* One byte for the terminator, and one so that the read that finds the end needs no more room. */
    size_t capacity = regular ? (size_t)about.st_size + 2 : FIRST_STREAM_CAPACITY, size = 0;
    uint8_t *data = lm_alloc(arena, capacity, 1);
    for (;;) {
        const ssize_t got = read(file, data + size, capacity - 1 - size);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return fail_to_read(arena, path, err);
        size += got > 0 ? (size_t)got : 0;
        if (size > LM_MAX_FILE_BYTES)
            return fail_too_large(path, err);
        if (size + 1 == capacity) {
            capacity = size < LM_MAX_FILE_BYTES / 2 ? 2 * capacity : (size_t)LM_MAX_FILE_BYTES + 2;
            data = memcpy(lm_alloc(arena, capacity, 1), data, size);
        }
    }
    *bytes = (lm_bytes){data, size};
    return true;
}

static bool announce(const char *path, lm_bytes bytes)
{
    if (lm_file_on_read)
        lm_file_on_read(path, bytes);
    return true;
}

static bool read_path(lm_arena *arena, const char *path, bool streams, lm_bytes *bytes, lm_error *err)
{
    /* Opening a FIFO waits for a writer unless told not to. */
    const int file = open(path, O_RDONLY | O_CLOEXEC | (streams ? 0 : O_NONBLOCK));
    if (file < 0)
        return fail_to_read(arena, path, err);
    const bool done = read_all(arena, file, path, streams, bytes, err);
    close(file);
    return done;
}

bool lm_file_read(lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err)
{
    return read_path(arena, path, false, bytes, err) && announce(path, *bytes);
}

bool lm_file_read_own(lm_arena *arena, const char *path, lm_bytes *bytes)
{
    return lm_file_exists(path) && read_path(arena, path, false, bytes, &(lm_error){0});
}

bool lm_file_read_stream(lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err)
{
    if (strcmp(path, "-") == 0)
        return read_all(arena, STDIN_FILENO, "standard input", true, bytes, err) && announce("standard input", *bytes);
    return read_path(arena, path, true, bytes, err) && announce(path, *bytes);
}

bool lm_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const lm_document *lm_document_read(lm_arena *arena, const char *path, lm_error *err)
{
    lm_arena scratch = {0};
    lm_bytes bytes = {0};
    const lm_document *document =
        lm_file_read(&scratch, path, &bytes, err) ? lm_document_parse(arena, path, bytes, err) : NULL;
    lm_arena_release(&scratch);
    return document;
}
