/* Binds the canvas, and fills it with the background colour or texture. */
#include "source/scene/draw/env_maps.h"
#include "source/scene/draw/passes/passes.h"
#include "source/scene/draw/patch.h"
#include "source/scene/draw/post.h"
#include "source/scene/draw/set_uniform.h"

/* A background colour is never tone mapped by the direct pipeline, and nor is a picture that is already sRGB. */
static void choose_variant(lm_variant *screen, const lm_frame *frame, lm_env_map map)
{
    const lm_render_settings *settings = &frame->state.renderer;
    const bool is_srgb = frame->background_texture->srgb && !map.is_blurred;
    const bool is_plain = (settings->pipeline == LM_PIPELINE_COMPOSER && !lm_post_tone_maps_early(frame)) ||
                          (is_srgb && !LM_BEFORE(settings->revision, PLAIN_BACKGROUND));
    lm_variant_of_screen(screen, LM_SCREEN_TEXTURE, is_plain ? LM_TONE_NONE : settings->tone_mapping,
                         !lm_draws_are_encoded(settings));
    screen->revision = (uint16_t)settings->revision;
    screen->screen = map.texture ? "lm_surroundings" : NULL;
    screen->has.LM_DECODED_LATE = frame->background_texture->decoded_late;
    screen->has.LM_SCALED = frame->state.backdrop.intensity != 1;
    screen->has.LM_ENV_BLURRED = map.is_blurred;
    screen->has.LM_ENV_CUBE = map.texture && !map.is_blurred;
}

/* An orthographic camera sees the edges of three.js's box, so each sample is drawn by itself to smooth them. */
static bool surround(lm_pass *pass, const lm_variant *screen, lm_error *err)
{
    static const double to_clip_space[] = {2, 0, 0, 0, 2, 0, -1, -1, 1};
    static const double eighths[][2] = {{-1, -3}, {3, -1}, {-3, 1}, {1, 3}}; /* the standard pattern */
    const lm_frame *frame = pass->frame;
    const GLint to_sample = lm_pass_uniform(pass, "toSample");
    LM_SET(to_sample, 0, 0);
    if (!frame->view.orthographic || frame->state.renderer.samples == 1)
        return lm_pass_cover(pass, screen, to_clip_space, err);
    lm_gl.Enable(GL_SAMPLE_MASK);
    for (size_t i = 0; i < LM_COUNT(eighths) && !lm_failed(err); i++) {
        lm_gl.SampleMaski(0, 1U << i);
        LM_SET(to_sample, eighths[i][0] / 4 / (double)frame->width, eighths[i][1] / 4 / (double)frame->height);
        lm_pass_cover(pass, screen, to_clip_space, err);
    }
    lm_gl.Disable(GL_SAMPLE_MASK);
    return !lm_failed(err);
}

bool lm_draw_background(lm_pass *pass, lm_error *err)
{
    const lm_frame *frame = pass->frame;
    const lm_frame_state *state = &frame->state;
    lm_pass_begin(pass, lm_draws_are_encoded(&state->renderer) ? lm_rgb_encode(state->background) : state->background,
                  1 - state->background_transparency);
    if (!frame->background_texture)
        return true;
    const lm_env_map map = lm_env_map_of_background(frame);
    lm_variant screen;
    choose_variant(&screen, frame, map);
    if (!lm_pass_use(pass, &screen, err))
        return false;
    LM_SET(pass->program->at.lmEnvIntensity, state->backdrop.intensity);
    if (!map.texture) {
        lm_textures_bind(&pass->renderer->textures, 0, frame->background_texture);
        return lm_pass_cover(pass, &screen, frame->background_transform, err);
    }
    lm_env_map_bind(pass, map);
    LM_SET(lm_pass_uniform(pass, "blurriness"), map.surround.blurriness);
    return surround(pass, &screen, err);
}

bool lm_background_pass(const lm_rendering *rendering, lm_error *err)
{
    lm_pass *camera = rendering->camera;
    const lm_render_settings *settings = &camera->frame->state.renderer;
    const GLenum format = settings->pipeline == LM_PIPELINE_COMPOSER ? lm_post_scene_format(camera->frame) : GL_RGBA8;
    lm_gl_switch(GL_FRAMEBUFFER_SRGB, lm_frame_has_post(camera->frame));
    const lm_target_shape shape = {rendering->width,  rendering->height, format,
                                   settings->samples, .has_depth = true, .has_stencil = camera->has_stencil};
    const lm_patch_plan *patch = rendering->patch;
    if (lm_rendering_keeps_scene(rendering))
        return true;
    if (!lm_target_bind(&rendering->canvas->scene, shape, err))
        return false;
    if (patch && !patch->is_whole)
        camera->scissor = lm_patch_with_border(camera->frame, patch->extent);
    if (!patch || !patch->resumes)
        return lm_draw_background(camera, err);
    lm_patch_resume(patch, camera, &rendering->canvas->scene);
    lm_scissor_apply(camera->scissor);
    return true;
}
