#include "source/scene/read/native/shader.h"

#include <string.h>

#include "platform/file.h"
#include "source/scene/read/native/texture.h"
#include "source/scene/read/resource.h"

/* Without a BOM or the no-break spaces of text pasted from a web page, and with every kind of line end as \n. */
static const char *plain_lines(lm_arena *arena, const char *text)
{
    if (lm_text_starts_with(text, "\xef\xbb\xbf"))
        text += 3;
    char *plain = lm_alloc(arena, strlen(text) + 1, 1), *out = plain;
    for (; *text; text++) {
        if (text[0] == '\xc2' && text[1] == '\xa0') {
            *out++ = ' ';
            text++;
        } else if (text[0] != '\r' || text[1] != '\n') {
            *out++ = (char)(*text == '\r' ? '\n' : *text);
        }
    }
    return plain;
}

static bool check_not_empty(lm_reader *reader, lm_cursor at, const char *glsl)
{
    return glsl[strspn(glsl, " \t\n")] ||
           lm_fail_at(reader->err, at, "a shader needs at least void main() { }", "the GLSL is empty");
}

static bool read_glsl_file(lm_reader *reader, lm_cursor at, lm_glsl *glsl)
{
    lm_fields fields;
    lm_fields_open(&fields, at, reader->err);
    const lm_cursor file = lm_fields_get(&fields, "file");
    const char *reference = lm_cursor_string(file, reader->err);
    if (!lm_fields_close(&fields))
        return false;
    const char *path = lm_resource_path(reader->arena, at.document->path, reference, reader->err);
    lm_bytes bytes;
    if (!path || !lm_file_read(reader->scratch, path, &bytes, reader->err))
        return lm_error_locate_at(reader->err, file);
    if (memchr(bytes.data, 0, bytes.size))
        return lm_fail_at(reader->err, file, "save it as UTF-8", "\"%s\" is UTF-16, or is not text", path);
    *glsl = (lm_glsl){.text = plain_lines(reader->arena, (const char *)bytes.data), .place = path, .is_file = true};
    return check_not_empty(reader, file, glsl->text);
}

static bool read_glsl(lm_reader *reader, lm_cursor at, lm_glsl *glsl)
{
    if (cJSON_IsObject(at.node))
        return read_glsl_file(reader, at, glsl);
    lm_text text = {.arena = reader->scratch};
    if (cJSON_IsArray(at.node)) {
        LM_EACH (line, at)
            lm_text_format(&text, "%s\n", lm_cursor_string(line, reader->err));
    } else if (at.node && cJSON_IsString(at.node)) {
        lm_text_add(&text, at.node->valuestring);
    } else {
        return lm_fail_type(reader->err, at, "GLSL: text, a list of lines or {\"file\": ...}");
    }
    const char *source = lm_text_get(&text);
    if (!strpbrk(source, "(#") && strchr(source, '.'))
        return lm_fail_at(reader->err, at, lm_format(reader->scratch, "write {\"file\": \"%.200s\"}", source),
                          "this looks like a path, not GLSL");
    /* Finding a place takes a search of the file, so GLSL that is written out again keeps its first. */
    const lm_glsl *known = lm_map_get_text(&reader->shaders, source);
    *glsl = known ? *known
                  : (lm_glsl){.text = plain_lines(reader->arena, source), .place = lm_cursor_place(reader->arena, at)};
    if (!known)
        lm_map_put_text(&reader->shaders, source, lm_duplicate(reader->scratch, glsl, 1, sizeof *glsl));
    return !lm_failed(reader->err) && check_not_empty(reader, at, glsl->text);
}

typedef struct {
    lm_reader *reader;
    lm_material *material;
    lm_map positions; /* of its uniforms */
    bool adding;
    bool any_set;
} uniform_reader;

/* Whether the GLSL has the uniform's name, up to any member or index, as a whole word. */
static bool mentions(lm_glsl glsl, const char *name)
{
    const size_t length = strcspn(name, ".[");
    for (const char *at = glsl.text; at && *at; at++)
        if (strncmp(at, name, length) == 0 && !lm_is_word_character(at[length]) &&
            (at == glsl.text || !lm_is_word_character(at[-1])))
            return true;
    return false;
}

static lm_uniform *find_uniform(uniform_reader *u, const char *name)
{
    size_t position = lm_index_find(&u->positions, name);
    if (position == LM_NONE && !u->adding && !mentions(u->material->shader.vertex, name) &&
        !mentions(u->material->shader.fragment, name))
        return NULL;
    if (position == LM_NONE) {
        position = u->material->uniforms.count;
        lm_index_put(&u->positions, name, position);
        *LM_PUSH(u->reader->arena, u->material->uniforms) = (lm_uniform){.name = name};
    }
    u->any_set = true;
    return &u->material->uniforms.items[position];
}

/* A string in a uniform can only be a colour. */
static bool check_colors(lm_value value, lm_error *err)
{
    lm_css_color color;
    if (value.type == LM_STRING)
        return lm_color_parse(value.string, &color, err);
    for (size_t i = 0; value.type == LM_ARRAY && i < value.items.count; i++)
        if (!check_colors(value.items.values[i], err))
            return false;
    return true;
}

static bool read_value(uniform_reader *u, const char *name, lm_cursor at)
{
    const lm_expr *value = lm_read_expr(u->reader, at);
    const lm_value *constant = value ? lm_expr_constant_value(value) : NULL;
    if (!value || (constant && !check_colors(*constant, u->reader->err)))
        return lm_error_locate_at(u->reader->err, at);
    lm_uniform *uniform = find_uniform(u, name);
    if (uniform)
        *uniform = (lm_uniform){.name = name, .value = value};
    return true;
}

