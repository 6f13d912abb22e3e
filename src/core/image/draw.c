#include "core/image/draw.h"

#include <math.h>
#include <string.h>

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

static void blend(uint8_t *pixel, lm_ink ink, double coverage)
{
    const double alpha = clamp(ink.alpha * coverage, 0, 1);
    if (alpha == 0)
        return;
    const double channels[] = {ink.r, ink.g, ink.b};
    for (size_t c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(pixel[c] + (clamp(channels[c], 0, 255) - pixel[c]) * alpha + 0.5);
}

lm_mask lm_mask_bounds(lm_image image, lm_patch patch)
{
    if (!isfinite(patch.x + patch.y + patch.width + patch.height))
        return (lm_mask){0};
    const double width = (double)image.width, height = (double)image.height;
    const double left = clamp(floor(patch.x), 0, width), right = clamp(ceil(patch.x + patch.width), 0, width);
    const double top = clamp(floor(patch.y), 0, height), bottom = clamp(ceil(patch.y + patch.height), 0, height);
    if (right <= left || bottom <= top)
        return (lm_mask){0};
    return (lm_mask){(size_t)left, (size_t)top, (size_t)(right - left), (size_t)(bottom - top), NULL};
}

static double box_coverage(lm_patch box, size_t x, size_t y)
{
    return lm_pixel_overlap((double)x, box.x, box.x + box.width) *
           lm_pixel_overlap((double)y, box.y, box.y + box.height);
}

void lm_draw_fill(lm_image image, lm_ink ink)
{
    for (size_t i = 0; i < image.width * image.height; i++) {
        if (i > 0 && ink.alpha >= 1)
            memcpy(image.pixels + 4 * i, image.pixels, 4);
        else
            blend(image.pixels + 4 * i, ink, 1);
    }
}

static void draw_box_with_hole(lm_image image, lm_patch box, lm_patch hole, lm_ink ink)
{
    const lm_mask area = lm_mask_bounds(image, box);
    for (size_t y = area.y; y < area.y + area.height; y++)
        for (size_t x = area.x; x < area.x + area.width; x++)
            blend(lm_image_at(image, x, y), ink, box_coverage(box, x, y) - box_coverage(hole, x, y));
}

void lm_draw_box(lm_image image, lm_patch box, lm_ink ink)
{
    draw_box_with_hole(image, box, (lm_patch){0}, ink);
}

void lm_draw_outline(lm_image image, lm_patch box, double thickness, lm_ink ink)
{
    const lm_patch hole = {box.x + thickness, box.y + thickness, box.width - 2 * thickness, box.height - 2 * thickness};
    draw_box_with_hole(image, box, hole, ink);
}

static lm_patch patch_around(lm_spot a, lm_spot b, double margin)
{
    return (lm_patch){fmin(a.x, b.x) - margin, fmin(a.y, b.y) - margin, fabs(a.x - b.x) + 2 * margin,
                      fabs(a.y - b.y) + 2 * margin};
}

static double distance_to_segment(size_t x, size_t y, lm_spot from, lm_spot to)
{
    const double px = (double)x + 0.5 - from.x, py = (double)y + 0.5 - from.y;
    const double dx = to.x - from.x, dy = to.y - from.y, squared = dx * dx + dy * dy;
    const double along = squared > 0 ? clamp((px * dx + py * dy) / squared, 0, 1) : 0;
    return hypot(px - along * dx, py - along * dy);
}

static void cover_segment(lm_mask mask, lm_spot from, lm_spot to, double reach)
{
    from = (lm_spot){from.x - (double)mask.x, from.y - (double)mask.y};
    to = (lm_spot){to.x - (double)mask.x, to.y - (double)mask.y};
    const lm_image extent = {.width = mask.width, .height = mask.height};
    const lm_mask area = lm_mask_bounds(extent, patch_around(from, to, reach + 1));
    for (size_t y = area.y; y < area.y + area.height; y++)
        for (size_t x = area.x; x < area.x + area.width; x++) {
            const double covered = lm_pixel_overlap(distance_to_segment(x, y, from, to) - 0.5, -reach, reach);
            uint8_t *cell = &mask.coverage[y * mask.width + x];
            *cell = (uint8_t)fmax(*cell, round(255 * covered));
        }
}

void lm_draw_path(lm_image image, const lm_spot *spots, size_t count, double thickness, lm_ink ink)
{
    lm_spot least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(spots[i].x + spots[i].y))
            continue;
        least = (lm_spot){fmin(least.x, spots[i].x), fmin(least.y, spots[i].y)};
        most = (lm_spot){fmax(most.x, spots[i].x), fmax(most.y, spots[i].y)};
    }
    lm_arena scratch = {0};
    lm_mask mask = lm_mask_bounds(image, patch_around(least, most, thickness / 2 + 1));
    mask.coverage = LM_NEW(&scratch, uint8_t, mask.width * mask.height);
    for (size_t i = 1; i < count; i++)
        cover_segment(mask, spots[i - 1], spots[i], thickness / 2);
    lm_draw_mask(image, mask, ink);
    lm_arena_release(&scratch);
}

static void draw_annulus(lm_image image, lm_spot center, double inner, double outer, lm_ink ink)
{
    const lm_mask area = lm_mask_bounds(image, patch_around(center, center, outer + 1));
    for (size_t y = area.y; y < area.y + area.height; y++)
        for (size_t x = area.x; x < area.x + area.width; x++)
            blend(lm_image_at(image, x, y), ink,
                  lm_pixel_overlap(distance_to_segment(x, y, center, center) - 0.5, inner, outer));
}

void lm_draw_disc(lm_image image, lm_spot center, double radius, lm_ink ink)
{
    draw_annulus(image, center, -radius, radius, ink);
}

void lm_draw_circle(lm_image image, lm_spot center, double radius, double thickness, lm_ink ink)
{
    draw_annulus(image, center, radius - thickness / 2, radius + thickness / 2, ink);
}

void lm_draw_mask(lm_image image, lm_mask mask, lm_ink ink)
{
    for (size_t y = 0; y < mask.height; y++)
        for (size_t x = 0; x < mask.width; x++)
            if (mask.coverage[y * mask.width + x])
                blend(lm_image_at(image, mask.x + x, mask.y + y), ink, mask.coverage[y * mask.width + x] / 255.0);
}

void lm_draw_image(lm_image image, lm_image source, long x, long y)
{
    const lm_mask area =
        lm_mask_bounds(image, (lm_patch){(double)x, (double)y, (double)source.width, (double)source.height});
    for (size_t row = area.y; row < area.y + area.height; row++)
        memcpy(lm_image_at(image, area.x, row),
               lm_image_at(source, (size_t)((long)area.x - x), (size_t)((long)row - y)), 4 * area.width);
}
