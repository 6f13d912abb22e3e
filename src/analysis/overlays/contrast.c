#include "analysis/overlays/contrast.h"

typedef struct {
    double linear[256];
    lm_contrast worst;
} search;

static void start_search(search *state)
{
    for (size_t i = 0; i < LM_COUNT(state->linear); i++)
        state->linear[i] = lm_srgb_decode((double)i / 255);
    state->worst = (lm_contrast){.ratio = INFINITY};
}

static double luminance(const search *state, const uint8_t *rgb)
{
    return lm_rgb_luma((lm_rgb){state->linear[rgb[0]], state->linear[rgb[1]], state->linear[rgb[2]]});
}

static void consider(search *state, lm_contrast *pixel)
{
    const double a = luminance(state, pixel->text) + 0.05, b = luminance(state, pixel->behind) + 0.05;
    pixel->ratio = a > b ? a / b : b / a;
    if (pixel->ratio < state->worst.ratio)
        state->worst = *pixel;
}

static void add_ink(lm_contrast *pixel, lm_ink ink)
{
    const double channels[] = {ink.r, ink.g, ink.b};
    for (size_t c = 0; c < 3; c++)
        pixel->text[c] = (uint8_t)(pixel->behind[c] + (channels[c] - pixel->behind[c]) * ink.alpha + 0.5);
}

static void cover_with_all_but_text(const lm_painting *painting, size_t from, long x, long y, uint8_t *rgb)
{
    for (size_t i = from; i < painting->count; i++)
        if (painting->items[i].source->type != LM_OVERLAY_TEXT)
            lm_stack_cover_pixel(&painting->items[i].stack, x, y, rgb);
}

/* WCAG takes the text's own colour, whatever antialiasing does to thin strokes. But a blur does thin it. */
static lm_ink strongest_ink(const lm_painted *text)
{
    lm_ink ink = text->ink;
    if (text->state.blur > 0) {
        const lm_plane glyphs = text->stack.parts[0].plane;
        double strongest = 0;
        for (size_t i = 0; i < lm_extent_area(glyphs.extent); i++)
            strongest = fmax(strongest, glyphs.values[i]);
        ink.alpha *= fmin(strongest, 1);
    }
    return ink;
}

lm_contrast lm_contrast_of_overlay(const lm_painting *painting, size_t index)
{
    const lm_painted *text = &painting->items[index];
    const lm_ink ink = strongest_ink(text);
    search state;
    start_search(&state);
    for (size_t i = 0; i < text->lines.count; i++) {
        const lm_extent line = text->lines.items[i];
        for (long y = line.top; y < line.bottom; y++)
            for (long x = line.left; x < line.right; x++) {
                lm_contrast pixel = {.x = x, .y = y};
                lm_painting_pixel_behind(painting, index, x, y, pixel.behind);
                add_ink(&pixel, ink);
                cover_with_all_but_text(painting, index, x, y, pixel.behind);
                cover_with_all_but_text(painting, index, x, y, pixel.text);
                consider(&state, &pixel);
            }
    }
    return state.worst;
}

lm_contrast lm_contrast_of_ink(const lm_painting *painting, lm_extent extent, lm_ink ink)
{
    search state;
    start_search(&state);
    for (long y = extent.top; y < extent.bottom; y++)
        for (long x = extent.left; x < extent.right; x++) {
            lm_contrast pixel = {.x = x, .y = y};
            lm_painting_pixel_behind(painting, 0, x, y, pixel.behind);
            cover_with_all_but_text(painting, 0, x, y, pixel.behind);
            add_ink(&pixel, ink);
            consider(&state, &pixel);
        }
    return state.worst;
}
