#include "source/replay/evaluate/frame.h"

#include <string.h>

#include "source/replay/evaluate/builder.h"
#include "source/replay/evaluate/uniforms.h"

enum { MOST_CULLED_POINTS = 256 };

static const lm_recorded_command *commands_of(const lm_replayed_moment *now)
{
    return now->recording->commands.items;
}

/* An app may draw a sky or a HUD with a camera of its own. */
static void choose_view(lm_arena *arena, lm_replayed_moment *now)
{
    const lm_recording *recording = now->recording;
    size_t *counts = LM_NEW(arena, size_t, recording->views.count), most = 0;
    now->view = NULL;
    now->target = NULL;
    for (size_t i = now->moment->start; i < now->moment->end; i++) {
        const lm_recorded_view *view = lm_is_main_draw(&commands_of(now)[i]) ? commands_of(now)[i].draw.view : NULL;
        const size_t count = view ? ++counts[view - recording->views.items] : 0;
        now->view = count > most ? view : now->view;
        most = count > most ? count : most;
    }
    for (size_t i = now->moment->start; i < now->moment->end && !now->target; i++)
        if (lm_is_main_draw(&commands_of(now)[i]) && commands_of(now)[i].draw.view == now->view)
            now->target = commands_of(now)[i].target;
}

static void take_view(lm_replayed_moment *now)
{
    lm_frame *frame = &now->frame;
    const lm_recorded_view *view = now->view;
    const lm_recorded_texture *canvas = now->target->color_count ? now->target->color[0].texture : NULL;
    frame->view = view->view;
    frame->target = lm_vec3_sub(lm_mat4_column(&view->view.world, 3), lm_mat4_column(&view->view.world, 2));
    frame->camera = view->camera && view->camera->id ? &frame->objects.items[view->camera->id] : NULL;
    frame->state.renderer.tone_mapping = view->tone_mapping;
    frame->state.renderer.exposure = view->exposure;
    if (canvas && canvas != now->moment->canvas && lm_format_holds_light(canvas->format))
        frame->state.renderer.pipeline = LM_PIPELINE_COMPOSER;
}

/* Whether three.js's shaders leave their light as it is, as was the default before r152, and no pass encodes it. */
static bool has_linear_output(lm_arena *arena, const lm_replayed_moment *now)
{
    bool *is_read = LM_NEW(arena, bool, now->recording->programs.count), is_linear = false;
    for (size_t i = now->moment->start; i < now->moment->end; i++) {
        const lm_recorded_program *program =
            commands_of(now)[i].op == LM_OP_DRAW ? commands_of(now)[i].draw.program : NULL;
        if (!program || is_read[program - now->recording->programs.items])
            continue;
        is_read[program - now->recording->programs.items] = true;
        const char *text = program->shader.fragment.text, *body = strstr(text, "void main");
        const char *output = strstr(text, "vec4 linearToOutputTexel");
        output = output ? lm_copy_span(arena, output, strcspn(output, "}")) : NULL;
        if ((output && !strstr(output, "LinearToLinear") && !strstr(output, "LinearTransferOETF")) ||
            (body && (strstr(body, "LinearTosRGB") || strstr(body, "sRGBTransferOETF"))))
            return false;
        is_linear |= output != NULL;
    }
    return is_linear;
}

/* three.js gives GL the background and the fog as the target holds them. */
static lm_rgb color_in_target(const lm_frame *frame, const double *rgb)
{
    const lm_rgb color = {rgb[0], rgb[1], rgb[2]};
    return lm_draws_are_encoded(&frame->state.renderer) ? lm_rgb_decode(color) : color;
}

static void take_fog(const lm_recorded_draw *draw, lm_frame *frame)
{
    const double *color = lm_recorded_numbers(draw, "fogColor", 3),
                 *density = lm_recorded_numbers(draw, "fogDensity", 1);
    const double *near = lm_recorded_numbers(draw, "fogNear", 1), *far = lm_recorded_numbers(draw, "fogFar", 1);
    if (color && (density || (near && far)))
        frame->state.fog = (lm_fog){density ? LM_FOG_EXP2 : LM_FOG_LINEAR, color_in_target(frame, color),
                                    near ? *near : 0, far ? *far : 0, density ? *density : 0};
}

static void take_scene(lm_replayed_moment *now)
{
    lm_frame *frame = &now->frame;
    bool has_drawn = false;
    for (size_t i = now->moment->start; i < now->moment->end; i++) {
        const lm_recorded_command *command = &commands_of(now)[i];
        if (command->op == LM_OP_CLEAR && command->target == now->target && command->clear->has_color[0] &&
            !has_drawn) {
            frame->state.background = color_in_target(frame, command->clear->colors[0]);
            frame->state.background_transparency = 1 - command->clear->colors[0][3];
        }
        has_drawn |= lm_is_main_draw(command) && command->target == now->target;
        if (lm_is_main_draw(command) && now->view && command->draw.view == now->view && !frame->state.fog.type)
            take_fog(&command->draw, frame);
    }
}

