#include "source/scene/draw/env_maps.h"

#include "source/scene/draw/prefilter.h"
#include "source/scene/draw/set_uniform.h"

static bool is_ready_made(lm_env_map map)
{
    return map.texture->mapping == (map.is_blurred ? LM_MAPPING_PREFILTERED : LM_MAPPING_CUBE);
}

/* A texture may be a short-lived copy, so it is known by its bitmap and by what else decides the result. */
static lm_target *target_of(lm_renderer *renderer, lm_env_map map)
{
    const lm_texture *texture = map.texture;
    const uintptr_t key[] = {(uintptr_t)texture->bitmap, map.is_blurred, lm_texture_settings(texture)};
    lm_target *target = lm_map_get(&renderer->env_maps, key, sizeof key);
    if (!target)
        lm_map_put(&renderer->env_maps, key, sizeof key, target = LM_NEW(renderer->env_maps.arena, lm_target, 1));
    return target;
}

/* As in three.js, the cube has the panorama's kind of texel, and is as high. */
static bool make_cube(const lm_pass *pass, const lm_texture *texture, lm_target *cube, lm_error *err)
{
    static const float faces[6][9] = {{0, 0, -1, 0, -1, 0, 1, 0, 0}, {0, 0, 1, 0, -1, 0, -1, 0, 0},
                                      {1, 0, 0, 0, 0, 1, 0, 1, 0},   {1, 0, 0, 0, 0, -1, 0, -1, 0},
                                      {1, 0, 0, 0, -1, 0, 0, 0, 1},  {-1, 0, 0, 0, -1, 0, 0, 0, -1}};
    const size_t side = lm_env_map_side(texture, false);
    const GLenum format = texture->bitmap->floats ? GL_RGBA16F : texture->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    const lm_target_shape shape = {
        side, side, format, 1, .is_cube = true, .has_mipmaps = texture->min_filter > LM_FILTER_LINEAR};
    lm_pass face = lm_pass_over(pass, 0, 0, side, side);
    lm_variant variant;
    lm_variant_of_filter(&variant, "lm_unfold");
    if (!lm_target_bind(cube, shape, err) || !lm_pass_use(&face, &variant, err))
        return false;
    lm_texture sharp = *texture;
    if (sharp.min_filter == LM_FILTER_LINEAR_MIPMAP_LINEAR)
        sharp.min_filter = LM_FILTER_LINEAR;
    lm_textures_bind(&pass->renderer->textures, 0, &sharp);
    lm_gl.Enable(GL_FRAMEBUFFER_SRGB);
    for (size_t i = 0; i < LM_COUNT(faces); i++) {
        lm_target_choose_image(cube, i, 0);
        lm_gl.UniformMatrix3fv(lm_pass_uniform(&face, "face"), 1, GL_FALSE, faces[i]);
        lm_pass_cover(&face, &variant, (double[]){2, 0, 0, 0, 2, 0, -1, -1, 1}, err);
    }
    lm_gl.Disable(GL_FRAMEBUFFER_SRGB);
    if (shape.has_mipmaps)
        lm_gl.GenerateTextureMipmap(cube->color);
    return !lm_failed(err);
}

bool lm_env_map_prepare(const lm_pass *pass, lm_env_map map, lm_error *err)
{
    lm_target *target = map.texture && !is_ready_made(map) ? target_of(pass->renderer, map) : NULL;
    if (!target || target->framebuffer)
        return true;
    if (lm_env_map_check(map.texture, map.is_blurred, err) &&
        (map.is_blurred ? lm_prefilter : make_cube)(pass, map.texture, target, err))
        return true;
    lm_target_release(target);
    return false;
}

void lm_env_map_bind(const lm_pass *pass, lm_env_map map)
{
    const lm_program *program = pass->program;
    const GLint unit = lm_gl_program_unit(&program->gl, "lmEnvMap");
    if (unit < 0)
        return;
    lm_textures *textures = &pass->renderer->textures;
    if (is_ready_made(map)) {
        lm_textures_bind(textures, unit, map.texture);
    } else {
        lm_textures_bind_handle(unit, map.is_blurred ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP,
                                target_of(pass->renderer, map)->color);
        if (!map.is_blurred)
            lm_textures_sample_as(textures, unit, map.texture);
    }
    const lm_mat4 rotation = lm_env_map_rotation(&map, pass->frame->state.renderer.revision);
    lm_set_axes(program->at.lmEnvRotation, &rotation);
    LM_SET(program->at.lmEnvIntensity, map.surround.intensity);
    const size_t side = lm_env_map_side(map.texture, map.is_blurred);
    if (map.is_blurred)
        lm_atlas_describe(program, side, is_ready_made(map) ? map.texture->bitmap->height : 4 * side);
}
