#include "core/image/plane.h"

#include "core/base/vector.h"

/* A Gaussian has less than a twentieth of a level left this many deviations away. */
static const double blur_reach = 3.6;

static long least(long a, long b)
{
    return a < b ? a : b;
}

static long most(long a, long b)
{
    return a > b ? a : b;
}

lm_extent lm_extent_meet(lm_extent a, lm_extent b)
{
    const lm_extent both = {most(a.left, b.left), most(a.top, b.top), least(a.right, b.right),
                            least(a.bottom, b.bottom)};
    return both.left < both.right && both.top < both.bottom ? both : (lm_extent){0};
}

lm_extent lm_extent_join(lm_extent a, lm_extent b)
{
    if (!lm_extent_area(a) || !lm_extent_area(b))
        return lm_extent_area(a) ? a : b;
    return (lm_extent){least(a.left, b.left), least(a.top, b.top), most(a.right, b.right), most(a.bottom, b.bottom)};
}

lm_extent lm_extent_of_patch(lm_patch patch, lm_extent within)
{
    if (!(patch.width > 0 && patch.height > 0))
        return (lm_extent){0};
    const double left = (double)within.left, top = (double)within.top;
    const double right = (double)within.right, bottom = (double)within.bottom;
    return lm_extent_meet((lm_extent){(long)lm_clamp(floor(patch.x), left, right),
                                      (long)lm_clamp(floor(patch.y), top, bottom),
                                      (long)lm_clamp(ceil(patch.x + patch.width), left, right),
                                      (long)lm_clamp(ceil(patch.y + patch.height), top, bottom)},
                          within);
}

lm_extent lm_extent_blurred(lm_extent extent, double deviation)
{
    const long reach = lm_extent_area(extent) ? (long)ceil(blur_reach * deviation) : 0;
    return (lm_extent){extent.left - reach, extent.top - reach, extent.right + reach, extent.bottom + reach};
}

lm_plane lm_plane_new(lm_arena *arena, lm_extent extent)
{
    return (lm_plane){extent, LM_NEW(arena, float, lm_extent_area(extent))};
}

/* How far the middle of a pixel is past the straight part of a side. */
static double into_corner(long pixel, double start, double length, double radius)
{
    return fabs((double)pixel + 0.5 - start - length / 2) - (length / 2 - radius);
}

lm_plane lm_plane_of_box(lm_arena *arena, lm_patch box, double radius, lm_extent within)
{
    const lm_plane plane = lm_plane_new(arena, lm_extent_of_patch(box, within));
    const lm_extent extent = plane.extent;
    radius = fmin(radius, fmin(box.width, box.height) / 2);
    float *columns = LM_NEW(arena, float, lm_extent_width(extent));
    for (long x = extent.left; x < extent.right; x++)
        columns[x - extent.left] = (float)lm_pixel_overlap((double)x, box.x, box.x + box.width);
    for (long y = extent.top; y < extent.bottom; y++) {
        float *row = lm_plane_at(plane, extent.left, y);
        const float share = (float)lm_pixel_overlap((double)y, box.y, box.y + box.height);
        for (size_t i = 0; i < lm_extent_width(extent); i++)
            row[i] = share * columns[i];
        const double down = into_corner(y, box.y, box.height, radius);
        for (long x = extent.left; x < extent.right && down > 0; x++) {
            const double across = into_corner(x, box.x, box.width, radius);
            if (across > 0)
                row[x - extent.left] *= (float)lm_clamp(radius + 0.5 - sqrt(across * across + down * down), 0, 1);
        }
    }
    return plane;
}

/* The texels that one pixel averages: those under it, or under one texel's length, which interpolates. */
typedef struct {
    double from, to;
} footprint;

static footprint footprint_of(long pixel, double start, double length, size_t texels)
{
    const double count = (double)texels, scale = count / length, reach = fmax(scale, 1) / 2;
    const double middle = lm_clamp(((double)pixel + 0.5 - start) * scale, reach, count - reach);
    return (footprint){fmax(middle - reach, 0), fmin(middle + reach, count)};
}

static void average_texels(const lm_bitmap *bitmap, footprint across, footprint down, double mean[4])
{
    const double area = (across.to - across.from) * (down.to - down.from);
    for (size_t y = (size_t)down.from; (double)y < down.to; y++) {
        const double row_weight = lm_pixel_overlap((double)y, down.from, down.to) / (255 * area);
        for (size_t x = (size_t)across.from; (double)x < across.to; x++) {
            const uint8_t *texel = bitmap->bytes + 4 * (y * bitmap->width + x);
            const double alpha = texel[3] * row_weight * lm_pixel_overlap((double)x, across.from, across.to);
            for (size_t c = 0; c < 3; c++)
                mean[c] += texel[c] * alpha * (1.0 / 255);
            mean[3] += alpha;
        }
    }
}

void lm_planes_of_bitmap(lm_arena *arena, const lm_bitmap *bitmap, lm_patch box, lm_extent within, lm_plane planes[4])
{
    const lm_extent extent = lm_extent_of_patch(box, within);
    for (size_t c = 0; c < 4; c++)
        planes[c] = lm_plane_new(arena, extent);
    for (long y = extent.top; y < extent.bottom; y++) {
        const footprint down = footprint_of(y, box.y, box.height, bitmap->height);
        for (long x = extent.left; x < extent.right; x++) {
            double mean[4] = {0};
            average_texels(bitmap, footprint_of(x, box.x, box.width, bitmap->width), down, mean);
            for (size_t c = 0; c < 4; c++)
                *lm_plane_at(planes[c], x, y) = (float)mean[c];
        }
    }
}