static void place_objects(const lm_replayed_moment *now, lm_mat4 *worlds, bool *visible)
{
    const lm_recording *recording = now->recording;
    const size_t moment = (size_t)(now->moment - recording->moments.items);
    worlds[0] = LM_MAT4_IDENTITY;
    visible[0] = true;
    for (size_t id = 1; id < now->frame.objects.count; id++) {
        const lm_recorded_object *details =
            id < recording->objects.count ? &recording->details[id] : &(lm_recorded_object){0};
        const size_t parent = now->frame.objects.items[id].parent->id, known = details->matrices.count;
        const double *numbers = known ? details->matrices.items[moment < known ? moment : known - 1] : NULL;
        lm_mat4 local = LM_MAT4_IDENTITY;
        if (numbers)
            memcpy(local.m, numbers, sizeof local.m);
        worlds[id] = lm_mat4_multiply(&worlds[parent], &local);
        visible[id] = !details->hidden && visible[parent];
    }
}

/* An app may set a world matrix by hand, and other engines give no other. */
static void correct_world(lm_mat4 *world, const lm_mat4 *seen)
{
    double largest = 0, furthest = 0;
    for (size_t i = 0; i < LM_COUNT(world->m); i++) {
        largest = fmax(largest, fabs(seen->m[i]));
        furthest = fmax(furthest, fabs(seen->m[i] - world->m[i]));
    }
    if (!(furthest <= 1e-4 * largest))
        *world = *seen;
}

static lm_draw draw_of(lm_frame_builder *builder, size_t index)
{
    const lm_replayed_moment *now = builder->now;
    const lm_recorded_draw *recorded = &commands_of(now)[index].draw;
    const lm_object *object = now->names->owners[index];
    const lm_recorded_object *details =
        recorded->object ? &now->recording->details[object->id] : &(lm_recorded_object){0};
    const double *receives = lm_recorded_numbers(recorded, "receiveShadow", 1),
                 *center = lm_recorded_numbers(recorded, "center", 2);
    lm_draw draw = {.object = object,
                    .state = {.visible = true,
                              .cast_shadow = details->casts_shadow,
                              .receive_shadow = receives && *receives != 0,
                              .render_order = details->render_order,
                              .center = {center ? center[0] : 0.5, center ? center[1] : 0.5}},
                    .world = LM_MAT4_IDENTITY,
                    .command = index,
                    .is_pass = !lm_is_main_draw(&commands_of(now)[index])};
    if (recorded->world)
        memcpy(draw.world.m, recorded->world, sizeof draw.world.m);
    lm_build_recorded_shape(builder, recorded, &draw);
    lm_build_recorded_material(builder, recorded, &draw);
    return draw;
}

static void add_lights(lm_arena *arena, const lm_recorded_view *view, bool *listed, lm_mat4 *worlds, lm_frame *frame)
{
    for (const lm_recorded_light *recorded = view->lights.items; recorded < view->lights.items + view->lights.count;
         recorded++) {
        const size_t id = recorded->object->id;
        if (listed[id])
            continue;
        listed[id] = true;
        correct_world(&worlds[id], &recorded->world);
        lm_frame_light *light = LM_PUSH(arena, frame->lights);
        *light = (lm_frame_light){.object = &frame->objects.items[id],
                                  .cast_shadow = recorded->casts_shadow,
                                  .is_area = recorded->is_area,
                                  .type = recorded->type,
                                  .state = recorded->state,
                                  .position = lm_mat4_column(&worlds[id], 3)};
        light->direction = lm_light_direction(light);
        if (!recorded->casts_shadow || !lm_light_can_cast(&frame->state.renderer, light->type))
            continue;
        lm_frame_shadow *shadow = LM_NEW(arena, lm_frame_shadow, 1);
        lm_shadow_set_views(shadow, light, 0);
        light->shadow = shadow;
        frame->state.renderer.shadows = true;
    }
}

