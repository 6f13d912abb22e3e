#include "source/scene/draw/lights.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "gl/gl.h"

static char kind_of(const lm_frame_light *light)
{
    static const char letters[] = {
        [LM_LIGHT_AMBIENT] = 'a', [LM_LIGHT_HEMISPHERE] = 'h', [LM_LIGHT_DIRECTIONAL] = 'd', [LM_LIGHT_POINT] = 'p',
        [LM_LIGHT_SPOT] = 's',    [LM_LIGHT_RECT_AREA] = 'r',  [LM_LIGHT_PROBE] = 'b'};
    const int letter = light->map ? 'm' : letters[light->type];
    return (char)(light->shadow ? toupper(letter) : letter);
}

static const char *intern(lm_map *known, const char *text)
{
    if (!lm_map_get_text(known, text))
        lm_map_put_text(known, text, lm_copy_text(known->arena, text));
    return lm_map_get_text(known, text);
}

static lm_vec3 scaled(lm_rgb color, double intensity)
{
    return (lm_vec3){color.r * intensity, color.g * intensity, color.b * intensity};
}

static double unit_of(const lm_frame *frame)
{
    return frame->state.renderer.legacy_lights ? M_PI : 1;
}

void lm_shadow_map_size(const lm_frame_light *light, bool is_color, double size[2])
{
    const bool is_point = light->type == LM_LIGHT_POINT, is_tiled = is_point && is_color;
    const double *asked = light->state.shadow.map_size;
    size[0] = floor(lm_clamp(asked[0], 1, LM_MAX_PICTURE_SIDE / (is_tiled ? 4.0 : 1)));
    size[1] =
        is_point && !is_tiled ? size[0] : floor(lm_clamp(asked[1], 1, LM_MAX_PICTURE_SIDE / (is_tiled ? 2.0 : 1)));
}

static lm_vec3 direction_in_view(const lm_frame *frame, const lm_frame_light *light)
{
    return lm_vec3_normalize(lm_mat4_direction(&frame->view.view, light->direction));
}

static lm_vec3 sum_ambient(const lm_frame *frame)
{
    lm_vec3 sum = {0};
    for (size_t i = 0; i < frame->lights.count; i++) {
        const lm_frame_light *light = &frame->lights.items[i];
        if (light->type == LM_LIGHT_AMBIENT)
            sum = lm_vec3_add(sum, scaled(light->state.color, light->state.intensity));
    }
    return sum;
}

/* A hemisphere light gives (sky + ground) / 2 + (sky − ground) / 2 · (up · normal). */
static void sum_indirect(const lm_frame *frame, lm_light_set *set)
{
    lm_vec3 constant = lm_vec3_scale(sum_ambient(frame), unit_of(frame)), by_axis[3] = {0};
    for (size_t i = set->count; set->kinds[i]; i++) {
        const lm_light_state *state = &set->lights[i]->state;
        const lm_vec3 sky = scaled(state->color, state->intensity * unit_of(frame) / 2);
        const lm_vec3 ground = scaled(state->ground_color, state->intensity * unit_of(frame) / 2);
        const lm_vec3 up = direction_in_view(frame, set->lights[i]);
        const double along[3] = {up.x, up.y, up.z};
        constant = lm_vec3_add(constant, lm_vec3_add(sky, ground));
        for (size_t axis = 0; axis < 3; axis++)
            by_axis[axis] = lm_vec3_add(by_axis[axis], lm_vec3_scale(lm_vec3_sub(sky, ground), along[axis]));
    }
    lm_vec3_to_floats(constant, set->ambient);
    for (size_t axis = 0; axis < 3; axis++)
        lm_vec3_to_floats(by_axis[axis], set->sky + 3 * axis);
}

static void lay_out_light(const lm_frame *frame, lm_light_set *set, size_t i)
{
    const lm_frame_light *light = set->lights[i];
    const lm_light_state *state = &light->state;
    lm_vec3_to_floats(scaled(state->color, state->intensity * unit_of(frame)), set->colors[i]);
    lm_vec3_to_floats(lm_mat4_point(&frame->view.view, light->position), set->positions[i]);
    lm_vec3_to_floats(direction_in_view(frame, light), set->directions[i]);
    set->colors[i][3] = (float)state->distance;
    set->positions[i][3] = (float)state->decay;
    /* A point light is a spot whose cone holds every direction. */
    const bool is_spot = light->type == LM_LIGHT_SPOT;
    set->cones[i][0] = is_spot ? (float)cos(lm_radians(state->angle)) : -3;
    set->cones[i][1] = is_spot ? (float)cos(lm_radians(state->angle) * (1 - state->penumbra)) : -2;
    if (light->type != LM_LIGHT_DIRECTIONAL && state->decay != 2)
        set->square_falloff = false;
}

