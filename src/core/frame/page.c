#include "core/frame/page.h"

static size_t stretched(size_t at, size_t from, size_t to)
{
    return at < from ? (2 * at + 1) * to / (2 * from) : to - 1;
}

void lm_frame_lay_over_page(const lm_frame *frame, size_t left, size_t top, lm_image image)
{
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
}
