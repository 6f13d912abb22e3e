#include "core/report/waterfall.h"

#include <math.h>

#include "core/report/plot.h"
#include "core/report/table.h"

enum { BAR_CELLS = 20, MOST_VALUE_WIDTH = 20, MOST_BARS = 30 };
enum { WIDTH = 1040, ROW = 26, PADDING = 14, NAME_WIDTH = 170, CHANGE_WIDTH = 190, FIGURE_WIDTH = 130, AXIS = 30 };

typedef struct {
    const char *name, *change; /* "0.9 → 0.6" */
    double effect, error;
} step;

typedef struct {
    lm_arena *arena;
    const char *title, *from_name, *to_name;
    double from, to;
    int decimals;
    bool has_errors;
    LM_LIST(step) steps; /* group by group, the largest first */
    const char *method;
} waterfall;

/* "" for what is too long to show. */
static const char *describe_value(lm_arena *arena, const cJSON *value)
{
    lm_text words = {.arena = arena};
    const cJSON *item = NULL;
    if (cJSON_IsNumber(value))
        lm_text_format(&words, "%.4g", value->valuedouble);
    else if (cJSON_IsString(value) || cJSON_IsBool(value))
        lm_text_add(&words, cJSON_IsString(value) ? value->valuestring : cJSON_IsTrue(value) ? "true" : "false");
    else if (cJSON_IsArray(value) && cJSON_IsNumber(value->child))
        cJSON_ArrayForEach (item, value)
            lm_text_format(&words, "%s%s", words.length ? "," : "", describe_value(arena, item));
    return lm_display_width(lm_text_get(&words)) <= MOST_VALUE_WIDTH ? lm_text_get(&words) : "";
}

static step read_step(lm_arena *arena, const cJSON *factor)
{
    const char *from = describe_value(arena, lm_json_get(factor, "from"));
    const char *to = describe_value(arena, lm_json_get(factor, "to"));
    const char *change = *from || *to ? lm_format(arena, "%s → %s", *from ? from : "…", *to ? to : "…") : "";
    return (step){lm_json_get_string(factor, "name"), change, lm_json_get_number(factor, "effect"),
                  lm_json_get_number(factor, "error")};
}

static void describe_method(waterfall *chart, const lm_result *result)
{
    lm_arena *arena = chart->arena;
    const cJSON *method = lm_json_get(result->extras, "method");
    const double orders = lm_json_get_number(method, "orders"), span = lm_json_get_number(method, "span");
    const double ratio = lm_json_get_number(method, "pixelRatio");
    lm_text words = {.arena = arena};
    if (isnan(orders))
        lm_text_add(&words, "Shapley values over every order");
    else
        lm_text_format(&words, "Shapley values from %.0f sampled orders", orders);
    const double doubt = fmax(lm_json_get_number(result->shots.items[0]->extras, "lumaError"),
                              lm_json_get_number(result->shots.items[1]->extras, "lumaError"));
    if (!isnan(span) && lm_text_equal(lm_json_get_string(result->extras, "measure"), "meanLuma"))
        lm_text_format(&words, ", averaged over %.3g s (each mean ± %.2f)", span, doubt);
    else if (!isnan(span))
        lm_text_format(&words, ", averaged over %.3g s", span);
    else if (result->shots.items[0]->origin->time == result->shots.items[1]->origin->time)
        lm_text_format(&words, ", at %g s", result->shots.items[0]->origin->time);
    if (ratio != result->shots.items[1]->pixel_ratio)
        lm_text_format(&words, ", drawn at a pixel ratio of %g", ratio);
    lm_text_add(&words, chart->has_errors ? ". Errors are for 95%." : ".");
    chart->method = chart->steps.count ? lm_text_get(&words)
                                       : "Nothing differs. Choose the shot to explain with --look, "
                                         "--phase, --camera, --time or --set.";
}

