/* lettering.h: the lines of a text overlay, placed as a browser places them, in the picture's own pixels. */
#ifndef LM_ANALYSIS_OVERLAYS_LETTERING_H
#define LM_ANALYSIS_OVERLAYS_LETTERING_H

#include "core/base/text.h"
#include "core/frame/overlay.h"
#include "core/image/font.h"
#include "core/image/plane.h"

typedef struct {
    lm_lettering style;
    lm_strings lines;
    lm_spot origin;   /* the anchor, on the first baseline */
    double pitch;     /* from one baseline to the next */
    double width;     /* of the longest line */
    uint32_t missing; /* the first character that the font lacks, or 0 */
} lm_paragraph;

/* The failure has no place. */
bool lm_paragraph_set(lm_arena *arena, lm_fonts *fonts, const lm_overlay_state *state, double pixel_ratio,
                      lm_paragraph *text, lm_error *err);
/* The pixels of `within` that its glyphs may touch. */
lm_extent lm_paragraph_reach(const lm_paragraph *text, lm_extent within);
/* Its coverage of an extent. `inked` may be NULL, or gets the pixels round the glyphs of each line. */
lm_plane lm_paragraph_cover(lm_arena *arena, const lm_paragraph *text, lm_extent extent, lm_extent *inked);

#endif
