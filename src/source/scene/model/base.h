/* base.h: another source that a scene stands on: a recording. The base makes the frames and draws them, and the scene
 * holds only what its files change in each. */
#ifndef LM_SOURCE_SCENE_MODEL_BASE_H
#define LM_SOURCE_SCENE_MODEL_BASE_H

#include "source/scene/model/material.h"
#include "source/source.h"

/* How the files of such sources are told and opened. */
typedef struct {
    bool (*recognises)(lm_bytes file);
    /* `memory` holds the bytes. It is released if the source has no use for them. NULL on failure. */
    const lm_source *(*open)(void *host, const char *path, lm_bytes file, lm_arena *memory, lm_error *err);
    void *host;
} lm_base_opener;

/* One entry of "overrides". Constants are bindings too, as what they replace differs from moment to moment. */
typedef struct {
    lm_cursor at;                /* its key is the pattern */
    const lm_expr *visible;      /* may be NULL */
    lm_bindings light, material; /* of an lm_light_state and an lm_material_state */
    lm_uniforms uniforms;
} lm_base_override;

typedef struct {
    const lm_source *source; /* NULL for a scene that stands alone. Its objects are the scene's nodes, id for id. */
    LM_LIST(lm_base_override) overrides;
    lm_bindings renderer; /* of an lm_frame_state */
} lm_base;

typedef enum { LM_REACH_NONE, LM_REACH_INSIDE, LM_REACH_NAMED } lm_reach;
/* By id: whether the override's pattern fits an object or one above it. Returns whether it fits any. */
bool lm_base_override_reach(const lm_base_override *override, lm_objects objects, lm_reach *reach);

/* The way out of whatever a recording cannot do. */
#define LM_BASE_WAY_OUT "change the app and capture it again, or extend its export"

#endif
