#include "core/image/font.h"

#include <ft2build.h>
#include <math.h>
#include <utf8proc.h>

#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_OUTLINE_H

enum { REPLACEMENT_CHARACTER = 0xfffd, SUBPIXELS = 64 };

/* How far, in ems, a glyph of either font may reach from its origin. */
static const double glyph_reach = 2.5;

struct lm_fonts {
    FT_Library library;
    FT_Face faces[2]; /* regular, bold */
    lm_bytes files[2];
};

static void close_library(void *library)
{
    FT_Done_FreeType(library);
}

lm_fonts *lm_fonts_new(lm_arena *arena)
{
    lm_fonts *fonts = LM_NEW(arena, lm_fonts, 1);
    if (FT_Init_FreeType(&fonts->library))
        lm_out_of_memory();
    lm_arena_defer(arena, close_library, fonts->library);
    return fonts;
}

bool lm_fonts_set_face(lm_fonts *fonts, bool bold, lm_bytes file)
{
    fonts->files[bold] = file;
    return FT_New_Memory_Face(fonts->library, file.data, (FT_Long)file.size, 0, &fonts->faces[bold]) == 0 &&
           FT_IS_SCALABLE(fonts->faces[bold]);
}

lm_fingerprint lm_fonts_fingerprint(const lm_fonts *fonts)
{
    const lm_fingerprint both[] = {lm_fingerprint_of(fonts->files[0].data, fonts->files[0].size),
                                   lm_fingerprint_of(fonts->files[1].data, fonts->files[1].size)};
    return lm_fingerprint_of(both, sizeof both);
}

/* Walks along a line. After each step it stands on one character, which takes the room from `start` to `end`. */
typedef struct {
    FT_Face face;
    double scale, spacing;
    const char *rest;
    utf8proc_int32_t character;
    FT_UInt glyph;
    double start, end;
} pen;

static pen start_line(lm_lettering style, const char *text)
{
    FT_Face face = style.fonts->faces[style.bold];
    return (pen){.face = face, .scale = style.size / face->units_per_EM, .spacing = style.letter_spacing, .rest = text};
}

static bool step(pen *at)
{
    if (!*at->rest)
        return false;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at->rest, -1, &at->character);
    at->rest += length > 0 ? length : 1;
    if (length <= 0)
        at->character = REPLACEMENT_CHARACTER;
    else if (utf8proc_category(at->character) == UTF8PROC_CATEGORY_CC)
        at->character = ' ';

    const FT_UInt previous = at->glyph;
    at->glyph = FT_Get_Char_Index(at->face, (FT_ULong)at->character);
    FT_Vector kerning = {0};
    FT_Fixed advance = 0;
    FT_Get_Kerning(at->face, previous, at->glyph, FT_KERNING_UNSCALED, &kerning);
    FT_Get_Advance(at->face, at->glyph, FT_LOAD_NO_SCALE, &advance);
    at->start = at->end + (double)kerning.x * at->scale;
    at->end = at->start + (double)advance * at->scale + at->spacing;
    return true;
}

lm_line_metrics lm_font_measure(lm_lettering style, const char *text)
{
    pen at = start_line(style, text);
    lm_line_metrics metrics = {.ascent = at.face->ascender * at.scale, .descent = -at.face->descender * at.scale};
    while (step(&at))
        if (!at.glyph && !metrics.missing)
            metrics.missing = (uint32_t)at.character;
    metrics.width = at.end;
    return metrics;
}

const char *lm_font_fit(lm_arena *arena, lm_lettering style, const char *text, double width)
{
    if (lm_font_measure(style, text).width <= width)
        return text;
    const double room = width - lm_font_measure(style, "…").width;
    const char *kept = text;
    for (pen at = start_line(style, text); step(&at) && at.end <= room;)
        kept = at.rest;
    return lm_format(arena, "%.*s…", (int)(kept - text), text);
}

/* FreeType's y points up, so its rows count from the mask's bottom. */
static void add_spans(int y, int count, const FT_Span *spans, void *user)
{
    const lm_mask *mask = user;
    uint8_t *row = mask->coverage + (mask->height - 1 - (size_t)y) * mask->width;
    for (const FT_Span *span = spans; span < spans + count; span++)
        for (int x = span->x; x < span->x + span->len; x++)
            row[x] = (uint8_t)(row[x] + span->coverage > 255 ? 255 : row[x] + span->coverage);
}

/* `origin` is from the mask's bottom left, with y up. */
static void cover_glyph(FT_Library library, const pen *at, lm_spot origin, lm_mask *mask)
{
    if (FT_Load_Glyph(at->face, at->glyph, FT_LOAD_NO_SCALE))
        return;
    FT_Outline *outline = &at->face->glyph->outline;
    for (FT_Vector *point = outline->points; outline->n_points && point < outline->points + outline->n_points; point++)
        *point = (FT_Vector){lround(((double)point->x * at->scale + origin.x) * SUBPIXELS),
                             lround(((double)point->y * at->scale + origin.y) * SUBPIXELS)};
    FT_Raster_Params params = {.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                               .gray_spans = add_spans,
                               .user = mask,
                               .clip_box = {0, 0, (FT_Pos)mask->width, (FT_Pos)mask->height}};
    FT_Outline_Render(library, outline, &params);
}

lm_mask lm_font_mask(lm_arena *arena, lm_image image, lm_lettering style, lm_spot at, const char *text)
{
    const double width = lm_font_measure(style, text).width, reach = glyph_reach * style.size;
    const double left = at.x - (style.anchor == LM_ANCHOR_RIGHT    ? width
                                : style.anchor == LM_ANCHOR_CENTER ? width / 2
                                                                   : 0);
    lm_mask mask = lm_mask_bounds(
        image, (lm_patch){left + fmin(0, width) - reach, at.y - reach, fabs(width) + 2 * reach, 2 * reach});
    mask.coverage = LM_NEW(arena, uint8_t, mask.width * mask.height);
    for (pen next = start_line(style, text); mask.width && step(&next);) {
        const lm_spot origin = {left + next.start - (double)mask.x, (double)(mask.y + mask.height) - at.y};
        if (origin.x > -reach && origin.x < (double)mask.width + reach)
            cover_glyph(style.fonts->library, &next, origin, &mask);
    }
    return mask;
}

void lm_draw_text(lm_image image, lm_lettering style, lm_spot at, const char *text, lm_ink ink)
{
    lm_arena scratch = {0};
    lm_draw_mask(image, lm_font_mask(&scratch, image, style, at, text), ink);
    lm_arena_release(&scratch);
}
