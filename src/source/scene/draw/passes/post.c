/* Draws the post-processing passes, and reads the pixels back. It takes the place of output.c. */
#include "source/scene/draw/post.h"

bool lm_post_pass(const lm_rendering *rendering, lm_error *err)
{
    if (!rendering->with_post)
        return true;
    lm_post_run run;
    lm_post_begin(&run, rendering, err);
    while (run.next < rendering->camera->frame->draws.count && !lm_failed(err))
        lm_post_draw_pass(&run, err);
    if (lm_failed(err) || !lm_post_show(&run, err))
        return false;
    const lm_image image = rendering->image;
    lm_target_read(rendering->x, rendering->y, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels);
    return true;
}
