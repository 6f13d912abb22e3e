/* Where a light points, and what its shadow map sees. */
#include "core/frame/frame.h"

lm_vec3 lm_light_direction(const lm_frame_light *light)
{
    return lm_vec3_normalize(light->type == LM_LIGHT_HEMISPHERE ? light->position
                                                                : lm_vec3_sub(light->position, light->state.target));
}

typedef struct {
    lm_vec3 ahead, up;
} cube_face;

/* The faces of an older release's map, which is a sheet of 4 by 2 tiles. */
static const cube_face tile_faces[6] = {{{1, 0, 0}, {0, 1, 0}},  {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
                                        {{0, 0, -1}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}},  {{0, -1, 0}, {0, 0, -1}}};

/* GL's cube faces, in its order. */
static const cube_face cube_faces[6] = {{{1, 0, 0}, {0, -1, 0}},  {{-1, 0, 0}, {0, -1, 0}}, {{0, 1, 0}, {0, 0, 1}},
                                        {{0, -1, 0}, {0, 0, -1}}, {{0, 0, 1}, {0, -1, 0}},  {{0, 0, -1}, {0, -1, 0}}};

void lm_shadow_set_views(lm_frame_shadow *shadow, const lm_frame_light *light, int revision)
{
    const cube_face *faces = LM_BEFORE(revision, DEPTH_SHADOWS) ? tile_faces : cube_faces;
    const lm_shadow_state *given = &light->state.shadow;
    const bool has_range = light->type != LM_LIGHT_DIRECTIONAL && light->state.distance != 0;
    const lm_camera_state camera = {.fov = light->type == LM_LIGHT_SPOT ? 2 * light->state.angle * given->focus : 90,
                                    .near = given->near,
                                    .far = has_range ? light->state.distance : given->far,
                                    .zoom = given->zoom,
                                    .left = given->left,
                                    .right = given->right,
                                    .top = given->top,
                                    .bottom = given->bottom};
    if (light->type == LM_LIGHT_POINT) {
        shadow->view_count = LM_COUNT(cube_faces);
        for (size_t i = 0; i < LM_COUNT(cube_faces); i++) {
            const lm_mat4 world =
                lm_mat4_look_at(light->position, lm_vec3_add(light->position, faces[i].ahead), faces[i].up);
            shadow->views[i] = lm_view_perspective(&world, &camera, 1);
        }
        return;
    }
    const lm_mat4 world = lm_mat4_look_at(light->position, light->state.target, (lm_vec3){0, 1, 0});
    shadow->view_count = 1;
    shadow->views[0] = light->type == LM_LIGHT_SPOT
                           ? lm_view_perspective(&world, &camera, given->map_size[0] / given->map_size[1])
                           : lm_view_orthographic(&world, &camera);
}