/* From the world to a texture that fills the view. */
static lm_mat4 onto_texture(const lm_view *view)
{
    const lm_mat4 halve = lm_mat4_compose((lm_vec3){0.5, 0.5, 0.5}, LM_QUAT_IDENTITY, (lm_vec3){0.5, 0.5, 0.5});
    const lm_mat4 to_clip = lm_mat4_multiply(&view->projection, &view->view);
    return lm_mat4_multiply(&halve, &to_clip);
}

static void lay_out_map(const lm_frame *frame, lm_light_set *set, const lm_frame_light *light)
{
    lm_frame_shadow lens;
    lm_shadow_set_views(&lens, light, frame->state.renderer.revision);
    const lm_mat4 from_world = onto_texture(&lens.views[0]), to_world = lm_mat4_invert(&frame->view.view);
    const lm_mat4 from_view = lm_mat4_multiply(&from_world, &to_world);
    lm_mat4_to_floats(&from_view, set->map_matrices[set->map_count]);
    set->maps[set->map_count++] = light->map;
}

static void lay_out_area(const lm_frame *frame, const lm_frame_light *light, float area[4][3])
{
    const lm_mat4 in_view = lm_mat4_multiply(&frame->view.view, &frame->worlds[light->object->id]);
    lm_vec3_to_floats(scaled(light->state.color, light->state.intensity), area[0]);
    lm_vec3_to_floats(lm_mat4_column(&in_view, 3), area[1]);
    lm_vec3_to_floats(lm_vec3_scale(lm_vec3_normalize(lm_mat4_column(&in_view, 0)), light->state.width / 2), area[2]);
    lm_vec3_to_floats(lm_vec3_scale(lm_vec3_normalize(lm_mat4_column(&in_view, 1)), light->state.height / 2), area[3]);
}

static void add_areas_and_probes(lm_arena *arena, const lm_frame *frame, lm_light_set *set)
{
    set->areas = lm_alloc(arena, frame->lights.count, sizeof *set->areas);
    for (size_t i = 0; i < frame->lights.count; i++) {
        const lm_frame_light *light = &frame->lights.items[i];
        if (light->type == LM_LIGHT_RECT_AREA)
            lay_out_area(frame, light, set->areas[set->area_count++]);
        set->has_probes |= light->type == LM_LIGHT_PROBE;
        for (size_t k = 0; k < LM_COUNT(set->probe) && light->type == LM_LIGHT_PROBE; k++)
            set->probe[k] += (float)(light->state.harmonics[k] * light->state.intensity);
    }
}

static void lay_out_shadow(lm_light_set *set, size_t i)
{
    const lm_frame_light *light = set->lights[i];
    const lm_shadow_state *state = &light->state.shadow;
    const lm_view *view = &light->shadow->views[0];
    const lm_mat4 to_map = light->type == LM_LIGHT_POINT ? lm_mat4_compose(lm_vec3_scale(light->position, -1),
                                                                           LM_QUAT_IDENTITY, (lm_vec3){1, 1, 1})
                                                         : onto_texture(view);
    lm_mat4_to_floats(&to_map, set->shadow_matrices[i]);
    set->normal_biases[i] = (float)state->normal_bias;
    lm_vec3_to_floats((lm_vec3){state->intensity, state->bias, state->radius / state->map_size[0]},
                      set->shadow_settings[i]);
    double size[2];
    lm_shadow_map_size(light, true, size);
    lm_vec3_to_floats((lm_vec3){size[0], size[1], state->radius}, set->shadow_sizes[i]);
    set->shadow_ranges[i][0] = (float)view->near;
    set->shadow_ranges[i][1] = (float)view->far;
}

static void put_in_order(lm_arena *arena, const lm_frame *frame, lm_map *known_kinds, lm_light_set *set)
{
    char *kinds = LM_NEW(arena, char, frame->lights.count + 1);
    size_t count = 0;
    set->lights = LM_NEW(arena, const lm_frame_light *, frame->lights.count);
    /* A user's shader sees the order, and three.js puts `castShadow` lights first even when it draws no shadows. */
    for (const char *kind = LM_SHADOWED_KINDS "dmpsh"; *kind; kind++)
        for (int casts = 1; casts >= 0; casts--)
            for (size_t i = 0; i < frame->lights.count; i++) {
                const lm_frame_light *light = &frame->lights.items[i];
                if (kind_of(light) == *kind && light->cast_shadow == casts) {
                    set->lights[count] = light;
                    kinds[count++] = *kind;
                }
            }
    set->count = strcspn(kinds, "h");
    set->shadow_count = strspn(kinds, LM_SHADOWED_KINDS);
    set->kinds = intern(known_kinds, kinds);
    for (size_t i = 0; i < set->shadow_count; i++)
        kinds[i] = (char)tolower((unsigned char)kinds[i]);
    set->kinds_unshadowed = intern(known_kinds, kinds);
}

