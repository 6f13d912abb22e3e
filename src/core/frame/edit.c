#include "core/frame/edit.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/limits.h"
#include "core/frame/change.h"
#include "core/frame/material_table.h"
#include "core/frame/post.h"
#include "core/frame/transform.h"
#include "core/frame/value_table.h"

lm_frame_editor lm_frame_editor_new(lm_arena *arena, const lm_frame *frame)
{
    lm_frame_editor editor = {arena,
                              frame,
                              *frame,
                              lm_frame_parts_of(arena, frame),
                              LM_NEW(arena, const lm_mat4 *, frame->objects.count),
                              LM_NEW(arena, bool, frame->objects.count),
                              .owns_material = LM_NEW(arena, bool, frame->draws.count)};
    editor.frame.draws.items = lm_duplicate(arena, frame->draws.items, frame->draws.count, sizeof(lm_draw));
    editor.frame.draws.capacity = frame->draws.count;
    editor.frame.lights.items = lm_duplicate(arena, frame->lights.items, frame->lights.count, sizeof(lm_frame_light));
    editor.frame.lights.capacity = frame->lights.count;
    return editor;
}

/* What follows `start` in the name, or NULL. */
static const char *after(const char *name, const char *start)
{
    return lm_text_starts_with(name, start) ? name + strlen(start) : NULL;
}

static bool set_field(const lm_value_table *table, void *owner, const char *name, const cJSON *value)
{
    const lm_value_field *field = lm_value_field_find(table, name);
    return field && lm_value_field_set(field, owner, value);
}

static bool set_transform(lm_mat4 *matrix, const char *name, const cJSON *value)
{
    const size_t part = lm_names_find(LM_STRING_NAMES(lm_transform_names, LM_TRANSFORM_PARTS), name);
    lm_transform transform = lm_transform_of(matrix);
    if (part == LM_NONE || !lm_numbers_from_json(value, transform.parts[part], 3))
        return false;
    /* A matrix may have shear, which a transform loses. */
    if (part == LM_POSITION)
        memcpy(matrix->m + 12, transform.parts[part], sizeof transform.parts[part]);
    else
        *matrix = lm_transform_matrix(&transform);
    return true;
}

static bool set_camera(lm_frame_editor *editor, const char *name, const cJSON *value)
{
    lm_frame *frame = &editor->frame;
    lm_view *view = &frame->view;
    double numbers[LM_LENS_NUMBERS];
    const bool is_number = lm_numbers_from_json(value, numbers, 1), is_near = lm_text_equal(name, "near");
    if (set_transform(&view->world, name, value)) {
        view->view = lm_mat4_invert(&view->world);
        editor->camera_moved = true;
    } else if (is_number && (is_near || lm_text_equal(name, "far"))) {
        *frame = lm_frame_with(frame, (lm_change){LM_SET_DEPTH_RANGE, .depth = {is_near ? numbers[0] : view->near,
                                                                                is_near ? view->far : numbers[0]}});
    } else if (is_number && lm_text_equal(name, "fov") && !view->orthographic) {
        view->projection.m[5] = 1 / tan(lm_radians(numbers[0]) / 2);
        view->projection.m[0] = view->projection.m[5] * frame->viewport.height / frame->viewport.width;
        view->projection.m[8] = view->projection.m[9] = 0;
    } else if (lm_text_equal(name, "projection") && lm_numbers_from_json(value, numbers, LM_LENS_NUMBERS)) {
        for (size_t i = 0; i < LM_LENS_NUMBERS; i++)
            view->projection.m[lm_lens_entries[i]] = numbers[i];
    } else {
        return false;
    }
    return true;
}

static bool set_texture(lm_arena *arena, const lm_texture **texture, const char *name, const cJSON *value)
{
    if (!*texture)
        return false;
    lm_texture *copy = lm_duplicate(arena, *texture, 1, sizeof *copy);
    *texture = copy;
    return set_field(&lm_texture_values, copy, name, value);
}

/* `rest` follows the texture's own name. The texture itself can only be taken away. */
static bool set_whole_texture(lm_arena *arena, const lm_texture **texture, const char *rest, const cJSON *value)
{
    if (*rest == '.')
        return set_texture(arena, texture, rest + 1, value);
    if (*rest || !cJSON_IsNull(value))
        return false;
    *texture = NULL;
    return true;
}

static bool set_planes(lm_arena *arena, lm_planes *planes, const cJSON *value)
{
    const size_t count = cJSON_IsNull(value) ? 0 : (size_t)cJSON_GetArraySize(value) / 4;
    if (count > LM_MAX_CLIPPING_PLANES)
        return false;
    double *numbers = LM_NEW(arena, double, 4 * count);
    if (!cJSON_IsNull(value) && !lm_numbers_from_json(value, numbers, 4 * count))
        return false;
    *planes = (lm_planes){numbers, count};
    return true;
}

