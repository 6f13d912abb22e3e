#include "source/replay/read/reader.h"

#include <string.h>

#include "core/base/json.h"
#include "core/base/limits.h"

#define GET(key) lm_fields_get(fields, key)

/* The position of a word in a list that is in the order of its enumeration. */
#define WORD(reader, at, kind, ...) \
    read_word(reader, at, kind,     \
              LM_STRING_NAMES(((const char *[]){__VA_ARGS__}), LM_COUNT(((const char *[]){__VA_ARGS__}))))
static size_t read_word(lm_frame_reader *reader, lm_cursor at, const char *kind, lm_names words)
{
    const char *word = lm_cursor_string(at, reader->err);
    const size_t index = lm_names_find(words, word);
    if (index == LM_NONE)
        lm_fail_unknown_at(reader->err, at, kind, word, words);
    return index == LM_NONE ? 0 : index;
}

static size_t depth_of(const lm_object *object)
{
    size_t depth = 0;
    for (; object->parent; object = object->parent)
        depth++;
    return depth;
}

static void read_details(lm_frame_reader *reader, lm_fields *fields, lm_recorded_object *details)
{
    details->hidden = lm_cursor_bool_or(GET("hidden"), false, reader->err);
    details->casts_shadow = lm_cursor_bool_or(GET("castShadow"), false, reader->err);
    details->render_order = lm_cursor_number_or(GET("renderOrder"), 0, reader->err);
    const lm_cursor all = GET("matrices");
    const double **matrices = lm_frame_list(reader, all, sizeof *matrices, LM_MAX_SHOTS, &details->matrices.count);
    details->matrices.items = matrices;
    lm_cursor item = lm_cursor_first(all);
    for (size_t i = 0; i < details->matrices.count; i++, item = lm_cursor_next(item))
        matrices[i] = lm_frame_value(reader, item, 16);
    const lm_cursor moments = GET("culled");
    const lm_recorded_value **culled =
        lm_frame_list(reader, moments, sizeof(void *), LM_MAX_SHOTS, &details->culled.count);
    details->culled.items = culled;
    item = lm_cursor_first(moments);
    for (size_t i = 0; i < details->culled.count; i++, item = lm_cursor_next(item))
        culled[i] = LM_ENTRY_OR_NULL(reader, item, values);
}

static void read_object(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recording *recording = reader->recording;
    lm_object *object = entry;
    object->id = recording->objects.count;
    object->name = lm_cursor_string(GET("name"), reader->err);
    object->label = lm_cursor_string(GET("label"), reader->err);
    /* What has no name is asked for by its label. */
    object->name = object->name[0] || !object->id ? object->name : object->label;
    object->type =
        (lm_node_type)WORD(reader, GET("type"), "type", "object", "group", "mesh", "sprite", "points", "line", "light");
    object->is_drawable = object->type >= LM_NODE_MESH && object->type <= LM_NODE_LINE;
    object->copy_index = LM_NONE;
    object->parent =
        object->id ? LM_ENTRY(reader, GET("parent"), objects) : LM_ENTRY_OR_NULL(reader, GET("parent"), objects);
    read_details(reader, fields, (lm_recorded_object *)&recording->details[object->id]);
    if (depth_of(object) > LM_MAX_OBJECT_DEPTH)
        lm_fail_at(reader->err, fields->object, NULL, "objects lie inside each other more than %d deep",
                   LM_MAX_OBJECT_DEPTH);
}

static void read_material(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_material *material = entry;
    material->name = lm_cursor_string_or(GET("name"), NULL, reader->err);
    material->type = (lm_material_type)WORD(reader, GET("type"), "type", "basic", "lambert", "phong", "standard",
                                            "toon", "matcap", "normal", "shadow", "sprite", "points", "line", "shader");
    material->is_stock = lm_cursor_bool_or(GET("stock"), false, reader->err);
    const lm_cursor all = GET("properties");
    lm_recorded_property *properties = LM_NEW(reader->arena, lm_recorded_property, lm_cursor_count(all));
    material->properties.items = properties;
    if (!lm_cursor_given(all) || !lm_cursor_is_object(all, reader->err))
        return;
    LM_EACH (item, all) {
        const lm_cursor value = lm_cursor_key(item, "value");
        const size_t count = cJSON_IsArray(value.node) ? lm_cursor_count(value) : 1;
        double *numbers = LM_NEW(reader->arena, double, count + 1);
        if (cJSON_IsArray(value.node))
            lm_frame_floats(reader, value, numbers, count);
        else
            numbers[0] = lm_cursor_number_or(value, NAN, reader->err);
        properties[material->properties.count++] = (lm_recorded_property){
            item.key, {numbers, count}, lm_cursor_string_or(lm_cursor_key(item, "uniform"), NULL, reader->err)};
    }
}

static lm_mat4 read_matrix(lm_frame_reader *reader, lm_cursor at)
{
    lm_mat4 matrix = LM_MAT4_IDENTITY;
    const double *numbers = lm_frame_value(reader, at, 16);
    if (numbers)
        memcpy(matrix.m, numbers, sizeof matrix.m);
    return matrix;
}

static lm_rgb read_color(lm_frame_reader *reader, lm_cursor at)
{
    double rgb[3] = {0};
    if (lm_cursor_given(at))
        lm_frame_floats(reader, at, rgb, 3);
    return (lm_rgb){rgb[0], rgb[1], rgb[2]};
}

