/* Which draw made each pixel. */
#include <string.h>

#include "source/scene/draw/pass.h"
#include "source/scene/draw/render.h"

static bool draw_ids(lm_pass *pass, const bool *marked, lm_error *err)
{
    const lm_frame *frame = pass->frame;
    const lm_target_shape shape = {frame->width, frame->height,     GL_RG32F,
                                   .samples = 1, .has_depth = true, .has_stencil = pass->has_stencil};
    if (!lm_target_bind(&pass->renderer->targets.ids, shape, err))
        return false;
    lm_pass_begin(pass, (lm_rgb){0}, 1);
    for (size_t i = 0; i < frame->draws.count; i++) {
        lm_raster_state state = lm_raster_state_of(&frame->draws.items[i], LM_PASS_IDS);
        state.color_write = (state.depth_write && state.depth_test) || (marked && marked[i]);
        if ((state.color_write || state.stencil) && lm_frame_keeps(frame, i) &&
            !lm_pass_draw(pass, &frame->draws.items[i], &state, (uint32_t)i + 1, err))
            return false;
    }
    return true;
}

/* The ids travel as floats, which hold whole numbers up to 2²⁴, and are converted where they lie. */
static void read_ids(lm_arena *arena, const lm_frame *frame, lm_id_image *ids)
{
    const size_t count = frame->width * frame->height;
    *ids = (lm_id_image){frame->width, frame->height, LM_NEW(arena, lm_pixel_id, count), LM_NEW(arena, float, count)};
    lm_target_read(0, 0, frame->width, frame->height, GL_RG, GL_FLOAT, ids->ids);
    lm_target_read(0, 0, frame->width, frame->height, GL_DEPTH_COMPONENT, GL_FLOAT, ids->depths);
    for (size_t i = 0; i < count; i++) {
        float numbers[2];
        memcpy(numbers, &ids->ids[i], sizeof numbers);
        ids->ids[i] = (lm_pixel_id){(uint32_t)numbers[0], (uint32_t)numbers[1]};
    }
}

bool lm_render_ids(lm_renderer *renderer, const lm_frame *frame, const bool *marked, lm_arena *arena, lm_id_image *ids,
                   lm_error *err)
{
    lm_arena scratch = {0};
    lm_pass pass;
    if (lm_pass_of_camera(&pass, renderer, &scratch, frame, LM_PASS_IDS, err) && draw_ids(&pass, marked, err))
        read_ids(arena, frame, ids);
    lm_arena_release(&scratch);
    return lm_gl_check(err);
}
