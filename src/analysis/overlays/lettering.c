#include "analysis/overlays/lettering.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/limits.h"

/* How far, in ems, a glyph may reach past its advance and from its baseline. */
static const double overhang = 1.5;

/* Composed, so that a letter and its accent take the font's own glyph. Only a line feed ends a line. */
static lm_strings split_lines(lm_arena *arena, const char *words)
{
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)words);
    const char *rest = composed ? composed : words;
    lm_strings lines = {0};
    while (*rest) {
        const size_t length = strcspn(rest, "\n");
        *LM_PUSH(arena, lines) = lm_copy_span(arena, rest, length - (length && rest[length - 1] == '\r'));
        rest += length + (rest[length] == '\n');
    }
    free(composed);
    return lines;
}

bool lm_paragraph_set(lm_arena *arena, lm_fonts *fonts, const lm_overlay_state *state, double pixel_ratio,
                      lm_paragraph *text, lm_error *err)
{
    const lm_number_text number = lm_number_to_text(state->text.type == LM_NUMBER ? state->text.v[0] : 0);
    const char *words = state->text.type == LM_NUMBER ? number.chars : state->text.string;
    const lm_lettering style = {fonts, state->size * pixel_ratio, state->bold, (lm_anchor)state->anchor,
                                state->letter_spacing * pixel_ratio};
    if (style.size > LM_MAX_FONT_SIZE)
        return lm_fail(err, NULL, "make it smaller", "text of %g pixels is over the limit of %d", style.size,
                       LM_MAX_FONT_SIZE);
    if (strlen(words) > LM_MAX_OVERLAY_TEXT)
        return lm_fail(err, NULL, "shorten it", "the text is over the limit of %d bytes", LM_MAX_OVERLAY_TEXT);

    /* Chromium rounds the ascent and the descent, moves a pixel from the one to the other rather than cut the descent
     * short, and rounds down the half of the leading that goes above them. */
    const lm_line_metrics font = lm_font_measure(style, "");
    const double natural = round(font.ascent) + round(font.descent), ascent = fmax(natural - ceil(font.descent), 0);
    const double pitch = state->line_height > 0 ? state->line_height * style.size : natural;
    *text = (lm_paragraph){.style = style,
                           .lines = split_lines(arena, words),
                           .origin = {state->position[0] * pixel_ratio,
                                      state->position[1] * pixel_ratio + floor((pitch - natural) / 2) + ascent},
                           .pitch = pitch};
    for (size_t i = 0; i < text->lines.count; i++) {
        const lm_line_metrics line = lm_font_measure(style, text->lines.items[i]);
        text->width = fmax(text->width, fabs(line.width));
        text->missing = text->missing ? text->missing : line.missing;
    }
    return true;
}

lm_extent lm_paragraph_reach(const lm_paragraph *text, lm_extent within)
{
    const double margin = overhang * text->style.size + 1, across = text->width + margin;
    /* A line spaced so tightly that it runs backwards may lie on either side of its anchor. */
    const bool forwards = text->style.letter_spacing >= 0;
    const double left = forwards && text->style.anchor == LM_ANCHOR_LEFT ? margin : across;
    const double right = forwards && text->style.anchor == LM_ANCHOR_RIGHT ? margin : across;
    return lm_extent_of_patch((lm_patch){text->origin.x - left, text->origin.y - margin, left + right,
                                         ((double)text->lines.count - 1) * text->pitch + 2 * margin},
                              within);
}

/* The mask counts from the plane's top left. Returns the pixels round what it covers. */
static lm_extent add_mask(lm_plane plane, lm_mask mask)
{
    lm_extent inked = {0};
    for (size_t row = 0; row < mask.height; row++)
        for (size_t column = 0; column < mask.width; column++) {
            const uint8_t coverage = mask.coverage[row * mask.width + column];
            if (!coverage)
                continue;
            const long x = plane.extent.left + (long)(mask.x + column), y = plane.extent.top + (long)(mask.y + row);
            float *value = lm_plane_at(plane, x, y);
            *value += (1 - *value) * (float)coverage / 255;
            inked = lm_extent_join(inked, (lm_extent){x, y, x + 1, y + 1});
        }
    return inked;
}

lm_plane lm_paragraph_cover(lm_arena *arena, const lm_paragraph *text, lm_extent extent, lm_extent *inked)
{
    const lm_plane plane = lm_plane_new(arena, extent);
    const lm_image bounds = {.width = lm_extent_width(extent), .height = (size_t)(extent.bottom - extent.top)};
    for (size_t i = 0; i < text->lines.count; i++) {
        lm_arena scratch = {0};
        const lm_spot at = {text->origin.x - (double)extent.left,
                            floor(text->origin.y + (double)i * text->pitch + 0.5) - (double)extent.top};
        const lm_extent line = add_mask(plane, lm_font_mask(&scratch, bounds, text->style, at, text->lines.items[i]));
        if (inked)
            inked[i] = line;
        lm_arena_release(&scratch);
    }
    return plane;
}
