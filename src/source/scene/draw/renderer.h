/* renderer.h: what the scene renderer keeps in GL between frames. It makes each program, buffer and texture once for
 * all scenes, and finds them by address, so a scene that was drawn must live until the context is closed. */
#ifndef LM_SOURCE_SCENE_DRAW_RENDERER_H
#define LM_SOURCE_SCENE_DRAW_RENDERER_H

#include "core/base/limits.h"
#include "core/base/schedule.h"
#include "core/image/plane.h"
#include "gl/context.h"
#include "gl/target.h"
#include "source/scene/draw/buffers.h"
#include "source/scene/draw/program.h"
#include "source/scene/draw/textures.h"

/* A picture is drawn into `scene`, and finished into `output`. */
typedef struct {
    lm_target scene, output;
} lm_canvas;

typedef struct {
    lm_canvas picture, redraw;
    lm_canvas transmitted; /* what glass shows */
    lm_target ids, traced, traced_mean, loops, shadows[LM_MAX_SHADOWS];
    lm_canvas unblurred; /* a variance shadow map before its blur, and after half of it */
    lm_target post[LM_MAX_POST_BUFFERS], post_samples;
    lm_target before_post; /* the scene, with its samples averaged */
    lm_target checkpoint;  /* a part of the canvas, before the first draw that changed */
} lm_targets;

typedef struct {
    lm_fingerprint fingerprint;
    lm_extent reach;
} lm_kept_draw;

/* What the targets hold from earlier pictures. A fingerprint of zero matches nothing. */
typedef struct {
    lm_map known; /* for core/frame/fingerprints.h */
    lm_fingerprint shadows[LM_MAX_SHADOWS], transmitted;
    /* The last picture, which is in the canvas's output or in `before_post`. */
    lm_fingerprint surroundings;
    LM_LIST(lm_kept_draw) draws;
    struct {
        lm_fingerprint fingerprint; /* of the surroundings and the first `count` draws */
        size_t count;
        lm_extent extent;
    } checkpoint;
    lm_parts post; /* the buffers of post-processing */
} lm_kept;

typedef struct {
    lm_programs programs;
    lm_buffers buffers;
    lm_textures textures;
    lm_targets targets;
    lm_map light_kinds;
    lm_map env_maps; /* the targets that env_maps.h has made */
    bool reuses;
    lm_kept kept;
    uint64_t pass_count;
    /* If set, it is called when the next picture's first draw is so slow that Mesa's shader cache must lack it. */
    void (*on_cold_cache)(void *listener);
    void *cold_cache_listener;
} lm_renderer;

/* Opens the context if need be, and lives until that is closed. NULL, with status 3, when there is no GL. */
lm_renderer *lm_renderer_of(lm_gl_context *context, lm_error *err);

#endif
