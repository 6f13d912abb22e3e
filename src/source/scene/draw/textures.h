/* textures.h: textures in GL's hands. A bitmap is uploaded once for each way of storing it, however it is sampled. */
#ifndef LM_SOURCE_SCENE_DRAW_TEXTURES_H
#define LM_SOURCE_SCENE_DRAW_TEXTURES_H

#include "core/base/map.h"
#include "core/frame/material.h"
#include "gl/gl.h"

typedef enum { LM_TABLE_DFG, LM_TABLE_LTC_MATRIX, LM_TABLE_LTC_WEIGHT, LM_TABLE_COUNT } lm_shading_table;

/* Ready for use when zeroed. */
typedef struct {
    lm_arena arena;
    lm_map uploads, samplers;
    LM_LIST(GLuint) handles, sampler_handles;
    GLuint tables[LM_TABLE_COUNT];
} lm_textures;

/* NULL binds transparent black, as three.js does for a sampler with no texture. */
void lm_textures_bind(lm_textures *textures, GLint unit, const lm_texture *texture);
/* Gives the unit that texture's filters and wrapping. */
void lm_textures_sample_as(lm_textures *textures, GLint unit, const lm_texture *texture);
/* See dfg.h and ltc.h. */
void lm_textures_bind_table(lm_textures *textures, GLint unit, lm_shading_table table);
/* One of our own, which is sampled by its own settings. */
void lm_textures_bind_handle(GLint unit, GLenum target, GLuint handle);
/* The settings that change what is read from its bitmap, as one number. */
uint32_t lm_texture_settings(const lm_texture *texture);
GLenum lm_texture_target(const lm_texture *texture);
void lm_textures_clear(lm_textures *textures);

#endif
