#include "core/report/grid.h"

#include <math.h>

enum { MARGIN = 20, GAP = 14, TITLE_LINE = 28, SUBTITLE_LINE = 22, LEAST_WIDTH = 720 };

double lm_grid_label(lm_image image, lm_lettering style, lm_spot at, double width, const char *text, lm_ink ink)
{
    if (!text)
        return 0;
    lm_arena scratch = {0};
    const char *shown = lm_font_fit(&scratch, style, text, width);
    lm_draw_text(image, style, at, shown, ink);
    const double drawn_width = lm_font_measure(style, shown).width;
    lm_arena_release(&scratch);
    return drawn_width;
}

lm_grid lm_grid_new(lm_arena *arena, lm_fonts *fonts, lm_heading heading, size_t cells, size_t cell_width,
                    size_t cell_height)
{
    const size_t title_end = MARGIN + (heading.title ? TITLE_LINE : 0);
    const size_t heading_end = title_end + (heading.subtitle ? SUBTITLE_LINE : 0);
    lm_grid grid = {.columns = (size_t)fmax(1, cells <= 3 ? (double)cells : ceil(sqrt((double)cells))),
                    .cell_width = cell_width,
                    .cell_height = cell_height,
                    .top = heading_end + (heading_end > MARGIN ? GAP / 2 : 0)};
    const size_t rows = (cells + grid.columns - 1) / grid.columns;
    const size_t width = MARGIN + grid.columns * (cell_width + GAP) - GAP + MARGIN;
    grid.image = lm_image_new(arena, width > LEAST_WIDTH ? width : LEAST_WIDTH,
                              grid.top + rows * (cell_height + GAP) - GAP + MARGIN);
    lm_draw_fill(grid.image, LM_INK_BACKGROUND);
    const double room = (double)(grid.image.width - MARGIN - MARGIN);
    lm_grid_label(grid.image, (lm_lettering){.fonts = fonts, .size = 20, .bold = true},
                  (lm_spot){MARGIN, (double)title_end - 9}, room, heading.title, LM_INK_TEXT);
    lm_grid_label(grid.image, (lm_lettering){.fonts = fonts, .size = 13}, (lm_spot){MARGIN, (double)heading_end - 8},
                  room, heading.subtitle, LM_INK_FAINT);
    return grid;
}

lm_patch lm_grid_cell(const lm_grid *grid, size_t index)
{
    const size_t row = index / grid->columns, column = index % grid->columns;
    return (lm_patch){(double)(MARGIN + column * (grid->cell_width + GAP)),
                      (double)(grid->top + row * (grid->cell_height + GAP)), (double)grid->cell_width,
                      (double)grid->cell_height};
}
