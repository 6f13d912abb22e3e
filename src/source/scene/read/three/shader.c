/* shader.c: a ShaderMaterial's GLSL, defines and uniforms. */
#include <string.h>

#include "source/scene/read/three/reader.h"

typedef LM_LIST(lm_value) number_list;

typedef struct {
    lm_three *three;
    lm_three_entry *entry;
    lm_uniforms *uniforms;
} shader_reader;

static lm_uniform *add_uniform(const shader_reader *reader, const char *name)
{
    lm_arena *arena = reader->three->scene->arena;
    lm_uniform *uniform = LM_PUSH(arena, *reader->uniforms);
    *uniform = (lm_uniform){.name = lm_copy_text(arena, name)};
    return uniform;
}

static void add_value(const shader_reader *reader, const char *name, lm_value value)
{
    lm_arena *arena = reader->three->scene->arena;
    add_uniform(reader, name)->value = lm_expr_constant(arena, lm_value_copy(arena, value));
}

/* One texture's uuid, or a list of them. */
static void add_textures(const shader_reader *reader, const char *name, lm_cursor uuids)
{
    lm_three *three = reader->three;
    const bool is_list = cJSON_IsArray(uuids.node);
    lm_uniform uniform = {.name = lm_copy_text(three->scene->arena, name)};
    for (lm_cursor at = is_list ? lm_cursor_first(uuids) : uuids; lm_cursor_given(at); at = lm_cursor_next(at)) {
        const lm_three_entry *texture = lm_three_use_texture(three, at);
        if (!texture)
            return;
        lm_three_leave_out_all(three->scratch, &reader->entry->left_out, texture->left_out);
        if (!texture->built)
            return;
        *LM_PUSH(three->scene->arena, uniform.textures) = texture->built;
        if (!is_list)
            break;
    }
    if (uniform.textures.count)
        *add_uniform(reader, name) = uniform;
}

/* How JSON.stringify spells a vector ({x, y}) and a typed array ({"0": 1, "1": 2}). */
static bool holds_components(lm_cursor at)
{
    const lm_cursor first = lm_cursor_first(at);
    if (!cJSON_IsObject(at.node) || !cJSON_IsNumber(first.node))
        return false;
    return lm_text_equal(first.key, "0") ||
           (lm_text_equal(first.key, "x") && lm_text_equal(lm_cursor_next(first).key, "y"));
}

/* Adds the numbers in a value, or returns false if it holds anything else. */
static bool flatten(lm_arena *arena, lm_cursor at, number_list *numbers)
{
    if (cJSON_IsNumber(at.node) || cJSON_IsBool(at.node)) {
        *LM_PUSH(arena, *numbers) =
            lm_value_number(cJSON_IsNumber(at.node) ? at.node->valuedouble : cJSON_IsTrue(at.node));
        return true;
    }
    const lm_cursor elements = lm_cursor_key(at, "elements");
    if (cJSON_IsArray(elements.node))
        return flatten(arena, elements, numbers);
    if (!cJSON_IsArray(at.node) && !holds_components(at))
        return false;
    LM_EACH (item, at)
        if (!flatten(arena, item, numbers))
            return false;
    return true;
}

static lm_value value_of_numbers(const number_list *numbers)
{
    static const lm_type vectors[] = {LM_VEC2, LM_VEC3, LM_VEC4};
    if (numbers->count < 2 || numbers->count > 4)
        return (lm_value){.type = LM_ARRAY, .items = {.count = numbers->count, .values = numbers->items}};
    lm_value vector = {.type = vectors[numbers->count - 2]};
    for (size_t i = 0; i < numbers->count; i++)
        vector.v[i] = numbers->items[i].number;
    return vector;
}

static void allow_for_colors(const shader_reader *reader, const number_list *numbers)
{
    const lm_three *three = reader->three;
    for (size_t i = 0; i < numbers->count; i++) {
        const double number = numbers->items[i].number;
        if (three->is_export || number < 0 || number > 0xffffff || number != floor(number))
            return;
    }
    double *colors = LM_NEW(three->scene->arena, double, 3 * numbers->count);
    for (size_t i = 0; i < numbers->count; i++) {
        const lm_rgb color = lm_three_hex(three, (unsigned)numbers->items[i].number);
        memcpy(colors + 3 * i, (double[]){color.r, color.g, color.b}, 3 * sizeof *colors);
    }
    lm_uniform *uniform = &reader->uniforms->items[reader->uniforms->count - 1];
    uniform->as_colors = colors;
    uniform->color_count = numbers->count;
}

