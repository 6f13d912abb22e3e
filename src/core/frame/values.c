#include "core/frame/values.h"

#include "core/frame/hashes.h"
#include "core/frame/material_table.h"
#include "core/frame/transform.h"

#include <string.h>

static const lm_texture plain_texture = {
    .min_filter = LM_FILTER_LINEAR_MIPMAP_LINEAR, .mag_filter = LM_FILTER_LINEAR, .anisotropy = 1};
static const lm_node_state plain_node = {.center = {0.5, 0.5}};
static const lm_render_settings plain_renderer = {.exposure = 1};
static const lm_fog no_fog = {.type = LM_FOG_NONE};
static const lm_transform plain_transform = {.parts[LM_SCALE] = {1, 1, 1}};
static const double plain_matrix[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

lm_value_reader lm_value_reader_new(lm_arena *arena, const lm_frame *frame, bool with_defaults)
{
    return (lm_value_reader){arena, frame, with_defaults, lm_frame_parts_of(arena, frame), {.arena = arena}};
}

/* A list that is being filled, and what its names start with. */
typedef struct {
    lm_value_reader *reader;
    cJSON *json;
    const char *prefix;
} listing;

static listing under(listing list, const char *name)
{
    list.prefix = lm_format(list.reader->arena, "%s%s.", list.prefix, name);
    return list;
}

static void add(listing list, const char *name, cJSON *value)
{
    lm_arena *arena = list.reader->arena;
    lm_json_add(arena, list.json, *list.prefix ? lm_format(arena, "%s%s", list.prefix, name) : name, value);
}

static void add_text(listing list, const char *name, const char *text)
{
    add(list, name, lm_json_string(list.reader->arena, text));
}

static void add_hash(listing list, const char *name, uint32_t hash)
{
    add_text(list, name, lm_format(list.reader->arena, "%08x", hash));
}

static void add_number(listing list, const char *name, double number)
{
    add(list, name, lm_numbers_to_json(list.reader->arena, &number, 1));
}

/* `plain` may be NULL, for a value that is always listed. */
static void add_numbers(listing list, const char *name, const double *numbers, const double *plain, size_t count)
{
    bool differs = !plain || list.reader->with_defaults;
    for (size_t i = 0; i < count && !differs; i++)
        differs = numbers[i] != plain[i];
    if (differs)
        add(list, name, lm_numbers_to_json(list.reader->arena, numbers, count));
}

static void add_table(listing list, const lm_value_table *table, unsigned type, const void *owner, const void *plain)
{
    lm_arena *arena = list.reader->arena;
    const bool all = list.reader->with_defaults;
    for (const lm_value_field *field = table->items; field < table->items + table->count; field++) {
        if (!lm_value_field_suits(field, type) || (!all && lm_value_field_equal(field, owner, plain)))
            continue;
        cJSON *value = lm_value_field_get(arena, field, owner);
        if (all || !cJSON_Compare(value, lm_value_field_get(arena, field, plain), true))
            add(list, field->name, value);
    }
}

/* Rounded to a little more than the noise of a matrix of floats. */
static void add_transform(listing list, const lm_mat4 *matrix)
{
    static const double steps[LM_TRANSFORM_PARTS] = {1e7, 1e4, 1e6};
    lm_transform transform = lm_transform_of(matrix);
    for (size_t part = 0; part < LM_TRANSFORM_PARTS; part++) {
        for (size_t i = 0; i < 3; i++)
            transform.parts[part][i] = round(transform.parts[part][i] * steps[part]) / steps[part];
        add_numbers(list, lm_transform_names[part], transform.parts[part], plain_transform.parts[part], 3);
    }
}

static void add_texture(listing list, const char *name, const lm_texture *texture)
{
    add_hash(list, name, lm_hash_texture(&list.reader->hashes, texture));
    add_table(under(list, name), &lm_texture_values, 0, texture, &plain_texture);
}

static void add_planes(listing list, lm_planes planes)
{
    if (planes.count)
        add_numbers(list, "clippingPlanes", planes.numbers, NULL, 4 * planes.count);
}

static void add_camera(listing list)
{
    const lm_frame *frame = list.reader->frame;
    double lens[LM_LENS_NUMBERS];
    for (size_t i = 0; i < LM_LENS_NUMBERS; i++)
        lens[i] = frame->view.projection.m[lm_lens_entries[i]];
    add_transform(list, &frame->view.world);
    add_text(list, "type", frame->view.orthographic ? "orthographic" : "perspective");
    if (isnan(lm_frame_fov(frame)))
        add_numbers(list, "projection", lens, NULL, LM_LENS_NUMBERS);
    else
        add_number(list, "fov", round(1e4 * lm_frame_fov(frame)) / 1e4);
    add_number(list, "near", frame->view.near);
    add_number(list, "far", frame->view.far);
}

static void add_scene(listing list)
{
    const lm_frame *frame = list.reader->frame;
    add(list, "background", lm_color_to_json(list.reader->arena, frame->state.background));
    add_numbers(list, "backgroundAlpha", &(double){1 - frame->state.background_transparency}, &(double){1}, 1);
    if (frame->background_texture) {
        add_texture(list, "backgroundTexture", frame->background_texture);
        add_table(list, &lm_backdrop_values, 0, &frame->state.backdrop, &LM_PLAIN_SURROUND);
    }
    if (frame->environment) {
        add_texture(list, "environment", frame->environment);
        add_table(list, &lm_environment_values, 0, &frame->state.environment, &LM_PLAIN_SURROUND);
    }
    add_table(list, &lm_fog_values, frame->state.fog.type, &frame->state.fog, &no_fog);
}

cJSON *lm_values_of_frame(lm_value_reader *reader)
{
    const lm_frame *frame = reader->frame;
    const lm_render_settings *settings = &frame->state.renderer;
    const listing list = {reader, lm_json_object(reader->arena), ""}, renderer = under(list, "renderer");
    if (frame->engine || settings->revision)
        add_text(renderer, "engine",
                 frame->engine ? frame->engine : lm_format(reader->arena, "three.js r%d", settings->revision));
    add_numbers(renderer, "size", (double[]){(double)frame->width, (double)frame->height}, NULL, 2);
    add(renderer, "antialias", lm_json_bool(reader->arena, settings->samples > 1));
    add_table(renderer, &lm_renderer_values, 0, settings, &plain_renderer);
    add_planes(renderer, settings->clipping_planes);
    add_camera(under(list, "camera"));
    add_scene(under(list, "scene"));
    if (frame->page.behind)
        add_hash(under(list, "page"), "background", lm_hash_bitmap(&reader->hashes, frame->page.behind));
    for (size_t i = 0; i < LM_GRADE_CHANNELS; i++)
        add_numbers(under(list, "grade"), lm_grade_channels[i].name, &frame->grade.channels[i],
                    &lm_grade_channels[i].neutral, 1);
    lm_map names = {.arena = reader->arena};
    for (size_t i = 0; i < frame->overlays.count; i++)
        add_hash(under(list, "overlays"), lm_unique_name(&names, frame->overlays.items[i].name),
                 lm_hash_overlay(&reader->hashes, &frame->overlays.items[i]));
    return list.json;
}

static void add_uniform(listing list, const char *name, const lm_frame_uniform *uniform)
{
    enum { MOST_LISTED = 16 };
    lm_arena *arena = list.reader->arena;
    const double *numbers = uniform->numbers;
    const bool is_color = uniform->value.type == LM_COLOR || uniform->value.type == LM_STRING;
    for (size_t i = 0; i < uniform->textures.count; i++)
        if (uniform->textures.items[i])
            add_texture(list, i ? lm_format(arena, "%s[%zu]", name, i) : name, uniform->textures.items[i]);
    if (uniform->number_count > MOST_LISTED)
        add_hash(list, name, lm_hash_bytes(0, numbers, uniform->number_count * sizeof *numbers));
    else if (is_color && uniform->number_count == 3)
        add(list, name, lm_color_to_json(arena, (lm_rgb){numbers[0], numbers[1], numbers[2]}));
    else if (uniform->number_count)
        add_numbers(list, name, numbers, NULL, uniform->number_count);
}

/* A uniform with such a name is listed under "uniforms". */
static bool is_reserved(const char *name)
{
    static const char *const reserved[] = {"name",  "depth",         "type",     "visible", "shader",
                                           "light", "otherUniforms", "material", "geometry"};
    return lm_names_find(LM_STRING_NAMES(reserved, LM_COUNT(reserved)), name) != LM_NONE;
}

/* A pass may have many draws. A uniform that differs among them, such as a blur's direction, is no setting of it. */
static void add_pass(listing list, lm_draw_entries entries)
{
    lm_arena *arena = list.reader->arena;
    lm_map first = {.arena = arena}, varies = {.arena = arena};
    LM_LIST(const lm_frame_uniform *) found = {0};
    uint32_t shaders = 0, rest = 0;
    for (size_t i = 0; i < entries.count; i++) {
        const lm_frame_material *material = list.reader->frame->draws.items[entries.items[i].draw].material;
        shaders = lm_hash_number(shaders, lm_hash_shader(&list.reader->hashes, material));
        rest = lm_hash_number(rest, material->blocks_hash);
        for (size_t k = 0; k < material->uniforms.count; k++) {
            const lm_frame_uniform *uniform = &material->uniforms.items[k];
            const lm_frame_uniform *known = lm_map_get_text(&first, uniform->name);
            if (uniform->is_derived)
                continue;
            if (!known) {
                lm_map_put_text(&first, uniform->name, *LM_PUSH(arena, found) = uniform);
            } else if (lm_hash_uniform(known) != lm_hash_uniform(uniform)) {
                lm_map_put_text(&varies, uniform->name, uniform);
                rest = lm_hash_number(lm_hash_number(rest, lm_hash_uniform(known)), lm_hash_uniform(uniform));
            }
        }
    }
    const char *pass = list.reader->frame->objects.items[entries.items[0].object].label;
    add_hash(list, "shader", shaders);
    add_hash(list, "otherUniforms", rest);
    for (size_t i = 0; i < found.count; i++) {
        const char *name = lm_pass_value_name(arena, pass, found.items[i]->name);
        const bool clashes = is_reserved(name) || lm_json_get(list.json, name);
        if (!lm_map_get_text(&varies, found.items[i]->name))
            add_uniform(clashes ? under(list, "uniforms") : list, clashes ? found.items[i]->name : name,
                        found.items[i]);
    }
}

static void add_light(listing list, const lm_frame_light *light)
{
    const lm_light_state plain = lm_light_defaults();
    add_text(list, "light", lm_light_type_words[light->type]);
    add_table(list, &lm_light_values, light->type, &light->state, &plain);
    if (light->map)
        add_texture(list, "map", light->map);
    if (light->shadow || list.reader->with_defaults)
        add(list, "castShadow", lm_json_bool(list.reader->arena, light->shadow != NULL));
    if (light->shadow)
        add_table(list, &lm_shadow_values, light->type, &light->state.shadow, &plain.shadow);
}

static void add_shape(listing list, size_t id)
{
    const lm_draws parts = lm_parts_of_object(list.reader, id);
    if (!parts.count)
        return;
    const lm_draw *first = parts.items;
    uint32_t hash = 0;
    for (const lm_draw *part = first; part < first + parts.count; part++)
        hash = lm_hash_number(lm_hash_number(hash, lm_hash_geometry(&list.reader->hashes, part->geometry)),
                              (double)part->count);
    add_table(list, &lm_node_values, first->object->type, &first->state, &plain_node);
    add_hash(list, "geometry", hash);
    if (!first->instances)
        return;
    add_number(list, "count", (double)first->instances->count);
    add_hash(list, "instances", lm_hash_instances(first->instances));
}

cJSON *lm_values_of_object(lm_value_reader *reader, size_t id)
{
    const lm_frame *frame = reader->frame;
    const lm_object *object = &frame->objects.items[id];
    const listing list = {reader, lm_json_object(reader->arena), ""};
    const lm_draw_entries draws = reader->parts.draws[id];
    const bool is_pass = draws.count && frame->draws.items[draws.items[0].draw].is_pass;
    add_text(list, "type", is_pass ? "pass" : lm_node_type_words[object->type]);
    if (reader->with_defaults || (!frame->visible[id] && frame->visible[object->parent->id]))
        add(list, "visible", lm_json_bool(reader->arena, frame->visible[id]));
    if (is_pass) {
        add_pass(list, draws);
        return list.json;
    }
    const lm_mat4 local = lm_frame_local(frame, id);
    if (object != frame->camera)
        add_transform(list, &local);
    if (reader->parts.lights[id] != LM_NONE)
        add_light(list, &frame->lights.items[reader->parts.lights[id]]);
    else if (draws.count)
        add_shape(list, id);
    return list.json;
}

cJSON *lm_values_of_material(lm_value_reader *reader, const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    const listing list = {reader, lm_json_object(reader->arena), ""};
    const lm_material_state plain = lm_material_defaults(LM_MATERIAL_STANDARD);
    lm_material_state state = material->state;
    state.color = draw->color;
    add_text(list, "type", lm_material_type_words[material->type]);
    add_table(list, &lm_material_values, material->type, &state, &plain);
    add_planes(list, state.clipping_planes);
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        if (!material->maps[slot])
            continue;
        add_texture(list, lm_map_rows[slot].name, material->maps[slot]);
        if (!reader->frame->is_recorded)
            add_numbers(under(list, lm_map_rows[slot].name), "matrix", material->map_transforms[slot], plain_matrix,
                        LM_COUNT(plain_matrix));
    }
    if (material->shader_hash || material->type == LM_MATERIAL_SHADER)
        add_hash(list, "shader", lm_hash_shader(&reader->hashes, material));
    if (material->blocks_hash)
        add_hash(list, "otherUniforms", material->blocks_hash);
    for (const lm_frame_uniform *each = material->uniforms.items;
         each < material->uniforms.items + material->uniforms.count; each++) {
        const bool is_bare = material->type != LM_MATERIAL_SHADER && !is_reserved(each->name) &&
                             !lm_value_field_find(&lm_material_values, each->name);
        if (!each->is_derived)
            add_uniform(is_bare ? list : under(list, "uniforms"), each->name, each);
    }
    return list.json;
}

