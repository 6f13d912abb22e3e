#include "platform/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"

typedef struct {
    const char *file;
    dev_t device;
    ino_t inode;
    int descriptor;
} folder;

static int by_identity(const void *first, const void *second)
{
    const folder *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->inode > b->inode) - (a->inode < b->inode);
}

static void unlock(void *held)
{
    close(((const folder *)held)->descriptor);
}

static bool fail_to_lock(const char *file, lm_error *err)
{
    return lm_fail_machine(err, file, "keep it in a local folder that you may read and write",
                           "cannot lock its folder: %s", strerror(errno));
}

bool lm_lock_folders_of(lm_arena *arena, lm_strings files, lm_error *err)
{
    folder *folders = LM_NEW(arena, folder, files.count);
    for (size_t i = 0; i < files.count; i++) {
        struct stat about;
        if (stat(lm_path_beside(arena, files.items[i], "."), &about) != 0)
            return fail_to_lock(files.items[i], err);
        folders[i] = (folder){files.items[i], about.st_dev, about.st_ino, -1};
    }
    /* Each once, and in one order for every run, or two could wait for each other. */
    qsort(folders, files.count, sizeof *folders, by_identity);
    for (folder *each = folders; each < folders + files.count; each++) {
        if (each > folders && by_identity(each - 1, each) == 0)
            continue;
        each->descriptor = open(lm_path_beside(arena, each->file, "."), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (each->descriptor >= 0)
            lm_arena_defer(arena, unlock, each);
        if (each->descriptor < 0 || flock(each->descriptor, LOCK_EX) != 0)
            return fail_to_lock(each->file, err);
    }
    return true;
}
