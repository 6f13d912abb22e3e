#include "core/report/annotate.h"

#include <math.h>

#include "core/base/vector.h"

enum { MOST_LABELS = 200, HEAT_SHADES = 1024 };

#define INK_MARK lm_ink_from_hex(0x4dffd2, 1)
#define INK_BACKING lm_ink_from_hex(0x000000, 0.72)
#define INK_WORDS lm_ink_from_hex(0xffffff, 1)
static const unsigned warm_color = 0xff8c1a, clipped_color = 0xff2bd6;

static const struct {
    double error;
    unsigned color;
} heat_scale[] = {{0, 0x1b2a6b}, {1, 0x2f6fe0}, {2, 0x9b3fd1}, {5, 0xf0403c}, {10, 0xffa726}, {20, 0xffffc8}};

/* Sizes follow the pixel ratio, so that a phone's picture reads as well as a desktop's. */
typedef struct {
    lm_image image;
    lm_lettering style;
    double unit;
} canvas;

static canvas canvas_on(lm_image image, lm_fonts *fonts, double pixel_ratio)
{
    const double unit = lm_clamp(pixel_ratio, 1, 8);
    return (canvas){image, {.fonts = fonts, .size = 12 * unit}, unit};
}

static lm_patch grow(lm_patch patch, double margin)
{
    return (lm_patch){patch.x - margin, patch.y - margin, patch.width + 2 * margin, patch.height + 2 * margin};
}

static void draw_shape(const canvas *on, const lm_mark *mark, double thickness, lm_ink ink)
{
    const lm_patch at = mark->patch;
    const lm_spot center = {at.x + at.width / 2, at.y + at.height / 2};
    if (mark->shape == LM_MARK_BOX)
        lm_draw_outline(on->image, grow(at, (thickness - on->unit) / 2), thickness, ink);
    else
        lm_draw_circle(on->image, center, mark->shape == LM_MARK_RING ? at.width / 2 : 3 * on->unit, thickness, ink);
}

static bool overlaps_any(lm_patch a, const lm_patch *others, size_t count)
{
    for (const lm_patch *b = others; b < others + count; b++)
        if (a.x < b->x + b->width && b->x < a.x + a.width && a.y < b->y + b->height && b->y < a.y + a.height)
            return true;
    return false;
}

/* Above the mark, or else under it, and further away until it is clear of the labels already there. */
static lm_patch place_label(const canvas *on, lm_patch mark, double width, const lm_patch *taken, size_t count)
{
    const double height = round(17 * on->unit), gap = 5 * on->unit;
    lm_patch label = {round(lm_clamp(mark.x, 0, (double)on->image.width - width)), 0, width, height};
    for (int attempt = 0; attempt < 16; attempt++) {
        const double away = gap + floor(attempt / 2.0) * (height + 1);
        const double y = attempt % 2 ? mark.y + mark.height + away : mark.y - height - away;
        label.y = round(lm_clamp(y, 0, (double)on->image.height - height));
        if (!overlaps_any(label, taken, count))
            break;
    }
    return label;
}

lm_image lm_annotate_marks(lm_arena *arena, lm_fonts *fonts, lm_image image, double pixel_ratio, lm_marks marks)
{
    const canvas on = canvas_on(lm_image_copy(arena, image), fonts, pixel_ratio);
    for (size_t i = 0; i < marks.count; i++) {
        draw_shape(&on, &marks.items[i], 3 * on.unit, INK_BACKING);
        draw_shape(&on, &marks.items[i], on.unit, INK_MARK);
    }
    lm_patch taken[MOST_LABELS];
    size_t count = 0;
    for (size_t i = 0; i < marks.count && count < MOST_LABELS; i++) {
        if (!marks.items[i].label)
            continue;
        const double padding = 4 * on.unit;
        const char *words = lm_font_fit(arena, on.style, marks.items[i].label, (double)image.width - 2 * padding);
        const double width = ceil(lm_font_measure(on.style, words).width + 2 * padding);
        const lm_patch label = place_label(&on, marks.items[i].patch, width, taken, count);
        taken[count++] = label;
        lm_draw_box(on.image, label, INK_BACKING);
        lm_draw_text(on.image, on.style, (lm_spot){label.x + padding, label.y + round(13 * on.unit)}, words, INK_MARK);
    }
    return on.image;
}

typedef struct {
    unsigned color;
    const char *words;
} legend_key;

