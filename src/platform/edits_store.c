#include "platform/edits_store.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"
#include "platform/stage.h"

/* The lock is on the folder, since the file itself is replaced. It is also what makes this one name safe to share. */
static const char passing_name[] = ".lookmeter-edits.tmp";

struct lm_store {
    lm_arena *arena;
    const char *path; /* with any link followed */
    bool linked;
    int folder;
};

static void unlock(void *store)
{
    close(((lm_store *)store)->folder);
}

lm_store *lm_store_open(lm_arena *arena, const char *path, lm_error *err)
{
    lm_store *store = LM_NEW(arena, lm_store, 1);
    struct stat about;
    char target[PATH_MAX];
    store->arena = arena;
    store->linked = lstat(path, &about) == 0 && S_ISLNK(about.st_mode) && realpath(path, target);
    store->path = lm_copy_text(arena, store->linked ? target : path);
    store->folder = open(lm_path_beside(arena, store->path, "."), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store->folder >= 0)
        lm_arena_defer(arena, unlock, store);
    if (store->folder < 0 || flock(store->folder, LOCK_EX) != 0) {
        lm_fail_machine(err, path, "keep the looks file in a local folder that you may read and write",
                        "cannot lock its folder: %s", strerror(errno));
        return NULL;
    }
    unlinkat(store->folder, passing_name, 0);
    return store;
}

/* A name cannot be linked over another, so it takes two calls, between which only SIGKILL can come. */
static bool give_name(const lm_store *store, int file)
{
    const char *unnamed = lm_format(store->arena, "/proc/self/fd/%d", file);
    if (linkat(AT_FDCWD, unnamed, AT_FDCWD, store->path, AT_SYMLINK_FOLLOW) == 0)
        return true;
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool named = linkat(AT_FDCWD, unnamed, store->folder, passing_name, AT_SYMLINK_FOLLOW) == 0 &&
                       renameat(store->folder, passing_name, AT_FDCWD, store->path) == 0;
    if (!named)
        unlinkat(store->folder, passing_name, 0);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return named;
}

/* The file has no name while it is written, so it vanishes with a process that is killed. */
static bool write_unnamed(const lm_store *store, const lm_text *content)
{
    const int file = openat(store->folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    struct stat old;
    if (stat(store->path, &old) == 0)
        fchmod(file, old.st_mode & 0777);
    const bool done = write(file, content->chars, content->length) == (ssize_t)content->length && fsync(file) == 0 &&
                      give_name(store, file);
    close(file);
    return done;
}

bool lm_store_write(lm_store *store, const lm_text *content, lm_error *err)
{
    /* Not every file system has unnamed files. The usual way is as atomic, and says what is wrong if it fails too. */
    if (!write_unnamed(store, content) && !lm_file_replace(store->path, content->chars, content->length, err))
        return false;
    fsync(store->folder);
    return true;
}

bool lm_store_remove(lm_store *store, const lm_text *empty, lm_error *err)
{
    /* The link would be left dangling. */
    if (store->linked)
        return lm_store_write(store, empty, err);
    if (unlink(store->path) != 0 && errno != ENOENT)
        return lm_fail_machine(err, store->path, "check the folder's permissions", "cannot remove: %s",
                               strerror(errno));
    fsync(store->folder);
    return true;
}