static waterfall read_waterfall(lm_arena *arena, const lm_result *result)
{
    const cJSON *json = result->extras, *group = NULL, *factor = NULL;
    waterfall chart = {.arena = arena,
                       .from_name = result->shots.items[0]->name,
                       .to_name = result->shots.items[1]->name,
                       .from = lm_json_get_number(json, "from"),
                       .to = lm_json_get_number(json, "to")};
    double largest = 0;
    cJSON_ArrayForEach (group, lm_json_get(json, "groups"))
        cJSON_ArrayForEach (factor, lm_json_get(json, "factors")) {
            if (!lm_text_equal(lm_json_get_string(factor, "group"), lm_json_get_string(group, "name")))
                continue;
            const step added = read_step(arena, factor);
            *LM_PUSH(arena, chart.steps) = added;
            chart.has_errors |= added.error > 0;
            largest = fmax(largest, fabs(added.effect));
        }
    chart.decimals = largest >= 1 || largest == 0 ? 2 : largest >= 0.1 ? 3 : 4;
    chart.title = lm_format(arena, "%s goes from %.*f in \"%s\" to %.*f in \"%s\"", lm_json_get_string(json, "measure"),
                            chart.decimals, chart.from, chart.from_name, chart.decimals, chart.to, chart.to_name);
    describe_method(&chart, result);
    return chart;
}

static const char *effect_text(const waterfall *chart, double effect)
{
    return effect == 0 ? "0" : lm_format(chart->arena, "%+.*f", chart->decimals, effect);
}

static const char *error_text(const waterfall *chart, double error)
{
    return error > 0 ? lm_format(chart->arena, "± %.*f", chart->decimals, error) : "";
}

static void write_steps(lm_page *page, const waterfall *chart, const char *heading, const step *steps, size_t count)
{
    lm_table table = {.arena = chart->arena};
    lm_table_add_column(&table, heading, LM_ALIGN_LEFT);
    lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    lm_table_add_column(&table, "effect", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(steps[i].effect));
    for (const step *each = steps; each < steps + count; each++) {
        lm_text bar = {.arena = chart->arena};
        for (long i = 0; largest > 0 && i < lround(BAR_CELLS * fabs(each->effect) / largest); i++)
            lm_text_add(&bar, each->effect < 0 ? "█" : "░");
        lm_table_add_cell(&table, LM_PLAIN, each->name);
        lm_table_add_cell(&table, LM_DIM, each->change);
        lm_table_add_cell(&table, LM_PLAIN, effect_text(chart, each->effect));
        lm_table_add_cell(&table, LM_DIM, error_text(chart, each->error));
        lm_table_add_cell(&table, each->effect < 0 ? LM_RED : LM_GREEN, lm_text_get(&bar));
    }
    lm_text_add(&page->text, "\n");
    lm_table_write(page, &table);
}

void lm_waterfall_write(lm_page *page, const lm_result *result)
{
    lm_arena scratch = {0};
    const waterfall chart = read_waterfall(&scratch, result);
    LM_LIST(step) groups = {0};
    const cJSON *group = NULL;
    cJSON_ArrayForEach (group, lm_json_get(result->extras, "groups"))
        *LM_PUSH(&scratch, groups) = read_step(&scratch, group);
    lm_page_add_line(page, LM_BOLD, chart.title);
    if (groups.count > 1 && groups.count < chart.steps.count)
        write_steps(page, &chart, "group", groups.items, groups.count);
    if (chart.steps.count)
        write_steps(page, &chart, "factor", chart.steps.items, chart.steps.count);
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_DIM, chart.method);
    lm_arena_release(&scratch);
}

/* Keeps the largest steps, in their order, and sums the rest into one. */
static void fold_smallest(waterfall *chart)
{
    step *all = chart->steps.items, rest = {.change = ""};
    const size_t count = chart->steps.count;
    if (count <= MOST_BARS)
        return;
    chart->steps = (__typeof__(chart->steps)){0};
    for (size_t i = 0; i < count; i++) {
        size_t rank = 0;
        for (size_t k = 0; k < count; k++)
            rank += fabs(all[k].effect) == fabs(all[i].effect) ? k < i : fabs(all[k].effect) > fabs(all[i].effect);
        if (rank < MOST_BARS - 1) {
            *LM_PUSH(chart->arena, chart->steps) = all[i];
        } else {
            rest.effect += all[i].effect;
            rest.error += all[i].error;
        }
    }
    rest.name = lm_format(chart->arena, "%zu others", count - chart->steps.count);
    *LM_PUSH(chart->arena, chart->steps) = rest;
}

typedef struct {
    lm_image image;
    lm_fonts *fonts;
    lm_patch panel, area; /* the area holds the bars */
    lm_scale scale;
} canvas;

static double x_of(const canvas *on, double value)
{
    const double share = (value - on->scale.low) / (on->scale.high - on->scale.low);
    return on->area.x + on->area.width * fmin(fmax(share, 0), 1);
}

