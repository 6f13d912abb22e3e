/* grid.h: what sheets and plots share: a dark picture with a heading, and a grid of equal cells under it. */
#ifndef LM_CORE_REPORT_GRID_H
#define LM_CORE_REPORT_GRID_H

#include "core/image/font.h"

#define LM_INK_BACKGROUND lm_ink_from_hex(0x14161a, 1)
#define LM_INK_PANEL lm_ink_from_hex(0x1e2127, 1)
#define LM_INK_RULE lm_ink_from_hex(0x343943, 1)
#define LM_INK_TEXT lm_ink_from_hex(0xe8eaed, 1)
#define LM_INK_FAINT lm_ink_from_hex(0x9aa1ad, 1)
#define LM_INK_ACCENT lm_ink_from_hex(0x6cb6ff, 1)
#define LM_INK_WARM lm_ink_from_hex(0xffb454, 1)

/* More cells than this make a picture that nobody can read. Callers choose which to show, and say so. */
enum { LM_MAX_GRID_CELLS = 100 };

typedef struct {
    const char *title, *subtitle; /* either may be NULL */
} lm_heading;

typedef struct {
    lm_image image;
    size_t columns, cell_width, cell_height, top;
} lm_grid;

lm_grid lm_grid_new(lm_arena *arena, lm_fonts *fonts, lm_heading heading, size_t cells, size_t cell_width,
                    size_t cell_height);
/* Row by row. */
lm_patch lm_grid_cell(const lm_grid *grid, size_t index);

/* Text cut short to `width`; nothing for NULL. Returns the width that it took. */
double lm_grid_label(lm_image image, lm_lettering style, lm_spot at, double width, const char *text, lm_ink ink);

#endif