static bool set_scene(lm_frame_editor *editor, const char *name, const cJSON *value)
{
    lm_frame *frame = &editor->frame;
    if (lm_text_equal(name, "background"))
        return lm_color_from_json(value, &frame->state.background);
    if (lm_text_equal(name, "backgroundAlpha") && cJSON_IsNumber(value)) {
        frame->state.background_transparency = 1 - value->valuedouble;
        return true;
    }
    if (after(name, "backgroundTexture"))
        return set_whole_texture(editor->arena, &frame->background_texture, after(name, "backgroundTexture"), value);
    if (after(name, "background"))
        return frame->background_texture && set_field(&lm_backdrop_values, &frame->state.backdrop, name, value);
    if (after(name, "environment"))
        return frame->environment &&
               (set_field(&lm_environment_values, &frame->state.environment, name, value) ||
                set_whole_texture(editor->arena, &frame->environment, after(name, "environment"), value));
    return set_field(&lm_fog_values, &frame->state.fog, name, value);
}

static bool remove_overlay(lm_frame_editor *editor, const char *name)
{
    lm_frame *frame = &editor->frame;
    const size_t index = lm_names_find(LM_LIST_NAMES(frame->overlays), name);
    if (index == LM_NONE)
        return false;
    lm_frame_overlay *rest = lm_duplicate(editor->arena, frame->overlays.items, frame->overlays.count--, sizeof *rest);
    memmove(rest + index, rest + index + 1, (frame->overlays.count - index) * sizeof *rest);
    frame->overlays.items = rest;
    return true;
}

static bool set_frame(lm_frame_editor *editor, const char *name, const cJSON *value)
{
    lm_frame *frame = &editor->frame;
    if (after(name, "camera."))
        return set_camera(editor, after(name, "camera."), value);
    if (after(name, "scene."))
        return set_scene(editor, after(name, "scene."), value);
    if (after(name, "overlays."))
        return cJSON_IsNull(value) && remove_overlay(editor, after(name, "overlays."));
    if (after(name, "grade.")) {
        const size_t channel = lm_names_find(LM_NAMES(lm_grade_channels, LM_GRADE_CHANNELS), after(name, "grade."));
        return channel != LM_NONE && lm_numbers_from_json(value, &frame->grade.channels[channel], 1);
    }
    if (lm_text_equal(name, "renderer.clippingPlanes"))
        return !frame->is_recorded && set_planes(editor->arena, &frame->state.renderer.clipping_planes, value);
    if (lm_text_equal(name, "renderer.antialias") && cJSON_IsBool(value)) {
        frame->state.renderer.samples = cJSON_IsTrue(value) ? 4 : 1;
        return true;
    }
    return after(name, "renderer.") &&
           set_field(&lm_renderer_values, &frame->state.renderer, after(name, "renderer."), value);
}

lm_frame_material *lm_frame_edit_material(lm_frame_editor *editor, size_t index)
{
    lm_draw *draw = &editor->frame.draws.items[index];
    if (editor->owns_material[index])
        return (lm_frame_material *)draw->material;
    lm_frame_material *copy = lm_duplicate(editor->arena, draw->material, 1, sizeof *copy);
    copy->uniforms.items =
        lm_duplicate(editor->arena, copy->uniforms.items, copy->uniforms.count, sizeof(lm_frame_uniform));
    copy->maps = lm_duplicate(editor->arena, (const void *)copy->maps, LM_MAP_COUNT, sizeof(const lm_texture *));
    draw->material = copy;
    editor->owns_material[index] = true;
    return copy;
}

static bool set_uniform(lm_arena *arena, lm_frame_uniform *uniform, const char *rest, const cJSON *value)
{
    if (*rest == '.' && uniform->textures.count == 1) {
        uniform->textures.items = lm_duplicate(arena, (void *)uniform->textures.items, 1, sizeof(const lm_texture *));
        return set_texture(arena, uniform->textures.items, rest + 1, value);
    }
    double *numbers = LM_NEW(arena, double, uniform->number_count);
    const bool is_color = cJSON_IsString(value) && uniform->number_count == 3;
    if (*rest || !uniform->number_count ||
        !(is_color ? lm_color_from_json(value, (lm_rgb *)numbers)
                   : lm_numbers_from_json(value, numbers, uniform->number_count)))
        return false;
    uniform->numbers = numbers;
    return true;
}

static bool set_uniforms(lm_frame_editor *editor, size_t index, const char *name, const cJSON *value)
{
    const lm_draw *draw = &editor->frame.draws.items[index];
    const char *own = after(name, "uniforms.");
    for (size_t i = 0; i < draw->material->uniforms.count; i++) {
        const char *called = draw->material->uniforms.items[i].name;
        called = draw->is_pass && !own ? lm_pass_value_name(editor->arena, draw->object->label, called) : called;
        const char *rest = after(own ? own : name, called);
        if (!rest || (*rest && *rest != '.'))
            continue;
        lm_frame_uniform *uniforms = (lm_frame_uniform *)lm_frame_edit_material(editor, index)->uniforms.items;
        if (set_uniform(editor->arena, &uniforms[i], rest, value))
            return true;
    }
    return false;
}

