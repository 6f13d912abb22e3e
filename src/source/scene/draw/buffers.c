#include "source/scene/draw/buffers.h"

#include <stdlib.h>
#include <string.h>

#include "core/frame/triangles.h"

typedef struct {
    GLuint handle;
    uint64_t version;
    bool filled;
} buffer;

/* A vertex array, and what it was last pointed at. */
typedef struct {
    GLuint handle;
    uint64_t geometry_version, instances_version;
    const char *missing;
    LM_LIST(const lm_program_input *) unfed; /* the program's attributes that have no array */
} binding;

static void start(lm_buffers *buffers)
{
    buffers->by_owner.arena = buffers->bindings.arena = &buffers->arena;
}

/* Binds the buffer that holds `owner`'s array called `name`. Returns whether it must be filled. */
static bool bind_buffer(lm_buffers *buffers, GLenum target, const void *owner, const char *name, uint64_t version)
{
    char key[sizeof owner + 1024];
    const size_t length = strnlen(name, sizeof key - sizeof owner);
    memcpy(key, (const void *)&owner, sizeof owner);
    memcpy(key + sizeof owner, name, length);
    buffer *found = lm_map_get(&buffers->by_owner, key, sizeof owner + length);
    if (!found) {
        found = LM_NEW(&buffers->arena, buffer, 1);
        lm_gl.GenBuffers(1, &found->handle);
        *LM_PUSH(&buffers->arena, buffers->buffers) = found->handle;
        lm_map_put(&buffers->by_owner, key, sizeof owner + length, found);
    }
    lm_gl.BindBuffer(target, found->handle);
    const bool stale = !found->filled || found->version != version;
    *found = (buffer){found->handle, version, true};
    return stale;
}

static bool is_whole(GLenum type)
{
    return type == GL_INT || type == GL_UNSIGNED_INT || (type >= GL_INT_VEC2 && type <= GL_INT_VEC4) ||
           (type >= GL_UNSIGNED_INT_VEC2 && type <= GL_UNSIGNED_INT_VEC4);
}

static void fill_with_whole_numbers(const lm_attribute *attribute)
{
    lm_arena scratch = {0};
    const size_t count = attribute->count * attribute->size;
    uint32_t *numbers = LM_NEW(&scratch, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        numbers[i] = (uint32_t)(int64_t)lm_clamp(attribute->values[i], INT32_MIN, UINT32_MAX);
    lm_gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *numbers), numbers, GL_STATIC_DRAW);
    lm_arena_release(&scratch);
}

static void point_at(lm_buffers *buffers, const lm_program_input *input, const void *owner,
                     const lm_attribute *attribute, uint64_t version)
{
    const bool whole = is_whole(input->type);
    const char *name = whole ? lm_format(&buffers->arena, "int %s", attribute->name) : attribute->name;
    if (bind_buffer(buffers, GL_ARRAY_BUFFER, owner, name, version)) {
        if (whole)
            fill_with_whole_numbers(attribute);
        else
            lm_gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(attribute->count * attribute->size * sizeof(float)),
                             attribute->values, GL_STATIC_DRAW);
    }
    const size_t wanted = input->type == GL_FLOAT_MAT4   ? 4
                          : input->type == GL_FLOAT_MAT3 ? 3
                          : input->type == GL_FLOAT_MAT2 ? 2
                                                         : 1;
    const size_t columns = attribute->size == wanted * wanted ? wanted : 1;
    const GLint rows = (GLint)(attribute->size / columns > 4 ? 4 : attribute->size / columns);
    const GLsizei stride = (GLsizei)(attribute->size * sizeof(float));
    for (size_t column = 0; column < columns; column++) {
        const GLuint location = (GLuint)input->location + column;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
        const void *offset = (const void *)(column * (size_t)rows * sizeof(float));
        lm_gl.EnableVertexAttribArray(location);
        if (whole)
            lm_gl.VertexAttribIPointer(location, rows, GL_INT, stride, offset);
        else
            lm_gl.VertexAttribPointer(location, rows, GL_FLOAT, GL_FALSE, stride, offset);
        lm_gl.VertexAttribDivisor(location, (GLuint)attribute->divisor);
    }
}

