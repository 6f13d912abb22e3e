#include "source/replay/frame.h"

#include <string.h>

#include "core/base/map.h"
#include "source/replay/properties.h"

bool lm_is_main_draw(const lm_recorded_command *command)
{
    return command->op == LM_OP_DRAW && (!command->draw.pass || lm_text_equal(command->draw.pass, "main"));
}

static lm_node_type type_of_mode(GLenum mode)
{
    return mode == GL_POINTS ? LM_NODE_POINTS : mode >= GL_TRIANGLES ? LM_NODE_MESH : LM_NODE_LINE;
}

/* A draw with no object goes by its pass, or else by its place in its frame. */
static const char *made_up_name(lm_arena *arena, const lm_recorded_command *command, size_t *unnamed)
{
    return lm_is_main_draw(command) ? lm_format(arena, "draw %zu", ++*unnamed) : command->draw.pass;
}

lm_replay_names lm_replay_name_draws(lm_arena *arena, const lm_recording *recording)
{
    LM_LIST(lm_object) objects = {0};
    lm_map by_name = {.arena = arena};
    size_t *ids = LM_NEW(arena, size_t, recording->commands.count), unnamed = 0, moment = 0;
    for (size_t id = 0; id < recording->objects.count; id++)
        *LM_PUSH(arena, objects) = recording->objects.items[id];
    for (size_t i = 0; i < recording->commands.count; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        for (; moment < recording->moments.count && recording->moments.items[moment].start <= i; moment++)
            unnamed = 0;
        if (command->op != LM_OP_DRAW || command->draw.object)
            continue;
        const char *name = made_up_name(arena, command, &unnamed);
        ids[i] = lm_index_find(&by_name, name);
        if (ids[i] != LM_NONE)
            continue;
        ids[i] = objects.count;
        lm_index_put(&by_name, name, ids[i]);
        *LM_PUSH(arena, objects) = (lm_object){name,
                                               name,
                                               type_of_mode(command->draw.mode),
                                               ids[i],
                                               recording->objects.items,
                                               LM_NONE,
                                               .is_drawable = true};
    }
    for (size_t id = 1; id < objects.count; id++)
        objects.items[id].parent = &objects.items[objects.items[id].parent->id];
    const lm_object **owners = LM_NEW(arena, const lm_object *, recording->commands.count);
    for (size_t i = 0; i < recording->commands.count; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        if (command->op == LM_OP_DRAW)
            owners[i] = &objects.items[command->draw.object ? command->draw.object->id : ids[i]];
    }
    return (lm_replay_names){{objects.items, objects.count}, owners};
}

static lm_blend_factor factor_of(GLenum factor)
{
    static const GLenum factors[] = {GL_ZERO,
                                     GL_ONE,
                                     GL_SRC_COLOR,
                                     GL_ONE_MINUS_SRC_COLOR,
                                     GL_SRC_ALPHA,
                                     GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_ALPHA,
                                     GL_ONE_MINUS_DST_ALPHA,
                                     GL_DST_COLOR,
                                     GL_ONE_MINUS_DST_COLOR,
                                     GL_SRC_ALPHA_SATURATE,
                                     GL_CONSTANT_COLOR,
                                     GL_ONE_MINUS_CONSTANT_COLOR,
                                     GL_CONSTANT_ALPHA,
                                     GL_ONE_MINUS_CONSTANT_ALPHA};
    size_t index = 0;
    while (index + 1 < LM_COUNT(factors) && factors[index] != factor)
        index++;
    return (lm_blend_factor)index;
}

static lm_blend_rule rule_of(GLenum equation, GLenum source, GLenum destination)
{
    return (lm_blend_rule){equation == GL_FUNC_ADD                ? LM_EQUATION_ADD
                           : equation == GL_FUNC_SUBTRACT         ? LM_EQUATION_SUBTRACT
                           : equation == GL_FUNC_REVERSE_SUBTRACT ? LM_EQUATION_REVERSE_SUBTRACT
                           : equation == GL_MIN                   ? LM_EQUATION_MIN
                                                                  : LM_EQUATION_MAX,
                           factor_of(source), factor_of(destination)};
}

static lm_blend blend_of(const lm_recorded_state *state)
{
    const GLenum *blend = state->blend;
    const double *color = state->blend_color;
    return !blend[0] ? (lm_blend){0}
                     : (lm_blend){true,
                                  rule_of(blend[0], blend[2], blend[4]),
                                  rule_of(blend[1], blend[3], blend[5]),
                                  {color[0], color[1], color[2]},
                                  color[3]};
}

