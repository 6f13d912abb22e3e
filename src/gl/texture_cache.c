#include "gl/texture_cache.h"

#include <string.h>

#include "platform/cache.h"

static size_t bytes_of(const lm_target *target)
{
    return target->shape.width * target->shape.height * 4 * sizeof(uint16_t);
}

const char *lm_texture_cache_key(lm_arena *arena, const lm_bytes *parts, size_t count)
{
    const char *driver = lm_format(arena, "%s %s", lm_gl.GetString(GL_VERSION), lm_gl.GetString(GL_RENDERER));
    lm_bytes *all = LM_NEW(arena, lm_bytes, count + 1);
    memcpy(all, parts, count * sizeof *all);
    all[count] = (lm_bytes){(const uint8_t *)driver, strlen(driver)};
    return lm_cache_key(arena, all, count + 1);
}

bool lm_texture_cache_load(const char *key, const lm_target *target)
{
    lm_arena scratch = {0};
    const lm_bytes texels = lm_cache_read(&scratch, key);
    const bool is_there = texels.size == bytes_of(target);
    if (is_there)
        lm_gl.TextureSubImage2D(target->color, 0, 0, 0, (GLsizei)target->shape.width, (GLsizei)target->shape.height,
                                GL_RGBA, GL_HALF_FLOAT, texels.data);
    lm_arena_release(&scratch);
    return is_there;
}

void lm_texture_cache_store(const char *key, const lm_target *target)
{
    lm_arena scratch = {0};
    uint8_t *texels = lm_alloc(&scratch, bytes_of(target), 1);
    lm_gl.PixelStorei(LM_PACK_INVERT, GL_FALSE);
    lm_gl.GetTextureImage(target->color, 0, GL_RGBA, GL_HALF_FLOAT, (GLsizei)bytes_of(target), texels);
    lm_cache_write(key, (lm_bytes){texels, bytes_of(target)});
    lm_arena_release(&scratch);
}
