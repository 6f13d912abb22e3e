#include "gl/context.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/text.h"
#include "gl/gl.h"
#include "gl/shader_cache.h"
#include "platform/signals.h"

static bool has_started_mesa;

bool lm_gl_may_fork(void)
{
    return !has_started_mesa;
}

static void configure_mesa(size_t threads)
{
    /* A graphics card would make the numbers depend on the machine. */
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
    /* To Mesa, 0 means that the calling thread rasterises. */
    if (threads)
        setenv("LP_NUM_THREADS", lm_number_to_text(threads > 1 ? (double)threads : 0).chars, false);
    lm_shader_cache_prepare();
}

static const char *mesa_version(lm_arena *arena)
{
    const char *version = (const char *)lm_gl.GetString(GL_VERSION);
    const char *mesa = strstr(version, "Mesa ");
    return mesa ? lm_copy_span(arena, mesa + strlen("Mesa "), strcspn(mesa + strlen("Mesa "), " "))
                : lm_copy_text(arena, version);
}

bool lm_gl_context_open(lm_gl_context *context, lm_error *err)
{
    if (context->is_open)
        return true;
    lm_arena *arena = &context->arena;
    lm_gl_library library = {0};
    configure_mesa(context->threads);
    lm_signals_watch_crashes();
    has_started_mesa = true;
    if (!lm_gl_backend_start(arena, context->backend, &library, err) || !lm_gl_load(&library, err))
        return false;
    /* WebGL has these two always on. */
    lm_gl.Enable(GL_PROGRAM_POINT_SIZE);
    lm_gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    context->info = (lm_gl_info){library.name, mesa_version(arena),
                                 lm_copy_text(arena, (const char *)lm_gl.GetString(GL_RENDERER))};
    context->renderers = (lm_map){.arena = arena};
    context->is_open = true;
    return true;
}

void lm_gl_context_close(lm_gl_context *context)
{
    lm_arena_release(&context->arena);
    *context = (lm_gl_context){.backend = context->backend, .threads = context->threads, .reuses = context->reuses};
}
