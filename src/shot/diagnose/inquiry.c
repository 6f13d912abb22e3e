#include "shot/diagnose/inquiry.h"

#include <stdlib.h>
#include <string.h>

bool lm_inquiry_ignores(const lm_inquiry *inquiry, lm_warning_code code, const lm_draw *draw)
{
    return lm_is_ignored(inquiry->warnings->ignored, code, draw->node->label);
}

void lm_inquiry_warn(lm_inquiry *inquiry, lm_warning_code code, lm_strings objects, const cJSON *evidence)
{
    if (!lm_failed(inquiry->err))
        lm_warn_of_objects(inquiry->warnings, code, objects, evidence);
}

lm_miniature lm_miniature_of(const lm_inquiry *inquiry, lm_extent part, double step)
{
    const lm_frame *full = inquiry->frame;
    lm_miniature miniature = {.frame = *full};
    miniature.frame.width = (size_t)ceil((double)full->width / fmax(step, 1));
    miniature.frame.height = (size_t)ceil((double)full->height / fmax(step, 1));
    const double across = (double)miniature.frame.width / (double)full->width;
    const double down = (double)miniature.frame.height / (double)full->height;
    lm_shot *shot = lm_duplicate(inquiry->arena, full->shot, 1, sizeof *shot);
    shot->viewport.pixel_ratio *= down;
    miniature.frame.shot = shot;
    const lm_extent scaled = {(long)((double)part.left * across), (long)((double)part.top * down),
                              (long)ceil((double)part.right * across), (long)ceil((double)part.bottom * down)};
    miniature.window =
        lm_extent_meet(scaled, (lm_extent){0, 0, (long)miniature.frame.width, (long)miniature.frame.height});
    return miniature;
}

lm_miniature lm_miniature_of_all(const lm_inquiry *inquiry, double samples)
{
    const lm_extent all = lm_extent_of_image(inquiry->picture);
    return lm_miniature_of(inquiry, all, sqrt((double)lm_extent_area(all) / samples));
}

void lm_miniature_set_background(lm_inquiry *inquiry, lm_miniature *miniature, lm_rgb color)
{
    miniature->frame.state.background = color;
    if (!miniature->frame.scene->background_texture)
        return;
    lm_scene *plain = lm_duplicate(inquiry->arena, miniature->frame.scene, 1, sizeof *plain);
    plain->background_texture = NULL;
    miniature->frame.scene = plain;
}

/* Only the row that gives depth changes, so a shifted or cropped view stays as it is. */
void lm_miniature_set_depths(lm_miniature *miniature, double near, double far)
{
    lm_view *view = &miniature->frame.view;
    view->near = near;
    view->far = far;
    view->projection.m[10] = (view->orthographic ? -2 : -(far + near)) / (far - near);
    view->projection.m[14] = (view->orthographic ? -(far + near) : -2 * far * near) / (far - near);
}

static lm_image new_image(lm_inquiry *inquiry, const lm_miniature *miniature)
{
    return lm_image_new(inquiry->arena, lm_extent_width(miniature->window),
                        (size_t)(miniature->window.bottom - miniature->window.top));
}

lm_image lm_miniature_draw(lm_inquiry *inquiry, const lm_miniature *miniature, const bool *only, bool keeps_depth)
{
    const lm_image image = new_image(inquiry, miniature);
    const lm_sketch sketch = {
        {LM_NONE, only}, (size_t)miniature->window.left, (size_t)miniature->window.top, keeps_depth};
    if (!lm_failed(inquiry->err))
        lm_render_sketch(inquiry->renderer, &miniature->frame, sketch, image, inquiry->err);
    return image;
}

lm_image lm_miniature_finished(lm_inquiry *inquiry, const lm_miniature *miniature)
{
    const lm_image picture = inquiry->picture, image = new_image(inquiry, miniature);
    size_t *columns = LM_NEW(inquiry->arena, size_t, image.width);
    for (size_t x = 0; x < image.width; x++)
        columns[x] = (2 * (x + (size_t)miniature->window.left) + 1) * picture.width / (2 * miniature->frame.width);
    for (size_t y = 0; y < image.height; y++) {
        const size_t row =
            (2 * (y + (size_t)miniature->window.top) + 1) * picture.height / (2 * miniature->frame.height);
        for (size_t x = 0; x < image.width; x++)
            memcpy(lm_image_at(image, x, y), lm_image_at(picture, columns[x], row), 4);
    }
    return image;
}

int lm_pixel_difference(const uint8_t *a, const uint8_t *b)
{
    int most = 0;
    for (size_t c = 0; c < 3; c++)
        most = abs(a[c] - b[c]) > most ? abs(a[c] - b[c]) : most;
    return most;
}
