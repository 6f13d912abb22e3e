/* The frame's draws, in order. */
#include <time.h>

#include "source/scene/draw/passes/passes.h"
#include "source/scene/draw/patch.h"

static bool draw_in_color(lm_pass *pass, const lm_draw *draw, lm_error *err)
{
    /* A cached draw takes a few milliseconds, and compiling one takes a hundred. */
    const clock_t slow = CLOCKS_PER_SEC / 30;
    lm_renderer *renderer = pass->renderer;
    const clock_t started = renderer->on_cold_cache ? clock() : 0;
    const lm_raster_state state = lm_raster_state_of(draw, LM_PASS_COLOR);
    const bool drawn = lm_pass_draw(pass, draw, &state, 0, err);
    if (renderer->on_cold_cache && clock() - started > slow)
        renderer->on_cold_cache(renderer->cold_cache_listener);
    renderer->on_cold_cache = NULL;
    return drawn;
}

bool lm_main_pass(const lm_rendering *rendering, lm_error *err)
{
    const lm_frame *frame = rendering->camera->frame;
    const lm_patch_plan *patch = rendering->patch;
    for (size_t i = 0; i <= frame->draws.count; i++) {
        if (patch && patch->saves_at == i && !lm_patch_save(patch, rendering->camera, &rendering->canvas->scene, err))
            return false;
        if (i < frame->draws.count && lm_frame_keeps(frame, i) && (!patch || patch->is_drawn[i]) &&
            !draw_in_color(rendering->camera, &frame->draws.items[i], err))
            return false;
    }
    return true;
}
