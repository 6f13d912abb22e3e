#include "source/scene/shared_renderer.h"

#include "platform/workers.h"
#include "source/scene/shader_warmer.h"

static bool has_opened_gl;

bool lm_may_fork(void)
{
    return !has_opened_gl;
}

lm_renderer *lm_shared_renderer_open(lm_shared_renderer *shared, const lm_frame *first, lm_error *err)
{
    if (shared->renderer)
        return shared->renderer;
    const bool has_spare_core = first && lm_may_fork() && shared->threads > 1 && !lm_workers_is_worker();
    lm_shader_warmer *warmer = has_spare_core ? lm_shader_warmer_start(&shared->arena, shared->backend, first) : NULL;
    if (shared->threads)
        lm_render_set_threads(shared->threads);
    shared->renderer = lm_renderer_open(&shared->arena, shared->backend, err);
    has_opened_gl = true;
    if (shared->renderer && warmer)
        lm_renderer_on_cold_cache(shared->renderer, lm_shader_warmer_wake, warmer);
    return shared->renderer;
}

void lm_shared_renderer_close(lm_shared_renderer *shared)
{
    lm_arena_release(&shared->arena);
    shared->renderer = NULL;
}
