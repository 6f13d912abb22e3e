#include "core/frame/env_map.h"

#include <stdio.h>

#include "core/base/limits.h"

enum { LEAST_BLURRED_SIDE = 16 };

static bool surrounds(const lm_texture *texture)
{
    return texture && texture->bitmap && texture->mapping != LM_MAPPING_UV;
}

lm_env_map lm_env_map_of_material(const lm_frame *frame, const lm_frame_material *material)
{
    const int revision = frame->state.renderer.revision;
    const unsigned type = 1U << material->type;
    const unsigned lit =
        LM_BEFORE(revision, MATTE_ENVIRONMENT) ? LM_TYPE(STANDARD) : LM_TYPES_REFLECTING & LM_TYPES_LIT;
    const lm_texture *own = type & LM_TYPES_REFLECTING ? material->maps[LM_MAP_ENVIRONMENT] : NULL;
    lm_env_map map = {own, true, {material->state.env_map_intensity, material->state.env_map_rotation, 0}};
    if (own) {
        map.is_blurred = material->type == LM_MATERIAL_STANDARD || own->mapping == LM_MAPPING_PREFILTERED;
    } else {
        map.texture = frame->environment;
        map.surround = LM_BEFORE(revision, ENVIRONMENT_INTENSITY)
                           ? (lm_surround){map.surround.intensity, frame->state.environment.rotation, 0}
                           : frame->state.environment;
    }
    return surrounds(map.texture) && (!map.is_blurred || type & lit) ? map : (lm_env_map){0};
}

lm_env_map lm_env_map_of_background(const lm_frame *frame)
{
    const lm_texture *texture = frame->background_texture;
    if (!surrounds(texture))
        return (lm_env_map){0};
    return (lm_env_map){texture, frame->state.backdrop.blurriness > 0 || texture->mapping == LM_MAPPING_PREFILTERED,
                        frame->state.backdrop};
}

lm_mat4 lm_env_map_rotation(const lm_env_map *map, int revision)
{
    const bool negates_angles = LM_BEFORE(revision, INVERSE_ROTATION);
    lm_quat turn = lm_quat_from_euler(lm_vec3_scale(map->surround.rotation, lm_radians(negates_angles ? -1 : 1)));
    turn.w *= negates_angles ? 1 : -1;
    const lm_mat4 rotation = lm_mat4_compose((lm_vec3){0}, turn, (lm_vec3){1, 1, 1});
    lm_mat4 mirror = LM_MAT4_IDENTITY;
    mirror.m[0] = map->texture->is_mirrored && !map->is_blurred ? -1 : 1;
    return lm_mat4_multiply(&mirror, &rotation);
}

size_t lm_env_map_side(const lm_texture *texture, bool is_blurred)
{
    const lm_bitmap *bitmap = texture->bitmap;
    const bool is_panorama = texture->mapping == LM_MAPPING_EQUIRECTANGULAR;
    /* An atlas is four faces high, but r139's lacks the 32 empty rows at its top. */
    if (texture->mapping == LM_MAPPING_PREFILTERED)
        return (bitmap->height + (bitmap->height > 32 && bitmap->height % 64 == 32 ? 32 : 0)) / 4;
    if (!is_blurred)
        return is_panorama ? bitmap->height : bitmap->width;
    size_t side = LEAST_BLURRED_SIDE;
    while (2 * side <= bitmap->width / (is_panorama ? 4 : 1))
        side *= 2;
    return side;
}

bool lm_env_map_check(const lm_texture *texture, bool is_blurred, lm_error *err)
{
    const bool is_panorama = texture->mapping == LM_MAPPING_EQUIRECTANGULAR;
    const int most = is_blurred ? LM_MAX_PREFILTERED_SIDE : LM_MAX_CUBE_SIDE;
    if (texture->mapping == LM_MAPPING_PREFILTERED || lm_env_map_side(texture, is_blurred) <= (size_t)most)
        return true;
    const int width = !is_panorama ? most : is_blurred ? 4 * most : 2 * most;
    char hint[64];
    (void)snprintf(hint, sizeof hint, "scale it down to %d×%d", width, is_panorama ? width / 2 : width);
    return lm_fail(err, NULL, hint, "a %s of %zu×%zu is too large to %s", is_panorama ? "panorama" : "cube face",
                   texture->bitmap->width, is_panorama ? texture->bitmap->height : texture->bitmap->width,
                   is_blurred ? "blur" : "show");
}
