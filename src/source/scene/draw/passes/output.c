/* Averages the samples, tone maps and encodes for the composer, and reads the pixels back. A shader of ours does the
 * averaging, since Mesa compiles the one behind glBlitFramebuffer on every run. */
#include "core/frame/post.h"
#include "source/scene/draw/passes/passes.h"

bool lm_output_pass(const lm_rendering *rendering, lm_error *err)
{
    if (rendering->with_post)
        return true;
    const lm_shader_output pending = lm_post_pending(rendering->camera->frame, 0);
    const lm_render_settings *settings = &rendering->camera->frame->state.renderer;
    const bool composer = settings->pipeline == LM_PIPELINE_COMPOSER, multisampled = settings->samples > 1;
    const bool packed = multisampled && !composer;
    if (composer || multisampled) {
        lm_canvas *canvas = rendering->canvas;
        lm_pass pass = *rendering->camera;
        pass.width = rendering->width;
        pass.height = rendering->height;
        pass.left = pass.bottom = 0;
        const lm_target_shape shape = {pass.width, pass.height, packed ? GL_R32UI : GL_RGBA8, .samples = 1};
        lm_variant screen;
        lm_variant_of_screen(&screen,
                             packed         ? LM_SCREEN_PACKED_SAMPLES
                             : multisampled ? LM_SCREEN_SAMPLES
                                            : LM_SCREEN_TEXTURE,
                             composer && pending.tone_maps ? settings->tone_mapping : LM_TONE_NONE,
                             composer && (settings->linear_output || !pending.encodes));
        screen.revision = (uint16_t)settings->revision;
        if (!lm_target_bind(&canvas->output, shape, err))
            return false;
        /* three.js's filter, which lets a NaN spread to the pixels beside it. */
        if (!multisampled)
            lm_target_set_filter(&canvas->scene, GL_LINEAR, GL_LINEAR);
        lm_textures_bind_handle(0, multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                                packed ? canvas->scene.packed_color : canvas->scene.color);
        if (!lm_pass_cover(&pass, &screen, NULL, err))
            return false;
    }
    const lm_image image = rendering->image;
    lm_target_read(rendering->x, rendering->y, image.width, image.height, packed ? GL_RED_INTEGER : GL_RGBA,
                   packed ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, image.pixels);
    return true;
}
