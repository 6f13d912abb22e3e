#include "platform/stage.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"
#include "platform/signals.h"
#include "platform/stream.h"

/* A hidden file that waits for its name or, with no `target`, a folder made for one. */
typedef struct entry {
    struct entry *earlier;
    const char *path, *target;
} entry;

struct lm_stage {
    lm_arena arena;
    entry *_Atomic latest;
    lm_stage *_Atomic next_open;
    pid_t owner;             /* a forked process that ends leaves its parent's files alone */
    const char *hidden_name; /* to try first for the next file, or NULL */
    bool durable, more_to_come;
};

/* Process-wide, because a signal handler has no other way to find the files. */
static lm_stage *_Atomic open_stages;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void remove_entries(lm_stage *stage)
{
    for (const entry *each = stage->latest; each; each = each->earlier) {
        if (each->target)
            unlink(each->path);
        else
            rmdir(each->path);
    }
    stage->latest = NULL;
}

/* Safe in a signal handler. */
static void abandon_all(void)
{
    for (lm_stage *stage = open_stages; stage; stage = stage->next_open)
        if (stage->owner == getpid())
            remove_entries(stage);
}

static void watch_for_the_end(void)
{
    atexit(abandon_all);
    lm_signals_set_cleanup(abandon_all);
    /* A file size limit should fail the write, not end the process. */
    signal(SIGXFSZ, SIG_IGN);
    lm_signals_watch();
}

static void close_stage(void *resource)
{
    lm_stage *stage = resource;
    remove_entries(stage);
    pthread_mutex_lock(&lock);
    lm_stage *_Atomic *link = &open_stages;
    while (*link != stage)
        link = &(*link)->next_open;
    *link = stage->next_open;
    pthread_mutex_unlock(&lock);
    lm_arena_release(&stage->arena);
}

lm_stage *lm_stage_open(lm_arena *arena)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_the_end);
    lm_stage *stage = LM_NEW(arena, lm_stage, 1);
    stage->owner = getpid();
    pthread_mutex_lock(&lock);
    stage->next_open = open_stages;
    open_stages = stage;
    pthread_mutex_unlock(&lock);
    lm_arena_defer(arena, close_stage, stage);
    return stage;
}

static bool fail_to_write(const char *path, lm_error *err)
{
    const int cause = errno;
    if (cause == EISDIR || cause == ENOTDIR || cause == ENAMETOOLONG || cause == ELOOP)
        return lm_fail(err, path, "choose another path", "cannot write: %s", strerror(cause));
    if (cause == EBADF)
        return lm_fail(err, path, "open it in the shell, as in `3>>FILE`, or name a file",
                       "cannot write: this descriptor is not open for writing");
    if (cause == EPIPE)
        return lm_fail_machine(err, path, "the program reading it stopped early", "cannot write: %s", strerror(cause));
    const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    return lm_fail_machine(err, path,
                           full ? "free some space, or write elsewhere" : "choose a folder that you may write to",
                           "cannot write: %s", strerror(cause));
}

static void remember(lm_stage *stage, const char *path, const char *target)
{
    entry *added = LM_NEW(&stage->arena, entry, 1);
    *added = (entry){stage->latest, lm_copy_text(&stage->arena, path), lm_copy_text(&stage->arena, target)};
    stage->latest = added;
}

static bool make_folders(lm_stage *stage, const char *file)
{
    char *path = lm_copy_text(&stage->arena, file);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) == 0)
            remember(stage, path, NULL);
        else if (errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

/* Returns the mask to restore. */
static sigset_t hold_signals(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

/* Returns the open hidden file, or -1 with errno set. */
static int create_hidden(lm_stage *stage, const char *target)
{
    static unsigned serial;
    int file = -1;
    /* A signal between making a file and remembering it would leave it behind. */
    const sigset_t before = hold_signals();
    pthread_mutex_lock(&lock);
    while (make_folders(stage, target)) {
        const char *name = lm_format(&stage->arena, ".lookmeter-%ld-%u.tmp", (long)getpid(), serial++);
        const char *hidden = lm_path_beside(&stage->arena, target, stage->hidden_name ? stage->hidden_name : name);
        stage->hidden_name = NULL;
        file = open(hidden, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0)
            remember(stage, hidden, target);
        if (file >= 0 || errno != EEXIST)
            break;
    }
    const int cause = errno;
    pthread_mutex_unlock(&lock);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return file;
}

static bool write_all(int file, const char *data, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(file, data, size);
        /* Node, for one, hands its children pipes that do not block. */
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            data += written;
            size -= (size_t)written;
        }
    }
    return true;
}

