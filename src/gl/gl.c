#include "gl/gl.h"

lm_gl_functions lm_gl;

static lm_gl_function find(const lm_gl_library *library, const char *name, lm_error *err)
{
    const lm_gl_function function = library->find(name);
    if (!function)
        lm_fail_machine(err, NULL, "install Mesa 21 or later", "this OpenGL has no %s", name);
    return function;
}

bool lm_gl_load(const lm_gl_library *library, lm_error *err)
{
#define FIND(name, capitals) lm_gl.name = (PFNGL##capitals##PROC)find(library, "gl" #name, err);
    LM_GL_FUNCTIONS(FIND)
    return !lm_failed(err);
}

void lm_gl_switch(GLenum capability, bool on)
{
    (on ? lm_gl.Enable : lm_gl.Disable)(capability);
}

void lm_texture_set_filter(GLenum target, GLint filter)
{
    lm_gl.TexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    lm_gl.TexParameteri(target, GL_TEXTURE_MAG_FILTER, filter);
    lm_gl.TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    lm_gl.TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

bool lm_gl_check(lm_error *err)
{
    const GLenum code = lm_gl.GetError();
    if (code == GL_OUT_OF_MEMORY)
        return lm_fail_machine(err, NULL, "try a smaller --size, --pixel-ratio or --samples",
                               "OpenGL ran out of memory");
    if (code != GL_NO_ERROR)
        return lm_fail_machine(err, NULL, "MESA_DEBUG=1 prints which call it was; please report it with the scene",
                               "OpenGL refused a call (error 0x%04x), so the picture cannot be trusted", code);
    return !lm_failed(err);
}