/* The mode whose colour rule this is. */
static void name_blend(const lm_blend *blend, lm_material_state *state)
{
    state->blending = blend->enabled ? LM_BLEND_CUSTOM : LM_BLEND_NORMAL;
    state->custom_blend = *blend;
    for (lm_blending mode = LM_BLEND_NORMAL; mode < LM_BLEND_CUSTOM && state->blending == LM_BLEND_CUSTOM; mode++)
        for (int premultiplied = 1; premultiplied >= 0; premultiplied--) {
            const lm_blend preset = lm_blend_preset(mode, premultiplied);
            if (memcmp(&preset.color, &blend->color, sizeof blend->color) == 0) {
                state->blending = mode;
                state->premultiplied_alpha = premultiplied;
            }
        }
}

static void list_uniforms(lm_arena *arena, const lm_recorded_draw *draw, lm_frame_material *material)
{
    lm_frame_uniform *uniforms = LM_NEW(arena, lm_frame_uniform, draw->program->uniforms.count);
    material->uniforms.items = uniforms;
    for (size_t i = 0; i < draw->program->uniforms.count; i++)
        if (!draw->program->uniforms.items[i].type->is_sampler)
            uniforms[material->uniforms.count++] = (lm_frame_uniform){.name = draw->program->uniforms.items[i].name,
                                                                      .numbers = draw->uniforms[i].items,
                                                                      .number_count = draw->uniforms[i].count};
}

static lm_frame_material *material_of(lm_arena *arena, const lm_recorded_draw *draw, const lm_blend *blend)
{
    static const lm_texture *const no_maps[LM_MAP_COUNT];
    const lm_recorded_state *state = draw->state;
    lm_frame_material *material = LM_NEW(arena, lm_frame_material, 1);
    *material = (lm_frame_material){
        .name = draw->material && draw->material->name[0] ? draw->material->name : NULL,
        .type = draw->material ? draw->material->type : LM_MATERIAL_SHADER,
        .state = {.color = {1, 1, 1},
                  .opacity = 1,
                  .emissive_intensity = 1,
                  .visible = true,
                  .transparent = blend->enabled,
                  .tone_mapped = strstr(draw->program->shader.fragment.text, "#define TONE_MAPPING"),
                  .depth_test = state->depth,
                  .depth_write = state->depth_mask,
                  .color_write = state->color_mask[0] || state->color_mask[1] || state->color_mask[2]},
        .maps = no_maps,
        .shader = &draw->program->shader};
    name_blend(blend, &material->state);
    for (const lm_material_value *value = lm_material_values; value < lm_material_values + lm_material_value_count;
         value++) {
        const lm_recorded_property *property = lm_recorded_property_of(draw->material, value);
        if (property)
            memcpy((char *)&material->state + value->offset, property->value.items, value->count * sizeof(double));
    }
    list_uniforms(arena, draw, material);
    return material;
}

static const lm_geometry *geometry_of(lm_arena *arena, const double *bounds)
{
    const double anywhere = 1e30;
    lm_geometry *geometry = LM_NEW(arena, lm_geometry, 1);
    geometry->box = bounds ? (lm_bounds){{bounds[0], bounds[1], bounds[2]}, {bounds[3], bounds[4], bounds[5]}}
                           : (lm_bounds){{-anywhere, -anywhere, -anywhere}, {anywhere, anywhere, anywhere}};
    geometry->sphere = (lm_sphere){lm_vec3_scale(lm_vec3_add(geometry->box.min, geometry->box.max), 0.5),
                                   lm_vec3_distance(geometry->box.min, geometry->box.max) / 2};
    return geometry;
}

static lm_draw draw_of(lm_arena *arena, const lm_recording *recording, const lm_object *object, size_t index)
{
    const lm_recorded_command *command = &recording->commands.items[index];
    const lm_recorded_draw *recorded = &command->draw;
    const lm_recorded_state *state = recorded->state;
    lm_draw draw = {.object = object,
                    .state = {.visible = true, .center = {0.5, 0.5}},
                    .geometry = geometry_of(arena, recorded->bounds),
                    .world = LM_MAT4_IDENTITY,
                    .side = !state->cull ? LM_SIDE_DOUBLE : LM_SIDE_FRONT,
                    .blend = blend_of(state),
                    .opaque = !state->blend[0],
                    .command = index,
                    .is_pass = !lm_is_main_draw(command)};
    lm_frame_material *material = material_of(arena, recorded, &draw.blend);
    material->state.depth_write &= !draw.is_pass;
    draw.material = material;
    draw.color = material->state.color;
    if (recorded->world)
        memcpy(draw.world.m, recorded->world, sizeof draw.world.m);
    return draw;
}

