#include "core/measure/pair.h"

#include <string.h>

static lm_image copy_part(lm_arena *arena, lm_image image, lm_box box)
{
    lm_image part = lm_image_new(arena, box.width, box.height);
    part.has_alpha = image.has_alpha;
    for (size_t y = 0; y < box.height; y++)
        memcpy(lm_image_at(part, 0, y), lm_image_at(image, box.x, box.y + y), 4 * box.width);
    for (size_t i = 0; i < box.width * box.height && !image.has_alpha; i++)
        part.pixels[4 * i + 3] = 255;
    return part;
}

static int excess_over(const uint8_t *pixel, lm_image other, size_t x, size_t y)
{
    int above[4] = {255, 255, 255, 255}, below[4] = {255, 255, 255, 255}, excess = 0;
    for (size_t row = y - (y > 0); row <= y + 1 && row < other.height; row++)
        for (size_t column = x - (x > 0); column <= x + 1 && column < other.width; column++)
            for (size_t c = 0; c < 4; c++) {
                const int gap = pixel[c] - lm_image_at(other, column, row)[c];
                above[c] = lm_least(above[c], gap);
                below[c] = lm_least(below[c], -gap);
            }
    for (size_t c = 0; c < 4; c++)
        excess = lm_most(excess, lm_most(above[c], below[c]));
    return excess;
}

lm_pair lm_pair_new(lm_arena *arena, lm_image before, lm_image after, lm_box box)
{
    const size_t count = box.width * box.height;
    const lm_pair pair = {copy_part(arena, before, box), copy_part(arena, after, box), box.width, box.height,
                          LM_NEW(arena, uint8_t, count), LM_NEW(arena, uint8_t, count)};
    for (size_t y = 0, i = 0; y < box.height; y++)
        for (size_t x = 0; x < box.width; x++, i++) {
            const uint8_t *a = pair.before.pixels + 4 * i, *b = pair.after.pixels + 4 * i;
            pair.steps[i] = (uint8_t)lm_pixel_step(a, b);
            if (pair.steps[i] <= LM_ROUNDING_STEP)
                continue;
            const int excess = lm_most(excess_over(a, pair.after, x, y), excess_over(b, pair.before, x, y));
            pair.excess[i] = (uint8_t)(excess > LM_ROUNDING_STEP ? excess : 0);
        }
    return pair;
}

size_t lm_pair_count_excess(const lm_pair *pair, int levels)
{
    size_t count = 0;
    for (size_t i = 0; i < pair->width * pair->height; i++)
        count += pair->excess[i] > levels;
    return count;
}

size_t lm_pair_stray_limit(const lm_pair *pair)
{
    const size_t least = 32, share = pair->width * pair->height / 20000;
    return share > least ? share : least;
}

static void add_row(int16_t *sums, const int16_t *row, size_t width, int sign)
{
    for (size_t x = 0; x < width; x++)
        sums[x] = (int16_t)(sums[x] + sign * row[x]);
}

void lm_pair_sum_windows(const lm_pair *pair, int16_t *plane)
{
    enum { REACH = LM_WINDOW / 2 };
    const size_t width = pair->width, height = pair->height;
    lm_arena scratch = {0};
    const int16_t *values = lm_duplicate(&scratch, plane, width * height, sizeof *plane);
    int16_t *padded = LM_NEW(&scratch, int16_t, width + LM_WINDOW), *columns = padded + REACH;
    for (size_t y = 0; y < REACH && y < height; y++)
        add_row(columns, values + y * width, width, 1);
    for (size_t y = 0; y < height; y++) {
        if (y + REACH < height)
            add_row(columns, values + (y + REACH) * width, width, 1);
        int sum = 0;
        for (size_t x = 0; x < LM_WINDOW - 1; x++)
            sum += padded[x];
        for (size_t x = 0; x < width; x++) {
            sum += padded[x + LM_WINDOW - 1];
            plane[y * width + x] = (int16_t)sum;
            sum -= padded[x];
        }
        if (y >= REACH)
            add_row(columns, values + (y - REACH) * width, width, -1);
    }
    lm_arena_release(&scratch);
}
