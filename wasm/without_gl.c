/* In place of GL, and of the libraries that only drawing has a use for. Each says where the native program runs. */
#include <stdlib.h>

#include "cli/print.h"
#include "gl/context.h"
#include "platform/cache.h"
#include "platform/library.h"
#include "source/scene/read/gltf/draco.h"
#include "source/scene/read/gltf/reader.h"
#include "source/scene/shader_warmer.h"

static const lm_choice backends[] = {
    {"auto", LM_GL_AUTO, NULL}, {"osmesa", LM_GL_OSMESA, NULL}, {"egl", LM_GL_EGL, NULL}};
const lm_choices lm_gl_backends = LM_CHOICES("GL back end", backends);

/* The launcher says why it chose this build. */
static bool fail_for_lack_of(const char *what, lm_error *err)
{
    return lm_fail_machine(err, NULL,
                           "run it on Linux x86-64, in WSL on Windows, or in the container of lookmeter's "
                           "Containerfile; screenshots need none of those",
                           "this needs %s, which lookmeter's WebAssembly build lacks; that build runs because %s", what,
                           getenv("LOOKMETER_WHY_WASM"));
}

bool lm_gl_context_open(lm_gl_context *context, lm_error *err)
{
    (void)context;
    return fail_for_lack_of("GL to draw", err);
}

void lm_gl_context_close(lm_gl_context *context)
{
    (void)context;
}

bool lm_gl_may_fork(void)
{
    return true;
}

/* Nothing is drawn, so nothing is cached. */
uint64_t lm_cache_run(void)
{
    return 0;
}

lm_renderer *lm_renderer_with_warmer(lm_gl_context *context, const lm_frame *frame, lm_error *err)
{
    (void)frame;
    return lm_renderer_of(context, err);
}

bool lm_library_find(const lm_library *library, const char *name, void *function, lm_error *err)
{
    (void)name, (void)function;
    return fail_for_lack_of(library->name, err);
}

bool lm_gltf_meshopt_is_readable(lm_gltf *gltf, lm_cursor compression)
{
    (void)gltf, (void)compression;
    return true;
}

bool lm_gltf_meshopt_decode(lm_gltf *gltf, lm_cursor compression, lm_bytes *bytes)
{
    (void)compression, (void)bytes;
    return fail_for_lack_of("meshopt", gltf->err);
}

/* The first of Draco's calls. It has no way to fail but for a damaged file, which this is not. */
lm_draco lm_draco_claims(const uint8_t *data, size_t size)
{
    (void)data, (void)size;
    lm_error err = {0};
    fail_for_lack_of("Draco", &err);
    lm_print_error(&err);
    exit((int)err.status);
}