/* In the bottom left corner. It is left out where it would hide much of a small picture. */
static void draw_legend(const canvas *on, const legend_key *keys, size_t count)
{
    if (!on->style.fonts)
        return;
    const double unit = on->unit, height = 22 * unit, top = (double)on->image.height - height;
    double width = 0;
    for (size_t i = 0; i < count; i++)
        width += 26 * unit + lm_font_measure(on->style, keys[i].words).width;
    if (width > (double)on->image.width || 6 * height > (double)on->image.height)
        return;
    lm_draw_box(on->image, (lm_patch){0, top, ceil(width), height}, INK_BACKING);
    double x = 6 * unit;
    for (size_t i = 0; i < count; i++) {
        lm_draw_box(on->image, (lm_patch){round(x), top + 6 * unit, 10 * unit, 10 * unit},
                    lm_ink_from_hex(keys[i].color, 1));
        lm_draw_text(on->image, on->style, (lm_spot){x + 14 * unit, top + 15 * unit}, keys[i].words, INK_WORDS);
        x += 26 * unit + lm_font_measure(on->style, keys[i].words).width;
    }
}

static void set_pixel(uint8_t *pixel, unsigned color)
{
    for (size_t c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(color >> (16 - 8 * c));
}

static lm_image dim_grey(lm_arena *arena, lm_image image)
{
    const lm_image grey = lm_image_new(arena, image.width, image.height);
    for (size_t i = 0; i < image.width * image.height; i++)
        set_pixel(grey.pixels + 4 * i, lm_pixel_weighted_luma(image.pixels + 4 * i) / (2 * LM_WEIGHT_SUM) * 0x010101);
    return grey;
}

lm_image lm_annotate_false_color(lm_arena *arena, lm_fonts *fonts, lm_image image, double pixel_ratio,
                                 int warm_threshold)
{
    const canvas on = canvas_on(dim_grey(arena, image), fonts, pixel_ratio);
    const size_t count = image.width * image.height;
    size_t warm = 0, clipped = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = image.pixels + 4 * i;
        const bool is_warm = lm_pixel_is_warm(pixel, warm_threshold), is_clipped = lm_pixel_is_clipped(pixel);
        if (is_warm || is_clipped)
            set_pixel(on.image.pixels + 4 * i, is_clipped ? clipped_color : warm_color);
        warm += is_warm;
        clipped += is_clipped;
    }
    const legend_key keys[] = {
        {warm_color, lm_format(arena, "warm %.3g%%", 100 * (double)warm / (double)count)},
        {clipped_color, lm_format(arena, "clipped %.3g%%", 100 * (double)clipped / (double)count)}};
    draw_legend(&on, keys, LM_COUNT(keys));
    return on.image;
}

static unsigned heat_color(double error)
{
    size_t upper = 1;
    while (upper + 1 < LM_COUNT(heat_scale) && heat_scale[upper].error < error)
        upper++;
    const double from = heat_scale[upper - 1].error, along = (error - from) / (heat_scale[upper].error - from);
    unsigned color = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const double low = heat_scale[upper - 1].color >> shift & 255, high = heat_scale[upper].color >> shift & 255;
        color |= (unsigned)lround(low + (high - low) * along) << shift;
    }
    return color;
}

lm_image lm_annotate_heat(lm_arena *arena, lm_fonts *fonts, lm_image image, double pixel_ratio,
                          const lm_difference *difference)
{
    const canvas on = canvas_on(dim_grey(arena, image), fonts, pixel_ratio);
    const double hottest = heat_scale[LM_COUNT(heat_scale) - 1].error;
    unsigned shades[HEAT_SHADES + 1];
    for (size_t i = 0; i <= HEAT_SHADES; i++)
        shades[i] = heat_color(hottest * (double)i / HEAT_SHADES);
    const lm_box box = difference->box;
    for (size_t y = 0; y < box.height; y++)
        for (size_t x = 0; x < box.width; x++) {
            const double error = difference->errors[y * box.width + x];
            if (error > 0)
                set_pixel(lm_image_at(on.image, box.x + x, box.y + y),
                          shades[error < hottest ? (size_t)(error / hottest * HEAT_SHADES) : HEAT_SHADES]);
        }
    legend_key keys[LM_COUNT(heat_scale)];
    for (size_t i = 0; i < LM_COUNT(keys); i++)
        keys[i] = (legend_key){heat_scale[i].color, i ? lm_format(arena, "%g", heat_scale[i].error) : "ΔE > 0"};
    draw_legend(&on, keys, LM_COUNT(keys));
    return on.image;
}

void lm_annotate_boxes(lm_image image, double scale, lm_boxes boxes)
{
    for (const lm_box *box = boxes.items; box < boxes.items + boxes.count; box++) {
        const lm_patch patch = {floor(scale * (double)box->x), floor(scale * (double)box->y),
                                ceil(scale * (double)box->width), ceil(scale * (double)box->height)};
        lm_draw_outline(image, grow(patch, 5), 4, INK_BACKING);
        lm_draw_outline(image, grow(patch, 4), 2, INK_MARK);
    }
}