static bool read_textures(uniform_reader *u, const char *name, lm_cursor at)
{
    lm_reader *reader = u->reader;
    lm_uniform read = {.name = name};
    if (cJSON_IsArray(at.node)) {
        LM_EACH (item, at)
            *LM_PUSH(reader->arena, read.textures) = lm_read_texture(reader, item, false, NULL);
    } else {
        *LM_PUSH(reader->arena, read.textures) = lm_read_texture(reader, at, false, NULL);
    }
    lm_uniform *uniform = find_uniform(u, name);
    if (uniform)
        *uniform = read;
    return !lm_failed(reader->err);
}

static bool read_uniform(uniform_reader *u, const char *name, lm_cursor at)
{
    lm_arena *arena = u->reader->arena;
    const lm_cursor first = cJSON_IsArray(at.node) ? lm_cursor_first(at) : at;
    if (cJSON_IsNull(at.node))
        return true;
    if (!cJSON_IsObject(first.node))
        return read_value(u, name, at);
    if (lm_is_texture(first))
        return read_textures(u, name, at);
    size_t index = 0;
    LM_EACH_ENTRY (part, at) {
        const char *inner =
            part.key ? lm_format(arena, "%s.%s", name, part.key) : lm_format(arena, "%s[%zu]", name, index++);
        if (!read_uniform(u, inner, part))
            return false;
    }
    return true;
}

/* three.js wraps each uniform as {"value": ...}, which older code gives a "type". */
static lm_cursor unwrap(lm_cursor entry)
{
    const lm_cursor value = lm_cursor_key(entry, "value");
    const size_t extras = (size_t)cJSON_IsString(lm_cursor_key(entry, "type").node) +
                          (size_t)cJSON_IsString(lm_cursor_key(entry, "comment").node);
    return value.node && lm_cursor_count(entry) == 1 + extras ? value : entry;
}

static bool read_uniforms(lm_reader *reader, lm_cursor at, lm_material *material, lm_map *changed)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    uniform_reader u = {
        .reader = reader, .material = material, .positions = {.arena = reader->scratch}, .adding = !changed};
    const lm_uniforms before = material->uniforms;
    material->uniforms = (lm_uniforms){0};
    for (size_t i = 0; i < before.count; i++) {
        lm_index_put(&u.positions, before.items[i].name, i);
        *LM_PUSH(reader->arena, material->uniforms) = before.items[i];
    }
    LM_EACH_ENTRY (entry, at) {
        u.any_set = false;
        if (!read_uniform(&u, entry.key, unwrap(entry)))
            return false;
        if (changed && u.any_set)
            lm_map_put_pointer(changed, entry.node, entry.node);
    }
    return true;
}

bool lm_read_uniforms(lm_reader *reader, lm_cursor at, lm_uniforms *uniforms)
{
    lm_material holder = {0};
    const bool done = read_uniforms(reader, at, &holder, NULL);
    *uniforms = holder.uniforms;
    return done;
}

static const char *read_define_value(lm_reader *reader, lm_cursor entry)
{
    if (cJSON_IsNumber(entry.node))
        return lm_format_number(reader->arena, entry.node->valuedouble);
    if (cJSON_IsTrue(entry.node))
        return "true";
    const char *text = lm_cursor_string(entry, reader->err);
    if (text[0] == '=')
        lm_fail_at(reader->err, entry, "use a uniform for a value that is worked out",
                   "a define is GLSL, so it cannot be an expression");
    return text;
}

/* As in three.js, a define that is false is left out. */
static bool read_defines(lm_reader *reader, lm_cursor at, lm_shader *shader)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    const __typeof__(shader->defines) before = shader->defines;
    shader->defines = (__typeof__(shader->defines)){0};
    for (size_t i = 0; i < before.count; i++)
        if (!lm_cursor_key(at, before.items[i].name).node)
            *LM_PUSH(reader->arena, shader->defines) = before.items[i];
    LM_EACH_ENTRY (entry, at)
        if (!cJSON_IsFalse(entry.node))
            *LM_PUSH(reader->arena, shader->defines) = (lm_define){entry.key, read_define_value(reader, entry)};
    return !lm_failed(reader->err);
}

bool lm_read_shader(lm_reader *reader, lm_fields *fields, lm_material *material, lm_map *changed)
{
    lm_shader *shader = &material->shader;
    static const lm_choice words[] = {{"100", false, "GLSL1"}, {"300 es", true, "300es GLSL3"}};
    static const lm_choices versions = LM_CHOICES("GLSL version", words);
    const lm_cursor vertex = lm_fields_get(fields, "vertexShader"), fragment = lm_fields_get(fields, "fragmentShader"),
                    uniforms = lm_fields_get(fields, "uniforms"), defines = lm_fields_get(fields, "defines"),
                    version = lm_fields_get(fields, "glslVersion");
    if (lm_cursor_given(version))
        shader->glsl3 = lm_cursor_choice(version, &versions, reader->err);
    const bool needs_vertex = shader->raw && !shader->vertex.text, needs_fragment = !shader->fragment.text;
    return (!(lm_cursor_given(vertex) || needs_vertex) || read_glsl(reader, vertex, &shader->vertex)) &&
           (!(lm_cursor_given(fragment) || needs_fragment) || read_glsl(reader, fragment, &shader->fragment)) &&
           (!lm_cursor_given(uniforms) || read_uniforms(reader, uniforms, material, changed)) &&
           (!lm_cursor_given(defines) || read_defines(reader, defines, shader)) && !lm_failed(reader->err);
}
