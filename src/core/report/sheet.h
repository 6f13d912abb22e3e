/* sheet.h: a contact sheet: pictures side by side, each with its name and figures. */
#ifndef LM_CORE_REPORT_SHEET_H
#define LM_CORE_REPORT_SHEET_H

#include "core/report/grid.h"

/* The most that a picture takes, so a thumbnail of this size is all that need be kept of it. */
enum { LM_SHEET_PICTURE_SIDE = 480 };

typedef struct {
    lm_image picture;
    const char *title, *figure; /* on one line, left and right; any text may be NULL */
    const char *caption;        /* under them */
    bool marked;                /* the reference, or the best */
} lm_sheet_item;

/* At most LM_MAX_GRID_CELLS items. */
lm_image lm_sheet_draw(lm_arena *arena, lm_fonts *fonts, lm_heading heading, const lm_sheet_item *items, size_t count);

#endif
