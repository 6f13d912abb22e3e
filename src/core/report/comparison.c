#include "core/report/comparison.h"

#include <math.h>

#include "core/report/html.h"
#include "core/report/plot.h"
#include "core/report/summary.h"

static const char *full_name(lm_arena *arena, const lm_ranked *row)
{
    const lm_shot_result *shot = row->shot;
    const bool title_is_enough = row->title && lm_text_equal(shot->name, shot->origin->look);
    return lm_format(arena, "%s%s", title_is_enough ? row->title : shot->name,
                     shot->origin->look_edited ? " (edited)" : "");
}

static const char *caption_of(lm_arena *arena, const lm_ranked *row)
{
    return lm_format(arena, "%s · luma %.2f, from %s%s", row->shot->name, row->luma, lm_ranked_range(arena, row),
                     row->shot == row->reference ? " · reference" : "");
}

lm_image lm_comparison_sheet(lm_arena *arena, lm_fonts *fonts, const lm_ranking *ranking, const lm_image *pictures)
{
    lm_sheet_item *items = LM_NEW(arena, lm_sheet_item, ranking->count);
    for (size_t i = 0; i < ranking->count; i++) {
        const lm_ranked *row = &ranking->rows[i];
        items[i] = (lm_sheet_item){.picture = pictures[row->index],
                                   .title = full_name(arena, row),
                                   .figure = lm_ranked_ratio(arena, row),
                                   .caption = caption_of(arena, row),
                                   .marked = row->shot == row->reference};
    }
    const char *subtitle = lm_format(arena, "%s Each picture is the frame nearest its mean.", ranking->notes.items[0]);
    return lm_sheet_draw(arena, fonts, (lm_heading){ranking->heading, subtitle}, items, ranking->count);
}

static lm_series luma_over_time(lm_arena *arena, const lm_ranked *row)
{
    const cJSON *sampling = row->shot->sampling;
    const double start = lm_json_get_number(sampling, "start");
    lm_spot *values = LM_NEW(arena, lm_spot, row->frames);
    const cJSON *time = lm_json_get(sampling, "times")->child, *luma = lm_json_get(sampling, "luma")->child;
    for (size_t i = 0; i < row->frames; i++, time = time->next, luma = luma->next)
        values[i] = (lm_spot){time->valuedouble - start, luma->valuedouble};
    return (lm_series){values, row->frames, LM_INK_ACCENT, 1.25, .dots = true};
}

static lm_series level_line(lm_arena *arena, const lm_shot_result *shot, lm_ink ink)
{
    const double luma = lm_json_get_number(shot->measures, "meanLuma");
    const lm_spot ends[] = {{0, luma}, {lm_json_get_number(shot->sampling, "span"), luma}};
    return (lm_series){.values = lm_duplicate(arena, ends, 2, sizeof *ends), .count = 2, .ink = ink, .thickness = 1.5};
}

lm_image lm_comparison_plot(lm_arena *arena, lm_fonts *fonts, const lm_ranking *ranking)
{
    lm_plot *plots = LM_NEW(arena, lm_plot, ranking->count);
    for (size_t i = 0; i < ranking->count; i++) {
        const lm_ranked *row = &ranking->rows[i];
        const lm_series series[] = {level_line(arena, row->reference, LM_INK_FAINT), luma_over_time(arena, row),
                                    level_line(arena, row->shot, LM_INK_WARM)};
        plots[i] = (lm_plot){.title = full_name(arena, row),
                             .figure = lm_format(arena, "mean %.2f · %s", row->luma, lm_ranked_ratio(arena, row)),
                             .series = lm_duplicate(arena, series, LM_COUNT(series), sizeof *series),
                             .count = LM_COUNT(series)};
    }
    const lm_heading heading = {
        "Luma over time", "Blue joins the frames that were measured. Amber is their mean, and grey the reference's."};
    return lm_plots_draw(arena, fonts, heading, " s", plots, ranking->count);
}

static void write_bar(lm_text *out, const lm_ranked *row, double brightest)
{
    const double percent = brightest > 0 ? 100 / brightest : 0;
    lm_text_format(
        out, "<td><div class=\"bar\" style=\"--value:%.2f%%;--low:%.2f%%;--high:%.2f%%;--mark:%.2f%%\"></div></td>",
        row->luma * percent, row->luma_min * percent, row->luma_max * percent,
        lm_json_get_number(row->reference->measures, "meanLuma") * percent);
}

