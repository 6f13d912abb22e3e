/* editor.h: changing looks, by making a new edits file. The looks file is never changed. */
#ifndef LM_CORE_LOOK_EDITOR_H
#define LM_CORE_LOOK_EDITOR_H

#include "core/look/looks.h"

typedef struct {
    lm_arena *arena;
    const lm_looks *looks; /* as they were at the start */
    cJSON *root;           /* the edits file to be */
} lm_editor;

/* No failure below has a place, unless it lies in a file. */
lm_editor lm_editor_start(lm_arena *arena, const lm_looks *looks);

/* `index` is the look's position. A value that the look has without edits takes the edit away. */
bool lm_editor_set(lm_editor *editor, size_t index, lm_look_key key, const char *typed, lm_error *err);
void lm_editor_reset(lm_editor *editor, size_t index, lm_look_section section);
/* Also takes the name of a look that has gone from the file and left edits behind. */
bool lm_editor_revert(lm_editor *editor, const char *name, lm_error *err);
bool lm_editor_save(lm_editor *editor, size_t index, const char *new_name, lm_error *err);
void lm_editor_bake(lm_editor *editor, size_t index);

/* The looks as they would be with the new edits file. NULL on failure. */
const lm_looks *lm_editor_preview(lm_editor *editor, lm_error *err);
/* That file, and whether it holds nothing but its format's version. Ask in this order. */
lm_bytes lm_editor_file(lm_editor *editor);
bool lm_editor_is_empty(const lm_editor *editor);

/* One section of a look, spelt as in a looks file. */
cJSON *lm_look_section_to_json(lm_arena *arena, const lm_look *look, lm_look_section section);

#endif
