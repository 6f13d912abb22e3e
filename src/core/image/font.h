/* font.h: a line of text in DejaVu Sans, kerned and unhinted, so that its shape only scales with its size. Lengths are
 * the picture's own pixels. Text is UTF-8: a broken byte shows as U+FFFD, and a control character as a space. */
#ifndef LM_CORE_IMAGE_FONT_H
#define LM_CORE_IMAGE_FONT_H

#include "core/base/bytes.h"
#include "core/base/fingerprint.h"
#include "core/image/draw.h"

/* FreeType's rasteriser gives up on much larger glyphs. Whoever takes a size from a user refuses more. */
enum { LM_MAX_FONT_SIZE = 32768 };

/* For one thread at a time. */
typedef struct lm_fonts lm_fonts;

/* Closed with the arena. It needs both its faces before it is used. */
lm_fonts *lm_fonts_new(lm_arena *arena);
/* The file must outlive the fonts. False if it is not a scalable font. */
bool lm_fonts_set_face(lm_fonts *fonts, bool bold, lm_bytes file);
lm_fingerprint lm_fonts_fingerprint(const lm_fonts *fonts);

/* Which part of the line stands at the x that is given. */
typedef enum { LM_ANCHOR_LEFT, LM_ANCHOR_CENTER, LM_ANCHOR_RIGHT } lm_anchor;

typedef struct {
    lm_fonts *fonts;
    double size; /* of the em, as in CSS */
    bool bold;
    lm_anchor anchor;
    double letter_spacing; /* after each character, as in CSS */
} lm_lettering;

typedef struct {
    double width;
    double ascent, descent; /* the font's, above and below the baseline; both positive */
    uint32_t missing;       /* the first character that the font lacks, which is drawn as a box; or 0 */
} lm_line_metrics;

lm_line_metrics lm_font_measure(lm_lettering style, const char *text);
/* The text, cut short with an ellipsis if it is wider than `width`. */
const char *lm_font_fit(lm_arena *arena, lm_lettering style, const char *text, double width);

/* In these, `at.y` is the baseline. The mask is cut to `image`, whose pixels are not touched. */
lm_mask lm_font_mask(lm_arena *arena, lm_image image, lm_lettering style, lm_spot at, const char *text);
void lm_draw_text(lm_image image, lm_lettering style, lm_spot at, const char *text, lm_ink ink);

#endif
