#include "core/frame/frame.h"

bool lm_frame_project(const lm_frame *frame, lm_vec3 world, lm_vec3 *on_picture)
{
    const lm_viewport *viewport = &frame->viewport;
    lm_vec3 ndc;
    const bool ahead = lm_view_project(&frame->view, world, &ndc);
    *on_picture = (lm_vec3){(1 + ndc.x) / 2 * viewport->width, (1 - ndc.y) / 2 * viewport->height, ndc.z};
    return ahead;
}

bool lm_frame_uses_stencil(const lm_frame *frame)
{
    for (size_t i = 0; i < frame->draws.count; i++)
        if (frame->draws.items[i].material->state.stencil.is_on)
            return true;
    return false;
}
