/* texture_cache.h: textures of half floats that are dear to draw, kept between runs. */
#ifndef LM_GL_TEXTURE_CACHE_H
#define LM_GL_TEXTURE_CACHE_H

#include "core/base/bytes.h"
#include "gl/target.h"

/* From everything that decides the texels, but for the driver, which this adds. */
const char *lm_texture_cache_key(lm_arena *arena, const lm_bytes *parts, size_t count);
/* Fills a target of GL_RGBA16F. False if it is not there. */
bool lm_texture_cache_load(const char *key, const lm_target *target);
void lm_texture_cache_store(const char *key, const lm_target *target);

#endif