/* Numbers in any shape, or a struct or a list of structs, whose members become uniforms of their own. */
static void add_data(const shader_reader *reader, const char *name, lm_cursor at)
{
    lm_arena *scratch = reader->three->scratch;
    number_list numbers = {0};
    size_t index = 0;
    if (flatten(scratch, at, &numbers) && numbers.count) {
        add_value(reader, name,
                  cJSON_IsBool(at.node)     ? lm_value_bool(cJSON_IsTrue(at.node))
                  : cJSON_IsNumber(at.node) ? numbers.items[0]
                                            : value_of_numbers(&numbers));
        if (cJSON_IsNumber(at.node) || (cJSON_IsArray(at.node) && cJSON_IsNumber(lm_cursor_first(at).node)))
            allow_for_colors(reader, &numbers);
        return;
    }
    if (lm_three_is_set(at, "uuid") && lm_three_is_set(at, "image"))
        lm_three_leave_out(scratch, &reader->entry->left_out, "a texture that was saved without its image");
    else if (cJSON_IsArray(at.node))
        LM_EACH (item, at)
            add_data(reader, lm_format(scratch, "%s[%zu]", name, index++), item);
    else
        LM_EACH (member, at)
            add_data(reader, lm_format(scratch, "%s.%s", name, member.key), member);
}

/* With `lights`, three.js overwrites these on every frame, so what a file holds is only some past frame's. */
static bool is_set_by_lights(const shader_reader *reader, const char *name)
{
    const size_t length = strcspn(name, "["); /* an export names each member, as in pointLights[0].color */
    static const char *const names[] = {"ambientLightColor", "directionalLights", "pointLights", "spotLights",
                                        "hemisphereLights"};
    for (size_t i = 0; i < LM_COUNT(names); i++)
        if (strlen(names[i]) == length && strncmp(name, names[i], length) == 0)
            return lm_three_is_set(reader->entry->at, "lights") || /* which older releases do not save */
                   lm_cursor_key(lm_cursor_key(reader->entry->at, "uniforms"), "directionalLightShadows").node;
    return false;
}

static void read_uniform(const shader_reader *reader, lm_cursor at)
{
    lm_error *err = reader->three->err;
    if (!lm_cursor_is_object(at, err) || is_set_by_lights(reader, at.key))
        return;
    const char *type = lm_cursor_string_or(lm_cursor_key(at, "type"), "", err);
    if (lm_text_equal(type, "t") || lm_text_equal(type, "tv")) {
        add_textures(reader, at.key, lm_cursor_key(at, "value"));
    } else if (lm_text_equal(type, "c")) {
        lm_rgb color = {0};
        lm_three_color(reader->three, at, "value", &color);
        add_value(reader, at.key, lm_value_color(color));
    } else {
        add_data(reader, at.key, lm_cursor_key(at, "value"));
    }
}

/* As JavaScript would print the value. A define that is false is not made at all. */
static void read_define(lm_arena *arena, lm_cursor at, lm_shader *shader, lm_error *err)
{
    if (cJSON_IsFalse(at.node))
        return;
    const char *value;
    if (cJSON_IsNumber(at.node))
        value = lm_format_number(arena, at.node->valuedouble);
    else if (cJSON_IsTrue(at.node))
        value = "true";
    else
        value = lm_copy_text(arena, lm_cursor_string_or(at, "null", err));
    *LM_PUSH(arena, shader->defines) = (lm_define){lm_copy_text(arena, at.key), value};
}

static lm_glsl read_glsl(lm_three *three, const lm_three_entry *entry, const char *key, const char *fallback)
{
    lm_arena *arena = three->scene->arena;
    const lm_cursor at = lm_cursor_key(entry->at, key);
    const char *text = lm_cursor_string_or(at, fallback, three->err);
    if (text && !text[strspn(text, " \t\r\n")])
        lm_fail_at(three->err, at, "three.js cannot draw it either; give the material its GLSL", "the shader is empty");
    /* Finding a line costs a search of the whole file, which a scene with many shaders cannot afford. */
    return (lm_glsl){.text = lm_copy_text(arena, text),
                     .is_imported = true,
                     .place = lm_format(arena, "%s: $.%smaterials[%zu].%s", at.document->path,
                                        three->file.key ? "scene." : "", entry->index, key)};
}

bool lm_three_read_shader(lm_three *three, lm_three_entry *entry, lm_material *material)
{
    static const char plain_red[] = "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }";
    lm_shader *shader = &material->shader;
    const shader_reader reader = {three, entry, &material->uniforms};
    const lm_cursor uniforms = lm_cursor_key(entry->at, "uniforms"), defines = lm_cursor_key(entry->at, "defines");
    shader->vertex = read_glsl(three, entry, "vertexShader", NULL);
    shader->fragment = read_glsl(three, entry, "fragmentShader", plain_red);
    shader->glsl3 =
        lm_text_equal(lm_cursor_string_or(lm_cursor_key(entry->at, "glslVersion"), "", three->err), "300 es");
    if (lm_cursor_given(uniforms) && lm_cursor_is_object(uniforms, three->err))
        LM_EACH (at, uniforms)
            read_uniform(&reader, at);
    if (lm_cursor_given(defines) && lm_cursor_is_object(defines, three->err))
        LM_EACH (at, defines)
            read_define(three->scene->arena, at, shader, three->err);
    return !lm_failed(three->err);
}