bool lm_light_set_make(lm_arena *arena, const lm_frame *frame, lm_map *known_kinds, lm_light_set *set, lm_error *err)
{
    put_in_order(arena, frame, known_kinds, set);
    add_areas_and_probes(arena, frame, set);
    if (set->count + set->area_count > LM_MAX_LIGHTS)
        return lm_fail(err, NULL, "hide some, or bake them into emissive materials",
                       "%zu lights are on, and the limit is %d", set->count + set->area_count, LM_MAX_LIGHTS);
    for (size_t i = 0; i < set->count; i++) {
        if (set->lights[i]->map && set->map_count == LM_MAX_LIGHT_MAPS)
            return lm_fail(err, NULL, "hide some", "too many spot lights have a map: the limit is %d",
                           LM_MAX_LIGHT_MAPS);
        if (set->lights[i]->map)
            lay_out_map(frame, set, set->lights[i]);
    }

    set->colors = lm_alloc(arena, set->count, sizeof *set->colors);
    set->positions = lm_alloc(arena, set->count, sizeof *set->positions);
    set->directions = lm_alloc(arena, set->count, sizeof *set->directions);
    set->cones = lm_alloc(arena, set->count, sizeof *set->cones);
    set->shadow_matrices = lm_alloc(arena, set->shadow_count, sizeof *set->shadow_matrices);
    set->normal_biases = lm_alloc(arena, set->shadow_count, sizeof *set->normal_biases);
    set->shadow_settings = lm_alloc(arena, set->shadow_count, sizeof *set->shadow_settings);
    set->shadow_ranges = lm_alloc(arena, set->shadow_count, sizeof *set->shadow_ranges);
    set->shadow_sizes = lm_alloc(arena, set->shadow_count, sizeof *set->shadow_sizes);
    set->square_falloff = true;
    for (size_t i = 0; i < set->count; i++)
        lay_out_light(frame, set, i);
    for (size_t i = 0; i < set->shadow_count; i++)
        lay_out_shadow(set, i);
    sum_indirect(frame, set);
    return true;
}

static const char *const array_names[] = {[LM_LIGHT_AMBIENT] = "ambientLightColor",
                                          [LM_LIGHT_HEMISPHERE] = "hemisphereLights",
                                          [LM_LIGHT_DIRECTIONAL] = "directionalLights",
                                          [LM_LIGHT_POINT] = "pointLights",
                                          [LM_LIGHT_SPOT] = "spotLights"};

bool lm_is_light_uniform(const char *name)
{
    const size_t length = strcspn(name, "[");
    for (size_t i = 0; i < LM_COUNT(array_names); i++)
        if (strlen(array_names[i]) == length && strncmp(name, array_names[i], length) == 0)
            return true;
    return false;
}

static GLint locate_member(GLuint program, lm_light_type type, size_t index, const char *member)
{
    char name[64];
    (void)snprintf(name, sizeof name, "%s[%zu].%s", array_names[type], index, member);
    return lm_gl.GetUniformLocation(program, name);
}

static void set_vector(GLint location, lm_vec3 value)
{
    float numbers[3];
    lm_vec3_to_floats(value, numbers);
    lm_gl.Uniform3fv(location, 1, numbers);
}

void lm_light_set_upload_named(const lm_light_set *set, const lm_frame *frame, GLuint program)
{
    const double unit = LM_BEFORE(frame->state.renderer.revision, SCALED_LIGHT_UNIFORMS) ? 1 : unit_of(frame);
    size_t seen[LM_COUNT(array_names)] = {0};
    set_vector(lm_gl.GetUniformLocation(program, array_names[LM_LIGHT_AMBIENT]),
               lm_vec3_scale(sum_ambient(frame), unit));
    for (size_t i = 0; set->kinds[i]; i++) {
        const lm_frame_light *light = set->lights[i];
        const lm_light_state *state = &light->state;
        const size_t index = seen[light->type]++;
#define MEMBER(name) locate_member(program, light->type, index, name)
        set_vector(MEMBER("direction"), direction_in_view(frame, light));
        set_vector(MEMBER(i < set->count ? "color" : "skyColor"), scaled(state->color, state->intensity * unit));
        set_vector(MEMBER("groundColor"), scaled(state->ground_color, state->intensity * unit));
        if (i < set->count) {
            lm_gl.Uniform3fv(MEMBER("position"), 1, set->positions[i]);
            lm_gl.Uniform1fv(MEMBER("distance"), 1, &set->colors[i][3]);
            lm_gl.Uniform1fv(MEMBER("decay"), 1, &set->positions[i][3]);
            lm_gl.Uniform1fv(MEMBER("coneCos"), 1, &set->cones[i][0]);
            lm_gl.Uniform1fv(MEMBER("penumbraCos"), 1, &set->cones[i][1]);
        }
    }
}
