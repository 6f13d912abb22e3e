/* Lays a transparent canvas over its page, as the browser does. */
#include "source/scene/draw/passes/passes.h"

static size_t stretched(size_t at, size_t from, size_t to)
{
    return at < from ? (2 * at + 1) * to / (2 * from) : to - 1;
}

bool lm_page_pass(const lm_rendering *rendering, lm_error *err)
{
    (void)err;
    const lm_frame *frame = rendering->camera->frame;
    const lm_image image = rendering->image;
    const size_t left = rendering->camera->left + rendering->x;
    const size_t top = frame->height - rendering->camera->bottom - rendering->y - image.height;
    const lm_backing *page = &frame->page;
    const lm_bitmap *behind = page->behind;
    for (size_t y = 0; behind && y < image.height; y++) {
        const uint8_t *row = behind->bytes + 4 * behind->width * stretched(top + y, frame->height, behind->height);
        for (size_t x = 0; x < image.width; x++) {
            uint8_t *pixel = image.pixels + 4 * (y * image.width + x);
            const unsigned alpha = pixel[3], weight = page->straight_alpha ? alpha : 255;
            if (alpha == 255)
                continue;
            const uint8_t *under = row + 4 * stretched(left + x, frame->width, behind->width);
            for (size_t i = 0; i < 3; i++) {
                const unsigned sum = (pixel[i] * weight + under[i] * (255 - alpha) + 127) / 255;
                pixel[i] = (uint8_t)(sum < 255 ? sum : 255);
            }
            pixel[3] = 255;
        }
    }
    return true;
}
