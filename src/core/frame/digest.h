/* digest.h: what a golden keeps of its Frame, so that a later one can be told from it. docs/causes.md has the format.
 */
#ifndef LM_CORE_FRAME_DIGEST_H
#define LM_CORE_FRAME_DIGEST_H

#include "core/frame/values.h"

enum { LM_DIGEST_VERSION = 1 };

typedef struct {
    const char *name; /* may be NULL */
    const cJSON *values;
} lm_digest_material;

typedef struct {
    const char *label;
    size_t parent; /* an earlier one's position; the first is the scene, and its own parent */
    const cJSON *values;
    LM_LIST(lm_digest_material) materials; /* by part */
    lm_bounds bounds;                      /* of what it draws, in its own space */
    bool has_bounds;
} lm_digest_object;

/* Its values are those of values.h, without the defaults. */
typedef struct {
    const cJSON *frame;
    LM_LIST(lm_digest_object) objects; /* one of a Frame has them by id */
    const char *canvas; /* a screenshot's has only this: a hash of the canvas that was captured with it */
} lm_digest;

/* The frame must have been evaluated in full. */
lm_digest lm_digest_of(lm_arena *arena, const lm_frame *frame);
/* One line for each object and material, so that a change reads well in a diff. */
void lm_digest_write(lm_text *out, const lm_digest *digest);
bool lm_digest_read(lm_arena *arena, const lm_document *document, lm_digest *digest, lm_error *err);

#endif
