/* Whether llvmpipe ended a shader's loops early. */
#include "source/scene/draw/pass.h"
#include "source/scene/draw/render.h"

static GLuint count_cut_fragments(lm_pass *pass, const lm_draw *draw, lm_error *err)
{
    /* Colour is written, or the compiler would drop the loops that make it. */
    lm_raster_state state = lm_raster_state_of(draw, LM_PASS_COLOR);
    state.stencil = NULL;
    state.depth_test = state.depth_write = state.alpha_to_coverage = false;
    state.color_write = true;
    GLuint query = 0, samples = 0;
    pass->only_cut_loops = true;
    lm_pass_begin(pass, (lm_rgb){0}, 1);
    lm_gl.GenQueries(1, &query);
    lm_gl.BeginQuery(GL_SAMPLES_PASSED, query);
    lm_pass_draw(pass, draw, &state, 0, err);
    lm_gl.EndQuery(GL_SAMPLES_PASSED);
    lm_gl.GetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    lm_gl.DeleteQueries(1, &query);
    return samples;
}

bool lm_render_cuts_loops(lm_renderer *renderer, const lm_frame *frame, const lm_draw *draw, lm_error *err)
{
    lm_arena scratch = {0};
    lm_pass pass;
    const lm_target_shape shape = {frame->width, frame->height, GL_RGBA8, .samples = 1};
    const bool cuts = lm_pass_of_camera(&pass, renderer, &scratch, frame, LM_PASS_COLOR, err) &&
                      lm_target_bind(&renderer->targets.loops, shape, err) && count_cut_fragments(&pass, draw, err) > 0;
    lm_arena_release(&scratch);
    return lm_gl_check(err) && cuts;
}
