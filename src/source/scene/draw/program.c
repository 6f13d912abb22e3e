#include "source/scene/draw/program.h"

#include <string.h>

lm_programs lm_programs_new(lm_arena *arena)
{
    return (lm_programs){.arena = arena, .by_text = {.arena = arena}, .by_variant = {.arena = arena}};
}

static void fail_to_link(const lm_shader *shader, char *log, lm_error *err)
{
    char *cause = strstr(log, "error: ") ? strstr(log, "error: ") + strlen("error: ") : log;
    cause[strcspn(cause, "\n")] = '\0';
    if (!shader)
        lm_fail_machine(err, NULL, "please report it with the scene", "a built-in shader does not link: %s", cause);
    else
        lm_fail(err, shader->fragment.place,
                shader->vertex.text ? "each shader needs a main, and each varying the same name and type in both"
                                    : "the default vertex shader gives only vUv; write a vertexShader for more",
                "the shaders do not link: %s", cause);
}

static lm_program *build(lm_arena *arena, const lm_variant *variant, const lm_shader_text *vertex,
                         const lm_shader_text *fragment, lm_error *err)
{
    lm_program *program = LM_NEW(arena, lm_program, 1);
    program->missing_include =
        lm_copy_text(arena, vertex->missing_include ? vertex->missing_include : fragment->missing_include);
    if (program->missing_include)
        return program;
    lm_gl_program_failure failure;
    if (!lm_gl_program_build(arena, lm_text_get(&vertex->text), lm_text_get(&fragment->text), &program->gl, &failure)) {
        if (failure.stage == GL_VERTEX_SHADER)
            lm_shader_text_fail(vertex, "vertex", failure.log, err);
        else if (failure.stage == GL_FRAGMENT_SHADER)
            lm_shader_text_fail(fragment, "fragment", failure.log, err);
        else
            fail_to_link(variant->shader, failure.log, err);
        return NULL;
    }
#define LOCATE(name) program->at.name = lm_gl.GetUniformLocation(program->gl.handle, #name);
    LM_OWN_UNIFORMS(LOCATE)
    for (size_t i = 0; i < LM_VALUE_ROW_COUNT; i++)
        program->at.values[i] = lm_gl.GetUniformLocation(program->gl.handle, lm_value_rows[i].uniform);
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
