#include "platform/looks_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/look/read.h"
#include "platform/lock.h"
#include "platform/stage.h"

/* The lock makes one name safe to share, so the next edit can remove what a killed one left. */
static const char hidden_name[] = ".lookmeter-edits.tmp";

/* Another process may remove the file between the look and the read, when it drops the last edit. */
static const lm_document *read_edits_if_any(lm_arena *arena, const char *path, lm_error *err)
{
    for (int tries_left = 2; lm_file_exists(path); tries_left--) {
        lm_error lost_race = {0};
        lm_bytes bytes;
        if (lm_file_read(arena, path, &bytes, tries_left ? &lost_race : err))
            return lm_document_parse(arena, path, bytes, err);
        if (!tries_left)
            break;
    }
    return NULL;
}

const lm_looks *lm_looks_load(lm_arena *arena, const char *path, lm_error *err)
{
    const lm_document *document = lm_document_read(arena, path, err);
    if (!document)
        return NULL;
    const lm_document *edits = read_edits_if_any(arena, lm_looks_edits_path(arena, path), err);
    return lm_failed(err) ? NULL : lm_looks_read(arena, document, edits, err);
}

/* Where a link leads, or NULL if this is no link. */
static const char *link_target(lm_arena *arena, const char *path)
{
    struct stat about;
    char target[PATH_MAX];
    return lstat(path, &about) == 0 && S_ISLNK(about.st_mode) && realpath(path, target) ? lm_copy_text(arena, target)
                                                                                        : NULL;
}

bool lm_looks_lock(lm_arena *arena, const char *path, lm_error *err)
{
    const char *edits = lm_looks_edits_path(arena, path), *target = link_target(arena, edits);
    const char *file = target ? target : edits;
    if (!lm_lock_folders_of(arena, (lm_strings){.items = &file, .count = 1}, err))
        return false;
    unlink(lm_path_beside(arena, file, hidden_name));
    return true;
}

bool lm_looks_write_edits(lm_editor *editor, lm_error *err)
{
    const char *path = lm_looks_edits_path(editor->arena, editor->looks->document->path);
    const lm_bytes file = lm_editor_file(editor);
    const bool empty = lm_editor_is_empty(editor);
    if (empty && !editor->looks->edits)
        return true;
    /* Removing a linked file would leave the link dangling. */
    if (!empty || link_target(editor->arena, path))
        return lm_file_replace(path, hidden_name, file, err);
    if (unlink(path) != 0 && errno != ENOENT)
        return lm_fail_machine(err, path, "check the folder's permissions", "cannot remove: %s", strerror(errno));
    lm_sync_folder_of(path);
    return true;
}