static lm_scale scale_of(const waterfall *chart)
{
    double low = fmin(0, chart->from), high = fmax(0, chart->from), level = chart->from;
    for (size_t i = 0; i < chart->steps.count; i++) {
        level += chart->steps.items[i].effect;
        low = fmin(low, level);
        high = fmax(high, level);
    }
    return lm_scale_around(low, high, 8);
}

static void draw_axis(const canvas *on, lm_arena *arena)
{
    const lm_lettering style = {.fonts = on->fonts, .size = 11, .anchor = LM_ANCHOR_CENTER};
    for (long i = 0; i <= lround((on->scale.high - on->scale.low) / on->scale.step); i++) {
        const double value = on->scale.low + (double)i * on->scale.step, x = round(x_of(on, value));
        lm_draw_box(on->image, (lm_patch){x, on->area.y, 1, on->area.height}, LM_INK_RULE);
        lm_draw_text(on->image, style, (lm_spot){x, on->area.y + on->area.height + 17},
                     lm_format(arena, "%g", fabs(value) < 1e-12 ? 0 : value), LM_INK_FAINT);
    }
}

/* A bar from `start`, with its words to either side, and a line from its end to the next row's bar. */
static void draw_row(const canvas *on, size_t row, step bar, double start, const char *figure, bool is_total)
{
    const double top = on->area.y + (double)row * ROW, baseline = top + ROW - 8, end = start + bar.effect;
    const double from = round(x_of(on, start)), to = round(x_of(on, end)), left = on->panel.x + PADDING;
    const lm_ink ink = is_total ? LM_INK_FAINT : bar.effect < 0 ? LM_INK_ACCENT : LM_INK_WARM;
    lm_lettering style = {.fonts = on->fonts, .size = 13, .bold = is_total};
    lm_grid_label(on->image, style, (lm_spot){left, baseline}, NAME_WIDTH - PADDING, bar.name, LM_INK_TEXT);
    lm_grid_label(on->image, style, (lm_spot){left + NAME_WIDTH, baseline}, CHANGE_WIDTH - PADDING, bar.change,
                  LM_INK_FAINT);
    lm_grid_label(on->image, style, (lm_spot){on->area.x + on->area.width + PADDING, baseline}, FIGURE_WIDTH, figure,
                  LM_INK_TEXT);
    lm_draw_box(on->image, (lm_patch){fmin(from, to), top + 4, fmax(fabs(to - from), 1), ROW - 8}, ink);
    if (top + ROW < on->area.y + on->area.height)
        lm_draw_box(on->image, (lm_patch){to, top + ROW - 4, 1, 8}, LM_INK_FAINT);
    const double low = x_of(on, end - bar.error), high = x_of(on, end + bar.error);
    lm_draw_box(on->image, (lm_patch){low, top + ROW / 2.0 - 1, high - low, 2}, LM_INK_TEXT);
}

lm_image lm_waterfall_draw(lm_arena *arena, lm_fonts *fonts, const lm_result *result)
{
    waterfall chart = read_waterfall(arena, result);
    fold_smallest(&chart);
    const size_t count = chart.steps.count, height = (count + 2) * ROW;
    const lm_grid grid =
        lm_grid_new(arena, fonts, (lm_heading){chart.title, chart.method}, 1, WIDTH, PADDING + height + AXIS);
    canvas on = {.image = grid.image, .fonts = fonts, .panel = lm_grid_cell(&grid, 0), .scale = scale_of(&chart)};
    on.area = (lm_patch){on.panel.x + PADDING + NAME_WIDTH + CHANGE_WIDTH, on.panel.y + PADDING,
                         WIDTH - 3 * PADDING - NAME_WIDTH - CHANGE_WIDTH - FIGURE_WIDTH, (double)height};
    lm_draw_box(on.image, on.panel, LM_INK_PANEL);
    draw_axis(&on, arena);
    draw_row(&on, 0, (step){.name = chart.from_name, .effect = chart.from}, 0,
             lm_format(arena, "%.*f", chart.decimals, chart.from), true);
    double level = chart.from;
    for (size_t i = 0; i < count; i++) {
        const step bar = chart.steps.items[i];
        draw_row(&on, i + 1, bar, level,
                 lm_format(arena, "%s %s", effect_text(&chart, bar.effect), error_text(&chart, bar.error)), false);
        level += bar.effect;
    }
    draw_row(&on, count + 1, (step){.name = chart.to_name, .effect = chart.to}, 0,
             lm_format(arena, "%.*f", chart.decimals, chart.to), true);
    return grid.image;
}
