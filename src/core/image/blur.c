/* A wide Gaussian is worked out on cells of several pixels and interpolated back, within half a level of the exact one.
 */
#include <math.h>
#include <string.h>

#include "core/image/plane.h"

/* A deviation spans at least this many cells. */
enum { CELLS_PER_DEVIATION = 4 };

static long cell_of(long pixel, long cell)
{
    return pixel >= 0 ? pixel / cell : -((cell - 1 - pixel) / cell);
}

static lm_extent cells_of(lm_extent extent, long cell, long margin)
{
    return (lm_extent){cell_of(extent.left, cell) - margin, cell_of(extent.top, cell) - margin,
                       cell_of(extent.right - 1, cell) + 1 + margin, cell_of(extent.bottom - 1, cell) + 1 + margin};
}

static void add_scaled(float *restrict sums, const float *restrict values, float weight, size_t count)
{
    /* In fours, which compilers turn into vector instructions at -O2. */
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (size_t k = 0; k < 4; k++)
            sums[i + k] += weight * values[i + k];
    for (; i < count; i++)
        sums[i] += weight * values[i];
}

static lm_plane shrink(lm_arena *arena, lm_plane plane, long cell)
{
    const lm_extent from = plane.extent;
    const lm_plane cells = lm_plane_new(arena, cells_of(from, cell, 0));
    const size_t width = lm_extent_width(from);
    float *sums = LM_NEW(arena, float, width);
    for (long y = from.top; y < from.bottom; y++) {
        add_scaled(sums, lm_plane_at(plane, from.left, y), 1 / (float)(cell * cell), width);
        if (y + 1 < from.bottom && cell_of(y + 1, cell) == cell_of(y, cell))
            continue;
        for (long x = from.left; x < from.right; x++)
            *lm_plane_at(cells, cell_of(x, cell), cell_of(y, cell)) += sums[x - from.left];
        memset(sums, 0, width * sizeof *sums);
    }
    return cells;
}

/* Adds `weight` times the source, read `dx` to the right and `dy` down. */
static void add_shifted(lm_plane sums, lm_plane source, long y, long dx, long dy, float weight)
{
    const lm_extent from = source.extent, row = {sums.extent.left, y, sums.extent.right, y + 1};
    const lm_extent part =
        lm_extent_meet(row, (lm_extent){from.left - dx, from.top - dy, from.right - dx, from.bottom - dy});
    if (lm_extent_area(part))
        add_scaled(lm_plane_at(sums, part.left, y), lm_plane_at(source, part.left + dx, y + dy), weight,
                   lm_extent_width(part));
}

/* Each weight is the Gaussian's area over one pixel, so a sharp edge becomes the error function. */
static void convolve(lm_arena *scratch, lm_plane source, double deviation, lm_plane blurred)
{
    const long reach = -lm_extent_blurred((lm_extent){0, 0, 1, 1}, deviation).left;
    const double scale = M_SQRT1_2 / deviation, total = 2 * erf(((double)reach + 0.5) * scale);
    float *weights = LM_NEW(scratch, float, (size_t)(2 * reach + 1)) + reach;
    for (long i = -reach; i <= reach; i++)
        weights[i] = (float)((erf(((double)i + 0.5) * scale) - erf(((double)i - 0.5) * scale)) / total);

    const lm_plane across = lm_plane_new(
        scratch, (lm_extent){blurred.extent.left, source.extent.top, blurred.extent.right, source.extent.bottom});
    for (long y = across.extent.top; y < across.extent.bottom; y++)
        for (long i = -reach; i <= reach; i++)
            add_shifted(across, source, y, i, 0, weights[i]);
    for (long y = blurred.extent.top; y < blurred.extent.bottom; y++)
        for (long i = -reach; i <= reach; i++)
            add_shifted(blurred, across, y, 0, i, weights[i]);
}

/* The cell whose middle comes before the pixel's, and how far on to the next the pixel is. */
static long cell_before(long pixel, long cell, float *along)
{
    const double place = ((double)pixel + 0.5) / (double)cell - 0.5;
    *along = (float)(place - floor(place));
    return (long)floor(place);
}

static void stretch(lm_arena *scratch, lm_plane cells, long cell, lm_plane plane)
{
    const lm_extent to = plane.extent;
    const lm_plane wide = lm_plane_new(scratch, (lm_extent){to.left, cells.extent.top, to.right, cells.extent.bottom});
    float along;
    for (long y = wide.extent.top; y < wide.extent.bottom; y++)
        for (long x = to.left; x < to.right; x++) {
            const float *pair = lm_plane_at(cells, cell_before(x, cell, &along), y);
            *lm_plane_at(wide, x, y) = pair[0] + along * (pair[1] - pair[0]);
        }
    for (long y = to.top; y < to.bottom; y++) {
        const long above = cell_before(y, cell, &along);
        add_shifted(plane, wide, y, 0, above - y, 1 - along);
        add_shifted(plane, wide, y, 0, above + 1 - y, along);
    }
}

lm_plane lm_plane_blur(lm_arena *arena, lm_plane plane, double deviation, lm_extent within)
{
    const lm_plane blurred = lm_plane_new(arena, lm_extent_meet(lm_extent_blurred(plane.extent, deviation), within));
    if (!lm_extent_area(blurred.extent))
        return blurred;
    lm_arena scratch = {0};
    const long cell = (long)(deviation / CELLS_PER_DEVIATION);
    if (cell <= 1) {
        convolve(&scratch, plane, fmax(deviation, 1e-3), blurred);
    } else {
        /* Averaging into cells and interpolating out of them already blur, by this variance in cells. */
        const double in_cells = deviation / (double)cell, done = (1 - 1 / (double)(cell * cell)) / 12 + 1.0 / 6;
        const lm_plane cells = lm_plane_new(&scratch, cells_of(blurred.extent, cell, 1));
        convolve(&scratch, shrink(&scratch, plane, cell), sqrt(in_cells * in_cells - done), cells);
        stretch(&scratch, cells, cell, blurred);
    }
    lm_arena_release(&scratch);
    return blurred;
}
