/* document.h: a JSON file, as people type it: UTF-8 with or without a BOM, any line ends, comments and trailing
 * commas. What cJSON would misread in silence (a repeated key, \u0000, 1e999, 010) is an error. */
#ifndef LM_CORE_BASE_DOCUMENT_H
#define LM_CORE_BASE_DOCUMENT_H

#include <cJSON.h>

#include "core/base/bytes.h"
#include "core/base/error.h"

typedef struct {
    const char *path;
    const char *text; /* with comments blanked, kept to find the line of a value */
    const cJSON *root;
} lm_document;

/* The document lives as long as the arena. `path` names the bytes in messages. NULL on failure. */
const lm_document *lm_document_parse(lm_arena *arena, const char *path, lm_bytes bytes, lm_error *err);

/* "scenes/dusk.json:12: $.cameras.wide.fov". It searches the document, so it is for messages only. */
const char *lm_document_place(lm_arena *arena, const lm_document *document, const cJSON *node);

#endif
