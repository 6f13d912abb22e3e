/* glsl.h: WebGL's GLSL as Mesa's core context must be given it. */
#ifndef LM_SOURCE_REPLAY_PLAY_GLSL_H
#define LM_SOURCE_REPLAY_PLAY_GLSL_H

#include "source/replay/play/stages.h"
#include "source/replay/recording.h"

enum { LM_ID_BITS = 11, LM_ID_BASE = 1 << LM_ID_BITS };

typedef struct {
    /* A core context drops a point whose centre is off the viewport, where WebGL draws what reaches onto it. This
     * halves x and y, for a viewport of twice the size. */
    bool guards_points;
    /* The first output gets the uniform lm_id and the instance in place of a colour. Each is in two parts, of so many
     * bits as mediump holds. */
    bool writes_ids;
    bool skips_tone_mapping; /* three.js's, which turns NaN into 0 */
    /* The first output gets this stage's colour and an alpha of 1, or zeros where the shader has no such stage. */
    lm_shown_stage stage;
} lm_glsl_variant;

/* Lines keep their numbers. */
const char *lm_webgl_glsl(lm_arena *arena, const lm_shader *shader, bool is_vertex, bool mediump,
                          lm_glsl_variant variant);

#endif
