#include "analysis/causes/region.h"

#include "core/base/text.h"

enum { SIDE = 160 };

static size_t cell_size(lm_image picture)
{
    return ((picture.width > picture.height ? picture.width : picture.height) + SIDE - 1) / SIDE;
}

void lm_region_add(lm_arena *arena, lm_region *region, lm_image picture, size_t x, size_t y)
{
    const size_t size = cell_size(picture), cell = y / size * SIDE + x / size;
    if (!region->cells)
        region->cells = LM_NEW(arena, uint8_t, SIDE * SIDE / 8);
    region->cells[cell / 8] |= (uint8_t)(1U << cell % 8);
    if (!lm_extent_holds(region->extent, (long)x, (long)y))
        region->extent = lm_extent_join(region->extent, (lm_extent){(long)x, (long)y, (long)x + 1, (long)y + 1});
}

static bool holds(const lm_region *region, long column, long row)
{
    const long cell = row * SIDE + column;
    return column >= 0 && row >= 0 && column < SIDE && row < SIDE && (region->cells[cell / 8] >> cell % 8 & 1);
}

/* Whether a cell differs from the one above it, or from the one on its left. */
static bool has_edge(const lm_region *region, bool is_level, long line, long along)
{
    return is_level ? holds(region, along, line) != holds(region, along, line - 1)
                    : holds(region, line, along) != holds(region, line - 1, along);
}

const char *lm_region_outline(lm_arena *arena, const lm_region *region, lm_image picture)
{
    const long size = (long)cell_size(picture);
    lm_text path = {.arena = arena};
    for (long i = 0; i < 2L * (SIDE + 1) && region->cells; i++) {
        const bool is_level = i <= SIDE;
        const long line = i % (SIDE + 1);
        for (long start = 0, end = 0; start < SIDE; start = ++end) {
            while (has_edge(region, is_level, line, end))
                end++;
            if (end > start)
                lm_text_format(&path, "M%ld %ld%c%ld", size * (is_level ? start : line),
                               size * (is_level ? line : start), is_level ? 'h' : 'v', size * (end - start));
        }
    }
    return lm_text_get(&path);
}
