/* Binds the canvas, and fills it with the background colour or texture. */
#include "source/scene/draw/passes/passes.h"

/* A background colour is never tone mapped by the direct pipeline, and nor is a picture that is already sRGB. */
static bool draw_background(lm_pass *pass, lm_error *err)
{
    const lm_frame_state *state = &pass->frame->state;
    const lm_texture *texture = pass->frame->background_texture;
    const bool linear = !lm_draws_are_encoded(&state->renderer);
    lm_pass_begin(pass, linear ? state->background : lm_rgb_encode(state->background),
                  1 - state->background_transparency);
    if (!texture)
        return true;
    lm_textures_bind(&pass->renderer->textures, 0, texture);
    lm_variant screen;
    const bool is_plain = state->renderer.pipeline == LM_PIPELINE_COMPOSER ||
                          (texture->srgb && !LM_BEFORE(state->renderer.revision, PLAIN_BACKGROUND));
    lm_variant_of_screen(&screen, LM_SCREEN_TEXTURE, is_plain ? LM_TONE_NONE : state->renderer.tone_mapping, linear);
    screen.revision = (uint16_t)state->renderer.revision;
    screen.has.LM_DECODED_LATE = texture->decoded_late;
    return lm_pass_cover(pass, &screen, pass->frame->background_transform, err);
}

bool lm_background_pass(const lm_rendering *rendering, lm_error *err)
{
    const lm_render_settings *settings = &rendering->camera->frame->state.renderer;
    const GLenum format = settings->pipeline == LM_PIPELINE_COMPOSER ? GL_RGBA16F : GL_RGBA8;
    const lm_target_shape shape = {rendering->width, rendering->height, format, settings->samples, .has_depth = true};
    return lm_target_bind(&rendering->canvas->scene, shape, err) && draw_background(rendering->camera, err);
}
