#include "core/image/stack.h"

#include <string.h>

void lm_stack_add(lm_stack *stack, lm_plane plane, lm_ink ink)
{
    const float rgba[] = {(float)(ink.r * ink.alpha), (float)(ink.g * ink.alpha), (float)(ink.b * ink.alpha),
                          (float)ink.alpha};
    stack->parts[stack->count].plane = plane;
    memcpy(stack->parts[stack->count++].rgba, rgba, sizeof rgba);
}

lm_extent lm_stack_extent(const lm_stack *stack)
{
    lm_extent extent = {0};
    for (size_t i = 0; i < stack->count; i++)
        extent = lm_extent_join(extent, stack->parts[i].plane.extent);
    return extent;
}

static inline void add_part(float *restrict sum, const float *restrict rgba, float value)
{
    for (size_t c = 0; c < 4; c++)
        sum[c] += value * rgba[c];
}

static void sum_at(const lm_stack *stack, long x, long y, float *sum)
{
    for (size_t i = 0; i < stack->count; i++)
        add_part(sum, stack->parts[i].rgba, lm_plane_get(stack->parts[i].plane, x, y));
}

float lm_stack_alpha(const lm_stack *stack, long x, long y)
{
    float sum[4] = {0};
    sum_at(stack, x, y, sum);
    return sum[3];
}

static inline void cover(uint8_t *rgb, const float *sum)
{
    for (size_t c = 0; c < 3; c++) {
        const int level = (int)(sum[c] + (1 - sum[3]) * (float)rgb[c] + 0.5F);
        rgb[c] = (uint8_t)(level > 255 ? 255 : level);
    }
}

void lm_stack_cover_pixel(const lm_stack *stack, long x, long y, uint8_t *rgb)
{
    float sum[4] = {0};
    sum_at(stack, x, y, sum);
    cover(rgb, sum);
}

void lm_stack_cover(const lm_stack *stack, lm_image image)
{
    const lm_extent extent = lm_extent_meet(lm_stack_extent(stack), lm_extent_of_image(image));
    const size_t width = lm_extent_width(extent);
    lm_arena scratch = {0};
    float *sums = LM_NEW(&scratch, float, 4 * width);
    for (long y = extent.top; y < extent.bottom; y++) {
        memset(sums, 0, 4 * width * sizeof *sums);
        for (size_t i = 0; i < stack->count; i++) {
            const lm_plane plane = stack->parts[i].plane;
            const lm_extent row = lm_extent_meet(plane.extent, (lm_extent){extent.left, y, extent.right, y + 1});
            for (long x = row.left; x < row.right; x++)
                add_part(sums + 4 * (x - extent.left), stack->parts[i].rgba, *lm_plane_at(plane, x, y));
        }
        uint8_t *pixels = lm_image_at(image, (size_t)extent.left, (size_t)y);
        for (size_t i = 0; i < width; i++)
            cover(pixels + 4 * i, sums + 4 * i);
    }
    lm_arena_release(&scratch);
}
