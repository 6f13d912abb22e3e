/* glsl.h: the chunks of the folder glsl, embedded by scripts/embed-glsl. Ours start with "lm_"; the rest answer to the
 * names that a ShaderMaterial may include. */
#ifndef LM_SOURCE_SCENE_DRAW_GLSL_H
#define LM_SOURCE_SCENE_DRAW_GLSL_H

#include <stddef.h>

typedef struct {
    const char *name, *text;
} lm_glsl_chunk;

extern const lm_glsl_chunk lm_glsl_chunks[];
extern const size_t lm_glsl_chunk_count;

#endif
