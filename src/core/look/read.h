/* read.h: reading a looks file and its edits file. */
#ifndef LM_CORE_LOOK_READ_H
#define LM_CORE_LOOK_READ_H

#include "core/look/looks.h"

/* `edits` may be NULL. NULL on failure. */
const lm_looks *lm_looks_read(lm_arena *arena, const lm_document *document, const lm_document *edits, lm_error *err);

#endif
