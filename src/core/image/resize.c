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

/* Walks the old columns and the new ones together. A double holds every total exactly, and the half makes up for the
 * rounding of the reciprocal. */
static void mix_columns(lm_image image, const uint32_t *sums, size_t width, uint8_t *pixel)
{
    const uint64_t area = (uint64_t)image.width * image.height, half = area / 2;
    const double share = 1 / (double)area;
    size_t left = width; /* of the old pixel */
    for (size_t x = 0; x < width; x++, pixel += 4) {
        uint64_t totals[4] = {half, half, half, half};
        for (size_t wanted = image.width; wanted > 0;) {
            const size_t weight = left < wanted ? left : wanted;
            for (size_t c = 0; c < 4; c++)
                totals[c] += (uint64_t)weight * sums[c];
            wanted -= weight, left -= weight;
            if (!left)
                left = width, sums += 4;
        }
        for (size_t c = 0; c < 4; c++)
            pixel[c] = (uint8_t)(((double)(int64_t)totals[c] + 0.5) * share);
    }
}

lm_image lm_image_resize(lm_arena *arena, lm_image image, size_t width, size_t height)
{
    const lm_image resized = lm_image_new(arena, width, height);
    if (width == image.width && height == image.height) {
        memcpy(resized.pixels, image.pixels, 4 * width * height);
        return resized;
    }
    lm_arena scratch = {0};
    uint32_t *sums = LM_NEW(&scratch, uint32_t, 4 * image.width);
    for (size_t y = 0; y < height; y++) {
        sum_rows(image, y, height, sums);
        mix_columns(image, sums, width, lm_image_at(resized, 0, y));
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
