#include "core/frame/post.h"

#include <string.h>

lm_post_buffer lm_post_buffer_defaults(void)
{
    return (lm_post_buffer){
        .sampling = {.min_filter = LM_FILTER_LINEAR, .mag_filter = LM_FILTER_LINEAR, .anisotropy = 1}, .scale = {1, 1}};
}

void lm_post_buffer_size(const lm_post_buffer *buffer, size_t width, size_t height, size_t size[2])
{
    for (size_t axis = 0; axis < 2; axis++) {
        size[axis] = (size_t)fmax(1, round((double)(axis ? height : width) * buffer->scale[axis]));
        for (size_t i = 0; i < buffer->halvings; i++)
            size[axis] = (size[axis] + 1) / 2;
    }
}

bool lm_frame_has_post(const lm_frame *frame)
{
    return frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER && frame->draws.count &&
           frame->draws.items[frame->draws.count - 1].step;
}

bool lm_post_tone_maps_early(const lm_frame *frame)
{
    return LM_BEFORE(frame->state.renderer.revision, TONE_ONLY_ON_CANVAS) && frame->post_buffers &&
           lm_frame_has_post(frame);
}

/* three.js sends the last pass straight to the canvas. */
bool lm_post_draw_finishes(const lm_frame *frame, size_t index)
{
    const lm_post_step *step = frame->draws.items[index].step;
    return lm_post_step_is_needed(step) ||
           (index + 1 == frame->draws.count && step->target == LM_POST_SPARE && step->swaps);
}

lm_shader_output lm_post_pending(const lm_frame *frame, size_t first)
{
    if (!lm_frame_has_post(frame))
        return (lm_shader_output){true, true};
    lm_shader_output pending = {0};
    for (size_t i = first; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if (!draw->step)
            continue;
        const char *text = draw->material->shader->fragment.text;
        const bool finishes = lm_post_draw_finishes(frame, i);
        pending.tone_maps |= finishes && draw->material->state.tone_mapped && strstr(text, "<tonemapping_fragment>");
        pending.encodes |=
            (finishes && (strstr(text, "<colorspace_fragment>") || strstr(text, "<encodings_fragment>"))) ||
            strstr(text, "= sRGBTransferOETF(") || strstr(text, "= LinearTosRGB(");
    }
    return pending;
}
