#include "source/scene/draw/program.h"

#include <string.h>

enum { LOG_SIZE = 4096, NAME_SIZE = 1024, MAX_UNITS = 32 };

lm_programs lm_programs_new(lm_arena *arena)
{
    return (lm_programs){.arena = arena, .by_text = {.arena = arena}, .by_variant = {.arena = arena}};
}

static bool attach(GLuint program, GLenum stage, const lm_shader_text *source, lm_error *err)
{
    const GLuint shader = lm_gl.CreateShader(stage);
    const char *text = lm_text_get(&source->text);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    lm_gl.ShaderSource(shader, 1, &text, NULL);
    lm_gl.CompileShader(shader);
    lm_gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    lm_gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
    lm_gl.AttachShader(program, shader);
    lm_gl.DeleteShader(shader);
    return compiled || lm_shader_text_fail(source, stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log, err);
}

static bool link_stages(GLuint program, const lm_shader *shader, lm_error *err)
{
    GLint linked = 0;
    lm_gl.LinkProgram(program);
    lm_gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[LOG_SIZE] = "";
    lm_gl.GetProgramInfoLog(program, sizeof log, NULL, log);
    char *cause = strstr(log, "error: ") ? strstr(log, "error: ") + strlen("error: ") : log;
    cause[strcspn(cause, "\n")] = '\0';
    if (!shader)
        return lm_fail_machine(err, NULL, "please report it with the scene", "a built-in shader does not link: %s",
                               cause);
    return lm_fail(err, shader->fragment.place,
                   shader->vertex.text ? "each shader needs a main, and each varying the same name and type in both"
                                       : "the default vertex shader gives only vUv; write a vertexShader for more",
                   "the shaders do not link: %s", cause);
}

static bool is_sampler(GLenum type)
{
    switch (type) {
    case GL_SAMPLER_2D:
    case GL_SAMPLER_3D:
    case GL_SAMPLER_CUBE:
    case GL_SAMPLER_2D_ARRAY:
    case GL_SAMPLER_2D_SHADOW:
    case GL_SAMPLER_CUBE_SHADOW:
    case GL_SAMPLER_2D_ARRAY_SHADOW:
    case GL_INT_SAMPLER_2D:
    case GL_UNSIGNED_INT_SAMPLER_2D:
        return true;
    default:
        return false;
    }
}

/* Each sampler keeps its own texture units for good. */
static void find_uniforms(lm_arena *arena, lm_program *program)
{
    GLint count = 0, next_unit = 0;
    lm_gl.GetProgramiv(program->handle, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[NAME_SIZE];
        lm_program_input input = {.first_unit = -1};
        lm_gl.GetActiveUniform(program->handle, (GLuint)i, sizeof name, NULL, &input.count, &input.type, name);
        input.location = lm_gl.GetUniformLocation(program->handle, name);
        input.is_array = lm_text_ends_with(name, "[0]");
        input.name = lm_copy_span(arena, name, strlen(name) - (input.is_array ? strlen("[0]") : 0));
        if (is_sampler(input.type) && input.count <= MAX_UNITS) {
            GLint units[MAX_UNITS];
            input.first_unit = next_unit;
            for (GLint item = 0; item < input.count; item++)
                units[item] = next_unit++;
            lm_gl.Uniform1iv(input.location, input.count, units);
        }
        *LM_PUSH(arena, program->uniforms) = input;
    }
#define LOCATE(name) program->at.name = lm_gl.GetUniformLocation(program->handle, #name);
    LM_OWN_UNIFORMS(LOCATE)
}

static void find_attributes(lm_arena *arena, lm_program *program)
{
    GLint count = 0;
    lm_gl.GetProgramiv(program->handle, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLint i = 0; i < count; i++) {
        char name[NAME_SIZE];
        lm_program_input input = {.first_unit = -1};
        lm_gl.GetActiveAttrib(program->handle, (GLuint)i, sizeof name, NULL, &input.count, &input.type, name);
        input.location = lm_gl.GetAttribLocation(program->handle, name);
        input.name = lm_copy_text(arena, name);
        if (input.location >= 0)
            *LM_PUSH(arena, program->attributes) = input;
    }
}

static lm_program *build(lm_arena *arena, const lm_variant *variant, const lm_shader_text *vertex,
                         const lm_shader_text *fragment, lm_error *err)
{
    lm_program *program = LM_NEW(arena, lm_program, 1);
    program->missing_include =
        lm_copy_text(arena, vertex->missing_include ? vertex->missing_include : fragment->missing_include);
    if (program->missing_include)
        return program;
    program->handle = lm_gl.CreateProgram();
    if (!attach(program->handle, GL_VERTEX_SHADER, vertex, err) ||
        !attach(program->handle, GL_FRAGMENT_SHADER, fragment, err) ||
        !link_stages(program->handle, variant->shader, err))
        return NULL;
    lm_gl.UseProgram(program->handle);
    find_uniforms(arena, program);
    find_attributes(arena, program);
    return program;
}

lm_program *lm_programs_get(lm_programs *programs, const lm_variant *variant, lm_error *err)
{
    lm_program *program = lm_map_get(&programs->by_variant, variant, sizeof *variant);
    if (program)
        return program;

    lm_arena scratch = {0};
    lm_shader_text vertex = lm_shader_text_new(&scratch), fragment = lm_shader_text_new(&scratch);
    if (lm_variant_sources(variant, &vertex, &fragment, err)) {
        const char *text = lm_format(&scratch, "%s%s%s%s", vertex.text.chars, fragment.text.chars,
                                     vertex.missing_include ? vertex.missing_include : "",
                                     fragment.missing_include ? fragment.missing_include : "");
        program = lm_map_get_text(&programs->by_text, text);
        if (!program && (program = build(programs->arena, variant, &vertex, &fragment, err)))
            lm_map_put_text(&programs->by_text, text, program);
    }
    if (program)
        lm_map_put(&programs->by_variant, variant, sizeof *variant, program);
    lm_arena_release(&scratch);
    return program;
}

GLint lm_program_unit(const lm_program *program, const char *sampler)
{
    for (size_t i = 0; i < program->uniforms.count; i++)
        if (program->uniforms.items[i].first_unit >= 0 && strcmp(program->uniforms.items[i].name, sampler) == 0)
            return program->uniforms.items[i].first_unit;
    return -1;
}
