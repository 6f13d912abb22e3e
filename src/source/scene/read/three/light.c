/* light.c: lights, their shadows and their targets. */
#include "core/base/limits.h"
#include "source/scene/read/three/reader.h"

static void read_shadow(lm_cursor at, lm_shadow_state *shadow, lm_error *err)
{
    lm_three_number(at, "intensity", &shadow->intensity, err);
    lm_three_number(at, "bias", &shadow->bias, err);
    lm_three_number(at, "normalBias", &shadow->normal_bias, err);
    lm_three_number(at, "radius", &shadow->radius, err);
    if (lm_cursor_given(lm_cursor_key(at, "blurSamples")))
        shadow->blur_samples = (double)lm_cursor_whole(lm_cursor_key(at, "blurSamples"), 1, LM_MAX_BLUR_SAMPLES, err);
    lm_three_number(at, "focus", &shadow->focus, err);
    lm_three_numbers(at, "mapSize", shadow->map_size, 2, err);
    LM_EACH (side, lm_cursor_key(at, "mapSize"))
        lm_cursor_number_in(side, 1, LM_MAX_PICTURE_SIDE, err);

    const lm_cursor camera = lm_cursor_key(at, "camera");
    if (!lm_cursor_given(camera))
        return;
    /* A camera in the file replaces the light's own, so what it leaves out is a plain camera's default. */
    shadow->near = lm_cursor_number_or(lm_cursor_key(camera, "near"), 0.1, err);
    shadow->far = lm_cursor_number_or(lm_cursor_key(camera, "far"), 2000, err);
    shadow->left = lm_cursor_number_or(lm_cursor_key(camera, "left"), -1, err);
    shadow->right = lm_cursor_number_or(lm_cursor_key(camera, "right"), 1, err);
    shadow->top = lm_cursor_number_or(lm_cursor_key(camera, "top"), 1, err);
    shadow->bottom = lm_cursor_number_or(lm_cursor_key(camera, "bottom"), -1, err);
    lm_three_number(camera, "zoom", &shadow->zoom, err);
}

void lm_three_read_light(lm_three *three, lm_cursor at, lm_node *node, lm_light_type type)
{
    lm_error *err = three->err;
    node->light = lm_light_new(three->scene->arena, type);
    lm_light_state *state = &node->light->state;
    lm_three_color(three, at, "color", &state->color);
    lm_three_color(three, at, "groundColor", &state->ground_color);
    lm_three_number(at, "intensity", &state->intensity, err);
    lm_three_number(at, "distance", &state->distance, err);
    lm_three_number(at, "decay", &state->decay, err);
    lm_three_number(at, "penumbra", &state->penumbra, err);
    lm_three_degrees(at, "angle", &state->angle, err);
    read_shadow(lm_cursor_key(at, "shadow"), &state->shadow, err);
    lm_three_number(at, "width", &state->width, err);
    lm_three_number(at, "height", &state->height, err);
    lm_three_numbers(at, "sh", state->harmonics, LM_COUNT(state->harmonics), err);
    const lm_three_entry *map = type == LM_LIGHT_SPOT && lm_three_is_set(at, "map")
                                    ? lm_three_use_texture(three, lm_cursor_key(at, "map"))
                                    : NULL;
    if (map) {
        lm_three_leave_out_all(three->scene->arena, &node->left_out, map->left_out);
        node->light->map = lm_three_flat_texture(three->scene->arena, map, &node->left_out);
    }
    /* These stand above the origin until they are moved. */
    if (type == LM_LIGHT_DIRECTIONAL || type == LM_LIGHT_SPOT || type == LM_LIGHT_HEMISPHERE)
        node->pose.position = (lm_vec3){0, 1, 0};
}

void lm_three_aim_light(lm_three *three, lm_cursor at, lm_node *node)
{
    /* toJSON names a target that is outside the scene and does not save it. Our export adds where it was. */
    double position[3] = {0};
    lm_three_numbers(at, "targetPosition", position, 3, three->err);
    node->light->state.target = lm_vec3_from_doubles(position);
    const char *uuid = lm_cursor_string_or(lm_cursor_key(at, "target"), NULL, three->err);
    node->light->target = uuid ? lm_map_get_text(&three->nodes, uuid) : NULL;
}
