/* editor.h: changing looks. Only the edits file is written, never the looks file, and nothing is written before the
 * commit. The editor holds the lock from before it reads until the arena `lock` is released. */
#ifndef LM_CORE_LOOK_EDITOR_H
#define LM_CORE_LOOK_EDITOR_H

#include "core/look/looks.h"
#include "platform/edits_store.h"

typedef struct {
    lm_arena *arena;
    lm_store *store;
    const lm_looks *looks; /* as they were on opening */
    cJSON *root;           /* the edits file to be */
} lm_editor;

/* No failure below has a place, unless it lies in a file. */
bool lm_editor_open(lm_arena *arena, lm_arena *lock, const char *path, lm_editor *editor, lm_error *err);

/* `index` is the look's position. A value that the look has without edits takes the edit away. */
bool lm_editor_set(lm_editor *editor, size_t index, lm_look_key key, const char *typed, lm_error *err);
void lm_editor_reset(lm_editor *editor, size_t index, lm_look_section section);
/* Also takes the name of a look that has gone from the file and left edits behind. */
bool lm_editor_revert(lm_editor *editor, const char *name, lm_error *err);
bool lm_editor_save(lm_editor *editor, size_t index, const char *new_name, lm_error *err);
void lm_editor_bake(lm_editor *editor, size_t index);

/* The looks as they would be after the commit. NULL on failure. */
const lm_looks *lm_editor_preview(lm_editor *editor, lm_error *err);
/* Writes what a preview showed. An edits file with nothing left in it is removed. */
bool lm_editor_commit(lm_editor *editor, lm_error *err);

/* One section of a look, spelt as in a looks file. */
cJSON *lm_look_section_to_json(lm_arena *arena, const lm_look *look, lm_look_section section);

#endif
