#include "source/scene/draw/renderer.h"

static void close_renderer(void *resource)
{
    lm_renderer *renderer = resource;
    lm_buffers_clear(&renderer->buffers);
    lm_textures_clear(&renderer->textures);
}

lm_renderer *lm_renderer_of(lm_gl_context *context, lm_error *err)
{
    if (!lm_gl_context_open(context, err))
        return NULL;
    lm_renderer *renderer = lm_map_get_text(&context->renderers, "scene");
    if (!renderer) {
        lm_arena *arena = &context->arena;
        renderer = LM_NEW(arena, lm_renderer, 1);
        renderer->programs = lm_programs_new(arena);
        renderer->light_kinds.arena = renderer->env_maps.arena = arena;
        renderer->reuses = context->reuses;
        renderer->kept = (lm_kept){.known = {.arena = arena}, .post = lm_parts_new(arena, LM_MAX_POST_BUFFERS, false)};
        lm_arena_defer(arena, close_renderer, renderer);
        lm_map_put_text(&context->renderers, "scene", renderer);
    }
    return renderer;
}
