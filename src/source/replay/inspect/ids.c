#include "source/replay/inspect/main_draws.h"
#include "source/replay/play/glsl.h"

static bool draw_ids(lm_inspection of, const bool *marked, lm_error *err)
{
    lm_main_draws work = {.of = of};
    lm_main_draws_begin(&work, &of.player->own.ids, GL_RGBA32F, 1, false, err);
    for (size_t i = 0; i < of.frame->draws.count && !lm_failed(err); i++) {
        const lm_draw *draw = &of.frame->draws.items[i];
        const bool hides = lm_draw_writes_depth(draw), shows = hides || (marked && marked[i]);
        if (!lm_main_draws_reach(&work, i) || (!shows && !work.state.stencil[0].function))
            continue;
        work.state.blend[0] = 0;
        work.state.alpha_to_coverage = false;
        for (size_t k = 0; k < 4; k++)
            work.state.color_mask[k] = shows;
        lm_main_draws_draw(&work, &(lm_draw_id){(uint32_t)i + 1, .drops_clear_pixels = !hides && draw->blend.enabled},
                           err);
    }
    return !lm_failed(err);
}

bool lm_replay_ids(lm_inspection of, const bool *marked, lm_arena *arena, lm_id_image *ids, lm_error *err)
{
    const lm_frame *frame = of.frame;
    if (!draw_ids(of, marked, err))
        return false;
    const size_t count = frame->width * frame->height;
    lm_arena scratch = {0};
    float *parts = LM_NEW(&scratch, float, 4 * count);
    *ids = (lm_id_image){frame->width, frame->height, LM_NEW(arena, lm_pixel_id, count), LM_NEW(arena, float, count)};
    lm_target_read(0, 0, frame->width, frame->height, GL_RGBA, GL_FLOAT, parts);
    lm_target_read(0, 0, frame->width, frame->height, GL_DEPTH_COMPONENT, GL_FLOAT, ids->depths);
    for (size_t i = 0; i < count; i++, parts += 4) {
        /* The shader is the app's, so it may have written anything. */
        const GLuint draw = lm_whole_bits(parts[0] + (double)parts[1] * LM_ID_BASE);
        const GLuint instance = lm_whole_bits(parts[2] + (double)parts[3] * LM_ID_BASE);
        const lm_frame_instances *instances =
            draw && draw <= frame->draws.count ? frame->draws.items[draw - 1].instances : NULL;
        ids->ids[i] = (lm_pixel_id){draw <= frame->draws.count ? draw : 0,
                                    instances && instance < instances->count ? instance : 0};
    }
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}
