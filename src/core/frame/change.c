#include "core/frame/change.h"

/* Only the row that gives depth changes, so a shifted or cropped view stays as it is. */
static void set_depth_range(lm_view *view, double near, double far)
{
    view->near = near;
    view->far = far;
    view->projection.m[10] = (view->orthographic ? -2 : -(far + near)) / (far - near);
    view->projection.m[14] = (view->orthographic ? -(far + near) : -2 * far * near) / (far - near);
}

static void zoom(lm_frame *frame, lm_extent window, double times)
{
    const double width = (double)(window.right - window.left), height = (double)(window.bottom - window.top);
    const double middle[] = {(double)(window.left + window.right) / (double)frame->width - 1,
                             1 - (double)(window.top + window.bottom) / (double)frame->height};
    const double share[] = {width / (double)frame->width, height / (double)frame->height};
    double *projection = frame->view.projection.m;
    for (size_t column = 0; column < 4; column++)
        for (size_t row = 0; row < 2; row++)
            projection[4 * column + row] =
                (projection[4 * column + row] - middle[row] * projection[4 * column + 3]) / share[row];
    frame->viewport.pixel_ratio *= times;
    frame->width = (size_t)(width * times);
    frame->height = (size_t)(height * times);
}

lm_frame lm_frame_with(const lm_frame *frame, lm_change change)
{
    lm_frame changed = *frame;
    switch (change.kind) {
    case LM_KEEP_DRAWS:
        changed.kept = change.kept;
        break;
    case LM_SET_SIZE:
        changed.viewport.pixel_ratio *= (double)change.size.height / (double)frame->height;
        changed.width = change.size.width;
        changed.height = change.size.height;
        break;
    case LM_SET_BACKGROUND:
        changed.state.background = change.background;
        changed.background_texture = NULL;
        break;
    case LM_SET_DEPTH_RANGE:
        set_depth_range(&changed.view, change.depth.near, change.depth.far);
        break;
    case LM_ZOOM:
        zoom(&changed, change.zoom.window, change.zoom.times);
        break;
    }
    return changed;
}
