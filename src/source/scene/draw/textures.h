/* textures.h: textures in GL's hands. A bitmap is uploaded once for each way of storing it, however it is sampled. */
#ifndef LM_SOURCE_SCENE_DRAW_TEXTURES_H
#define LM_SOURCE_SCENE_DRAW_TEXTURES_H

#include "core/base/map.h"
#include "core/frame/material.h"
#include "gl/gl.h"

/* Ready for use when zeroed. */
typedef struct {
    lm_arena arena;
    lm_map uploads, samplers;
    LM_LIST(GLuint) handles, sampler_handles;
    GLuint dfg;
} lm_textures;

/* NULL binds transparent black, as three.js does for a sampler with no texture. */
void lm_textures_bind(lm_textures *textures, GLint unit, const lm_texture *texture);
/* The table that a standard material's specular reads. */
void lm_textures_bind_dfg(lm_textures *textures, GLint unit);
/* One of our own, which is sampled by its own settings. */
void lm_textures_bind_handle(GLint unit, GLenum target, GLuint handle);
void lm_textures_clear(lm_textures *textures);

#endif
