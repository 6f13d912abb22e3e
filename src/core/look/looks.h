/* looks.h: a looks file, with the edits file beside it, read and resolved. It lives in one arena. */
#ifndef LM_CORE_LOOK_LOOKS_H
#define LM_CORE_LOOK_LOOKS_H

#include "core/look/look.h"

#define LM_DEFAULT_LOOK "default"

typedef struct {
    const lm_document *document;
    const lm_document *edits; /* NULL when there is no edits file */
    lm_look authored;
    lm_look written_baseline; /* the file's own, before any bake */
    lm_look baseline;
    const char *baked_from; /* NULL unless the baseline is a baked one */
    /* At least one: the file's in order, then from `first_saved` on those saved in the edits file. */
    LM_LIST(lm_look) looks;
    LM_LIST(lm_look) pristine; /* the same, without their edits */
    size_t first_saved;
    lm_warnings warnings; /* about the files; each look has its own */
} lm_looks;

/* Whether a document is meant as a looks file. */
bool lm_looks_recognises(lm_cursor root);

/* The position of a look. Fails, with no place and LM_NONE, if there is none by that name. */
size_t lm_looks_find(const lm_looks *looks, const char *name, lm_error *err);

/* "club.looks.json" gives "club.looks.edits.json". */
const char *lm_looks_edits_path(lm_arena *arena, const char *path);

#endif
