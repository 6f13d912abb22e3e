/* A colour inside one draw's shader. The draws before it are drawn at the pixel for their depth and stencil. */
#include "source/replay/inspect/main_draws.h"

bool lm_replay_sample(lm_inspection of, lm_shader_sample sample, lm_rgb *color, lm_error *err)
{
    static const lm_shown_stage stages[] = {
        [LM_SAMPLE_TEXEL] = LM_SHOWS_TEXEL, [LM_SAMPLE_LIGHT] = LM_SHOWS_LIGHT, [LM_SAMPLE_OUTPUT] = LM_SHOWS_OUTPUT};
    const size_t index = sample.step->draw;
    const GLint x = (GLint)sample.x, y = (GLint)(of.frame->height - 1 - sample.y);
    const lm_recorded_texture *texture =
        lm_target_image(of.player->objects.recording->commands.items[of.frame->draws.items[index].command].target)
            .texture;
    lm_main_draws draws = {of, .window = {true, {x, y, 1, 1}}};
    if (!lm_main_draws_begin(&draws, &of.player->own.preview, GL_RGBA16F, texture->samples ? 4 : 1, false, err))
        return false;
    for (size_t i = 0; i < index && !lm_failed(err); i++)
        if (lm_main_draws_reach(&draws, i))
            lm_main_draws_draw(&draws, NULL, err);
    if (lm_failed(err) || !lm_main_draws_reach(&draws, index))
        return false;
    draws.state.blend[0] = 0;
    draws.state.outputs.count = 0;
    draws.state.alpha_to_coverage = false;
    for (size_t i = 0; i < 4; i++)
        draws.state.color_mask[i] = true;
    lm_main_draws_fill(&draws, (lm_rgba){0});
    if (!lm_main_draws_draw(&draws, &(lm_draw_id){.stage = stages[sample.stage]}, err))
        return false;
    /* Alpha is the share of the samples at which the shader came to that stage. */
    const lm_rgba mean = lm_main_read_mean(of.player, x, y, GL_RGBA16F, err);
    if (mean.alpha > 0)
        *color = lm_rgb_scale(mean.rgb, 1 / mean.alpha);
    return !lm_failed(err) && lm_gl_check(err) && mean.alpha > 0;
}