static bool set_map(lm_arena *arena, lm_frame_material *material, const char *name, const cJSON *value)
{
    const lm_texture **maps = (const lm_texture **)material->maps;
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        const char *rest = after(name, lm_map_rows[slot].name);
        if (lm_text_equal(rest, ".matrix"))
            return lm_numbers_from_json(value, material->map_transforms[slot],
                                        LM_COUNT(material->map_transforms[slot]));
        if (rest && set_whole_texture(arena, &maps[slot], rest, value))
            return true;
    }
    return false;
}

/* What a draw takes from its material. */
static void follow_material(lm_frame_editor *editor, lm_draw *draw, const lm_material_state *was)
{
    const lm_material_state *is = &draw->material->state;
    if (is->side != was->side)
        draw->side = is->side;
    editor->needs_sorting |= lm_material_layer(is) != lm_material_layer(was);
    if (is->transparent == was->transparent && is->blending == was->blending &&
        is->premultiplied_alpha == was->premultiplied_alpha)
        return;
    draw->opaque = !is->transparent && is->blending == LM_BLEND_NORMAL;
    if (is->blending != LM_BLEND_CUSTOM)
        draw->blend = lm_blend_preset(draw->opaque ? LM_BLEND_NONE : is->blending, is->premultiplied_alpha);
}

static bool set_material(lm_frame_editor *editor, size_t index, const char *name, const cJSON *value)
{
    lm_draw *draw = &editor->frame.draws.items[index];
    const lm_material_state was = draw->material->state;
    lm_frame_material *material = lm_frame_edit_material(editor, index);
    if (lm_text_equal(name, "clippingPlanes"))
        return !editor->frame.is_recorded && set_planes(editor->arena, &material->state.clipping_planes, value);
    if (!set_field(&lm_material_values, &material->state, name, value))
        return set_map(editor->arena, material, name, value) || set_uniforms(editor, index, name, value);
    if (lm_text_equal(name, "color"))
        draw->color = material->state.color;
    follow_material(editor, draw, &was);
    return true;
}

static bool set_draws(lm_frame_editor *editor, lm_draw_entries entries, const char *name, const cJSON *value)
{
    const bool of_part = lm_text_starts_with(name, "material[");
    const bool of_material = of_part || lm_text_starts_with(name, "material.");
    const size_t part = of_part ? strtoul(name + strlen("material["), NULL, 10) : 0;
    const char *dot = strchr(name, '.');
    bool is_set = false;
    for (const lm_draw_entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        lm_draw *draw = &editor->frame.draws.items[entry->draw];
        if (draw->is_pass)
            is_set |= set_uniforms(editor, entry->draw, name, value);
        else if (!of_material)
            is_set |= set_field(&lm_node_values, &draw->state, name, value);
        else if (dot && entry->part == part)
            is_set |= set_material(editor, entry->draw, dot + 1, value);
    }
    editor->needs_sorting |= lm_text_equal(name, "renderOrder");
    return is_set;
}

static bool set_light(lm_frame_editor *editor, lm_frame_light *light, const char *name, const cJSON *value)
{
    if (after(name, "map"))
        return set_whole_texture(editor->arena, &light->map, after(name, "map"), value);
    if (!lm_text_equal(name, "castShadow"))
        return set_field(&lm_light_values, &light->state, name, value) ||
               set_field(&lm_shadow_values, &light->state.shadow, name, value);
    if (!cJSON_IsBool(value) || !lm_light_can_cast(&editor->frame.state.renderer, light->type))
        return false;
    light->cast_shadow = cJSON_IsTrue(value);
    light->shadow = light->cast_shadow ? LM_NEW(editor->arena, lm_frame_shadow, 1) : NULL;
    return true;
}

bool lm_frame_set(lm_frame_editor *editor, size_t id, const char *name, const cJSON *value)
{
    if (id == 0)
        return set_frame(editor, name, value);
    const lm_draw_entries draws = editor->parts.draws[id];
    if (lm_text_equal(name, "visible")) {
        for (size_t i = 0; i < draws.count && cJSON_IsFalse(value); i++)
            if (lm_post_step_is_needed(editor->frame.draws.items[draws.items[i].draw].step))
                return false;
        editor->hidden[id] = cJSON_IsFalse(value);
        return editor->hidden[id] || (cJSON_IsTrue(value) && editor->frame.visible[id]);
    }
    const bool is_pass = draws.count && editor->frame.draws.items[draws.items[0].draw].is_pass;
    lm_mat4 local = editor->locals[id] ? *editor->locals[id] : lm_frame_local(editor->original, id);
    if (!is_pass && set_transform(&local, name, value)) {
        editor->locals[id] = lm_duplicate(editor->arena, &local, 1, sizeof local);
        return true;
    }
    const size_t light = editor->parts.lights[id];
    return light != LM_NONE ? set_light(editor, &editor->frame.lights.items[light], name, value)
                            : set_draws(editor, draws, name, value);
}