static bool find_instance_attribute(const lm_frame_instances *instances, const char *name, lm_attribute *attribute)
{
    const size_t own = lm_names_find(LM_NAMES(instances->attributes, instances->attribute_count), name);
    if (own != LM_NONE)
        *attribute = instances->attributes[own];
    else if (strcmp(name, "instanceMatrix") == 0)
        *attribute = (lm_attribute){.name = name, .size = 16, .values = (float *)instances->matrices};
    else if (strcmp(name, "instanceColor") == 0 && instances->colors)
        *attribute = (lm_attribute){.name = name, .size = 3, .values = (float *)instances->colors};
    else
        return false;
    attribute->count = instances->count;
    attribute->divisor = 1;
    return true;
}

static void point_attributes(lm_buffers *buffers, binding *bound, const lm_program *program, const lm_draw *draw)
{
    static const char *const optional[] = {"normal", "uv", "uv1", "uv2", "uv3", "color", "lineDistance"};
    bound->unfed.count = 0;
    for (size_t i = 0; i < program->gl.attributes.count; i++) {
        const lm_program_input *input = &program->gl.attributes.items[i];
        const lm_attribute *by_vertex = lm_geometry_find(draw->geometry, input->name);
        lm_attribute by_instance;
        if (draw->instances && find_instance_attribute(draw->instances, input->name, &by_instance))
            point_at(buffers, input, draw->object, &by_instance, draw->instances->version);
        else if (by_vertex)
            point_at(buffers, input, draw->geometry, by_vertex, draw->geometry_version);
        else
            *LM_PUSH(&buffers->arena, bound->unfed) = input;
    }
    for (size_t i = 0; i < bound->unfed.count; i++)
        if (lm_names_find(LM_STRING_NAMES(optional, LM_COUNT(optional)), bound->unfed.items[i]->name) == LM_NONE)
            bound->missing = bound->unfed.items[i]->name;
}

/* Unless an export says otherwise, a shader material reads a missing colour as white, and all else is 0. */
static void set_unfed(const lm_program_input *input, const lm_frame_material *material)
{
    static const float zero[] = {0, 0, 0, 1}, white[] = {1, 1, 1, 1};
    const size_t given = lm_names_find(LM_LIST_NAMES(material->state.missing_attributes), input->name);
    const bool is_white = material->type == LM_MATERIAL_SHADER && lm_text_equal(input->name, "color");
    const float *value = given != LM_NONE ? material->state.missing_attributes.items[given].values
                         : is_white       ? white
                                          : zero;
    lm_gl.VertexAttrib4f((GLuint)input->location, value[0], value[1], value[2], value[3]);
}

static bool is_wireframe(const lm_draw *draw)
{
    return draw->object->type == LM_NODE_MESH && draw->material->state.wireframe;
}

/* Each triangle's three edges, as three.js draws a wireframe. */
static void fill_with_edges(const lm_geometry *geometry)
{
    lm_arena scratch = {0};
    const size_t corners = 3 * lm_geometry_triangle_count(geometry);
    uint32_t *ends = LM_NEW(&scratch, uint32_t, 2 * corners);
    for (size_t i = 0; i < 2 * corners; i++) {
        const size_t corner = i / 6 * 3 + (i % 6 + 1) / 2 % 3;
        ends[i] = geometry->index ? geometry->index[corner] : (uint32_t)corner;
    }
    lm_gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(2 * corners * sizeof *ends), ends, GL_STATIC_DRAW);
    lm_arena_release(&scratch);
}

static void point_index(lm_buffers *buffers, const lm_draw *draw)
{
    const lm_geometry *geometry = draw->geometry;
    if (is_wireframe(draw)) {
        if (bind_buffer(buffers, GL_ELEMENT_ARRAY_BUFFER, geometry, " edges", 0))
            fill_with_edges(geometry);
    } else if (geometry->index && bind_buffer(buffers, GL_ELEMENT_ARRAY_BUFFER, geometry, " index", 0)) {
        lm_gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(geometry->index_count * sizeof *geometry->index),
                         geometry->index, GL_STATIC_DRAW);
    }
}

