#include "core/report/plot.h"

#include <math.h>
#include <stdio.h>

enum { CELL_WIDTH = 480, CELL_HEIGHT = 220, LEFT = 46, RIGHT = 20, TOP = 38, BOTTOM = 28, PADDING = 10 };

typedef struct {
    lm_image image;
    lm_fonts *fonts;
    lm_scale x, y;
    const char *x_unit;
    lm_patch area; /* inside the axes of the plot being drawn */
} canvas;

lm_scale lm_scale_around(double low, double high, double marks)
{
    if (!isfinite(high - low))
        low = high = 0;
    if (high - low <= 1e-9 * fmax(1, fabs(low)))
        high = low + fmax(1, 1e-6 * fabs(low));
    const double least = (high - low) / marks, power = pow(10, floor(log10(least)));
    const double step = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    return (lm_scale){floor(low / step) * step, ceil(high / step) * step, step};
}

static void choose_scales(canvas *on, const lm_plot *plots, size_t count)
{
    lm_spot least = {INFINITY, 0}, most = {-INFINITY, 0};
    for (const lm_plot *plot = plots; plot < plots + count; plot++)
        for (size_t s = 0; s < plot->count; s++)
            for (size_t i = 0; i < plot->series[s].count; i++) {
                const lm_spot value = plot->series[s].values[i];
                least = (lm_spot){fmin(least.x, value.x), fmin(least.y, value.y)};
                most = (lm_spot){fmax(most.x, value.x), fmax(most.y, value.y)};
            }
    on->x = lm_scale_around(least.x, most.x, 9);
    on->y = lm_scale_around(least.y, most.y, 5);
}

static lm_spot place(const canvas *on, lm_spot value)
{
    return (lm_spot){on->area.x + on->area.width * (value.x - on->x.low) / (on->x.high - on->x.low),
                     on->area.y + on->area.height * (on->y.high - value.y) / (on->y.high - on->y.low)};
}

static void draw_mark(const canvas *on, lm_anchor anchor, lm_spot at, double value, const char *unit)
{
    char words[64];
    snprintf(words, sizeof words, "%g%s", fabs(value) < 1e-12 ? 0 : value, unit);
    lm_draw_text(on->image, (lm_lettering){.fonts = on->fonts, .size = 11, .anchor = anchor}, at, words, LM_INK_FAINT);
}

static void draw_axes(const canvas *on)
{
    const lm_patch area = on->area;
    for (long i = 0; i <= lround((on->y.high - on->y.low) / on->y.step); i++) {
        const double value = on->y.low + (double)i * on->y.step, y = round(place(on, (lm_spot){0, value}).y);
        lm_draw_box(on->image, (lm_patch){area.x, y, area.width, 1}, LM_INK_RULE);
        draw_mark(on, LM_ANCHOR_RIGHT, (lm_spot){area.x - 8, y + 4}, value, "");
    }
    for (long i = 0; i <= lround((on->x.high - on->x.low) / on->x.step); i++) {
        const double value = on->x.low + (double)i * on->x.step, x = round(place(on, (lm_spot){value, 0}).x);
        lm_draw_box(on->image, (lm_patch){x, area.y + area.height, 1, 5}, LM_INK_RULE);
        draw_mark(on, LM_ANCHOR_CENTER, (lm_spot){x, area.y + area.height + 19}, value, on->x_unit);
    }
}

static void draw_series(const canvas *on, const lm_series *series)
{
    lm_arena scratch = {0};
    lm_spot *spots = LM_NEW(&scratch, lm_spot, series->count);
    for (size_t i = 0; i < series->count; i++)
        spots[i] = place(on, series->values[i]);
    lm_draw_path(on->image, spots, series->count, series->thickness, series->ink);
    const bool dotted = series->dots && (double)series->count * 4 < on->area.width;
    for (size_t i = 0; dotted && i < series->count; i++)
        lm_draw_disc(on->image, spots[i], series->thickness + 1, series->ink);
    lm_arena_release(&scratch);
}

static void draw_plot(canvas *on, lm_patch cell, const lm_plot *plot)
{
    lm_draw_box(on->image, cell, LM_INK_PANEL);
    const double room = cell.width - 2 * PADDING, left = cell.x + PADDING, baseline = cell.y + 22;
    const double taken =
        lm_grid_label(on->image, (lm_lettering){.fonts = on->fonts, .size = 13, .anchor = LM_ANCHOR_RIGHT},
                      (lm_spot){left + room, baseline}, room / 2, plot->figure, LM_INK_FAINT);
    lm_grid_label(on->image, (lm_lettering){.fonts = on->fonts, .size = 15, .bold = true}, (lm_spot){left, baseline},
                  room - taken - PADDING, plot->title, LM_INK_TEXT);
    on->area = (lm_patch){cell.x + LEFT, cell.y + TOP, cell.width - LEFT - RIGHT, cell.height - TOP - BOTTOM};
    draw_axes(on);
    for (size_t i = 0; i < plot->count; i++)
        draw_series(on, &plot->series[i]);
}

lm_image lm_plots_draw(lm_arena *arena, lm_fonts *fonts, lm_heading heading, const char *x_unit, const lm_plot *plots,
                       size_t count)
{
    const size_t scale = count == 1 ? 2 : 1;
    const lm_grid grid = lm_grid_new(arena, fonts, heading, count, scale * CELL_WIDTH, scale * CELL_HEIGHT);
    canvas on = {.image = grid.image, .fonts = fonts, .x_unit = x_unit};
    choose_scales(&on, plots, count);
    for (size_t i = 0; i < count; i++)
        draw_plot(&on, lm_grid_cell(&grid, i), &plots[i]);
    return grid.image;
}
