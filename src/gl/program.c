#include "gl/program.h"

#include <string.h>

#include "core/base/text.h"
#include "platform/signals.h"

enum { NAME_SIZE = 1024, MAX_UNITS = 32 };

static bool attach(GLuint program, GLenum stage, const char *text, lm_gl_program_failure *failure)
{
    const GLuint shader = lm_gl.CreateShader(stage);
    GLint compiled = 0;
    lm_gl.ShaderSource(shader, 1, &text, NULL);
    lm_gl.CompileShader(shader);
    lm_gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    *failure = (lm_gl_program_failure){.stage = stage};
    lm_gl.GetShaderInfoLog(shader, sizeof failure->log, NULL, failure->log);
    lm_gl.AttachShader(program, shader);
    lm_gl.DeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, lm_gl_program_failure *failure)
{
    GLint linked = 0;
    lm_gl.LinkProgram(program);
    lm_gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    *failure = (lm_gl_program_failure){0};
    lm_gl.GetProgramInfoLog(program, sizeof failure->log, NULL, failure->log);
    return linked;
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
    case GL_INT_SAMPLER_3D:
    case GL_INT_SAMPLER_2D_ARRAY:
    case GL_UNSIGNED_INT_SAMPLER_2D:
    case GL_UNSIGNED_INT_SAMPLER_3D:
    case GL_UNSIGNED_INT_SAMPLER_2D_ARRAY:
        return true;
    default:
        return false;
    }
}

/* Each sampler keeps its own texture units for good. */
static void find_uniforms(lm_arena *arena, lm_gl_program *program)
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
}

static void find_attributes(lm_arena *arena, lm_gl_program *program)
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

bool lm_gl_program_build(lm_arena *arena, const char *vertex, const char *fragment, lm_gl_program *program,
                         lm_gl_program_failure *failure)
{
    *program = (lm_gl_program){.handle = lm_gl.CreateProgram()};
    lm_signals_note_compiling(true);
    const bool is_built = attach(program->handle, GL_VERTEX_SHADER, vertex, failure) &&
                          attach(program->handle, GL_FRAGMENT_SHADER, fragment, failure) &&
                          link_stages(program->handle, failure);
    lm_signals_note_compiling(false);
    if (!is_built)
        return false;
    lm_gl.UseProgram(program->handle);
    find_uniforms(arena, program);
    find_attributes(arena, program);
    return true;
}

GLint lm_gl_program_unit(const lm_gl_program *program, const char *sampler)
{
    for (size_t i = 0; i < program->uniforms.count; i++)
        if (program->uniforms.items[i].first_unit >= 0 && strcmp(program->uniforms.items[i].name, sampler) == 0)
            return program->uniforms.items[i].first_unit;
    return -1;
}
