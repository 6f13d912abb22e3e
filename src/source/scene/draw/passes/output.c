/* Averages the samples, tone maps and encodes for the composer, and reads the pixels back. A shader of ours does the
 * averaging, since Mesa compiles the one behind glBlitFramebuffer on every run. */
#include "core/frame/post.h"
#include "source/scene/draw/passes/passes.h"

static bool finish(const lm_rendering *rendering, bool packed, lm_error *err)
{
    const lm_shader_output pending = lm_post_pending(rendering->camera->frame, 0);
    const lm_render_settings *settings = &rendering->camera->frame->state.renderer;
    const bool composer = settings->pipeline == LM_PIPELINE_COMPOSER, multisampled = settings->samples > 1;
    const lm_target *scene = &rendering->canvas->scene;
    lm_pass pass = *rendering->camera;
    pass.width = rendering->width;
    pass.height = rendering->height;
    pass.left = pass.bottom = 0;
    lm_variant screen;
    lm_variant_of_screen(&screen,
                         packed         ? LM_SCREEN_PACKED_SAMPLES
                         : multisampled ? LM_SCREEN_SAMPLES
                                        : LM_SCREEN_TEXTURE,
                         composer && pending.tone_maps ? settings->tone_mapping : LM_TONE_NONE,
                         composer && (settings->linear_output || !pending.encodes));
    screen.revision = (uint16_t)settings->revision;
    /* three.js's filter, which lets a NaN spread to the pixels beside it. */
    if (!multisampled)
        lm_target_set_filter(scene, GL_LINEAR, GL_LINEAR);
    lm_textures_bind_handle(0, multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                            packed ? scene->packed_color : scene->color);
    return lm_pass_cover(&pass, &screen, NULL, err);
}

bool lm_output_pass(const lm_rendering *rendering, lm_error *err)
{
    if (rendering->with_post)
        return true;
    const lm_render_settings *settings = &rendering->camera->frame->state.renderer;
    const bool composer = settings->pipeline == LM_PIPELINE_COMPOSER, packed = settings->samples > 1 && !composer;
    const lm_patch_plan *patch = rendering->patch;
    lm_canvas *canvas = rendering->canvas;
    const lm_target_shape shape = {rendering->width, rendering->height, packed ? GL_R32UI : GL_RGBA8, .samples = 1};
    if ((composer || packed || patch) && !lm_target_bind(&canvas->output, shape, err))
        return false;
    lm_parts_spoil(&rendering->camera->renderer->kept.post, LM_POST_CANVAS);
    if (patch)
        lm_scissor_apply(patch->is_whole ? (lm_extent){0} : patch->extent);
    if ((composer || packed) && !lm_rendering_keeps_scene(rendering) && !finish(rendering, packed, err))
        return false;
    if (!composer && !packed && patch) {
        const long corner[] = {patch->extent.left, patch->extent.top};
        lm_target_copy(&canvas->scene, corner, &canvas->output, corner, lm_extent_width(patch->extent),
                       (size_t)(patch->extent.bottom - patch->extent.top));
    }
    const lm_image image = rendering->image;
    lm_target_read(rendering->x, rendering->y, image.width, image.height, packed ? GL_RED_INTEGER : GL_RGBA,
                   packed ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, image.pixels);
    return true;
}
