#include "core/report/sheet.h"

#include <math.h>

enum { LEAST_WIDTH = 320, LABEL_HEIGHT = 52, PADDING = 10 };

static void draw_item(lm_image sheet, lm_fonts *fonts, lm_patch cell, const lm_sheet_item *item, lm_image picture)
{
    lm_draw_box(sheet, cell, LM_INK_PANEL);
    const double labels = cell.y + cell.height - LABEL_HEIGHT, left = cell.x + PADDING;
    lm_draw_image(sheet, picture, lround(cell.x + (cell.width - (double)picture.width) / 2),
                  lround((cell.y + labels - (double)picture.height) / 2));

    const double room = cell.width - 2 * PADDING;
    const lm_lettering bold = {.fonts = fonts, .size = 15, .bold = true};
    lm_lettering right = bold;
    right.anchor = LM_ANCHOR_RIGHT;
    const double taken =
        lm_grid_label(sheet, right, (lm_spot){left + room, labels + 22}, room / 2, item->figure, LM_INK_ACCENT);
    lm_grid_label(sheet, bold, (lm_spot){left, labels + 22}, room - taken - PADDING, item->title, LM_INK_TEXT);
    lm_grid_label(sheet, (lm_lettering){.fonts = fonts, .size = 12}, (lm_spot){left, labels + 41}, room, item->caption,
                  LM_INK_FAINT);
    if (item->marked)
        lm_draw_outline(sheet, (lm_patch){cell.x - 3, cell.y - 3, cell.width + 6, cell.height + 6}, 2, LM_INK_ACCENT);
}

lm_image lm_sheet_draw(lm_arena *arena, lm_fonts *fonts, lm_heading heading, const lm_sheet_item *items, size_t count)
{
    lm_arena scratch = {0};
    lm_image *pictures = LM_NEW(&scratch, lm_image, count);
    size_t width = LEAST_WIDTH, height = 0;
    for (size_t i = 0; i < count; i++) {
        pictures[i] = lm_image_thumbnail(&scratch, items[i].picture, LM_SHEET_PICTURE_SIDE, LM_SHEET_PICTURE_SIDE);
        width = pictures[i].width > width ? pictures[i].width : width;
        height = pictures[i].height > height ? pictures[i].height : height;
    }
    const lm_grid grid = lm_grid_new(arena, fonts, heading, count, width, height + LABEL_HEIGHT);
    for (size_t i = 0; i < count; i++)
        draw_item(grid.image, fonts, lm_grid_cell(&grid, i), &items[i], pictures[i]);
    lm_arena_release(&scratch);
    return grid.image;
}
