/* Draws what glass will show: the opaque objects in linear light, with mipmaps for rough glass. */
#include "source/scene/draw/passes/passes.h"

static bool transmits(const lm_frame *frame, size_t index)
{
    return lm_frame_keeps(frame, index) && frame->draws.items[index].material->state.transmission > 0;
}

/* Each level is a bilinear sample of the last. Mesa's own shader for that would be compiled on every run. */
static bool draw_mipmaps(const lm_pass *pass, const lm_target *target, lm_error *err)
{
    const lm_target_shape shape = target->shape;
    const GLint levels = lm_target_levels(shape);
    lm_variant copy;
    lm_variant_of_screen(&copy, LM_SCREEN_TEXTURE, LM_TONE_NONE, true);
    lm_target_set_filter(target, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    lm_textures_bind_handle(0, GL_TEXTURE_2D, target->color);
    for (GLint level = 1; level < levels && !lm_failed(err); level++) {
        const size_t width = shape.width >> level, height = shape.height >> level;
        lm_pass smaller = lm_pass_over(pass, 0, 0, width ? width : 1, height ? height : 1);
        lm_gl.TextureParameteri(target->color, GL_TEXTURE_BASE_LEVEL, level - 1);
        lm_gl.TextureParameteri(target->color, GL_TEXTURE_MAX_LEVEL, level - 1);
        lm_target_choose_image(target, 0, level);
        lm_pass_cover(&smaller, &copy, NULL, err);
    }
    lm_gl.TextureParameteri(target->color, GL_TEXTURE_BASE_LEVEL, 0);
    lm_gl.TextureParameteri(target->color, GL_TEXTURE_MAX_LEVEL, levels - 1);
    lm_target_choose_image(target, 0, 0);
    return !lm_failed(err);
}

/* Leaves the target of the draws bound. */
static bool resolve(lm_pass *pass, lm_canvas *canvas, lm_error *err)
{
    const bool multisampled = canvas->scene.shape.samples > 1;
    const lm_target_shape shape = {pass->width, pass->height, GL_RGBA16F, 1, .has_mipmaps = true};
    lm_pass whole = lm_pass_over(pass, 0, 0, pass->width, pass->height);
    lm_variant mean;
    lm_variant_of_screen(&mean, multisampled ? LM_SCREEN_SAMPLES : LM_SCREEN_TEXTURE, LM_TONE_NONE, true);
    if (!lm_target_bind(&canvas->output, shape, err))
        return false;
    lm_textures_bind_handle(0, multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, canvas->scene.color);
    return lm_pass_cover(&whole, &mean, NULL, err) && draw_mipmaps(pass, &canvas->output, err) &&
           lm_target_bind(&canvas->scene, canvas->scene.shape, err);
}

static bool draw(lm_pass *pass, const lm_draw *which, lm_error *err)
{
    const lm_raster_state state = lm_raster_state_of(which, LM_PASS_COLOR);
    return lm_pass_draw(pass, which, &state, 0, err);
}

/* Two-sided glass is seen through its own front, too. */
static bool add_backs(lm_pass *pass, lm_canvas *canvas, lm_error *err)
{
    const lm_frame *frame = pass->frame;
    bool has_any = false;
    for (size_t i = 0; i < frame->draws.count && !lm_failed(err); i++) {
        lm_draw back = frame->draws.items[i];
        if (!transmits(frame, i) || back.material->state.side != LM_SIDE_DOUBLE || back.side == LM_SIDE_FRONT)
            continue;
        if (!has_any)
            lm_pass_resume(pass);
        has_any = true;
        back.side = LM_SIDE_BACK;
        draw(pass, &back, err);
    }
    return !lm_failed(err) && (!has_any || resolve(pass, canvas, err));
}

/* Where the canvas is see-through, glass shows a half-clear white. */
static lm_frame frame_behind(const lm_frame *frame)
{
    const lm_render_settings *settings = &frame->state.renderer;
    lm_frame behind = *frame;
    behind.state.renderer.pipeline = LM_PIPELINE_COMPOSER;
    behind.post_buffers = NULL;
    if (!LM_BEFORE(settings->revision, TRANSMITTED_BACKS))
        behind.state.renderer.samples = 4;
    if (LM_BEFORE(settings->revision, TRANSMITTED_CLEAR) && lm_draws_are_encoded(settings))
        behind.state.background = lm_rgb_encode(frame->state.background);
    if (frame->state.background_transparency > 0 && !LM_BEFORE(settings->revision, TRANSMITTED_BACKS)) {
        behind.state.background = lm_rgb_scale(LM_WHITE, frame->page.straight_alpha ? 1 : 0.5);
        behind.state.background_transparency = 0.5;
    }
    if (settings->white_behind_glass && settings->shadows) {
        behind.state.background = LM_WHITE;
        behind.state.background_transparency = 0;
    }
    return behind;
}

bool lm_transmission_pass(const lm_rendering *rendering, lm_error *err)
{
    const lm_frame *frame = rendering->camera->frame;
    size_t first = 0;
    while (first < frame->draws.count && !transmits(frame, first))
        first++;
    lm_fingerprint *kept = &rendering->camera->renderer->kept.transmitted;
    if (first == frame->draws.count || lm_rendering_keeps_scene(rendering) ||
        (rendering->patch && lm_fingerprints_equal(*kept, rendering->patch->transmitted)))
        return true;
    *kept = rendering->patch ? rendering->patch->transmitted : (lm_fingerprint){0};
    const lm_frame behind = frame_behind(frame);
    lm_pass pass = lm_pass_over(rendering->camera, 0, 0, frame->width, frame->height);
    pass.frame = &behind;
    pass.has_stencil = !frame->state.renderer.glass_lacks_stencil && lm_frame_uses_stencil(frame);
    lm_canvas *canvas = &pass.renderer->targets.transmitted;
    const lm_target_shape shape = {frame->width,      frame->height,
                                   GL_RGBA16F,        behind.state.renderer.samples,
                                   .has_depth = true, .has_stencil = pass.has_stencil};
    if (!lm_target_bind(&canvas->scene, shape, err) || !lm_draw_background(&pass, err))
        return false;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *each = &frame->draws.items[i];
        if (lm_material_layer(&each->material->state) == 0 && lm_frame_keeps(frame, i) && !draw(&pass, each, err))
            return false;
    }
    return resolve(&pass, canvas, err) &&
           (LM_BEFORE(behind.state.renderer.revision, TRANSMITTED_BACKS) || add_backs(&pass, canvas, err));
}
