/* POSIX's calls on paths. wasi-libc's own reach only folders that were opened for it, and know no drive letters, modes
 * or locks. These hand each path to Node as it stands. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/arena.h"
#include "host.h"

typedef struct {
    uint64_t device, inode, mode, size;
} facts;

int HOST(open)(const char *path, bool writes, bool creates, bool appends, bool waits);
int HOST(duplicate)(int file);
int HOST(stat)(const char *path, bool follows, facts *found);
int HOST(fstat)(int file, facts *found);
int HOST(fchmod)(int file, unsigned mode);
int HOST(lock)(int folder);
int HOST(isatty)(int file);
int HOST(mkdir)(const char *path);
int HOST(rmdir)(const char *path);
int HOST(unlink)(const char *path);
int HOST(rename)(const char *from, const char *to);
/* These return the size of their answer, and write it only if it fits. A listing has a zero byte after each name. */
int HOST(realpath)(const char *path, char *answer, size_t room);
int HOST(readlink)(const char *path, char *answer, size_t room);
int HOST(list)(const char *path, char *answer, size_t room);

/* The program creates only files that must be new. */
int open(const char *path, int flags, ...)
{
    if (flags & O_TRUNC || !(flags & O_CREAT) != !(flags & O_EXCL))
        return with_errno(-ENOTSUP);
    return with_errno(host_open(path, flags & O_WRONLY, flags & O_CREAT, flags & O_APPEND, !(flags & O_NONBLOCK)));
}

/* Descriptors past the standard three cannot be told from Node's own, so they count as not handed to us. */
int fcntl(int file, int command, ...)
{
    if (file > STDERR_FILENO)
        return with_errno(-EBADF);
    return with_errno(command == F_GETFD ? 0 : command == F_DUPFD_CLOEXEC ? host_duplicate(file) : -ENOTSUP);
}

static int describe(int result, const facts *found, struct stat *about)
{
    *about = (struct stat){
        .st_dev = found->device, .st_ino = found->inode, .st_mode = (mode_t)found->mode, .st_size = (off_t)found->size};
    return with_errno(result);
}

int stat(const char *path, struct stat *about)
{
    facts found = {0};
    return describe(host_stat(path, true, &found), &found, about);
}

int lstat(const char *path, struct stat *about)
{
    facts found = {0};
    return describe(host_stat(path, false, &found), &found, about);
}

int fstat(int file, struct stat *about)
{
    facts found = {0};
    return describe(host_fstat(file, &found), &found, about);
}

int access(const char *path, int how)
{
    return with_errno(how == F_OK ? host_stat(path, true, &(facts){0}) : -ENOTSUP);
}

int fchmod(int file, mode_t mode)
{
    return with_errno(host_fchmod(file, mode));
}

int flock(int folder, int how)
{
    return with_errno(how == LOCK_EX ? host_lock(folder) : -ENOTSUP);
}

int isatty(int file)
{
    return host_isatty(file) > 0;
}

int mkdir(const char *path, mode_t mode)
{
    (void)mode;
    return with_errno(host_mkdir(path));
}

int rmdir(const char *path)
{
    return with_errno(host_rmdir(path));
}

int unlink(const char *path)
{
    return with_errno(host_unlink(path));
}

int rename(const char *from, const char *to)
{
    return with_errno(host_rename(from, to));
}

char *realpath(const char *path, char *resolved)
{
    const int length = host_realpath(path, resolved, PATH_MAX);
    if (with_errno(length < PATH_MAX ? length : -ENAMETOOLONG) < 0)
        return NULL;
    resolved[length] = '\0';
    return resolved;
}

ssize_t readlink(const char *path, char *target, size_t room)
{
    const int length = host_readlink(path, target, room);
    return with_errno(length <= (int)room ? length : -ENAMETOOLONG);
}

struct _DIR {
    char *names;
    size_t size, next;
    struct dirent *entry;
};

int closedir(DIR *folder)
{
    free(folder->names);
    free(folder->entry);
    free(folder);
    return 0;
}

DIR *opendir(const char *path)
{
    for (size_t room = 1 << 16;;) {
        DIR *folder = calloc(1, sizeof *folder);
        if (!folder)
            return NULL;
        *folder = (DIR){.names = malloc(room), .entry = calloc(1, sizeof *folder->entry + PATH_MAX)};
        const int size = folder->names && folder->entry ? host_list(path, folder->names, room) : -ENOMEM;
        folder->size = (size_t)size;
        if (size >= 0 && folder->size <= room)
            return folder;
        closedir(folder);
        if (with_errno(size) < 0)
            return NULL;
        room = 2 * (size_t)size;
    }
}

struct dirent *readdir(DIR *folder)
{
    if (folder->next == folder->size)
        return NULL;
    const char *name = folder->names + folder->next;
    folder->next += strlen(name) + 1;
    strlcpy(folder->entry->d_name, name, PATH_MAX);
    return folder->entry;
}

int scandir(const char *path, struct dirent ***list, int (*wanted)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **))
{
    DIR *folder = opendir(path);
    if (!folder)
        return -1;
    /* No name is empty, so each takes two bytes or more. */
    struct dirent **entries = malloc((folder->size / 2 + 1) * sizeof(struct dirent *));
    size_t count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        const size_t size = sizeof *entry + strlen(entry->d_name) + 1;
        if (!wanted(entry))
            continue;
        if (!entries || !(entries[count] = malloc(size)))
            lm_out_of_memory();
        memcpy(entries[count++], entry, size);
    }
    closedir(folder);
    qsort(entries, count, sizeof(struct dirent *), (int (*)(const void *, const void *))compare);
    *list = entries;
    return (int)count;
}

/* lcms2 and FreeType refer to `remove` and `fopen`. Without these two, those would bring in wasi-libc's own `open`. */
int remove(const char *path)
{
    return unlink(path);
}

int __wasilibc_open_nomode(const char *path, int flags)
{
    return open(path, flags);
}
