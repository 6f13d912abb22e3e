/* shader_cache.h: where Mesa keeps compiled shaders between runs. */
#ifndef LM_GL_SHADER_CACHE_H
#define LM_GL_SHADER_CACHE_H

/* Before Mesa starts. It turns the cache off where it cannot be used, which costs time and changes no pixel. */
void lm_shader_cache_prepare(void);

#endif
