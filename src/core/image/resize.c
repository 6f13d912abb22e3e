#include <math.h>
#include <string.h>

#include "core/image/draw.h"

/* On an axis of from × to units, old pixels are `to` long and new ones `from`, so every overlap is whole. */
static size_t shared_length(size_t old_index, size_t new_index, size_t from, size_t to)
{
    const size_t old_start = old_index * to, new_start = new_index * from;
    const size_t start = old_start > new_start ? old_start : new_start;
    return (old_start + to < new_start + from ? old_start + to : new_start + from) - start;
}

static void sum_rows(lm_image image, size_t new_y, size_t height, uint32_t *sums)
{
    memset(sums, 0, 4 * image.width * sizeof *sums);
    for (size_t y = new_y * image.height / height; y * height < (new_y + 1) * image.height; y++) {
        const uint32_t weight = (uint32_t)shared_length(y, new_y, image.height, height);
        const uint8_t *row = lm_image_at(image, 0, y);
        for (size_t i = 0; i < 4 * image.width; i++)
            sums[i] += weight * row[i];
    }
}

static void mix_columns(lm_image image, const uint32_t *sums, size_t new_x, size_t width, uint8_t *pixel)
{
    const uint64_t area = (uint64_t)image.width * image.height;
    uint64_t totals[4] = {0};
    for (size_t x = new_x * image.width / width; x * width < (new_x + 1) * image.width; x++) {
        const uint64_t weight = shared_length(x, new_x, image.width, width);
        for (size_t c = 0; c < 4; c++)
            totals[c] += weight * sums[4 * x + c];
    }
    for (size_t c = 0; c < 4; c++)
        pixel[c] = (uint8_t)((totals[c] + area / 2) / area);
}

lm_image lm_image_resize(lm_arena *arena, lm_image image, size_t width, size_t height)
{
    const lm_image resized = lm_image_new(arena, width, height);
    lm_arena scratch = {0};
    uint32_t *sums = LM_NEW(&scratch, uint32_t, 4 * image.width);
    for (size_t y = 0; y < height; y++) {
        sum_rows(image, y, height, sums);
        for (size_t x = 0; x < width; x++)
            mix_columns(image, sums, x, width, lm_image_at(resized, x, y));
    }
    lm_arena_release(&scratch);
    return resized;
}

lm_image lm_image_thumbnail(lm_arena *arena, lm_image image, size_t most_width, size_t most_height)
{
    const double width = (double)image.width, height = (double)image.height;
    const double scale = fmin(1, fmin((double)most_width / width, (double)most_height / height));
    return lm_image_resize(arena, image, (size_t)fmax(1, round(width * scale)), (size_t)fmax(1, round(height * scale)));
}
