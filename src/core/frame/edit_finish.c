/* What follows from the values that were set. */
#include <stdlib.h>

#include "core/base/limits.h"
#include "core/frame/edit.h"
#include "core/frame/transform.h"

/* By object: whether it moved. Parents come before their children. */
static const bool *move_objects(lm_frame_editor *editor)
{
    lm_frame *frame = &editor->frame;
    const size_t count = frame->objects.count;
    lm_mat4 *worlds = lm_duplicate(editor->arena, frame->worlds, count, sizeof *worlds);
    bool *moved = LM_NEW(editor->arena, bool, count);
    for (size_t id = 1; id < count; id++) {
        const lm_object *object = &frame->objects.items[id];
        const bool with_camera = object == frame->camera || object->follows_camera;
        moved[id] = editor->locals[id] || moved[object->parent->id] || (with_camera && editor->camera_moved);
        if (!moved[id])
            continue;
        const lm_mat4 local = editor->locals[id] ? *editor->locals[id] : lm_frame_local(editor->original, id);
        worlds[id] =
            object == frame->camera ? frame->view.world : lm_mat4_multiply(&worlds[object->parent->id], &local);
        for (size_t i = 12; i < 15 && object->follows_camera; i++)
            worlds[id].m[i] = frame->view.world.m[i] + local.m[i];
    }
    frame->worlds = worlds;
    return moved;
}

static void hide_objects(lm_frame_editor *editor)
{
    lm_frame *frame = &editor->frame;
    bool *visible = lm_duplicate(editor->arena, frame->visible, frame->objects.count, sizeof *visible);
    for (size_t id = 1; id < frame->objects.count; id++) {
        editor->hidden[id] |= editor->hidden[frame->objects.items[id].parent->id];
        visible[id] &= !editor->hidden[id];
    }
    frame->visible = visible;
    size_t draws = 0, lights = 0;
    for (size_t i = 0; i < frame->draws.count; i++)
        if (!editor->hidden[frame->draws.items[i].object->id])
            frame->draws.items[draws++] = frame->draws.items[i];
    for (size_t i = 0; i < frame->lights.count; i++)
        if (!editor->hidden[frame->lights.items[i].object->id])
            frame->lights.items[lights++] = frame->lights.items[i];
    frame->draws.count = draws;
    frame->lights.count = lights;
}

/* A scene's draws have no command, so it holds their order meanwhile. */
static int in_drawing_order(const void *first, const void *second)
{
    const lm_draw *a = first, *b = second;
    const int layers = lm_material_layer(&a->material->state) - lm_material_layer(&b->material->state);
    const int orders = lm_compare_doubles(&a->state.render_order, &b->state.render_order);
    return layers ? layers : orders ? orders : (a->command > b->command) - (a->command < b->command);
}

static void sort_draws(lm_draws draws)
{
    while (draws.count && draws.items[draws.count - 1].is_pass)
        draws.count--;
    for (size_t i = 0; i < draws.count; i++)
        draws.items[i].command = i;
    qsort(draws.items, draws.count, sizeof(lm_draw), in_drawing_order);
}

static lm_draws casters_in(lm_arena *arena, const lm_frame *frame, const lm_view *view)
{
    const lm_frustum frustum = lm_view_frustum(view);
    lm_draws casters = {0};
    for (const lm_draw *draw = frame->draws.items; draw < frame->draws.items + frame->draws.count; draw++) {
        const lm_sphere sphere = draw->instances ? draw->instances->sphere : draw->geometry->sphere;
        if (!lm_object_casts(&frame->state.renderer, &draw->state) || draw->object->type == LM_NODE_SPRITE ||
            (draw->state.frustum_culled && !lm_frustum_touches(&frustum, lm_sphere_transform(sphere, &draw->world))))
            continue;
        lm_draw *caster = LM_PUSH(arena, casters);
        *caster = *draw;
        caster->side = lm_casting_side(&frame->state.renderer, &draw->material->state);
    }
    return casters;
}

/* A value may come from a damaged golden, so the limits are held here too. */
static bool can_cast(const lm_frame_light *light, size_t *count, double *texels)
{
    const double *size = light->state.shadow.map_size;
    *texels += light->type == LM_LIGHT_POINT ? 6 * size[0] * size[0] : size[0] * size[1];
    return ++*count <= LM_MAX_SHADOWS && size[0] >= 1 && size[1] >= 1 && *texels <= LM_MAX_SHADOW_TEXELS;
}

static void place_lights(lm_frame_editor *editor, const bool *moved)
{
    lm_frame *frame = &editor->frame;
    const lm_render_settings *is = &frame->state.renderer, *was = &editor->original->state.renderer;
    const bool switched = is->shadows != was->shadows || is->variance_shadows != was->variance_shadows;
    size_t count = 0;
    double texels = 0;
    for (lm_frame_light *light = frame->lights.items; light < frame->lights.items + frame->lights.count; light++) {
        if (moved[light->object->id])
            light->position = lm_mat4_column(&frame->worlds[light->object->id], 3);
        light->direction = lm_light_direction(light);
        const bool casts = lm_light_can_cast(is, light->type) &&
                           (switched ? is->shadows && light->cast_shadow : light->shadow != NULL);
        lm_frame_shadow *shadow = casts && (frame->is_recorded || can_cast(light, &count, &texels))
                                      ? LM_NEW(editor->arena, lm_frame_shadow, 1)
                                      : NULL;
        light->shadow = shadow;
        if (shadow)
            lm_shadow_set_views(shadow, light, frame->state.renderer.revision);
        for (size_t i = 0; shadow && i < shadow->view_count && !frame->is_recorded; i++)
            shadow->casters[i] = casters_in(editor->arena, frame, &shadow->views[i]);
    }
}

const lm_frame *lm_frame_edited(lm_frame_editor *editor)
{
    lm_frame *frame = &editor->frame;
    const bool *moved = move_objects(editor);
    hide_objects(editor);
    for (lm_draw *draw = frame->draws.items; draw < frame->draws.items + frame->draws.count; draw++)
        if (moved[draw->object->id])
            draw->world = frame->worlds[draw->object->id];
    if (editor->needs_sorting && !frame->is_recorded)
        sort_draws(frame->draws);
    place_lights(editor, moved);
    return lm_duplicate(editor->arena, frame, 1, sizeof *frame);
}
