#include "platform/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/memfd.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/path.h"
#include "platform/bundle.h"

void *lm_library_open(const char *file)
{
    lm_arena scratch = {0};
    void *handle =
        dlopen(LM_IS_BUNDLED ? lm_path_join(&scratch, lm_bundle_folder(&scratch, "lib"), file) : file, RTLD_LAZY);
    lm_arena_release(&scratch);
    return handle;
}

bool lm_library_find(const lm_library *library, const char *name, void *function, lm_error *err)
{
    if (lm_failed(err))
        return false;
    void *handle = NULL;
    for (size_t i = 0; !handle && i < LM_COUNT(library->files) && library->files[i]; i++)
        handle = lm_library_open(library->files[i]);
    void *address = handle ? dlsym(handle, name) : NULL;
    memcpy(function, &address, sizeof address);
    if (address)
        return true;
    lm_arena scratch = {0};
    const char *install = lm_format(&scratch, "on Debian or Ubuntu: sudo apt-get install %s", library->package);
    lm_fail_machine(err, NULL, LM_IS_BUNDLED ? LM_BUNDLE_HINT : install,
                    "reading it needs the %s library, which could not be loaded", library->name);
    lm_arena_release(&scratch);
    return false;
}

static void close_descriptor(void *descriptor)
{
    close(*(int *)descriptor);
}

const char *lm_library_path_to(lm_arena *arena, lm_bytes bytes, lm_error *err)
{
    int *descriptor = LM_NEW(arena, int, 1);
    /* glibc has memfd_create only from 2.27. */
    *descriptor = (int)syscall(SYS_memfd_create, "lookmeter", MFD_CLOEXEC);
    bool is_good = *descriptor >= 0;
    if (is_good)
        lm_arena_defer(arena, close_descriptor, descriptor);
    for (size_t done = 0; is_good && done < bytes.size;) {
        const ssize_t written = write(*descriptor, bytes.data + done, bytes.size - done);
        is_good = written > 0;
        done += (size_t)written;
    }
    const char *path = lm_format(arena, "/proc/self/fd/%d", *descriptor);
    if (is_good && access(path, R_OK) == 0)
        return path;
    lm_fail_machine(err, NULL, "check that /proc is mounted and that memory is free",
                    "it could not be copied to a file in memory: %s", strerror(errno));
    return NULL;
}