static bool add_to_stream(const char *path, const void *data, size_t size, lm_error *err)
{
    const int file = lm_stream_open(path);
    if (file < 0)
        return fail_to_write(path, err);
    if (!write_all(file, data, size))
        fail_to_write(path, err);
    if (close(file) != 0)
        fail_to_write(path, err);
    return !lm_failed(err);
}

bool lm_stage_write(lm_stage *stage, const char *path, const void *data, size_t size, lm_error *err)
{
    if (!path[0])
        return lm_fail(err, NULL, "give a file name", "cannot write to an empty path");
    if (path[strlen(path) - 1] == '/')
        return lm_fail(err, path, "add a file name", "cannot write: this names a folder");
    if (lm_is_stream(path))
        return add_to_stream(path, data, size, err);
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno == ENAMETOOLONG)
        return fail_to_write(path, err);
    /* A link is followed, not replaced. */
    char resolved[PATH_MAX];
    const int file = create_hidden(stage, exists && realpath(path, resolved) ? resolved : path);
    if (file < 0)
        return fail_to_write(path, err);
    if (exists)
        fchmod(file, old.st_mode & 0777);
    if (!write_all(file, data, size) || (stage->durable && fsync(file) != 0))
        fail_to_write(path, err);
    if (close(file) != 0)
        fail_to_write(path, err);
    return !lm_failed(err);
}

bool lm_stage_read(const lm_stage *stage, lm_arena *arena, const char *path, lm_bytes *bytes, lm_error *err)
{
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path;
    for (const entry *each = stage->latest; each; each = each->earlier)
        if (each->target && strcmp(each->target, target) == 0)
            return lm_file_read(arena, each->path, bytes, err);
    return lm_file_read(arena, path, bytes, err);
}

/* In the order of writing, so that the last write to a path is the one that stays. */
static void rename_in_order(lm_stage *stage, lm_error *err)
{
    LM_LIST(entry) files = {0};
    for (const entry *each = stage->latest; each; each = each->earlier)
        if (each->target)
            *LM_PUSH(&stage->arena, files) = *each;
    for (size_t i = files.count; i-- > 0 && !lm_failed(err);)
        if (rename(files.items[i].path, files.items[i].target) != 0)
            fail_to_write(files.items[i].target, err);
}

bool lm_stage_commit(lm_stage *stage, lm_error *err)
{
    if (!stage->more_to_come)
        lm_timeout_stop();
    /* Ctrl-C waits until every file has its name. */
    const sigset_t before = hold_signals();
    rename_in_order(stage, err);
    if (!lm_failed(err))
        stage->latest = NULL;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return !lm_failed(err);
}

bool lm_stage_commit_midway(lm_stage *stage, lm_error *err)
{
    stage->more_to_come = true;
    return lm_stage_commit(stage, err);
}

void lm_sync_folder_of(const char *path)
{
    lm_arena scratch = {0};
    char resolved[PATH_MAX];
    const int folder = open(lm_path_beside(&scratch, realpath(path, resolved) ? resolved : path, "."),
                            O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    lm_arena_release(&scratch);
}

bool lm_file_replace(const char *path, const char *hidden_name, lm_bytes content, lm_error *err)
{
    lm_arena scratch = {0};
    lm_stage *stage = lm_stage_open(&scratch);
    stage->durable = true;
    stage->hidden_name = hidden_name;
    if (lm_stage_write(stage, path, content.data, content.size, err) && lm_stage_commit(stage, err))
        lm_sync_folder_of(path);
    lm_arena_release(&scratch);
    return !lm_failed(err);
}
