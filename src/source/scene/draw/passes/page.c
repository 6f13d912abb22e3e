/* Lays a transparent canvas over its page, as the browser does. */
#include "core/frame/page.h"
#include "source/scene/draw/passes/passes.h"

bool lm_page_pass(const lm_rendering *rendering, lm_error *err)
{
    (void)err;
    const lm_frame *frame = rendering->camera->frame;
    const lm_image image = rendering->image;
    const size_t left = rendering->camera->left + rendering->x;
    const size_t top = frame->height - rendering->camera->bottom - rendering->y - image.height;
    lm_frame_lay_over_page(frame, left, top, image);
    return true;
}