static void read_shadow(lm_frame_reader *reader, lm_cursor at, lm_shadow_state *shadow)
{
    lm_fields all, *fields = &all;
    if (!lm_fields_open(fields, at, reader->err))
        return;
    const struct {
        const char *key;
        double *number, otherwise;
    } numbers[] = {{"bias", &shadow->bias, 0},     {"normalBias", &shadow->normal_bias, 0},
                   {"radius", &shadow->radius, 1}, {"intensity", &shadow->intensity, 1},
                   {"focus", &shadow->focus, 1},   {"near", &shadow->near, 0.5},
                   {"far", &shadow->far, 500},     {"zoom", &shadow->zoom, 1},
                   {"left", &shadow->left, -5},    {"right", &shadow->right, 5},
                   {"top", &shadow->top, 5},       {"bottom", &shadow->bottom, -5}};
    for (size_t i = 0; i < LM_COUNT(numbers); i++)
        *numbers[i].number = lm_cursor_number_or(GET(numbers[i].key), numbers[i].otherwise, reader->err);
    lm_frame_floats(reader, GET("mapSize"), shadow->map_size, 2);
    lm_fields_close(fields);
}

static void read_light(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    lm_recorded_light *light = entry;
    light->object = LM_ENTRY(reader, GET("object"), objects);
    const size_t type =
        WORD(reader, GET("type"), "type", "ambient", "hemisphere", "directional", "point", "spot", "rectArea");
    light->type = (lm_light_type)type;
    light->world = read_matrix(reader, GET("world"));
    const lm_rgb target = read_color(reader, GET("target"));
    light->is_area = type > LM_LIGHT_SPOT;
    light->state = (lm_light_state){.color = read_color(reader, GET("color")),
                                    .ground_color = read_color(reader, GET("groundColor")),
                                    .intensity = lm_cursor_number_or(GET("intensity"), NAN, reader->err),
                                    .distance = lm_cursor_number_or(GET("distance"), 0, reader->err),
                                    .decay = lm_cursor_number_or(GET("decay"), 2, reader->err),
                                    .penumbra = lm_cursor_number_or(GET("penumbra"), 0, reader->err),
                                    .angle = lm_cursor_number_or(GET("angle"), M_PI / 3, reader->err) * 180 / M_PI,
                                    .target = {target.r, target.g, target.b}};
    light->casts_shadow = lm_cursor_given(GET("shadow"));
    if (light->casts_shadow)
        read_shadow(reader, GET("shadow"), &light->state.shadow);
    light->scale = lm_cursor_number_or(GET("scale"), 1, reader->err);
    light->uniform = lm_cursor_string_or(GET("uniform"), NULL, reader->err);
    light->ground_uniform = lm_cursor_string_or(GET("groundUniform"), NULL, reader->err);
}

static void read_view(lm_frame_reader *reader, lm_fields *fields, void *entry)
{
    /* By three.js's numbers. 5 is a custom one. */
    static const lm_tone_mapping mappings[] = {LM_TONE_NONE, LM_TONE_LINEAR, LM_TONE_REINHARD, LM_TONE_CINEON,
                                               LM_TONE_ACES, LM_TONE_NONE,   LM_TONE_AGX,      LM_TONE_NEUTRAL};
    lm_recorded_view *view = entry;
    lm_error *err = reader->err;
    view->view.world = read_matrix(reader, GET("world"));
    view->view.view = lm_mat4_invert(&view->view.world);
    view->view.projection = read_matrix(reader, GET("projection"));
    view->view.near = lm_cursor_number_or(GET("near"), NAN, err);
    view->view.far = lm_cursor_number_or(GET("far"), NAN, err);
    view->view.orthographic = lm_cursor_bool_or(GET("orthographic"), false, err);
    const size_t mapping = lm_cursor_given(GET("toneMapping")) ? lm_frame_code(reader, GET("toneMapping")) : 0;
    view->tone_mapping = mapping < LM_COUNT(mappings) ? mappings[mapping] : LM_TONE_NONE;
    view->exposure = lm_cursor_number_or(GET("exposure"), 1, err);
    view->camera = LM_ENTRY_OR_NULL(reader, GET("object"), objects);
    view->shadow_of = LM_ENTRY_OR_NULL(reader, GET("shadowOf"), objects);
    LM_READ_TABLE(reader, GET("lights"), read_light, view->lights, LM_MAX_OBJECTS);
}

/* It is a note, so it may hold anything. */
static const char *read_engine(lm_arena *arena, const cJSON *note)
{
    const char *name = lm_json_get_string(note, "name"), *version = lm_json_get_string(note, "version");
    if (!name || !version || !*version)
        return name;
    return lm_format(arena, lm_text_equal(name, "three.js") ? "%s r%s" : "%s %s", name, version);
}

void lm_read_recorded_names(lm_frame_reader *reader, lm_fields *fields)
{
    lm_recording *recording = reader->recording;
    static const lm_object root = {.name = "", .label = "the scene", .copy_index = LM_NONE};
    recording->engine = read_engine(reader->arena, GET("engine").node);
    recording->details = LM_NEW(reader->arena, lm_recorded_object, lm_cursor_count(GET("objects")) + 1);
    LM_READ_TABLE(reader, GET("objects"), read_object, recording->objects, LM_MAX_OBJECTS);
    if (!recording->objects.count)
        recording->objects = (lm_objects){&root, 1};
    LM_READ_TABLE(reader, GET("materials"), read_material, recording->materials, LM_MAX_OBJECTS);
    LM_READ_TABLE(reader, GET("views"), read_view, recording->views, LM_MAX_RECORDED_COMMANDS);
}