static binding *bind_vertex_array(lm_buffers *buffers, const uintptr_t key[4], bool *is_new)
{
    start(buffers);
    binding *bound = lm_map_get(&buffers->bindings, key, 4 * sizeof *key);
    *is_new = !bound;
    if (!bound) {
        bound = LM_NEW(&buffers->arena, binding, 1);
        lm_gl.GenVertexArrays(1, &bound->handle);
        *LM_PUSH(&buffers->arena, buffers->vertex_arrays) = bound->handle;
        lm_map_put(&buffers->bindings, key, 4 * sizeof *key, bound);
    }
    lm_gl.BindVertexArray(bound->handle);
    return bound;
}

static GLenum primitive_of(const lm_draw *draw)
{
    static const GLenum lines[] = {
        [LM_LINE_STRIP] = GL_LINE_STRIP, [LM_LINE_SEGMENTS] = GL_LINES, [LM_LINE_LOOP] = GL_LINE_LOOP};
    if (draw->object->type == LM_NODE_POINTS)
        return GL_POINTS;
    if (draw->object->type == LM_NODE_LINE)
        return lines[draw->state.line_mode];
    return is_wireframe(draw) ? GL_LINES : GL_TRIANGLES;
}

static void draw_run(const lm_program *program, const lm_draw *draw, lm_instance_run run)
{
    const size_t scale = is_wireframe(draw) ? 2 : 1, count = is_wireframe(draw) ? draw->count / 3 * 6 : draw->count;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
    const void *offset = (const void *)(scale * draw->start * sizeof(uint32_t));
    lm_gl.Uniform1iv(program->at.lmFirstInstance, 1, &(GLint){(GLint)run.first});
    if (draw->geometry->index || is_wireframe(draw))
        lm_gl.DrawElementsInstancedBaseInstance(primitive_of(draw), (GLsizei)count, GL_UNSIGNED_INT, offset,
                                                (GLsizei)run.count, (GLuint)run.first);
    else
        lm_gl.DrawArraysInstancedBaseInstance(primitive_of(draw), (GLint)draw->start, (GLsizei)count,
                                              (GLsizei)run.count, (GLuint)run.first);
}

void lm_buffers_draw(lm_buffers *buffers, const lm_program *program, const lm_draw *draw, lm_instance_runs runs,
                     const char **missing)
{
    const uintptr_t key[] = {(uintptr_t)program, (uintptr_t)draw->geometry,
                             draw->instances ? (uintptr_t)draw->object : 0, is_wireframe(draw)};
    const uint64_t instances_version = draw->instances ? draw->instances->version : 0;
    bool is_new = false;
    binding *bound = bind_vertex_array(buffers, key, &is_new);
    if (is_new)
        point_index(buffers, draw);
    if (is_new || bound->geometry_version != draw->geometry_version || bound->instances_version != instances_version)
        point_attributes(buffers, bound, program, draw);
    bound->geometry_version = draw->geometry_version;
    bound->instances_version = instances_version;
    *missing = bound->missing;

    for (size_t i = 0; i < bound->unfed.count; i++)
        set_unfed(bound->unfed.items[i], draw->material);
    for (size_t i = 0; i < runs.count; i++)
        draw_run(program, draw, runs.items[i]);
    for (size_t i = 0; i < bound->unfed.count; i++)
        lm_gl.VertexAttrib4f((GLuint)bound->unfed.items[i]->location, 0, 0, 0, 1);
}

void lm_buffers_draw_triangle(lm_buffers *buffers)
{
    bool is_new = false;
    bind_vertex_array(buffers, (uintptr_t[4]){0}, &is_new);
    lm_gl.DrawArraysInstancedBaseInstance(GL_TRIANGLES, 0, 3, 1, 0);
}

void lm_buffers_clear(lm_buffers *buffers)
{
    lm_gl.DeleteVertexArrays((GLsizei)buffers->vertex_arrays.count, buffers->vertex_arrays.items);
    lm_gl.DeleteBuffers((GLsizei)buffers->buffers.count, buffers->buffers.items);
    lm_arena_release(&buffers->arena);
    *buffers = (lm_buffers){0};
}