const char *lm_material_prefix(lm_arena *arena, size_t part)
{
    return part ? lm_format(arena, "material[%zu].", part) : "material.";
}

lm_draws lm_parts_of_object(lm_value_reader *reader, size_t id)
{
    const lm_draw_entries entries = reader->parts.draws[id];
    lm_draws parts = {0};
    for (size_t i = 0; i < entries.count; i++) {
        const lm_draw *draw = &reader->frame->draws.items[entries.items[i].draw];
        if (entries.items[i].part == parts.count && !draw->is_pass)
            *LM_PUSH(reader->arena, parts) = *draw;
    }
    return parts;
}

static cJSON *default_in(lm_arena *arena, const lm_value_table *table, const void *plain, const char *name)
{
    const lm_value_field *field = lm_value_field_find(table, name);
    return field ? lm_value_field_get(arena, field, plain) : NULL;
}

static cJSON *default_of_object(lm_arena *arena, const char *name)
{
    const lm_light_state light = lm_light_defaults();
    const size_t part = lm_names_find(LM_STRING_NAMES(lm_transform_names, LM_TRANSFORM_PARTS), name);
    if (part != LM_NONE)
        return lm_numbers_to_json(arena, plain_transform.parts[part], 3);
    cJSON *value = lm_text_equal(name, "visible") ? lm_json_bool(arena, true) : NULL;
    value = value ? value : default_in(arena, &lm_node_values, &plain_node, name);
    value = value ? value : default_in(arena, &lm_light_values, &light, name);
    return value ? value : default_in(arena, &lm_shadow_values, &light.shadow, name);
}

