/* A changed light, or one seen from a changed camera, as the uniforms that three.js would have sent. */
#include <stdlib.h>
#include <string.h>

#include "source/replay/change/finder.h"

typedef struct {
    const lm_frame_light *was; /* NULL for one that the frame does not list */
    lm_frame_light is;
    bool has_changed, has_moved, shadow_has_moved;
    bool is_carried;
} light_change;

/* One light of one draw. */
typedef struct {
    lm_edit_finder *work;
    size_t command;
    const lm_recorded_light *light;
    light_change *change;
} lit_draw;

static bool same_color(lm_rgb a, lm_rgb b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static bool same_place(lm_vec3 a, lm_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_values(const lm_value_table *table, const void *a, const void *b)
{
    for (size_t i = 0; i < table->count; i++)
        if (!lm_value_field_equal(&table->items[i], a, b))
            return false;
    return true;
}

static void compare(lm_edit_finder *work, light_change *change)
{
    const lm_frame_light *was = change->was, *is = &change->is;
    change->has_moved = !same_place(was->position, is->position) || !same_place(was->state.target, is->state.target);
    change->has_changed = change->has_moved || !same_values(&lm_light_values, &was->state, &is->state) ||
                          !same_values(&lm_shadow_values, &was->state.shadow, &is->state.shadow) ||
                          !was->shadow != !is->shadow;
    if (was->state.width != is->state.width || was->state.height != is->state.height)
        lm_finder_refuse(work, is->object, "size");
    if (was->state.shadow.blur_samples != is->state.shadow.blur_samples)
        lm_finder_refuse(work, is->object, "shadow.blurSamples");
    if (!is->shadow)
        return;
    if (!was->shadow || !lm_same_numbers(was->state.shadow.map_size, is->state.shadow.map_size, 2)) {
        lm_finder_refuse(work, is->object, was->shadow ? "shadow.mapSize" : "castShadow");
        return;
    }
    const bool has_new_lens =
        !lm_same_numbers(was->shadow->views[0].projection.m, is->shadow->views[0].projection.m, 16);
    change->shadow_has_moved = change->has_moved || has_new_lens;
    if (has_new_lens && is->type == LM_LIGHT_POINT)
        lm_finder_refuse(work, is->object, "shadow.camera");
}

/* Every lit shader has a uniform for the sum of the ambient lights, even when there are none. */
static void add_ambient(lm_edit_finder *work, const lm_frame_light *light)
{
    const lm_rgb color = lm_rgb_scale(light->state.color, light->state.intensity);
    bool is_carried = false;
    for (size_t i = work->recorded->moment->start; i < work->recorded->moment->end; i++) {
        double *sum = lm_finder_draw(work, i) ? lm_finder_uniform(work, i, "ambientLightColor", 3) : NULL;
        if (!sum)
            continue;
        sum[0] += color.r;
        sum[1] += color.g;
        sum[2] += color.b;
        is_carried = true;
    }
    if (!is_carried)
        lm_finder_refuse(work, light->object, "light");
}

/* By object. A light that is no longer listed keeps an intensity of 0. */
static light_change *compare_lights(lm_edit_finder *work)
{
    light_change *changes = LM_NEW(work->arena, light_change, work->was->objects.count);
    const lm_frame_light *before = work->was->lights.items, *after = work->is->lights.items;
    for (size_t i = 0; i < work->was->lights.count; i++) {
        changes[before[i].object->id] = (light_change){&before[i], .is = before[i]};
        changes[before[i].object->id].is.state.intensity = 0;
    }
    for (size_t i = 0; i < work->is->lights.count; i++) {
        light_change *change = &changes[after[i].object->id];
        if (!change->was && after[i].type == LM_LIGHT_AMBIENT)
            add_ambient(work, &after[i]);
        else if (!change->was)
            lm_finder_refuse(work, after[i].object, "light");
        else if (work->is->visible[after[i].object->id])
            change->is = after[i];
    }
    for (size_t i = 0; i < work->was->lights.count; i++)
        compare(work, &changes[before[i].object->id]);
    return changes;
}

/* Ambient lights share a uniform, which is why this adds the difference for them. */
static bool relight(const lit_draw *lit, const char *uniform, lm_rgb from, lm_rgb to, double intensity)
{
    const lm_recorded_light *light = lit->light;
    double *numbers = lm_finder_uniform(lit->work, lit->command, uniform, 3);
    const double old[] = {from.r, from.g, from.b}, new[] = {to.r, to.g, to.b};
    for (size_t i = 0; numbers && i < 3; i++)
        numbers[i] =
            new[i] * intensity * light->scale +
            (light->type == LM_LIGHT_AMBIENT ? fmax(0, numbers[i] - old[i] * light->state.intensity * light->scale)
                                             : 0);
    return numbers;
}

/* What has not changed keeps the value that it had at this draw. */
static void edit_color(const lit_draw *lit)
{
    const lm_light_state *then = &lit->light->state, *was = &lit->change->was->state, *is = &lit->change->is.state;
    const double intensity = was->intensity == is->intensity ? then->intensity : is->intensity;
    lit->change->is_carried |= relight(lit, lit->light->uniform, then->color,
                                       same_color(was->color, is->color) ? then->color : is->color, intensity);
    relight(lit, lit->light->ground_uniform, then->ground_color,
            same_color(was->ground_color, is->ground_color) ? then->ground_color : is->ground_color, intensity);
}

/* A name like that of its colour, "spotLights[2].color", with `array` in place of "Lights" and another member. */
static const char *member(const lit_draw *lit, const char *array, const char *name)
{
    const char *color = lit->light->uniform, *index = color ? strstr(color, "Lights[") : NULL;
    return !index ? NULL
                  : lm_format(lit->work->arena, "%.*s%s%.*s.%s", (int)(index - color), color, array,
                              (int)strcspn(index + strlen("Lights"), "."), index + strlen("Lights"), name);
}

static bool set_if_new(const lit_draw *lit, const char *array, const char *name, double was, double is)
{
    return was == is || lm_finder_set(lit->work, lit->command, member(lit, array, name), &is, 1);
}

static void edit_shape(const lit_draw *lit)
{
    const lm_light_state *was = &lit->change->was->state, *is = &lit->change->is.state;
    set_if_new(lit, "Lights", "distance", was->distance, is->distance);
    set_if_new(lit, "Lights", "decay", was->decay, is->decay);
    set_if_new(lit, "Lights", "coneCos", cos(lm_radians(was->angle)), cos(lm_radians(is->angle)));
    set_if_new(lit, "Lights", "penumbraCos", cos(lm_radians(was->angle) * (1 - was->penumbra)),
               cos(lm_radians(is->angle) * (1 - is->penumbra)));
}

static void edit_shadow(const lit_draw *lit)
{
    const lm_frame_light *light = &lit->change->is;
    const lm_shadow_state *was = &lit->change->was->state.shadow, *is = &light->state.shadow;
    const lm_recorded_draw *draw = lm_finder_draw(lit->work, lit->command);
    if (lm_recorded_uniform_find(draw, member(lit, "LightShadows", "shadowBias")) == LM_NONE)
        return;
    set_if_new(lit, "LightShadows", "shadowBias", was->bias, is->bias);
    set_if_new(lit, "LightShadows", "shadowNormalBias", was->normal_bias, is->normal_bias);
    set_if_new(lit, "LightShadows", "shadowRadius", was->radius, is->radius);
    if (!set_if_new(lit, "LightShadows", "shadowIntensity", was->intensity, light->shadow ? is->intensity : 0))
        lm_finder_refuse(lit->work, light->object, "shadow.intensity");
    if (!lit->change->shadow_has_moved)
        return;
    const lm_view *view = &light->shadow->views[0];
    const lm_mat4 to_map = {{0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0.5, 0.5, 0.5, 1}};
    const lm_mat4 to_clip = lm_mat4_multiply(&view->projection, &view->view);
    const lm_mat4 matrix = light->type == LM_LIGHT_POINT ? lm_mat4_compose(lm_vec3_scale(light->position, -1),
                                                                           LM_QUAT_IDENTITY, (lm_vec3){1, 1, 1})
                                                         : lm_mat4_multiply(&to_map, &to_clip);
    const size_t index = strtoul(strchr(lit->light->uniform, '[') + 1, NULL, 10) % LM_MOST_TEXTURE_UNITS;
    const char *name = light->type == LM_LIGHT_POINT                                  ? "pointShadowMatrix"
                       : light->type == LM_LIGHT_DIRECTIONAL                          ? "directionalShadowMatrix"
                       : lm_recorded_uniform_find(draw, "spotLightMatrix") != LM_NONE ? "spotLightMatrix"
                                                                                      : "spotShadowMatrix";
    double *all = lm_finder_uniform(lit->work, lit->command, name, 16 * (index + 1));
    if (all)
        memcpy(all + 16 * index, matrix.m, sizeof matrix.m);
}

/* three.js gives a light's place in the view's space. */
static void edit_place(const lit_draw *lit, const lm_view *view)
{
    const lm_frame_light then = {
        .type = lit->light->type, .state = lit->light->state, .position = lm_mat4_column(&lit->light->world, 3)};
    const lm_frame_light *light = lit->change->has_moved ? &lit->change->is : &then;
    const lm_vec3 position = lm_mat4_point(&view->view, light->position);
    const lm_vec3 direction = lm_vec3_normalize(lm_mat4_direction(&view->view, lm_light_direction(light)));
    lm_finder_set(lit->work, lit->command, member(lit, "Lights", "position"),
                  (double[]){position.x, position.y, position.z}, 3);
    lm_finder_set(lit->work, lit->command, member(lit, "Lights", "direction"),
                  (double[]){direction.x, direction.y, direction.z}, 3);
}

/* A draw into the shadow map of a light that has moved. A point light's six cameras keep their directions. */
static void edit_caster(lm_edit_finder *work, size_t command, const lm_frame_light *light)
{
    lm_view view = light->shadow->views[0];
    const double position[] = {light->position.x, light->position.y, light->position.z};
    if (light->type == LM_LIGHT_POINT) {
        view = lm_finder_draw(work, command)->view->view;
        memcpy(view.world.m + 12, position, sizeof position);
        view.view = lm_mat4_invert(&view.world);
        lm_finder_set(work, command, "referencePosition", position, 3);
    }
    lm_finder_place(work, command, &view, lm_finder_world(work, command));
}

static void edit_draw(lm_edit_finder *work, size_t command, const lm_recorded_view *view, light_change *changes)
{
    const lm_view *moved = lm_finder_view(work, lm_finder_draw(work, command));
    moved = moved && !lm_same_numbers(moved->world.m, view->view.world.m, 16) ? moved : NULL;
    if (view->shadow_of && changes[view->shadow_of->id].shadow_has_moved)
        edit_caster(work, command, &changes[view->shadow_of->id].is);
    for (const lm_recorded_light *light = view->lights.items; light < view->lights.items + view->lights.count;
         light++) {
        const lit_draw lit = {work, command, light, &changes[light->object->id]};
        if (moved || lit.change->has_moved)
            edit_place(&lit, moved ? moved : &view->view);
        if (!lit.change->has_changed)
            continue;
        edit_color(&lit);
        edit_shape(&lit);
        edit_shadow(&lit);
    }
}

void lm_find_light_edits(lm_edit_finder *work)
{
    light_change *changes = compare_lights(work);
    for (size_t i = 0; i < work->recorded->moment->end && !lm_failed(work->err); i++)
        if (lm_finder_draw(work, i) && lm_finder_draw(work, i)->view)
            edit_draw(work, i, lm_finder_draw(work, i)->view, changes);
    for (size_t id = 0; id < work->was->objects.count; id++)
        if (changes[id].has_changed && !changes[id].is_carried)
            lm_fail(work->err, NULL, "change it in the app and capture that",
                    "no recorded shader has a uniform for the light \"%s\"", work->was->objects.items[id].label);
}