static void list_draws(lm_frame_builder *builder, lm_mat4 *worlds)
{
    lm_replayed_moment *now = builder->now;
    lm_frame *frame = &now->frame;
    bool *listed = LM_NEW(builder->arena, bool, frame->objects.count);
    const lm_recorded_view *view = NULL;
    for (size_t i = now->moment->start; i < now->moment->end; i++) {
        const lm_recorded_command *command = &commands_of(now)[i];
        const bool is_main = lm_is_main_draw(command);
        /* A pass that draws the app's objects, as for a shadow map, is no post-processing. */
        const bool is_post = command->op == LM_OP_DRAW && frame->draws.count &&
                             (!command->draw.object || lm_text_equal(command->draw.object->label, command->draw.pass));
        if (!is_main && !is_post)
            continue;
        const lm_draw draw = draw_of(builder, i);
        *LM_PUSH(builder->arena, frame->draws) = draw;
        if (command->draw.world && draw.object->id)
            correct_world(&worlds[draw.object->id], &draw.world);
        if (is_main && command->draw.view && command->draw.view != view)
            add_lights(builder->arena, view = command->draw.view, listed, worlds, frame);
    }
}

/* All six sides of a point light's go into its first list. */
static void list_casters(lm_frame_builder *builder)
{
    const lm_replayed_moment *now = builder->now;
    lm_frame_shadow **shadows = LM_NEW(builder->arena, lm_frame_shadow *, now->frame.objects.count);
    for (size_t i = 0; i < now->frame.lights.count; i++)
        shadows[now->frame.lights.items[i].object->id] = (lm_frame_shadow *)now->frame.lights.items[i].shadow;
    for (size_t i = now->moment->start; i < now->moment->end; i++) {
        const lm_recorded_draw *draw = commands_of(now)[i].op == LM_OP_DRAW ? &commands_of(now)[i].draw : NULL;
        lm_frame_shadow *shadow =
            draw && draw->view && draw->view->shadow_of ? shadows[draw->view->shadow_of->id] : NULL;
        if (!shadow)
            continue;
        const lm_draw caster = draw_of(builder, i);
        *LM_PUSH(builder->arena, shadow->casters[0]) = caster;
    }
}

/* The app made no call for these, so they cannot be drawn. */
static void list_culled(lm_arena *arena, lm_replayed_moment *now)
{
    const lm_recording *recording = now->recording;
    const size_t moment = (size_t)(now->moment - recording->moments.items);
    for (size_t id = 1; id < recording->objects.count; id++) {
        const lm_recorded_object *details = &recording->details[id];
        const lm_recorded_value *points = moment < details->culled.count ? details->culled.items[moment] : NULL;
        if (!points || points->count < 3 || points->count > 3 * MOST_CULLED_POINTS)
            continue;
        lm_geometry *geometry = lm_geometry_new(arena);
        geometry->vertex_count = points->count / 3;
        float *positions = lm_geometry_add(arena, geometry, "position", 3, geometry->vertex_count);
        for (size_t i = 0; i < 3 * geometry->vertex_count; i++)
            positions[i] = (float)points->items[i];
        *LM_PUSH(arena, now->frame.culled) =
            (lm_draw){.object = &now->frame.objects.items[id], .geometry = geometry, .world = LM_MAT4_IDENTITY};
    }
}

void lm_replay_evaluate(lm_arena *arena, lm_replayed_moment *now)
{
    const lm_recorded_moment *moment = now->moment;
    const lm_objects objects = now->names->objects;
    const lm_mat4 identity = LM_MAT4_IDENTITY;
    lm_mat4 *worlds = LM_NEW(arena, lm_mat4, objects.count);
    bool *visible = LM_NEW(arena, bool, objects.count);
    lm_frame *frame = &now->frame;
    *frame = (lm_frame){.viewport = now->recording->size,
                        .width = (size_t)moment->canvas->width,
                        .height = (size_t)moment->canvas->height,
                        .state.renderer = {.exposure = 1, .samples = moment->canvas->samples ? 4 : 1},
                        .page = moment->page,
                        .objects = objects,
                        .worlds = worlds,
                        .visible = visible,
                        .view = {identity, identity, identity, .orthographic = true, .near = -1, .far = 1},
                        .is_recorded = true,
                        .engine = now->recording->engine};
    lm_frame_builder builder = {
        arena, now, NULL, {.arena = arena}, {.arena = arena}, {.arena = arena}, {.arena = arena}, 0};
    builder.contents = lm_find_contents(&builder);
    choose_view(arena, now);
    if (now->view)
        take_view(now);
    frame->state.renderer.linear_output =
        frame->state.renderer.pipeline == LM_PIPELINE_DIRECT && has_linear_output(arena, now);
    take_scene(now);
    place_objects(now, worlds, visible);
    list_draws(&builder, worlds);
    list_casters(&builder);
    list_culled(arena, now);
    /* The app's switches are those of one moment, and what it drew in this one was on. */
    for (size_t i = 0; i < frame->draws.count + frame->lights.count; i++) {
        const lm_object *object =
            i < frame->draws.count ? frame->draws.items[i].object : frame->lights.items[i - frame->draws.count].object;
        for (; !visible[object->id]; object = object->parent)
            visible[object->id] = true;
    }
}