static void write_ranking(lm_text *out, lm_arena *arena, const lm_ranking *ranking)
{
    double brightest = 0;
    for (size_t i = 0; i < ranking->count; i++)
        brightest = fmax(brightest, ranking->rows[i].luma_max);
    lm_text_add(out, "<div class=\"panel scrolls\"><table>\n<thead><tr><th class=\"number\">Rank</th><th>Shot</th>"
                     "<th class=\"number\">Ratio</th><th class=\"number\">Mean luma</th><th class=\"number\">Range</th>"
                     "<th>Mean (bar), range (line) and reference (dashes)</th></tr></thead>\n<tbody>\n");
    for (const lm_ranked *row = ranking->rows; row < ranking->rows + ranking->count; row++) {
        lm_text_format(out, "<tr><td class=\"number faint\">%zu</td>", row->rank);
        lm_html_element(out, row->shot == row->reference ? "th" : "td", NULL, full_name(arena, row));
        lm_html_element(out, "td", "number", lm_ranked_ratio(arena, row));
        lm_html_element(out, "td", "number", lm_format(arena, "%.2f", row->luma));
        lm_html_element(out, "td", "number faint", lm_ranked_range(arena, row));
        write_bar(out, row, brightest);
        lm_text_add(out, "</tr>\n");
    }
    lm_text_add(out, "</tbody></table></div>\n");
    for (size_t i = 0; i < ranking->notes.count; i++)
        lm_html_element(out, "p", "faint", ranking->notes.items[i]);
}

static void write_cards(lm_text *out, lm_arena *arena, const lm_ranking *ranking, const lm_image *pictures)
{
    lm_text_add(out, "\n<h2>The frame nearest each mean</h2>\n<div class=\"cards\">\n");
    for (const lm_ranked *row = ranking->rows; row < ranking->rows + ranking->count; row++) {
        lm_text_format(out, "<figure class=\"card%s\">", row->shot == row->reference ? " marked" : "");
        lm_html_picture(out, pictures[row->index], NULL, row->shot->name);
        lm_text_add(out, "<figcaption><div class=\"split\">");
        lm_html_element(out, "h3", NULL, full_name(arena, row));
        lm_html_element(out, "strong", NULL, lm_ranked_ratio(arena, row));
        lm_text_add(out, "</div>");
        lm_html_element(out, "p", "faint", caption_of(arena, row));
        lm_html_warnings(out, &row->shot->warnings);
        lm_text_add(out, "</figcaption></figure>\n");
    }
    lm_text_add(out, "</div>\n");
}

static bool is_rough(const lm_shot_result *shot, const char *key)
{
    const cJSON *rough = NULL;
    cJSON_ArrayForEach (rough, lm_json_get(shot->extras, "roughMeasures"))
        if (lm_text_equal(rough->valuestring, key))
            return true;
    return false;
}

/* `member` is NULL for a measure that is one number. */
static void write_measure(lm_text *out, lm_arena *arena, const lm_ranking *ranking, const char *key, const char *member)
{
    lm_text_add(out, "<tr>");
    lm_html_element(out, "td", NULL, member ? lm_format(arena, "%s.%s", key, member) : key);
    for (const lm_ranked *row = ranking->rows; row < ranking->rows + ranking->count; row++) {
        const cJSON *value = lm_json_get(row->shot->measures, key);
        const char *shown = lm_summary_value(arena, member ? lm_json_get(value, member) : value);
        if (is_rough(row->shot, key))
            lm_html_element(out, "td", "number faint", lm_format(arena, "≈ %s", shown));
        else
            lm_html_element(out, "td", "number", shown);
    }
    lm_text_add(out, "</tr>\n");
}

static void write_measures(lm_text *out, lm_arena *arena, const lm_ranking *ranking)
{
    lm_text_add(out, "<h2>Averages</h2>\n<div class=\"panel scrolls\"><table>\n<thead><tr><th>Measure</th>");
    for (size_t i = 0; i < ranking->count; i++)
        lm_html_element(out, "th", "number", ranking->rows[i].shot->name);
    lm_text_add(out, "</tr></thead>\n<tbody>\n");
    const cJSON *value = NULL, *member = NULL;
    cJSON_ArrayForEach (value, ranking->rows[0].shot->measures) {
        /* A probe may be null in some shots. */
        const cJSON *shape = value;
        for (size_t i = 1; i < ranking->count && cJSON_IsNull(shape); i++)
            shape = lm_json_get(ranking->rows[i].shot->measures, value->string);
        if (cJSON_IsObject(shape)) {
            cJSON_ArrayForEach (member, shape)
                write_measure(out, arena, ranking, value->string, member->string);
        } else {
            write_measure(out, arena, ranking, value->string, NULL);
        }
    }
    lm_text_add(out, "</tbody></table></div>\n");
}

void lm_comparison_write_html(lm_text *out, const lm_result *result, const lm_ranking *ranking,
                              const lm_image *pictures, lm_image plot)
{
    lm_arena scratch = {0};
    const char *scene = ranking->rows[0].shot->origin->scene;
    lm_html_begin(out, lm_format(&scratch, "%s · lookmeter compare", scene));
    lm_html_element(out, "h1", NULL, scene);
    lm_html_element(out, "p", "faint", ranking->heading);
    lm_html_warnings(out, &result->warnings);
    write_ranking(out, &scratch, ranking);
    write_cards(out, &scratch, ranking, pictures);
    lm_text_add(out, "<h2>Through the cycle</h2>\n");
    lm_html_picture(out, plot, NULL, "Plots of luma over time, one for each shot");
    write_measures(out, &scratch, ranking);
    lm_html_end(out, result);
    lm_arena_release(&scratch);
}