cJSON *lm_value_default(lm_arena *arena, const char *name)
{
    const char *dot = strchr(name, '.'), *rest = dot ? dot + 1 : name, *last = dot ? strrchr(name, '.') + 1 : name;
    const lm_material_state material = lm_material_defaults(LM_MATERIAL_STANDARD);
    const size_t channel = lm_names_find(LM_NAMES(lm_grade_channels, LM_GRADE_CHANNELS), rest);
    cJSON *value = NULL;
    if (lm_text_starts_with(name, "material") && rest == last)
        value = default_in(arena, &lm_material_values, &material, rest);
    else if (lm_text_starts_with(name, "renderer."))
        value = default_in(arena, &lm_renderer_values, &plain_renderer, rest);
    else if (lm_text_starts_with(name, "scene.fog"))
        value = default_in(arena, &lm_fog_values, &no_fog, rest);
    else if (lm_text_equal(name, "scene.backgroundAlpha"))
        value = lm_json_number(arena, 1);
    else if (lm_value_field_find(&lm_backdrop_values, rest))
        value = default_in(arena, &lm_backdrop_values, &LM_PLAIN_SURROUND, rest);
    else if (lm_value_field_find(&lm_environment_values, rest))
        value = default_in(arena, &lm_environment_values, &LM_PLAIN_SURROUND, rest);
    else if (lm_text_starts_with(name, "grade.") && channel != LM_NONE)
        value = lm_json_number(arena, lm_grade_channels[channel].neutral);
    else if (dot && lm_text_equal(last, "matrix"))
        value = lm_numbers_to_json(arena, plain_matrix, LM_COUNT(plain_matrix));
    else
        value = default_of_object(arena, lm_text_starts_with(name, "camera.") ? rest : name);
    if (!value && dot && !lm_text_starts_with(name, "overlays."))
        value = default_in(arena, &lm_texture_values, &plain_texture, last);
    return value ? value : lm_json_null(arena);
}