static void add_lights(lm_arena *arena, const lm_recorded_view *view, bool *listed, lm_mat4 *worlds, lm_frame *frame)
{
    for (size_t i = 0; i < view->lights.count; i++) {
        const lm_recorded_light *light = &view->lights.items[i];
        const size_t id = light->object->id;
        if (listed[id])
            continue;
        listed[id] = true;
        worlds[id] = light->world;
        *LM_PUSH(arena, frame->lights) = (lm_frame_light){
            .object = &frame->objects.items[id],
            .type = light->type,
            .state = {.color = light->color, .ground_color = light->ground_color, .intensity = light->intensity},
            .position = lm_mat4_column(&light->world, 3)};
    }
}

static void take_view(const lm_recorded_view *view, lm_frame *frame)
{
    frame->view = view->view;
    frame->target = lm_vec3_sub(lm_mat4_column(&view->view.world, 3), lm_mat4_column(&view->view.world, 2));
    frame->state.renderer.tone_mapping = view->tone_mapping;
    frame->state.renderer.exposure = view->exposure;
}

static void list_draws(lm_arena *arena, const lm_recording *recording, const lm_replay_names *names,
                       const lm_recorded_moment *moment, lm_mat4 *worlds, lm_frame *frame)
{
    bool *listed = LM_NEW(arena, bool, frame->objects.count);
    const lm_recorded_view *view = NULL;
    for (size_t i = moment->start; i < moment->end; i++) {
        const lm_recorded_command *command = &recording->commands.items[i];
        const bool is_main = lm_is_main_draw(command);
        /* A pass that draws the app's objects, as for a shadow map, is no post-processing. */
        if (!is_main && (!frame->draws.count || command->op != LM_OP_DRAW || command->draw.object))
            continue;
        const lm_draw draw = draw_of(arena, recording, names->owners[i], i);
        *LM_PUSH(arena, frame->draws) = draw;
        worlds[draw.object->id] = draw.world;
        const lm_recorded_texture *canvas = command->target->color_count ? command->target->color[0].texture : NULL;
        if (is_main && canvas && canvas != moment->canvas)
            frame->state.renderer.pipeline = LM_PIPELINE_COMPOSER;
        if (!is_main || !command->draw.view || command->draw.view == view)
            continue;
        if (!view)
            take_view(command->draw.view, frame);
        view = command->draw.view;
        add_lights(arena, view, listed, worlds, frame);
    }
}

lm_frame lm_replay_frame(lm_arena *arena, const lm_recording *recording, const lm_replay_names *names,
                         const lm_recorded_moment *moment)
{
    const lm_objects objects = names->objects;
    const lm_mat4 identity = LM_MAT4_IDENTITY;
    lm_mat4 *worlds = LM_NEW(arena, lm_mat4, objects.count);
    bool *visible = LM_NEW(arena, bool, objects.count);
    lm_frame frame = {.viewport = recording->size,
                      .width = (size_t)moment->canvas->width,
                      .height = (size_t)moment->canvas->height,
                      .state.renderer = {.exposure = 1, .samples = moment->canvas->samples ? 4 : 1},
                      .page = moment->page,
                      .objects = objects,
                      .worlds = worlds,
                      .visible = visible,
                      .view = {identity, identity, identity, .orthographic = true, .near = -1, .far = 1},
                      .is_recorded = true};
    for (size_t id = 0; id < objects.count; id++) {
        worlds[id] = identity;
        visible[id] = id == 0 || id >= recording->objects.count ||
                      (!recording->hidden[id] && visible[objects.items[id].parent->id]);
    }
    list_draws(arena, recording, names, moment, worlds, &frame);
    /* The app's switches are those of one moment, and what it drew in this one was on. */
    for (size_t i = 0; i < frame.draws.count + frame.lights.count; i++) {
        const lm_object *object =
            i < frame.draws.count ? frame.draws.items[i].object : frame.lights.items[i - frame.draws.count].object;
        for (; !visible[object->id]; object = object->parent)
            visible[object->id] = true;
    }
    return frame;
}
