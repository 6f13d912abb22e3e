#include "core/report/ranking.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/map.h"
#include "core/base/names.h"
#include "core/report/table.h"

enum { BAR_CELLS = 24 };

static int by_group_then_rank(const void *a, const void *b)
{
    const lm_ranked *x = a, *y = b;
    return x->group != y->group ? (x->group > y->group) - (x->group < y->group)
                                : (x->rank > y->rank) - (x->rank < y->rank);
}

static const char *extra_text(const lm_shot_result *shot, const char *key)
{
    return lm_json_get_string(shot->extras, key);
}

static lm_ranked read_row(const lm_shot_result *shot, size_t index)
{
    const cJSON *range = lm_json_get(shot->extras, "lumaRange")->child;
    return (lm_ranked){.shot = shot,
                       .index = index,
                       .rank = (size_t)lm_json_get_number(shot->extras, "rank"),
                       .frames = (size_t)lm_json_get_number(shot->extras, "frames"),
                       .title = extra_text(shot, "title"),
                       .luma = lm_json_get_number(shot->measures, "meanLuma"),
                       .luma_min = range->valuedouble,
                       .luma_max = range->next->valuedouble,
                       .ratio = lm_json_get_number(shot->extras, "ratio")};
}

static const char *describe_axis(lm_arena *arena, const lm_result *result)
{
    const cJSON *against = lm_json_get(result->extras, "against");
    const char *name = lm_json_get_string(against, "name");
    const lm_shot_origin *first = result->shots.items[0]->origin;
    bool one_camera = true;
    for (size_t i = 1; i < result->shots.count; i++)
        one_camera &= lm_text_equal(result->shots.items[i]->origin->camera, first->camera);
    lm_text text = {.arena = arena};
    lm_text_add(&text, "Mean luma");
    if (name)
        lm_text_format(&text, " against the %s \"%s\"", lm_json_get_string(against, "axis"), name);
    if (one_camera)
        lm_text_format(&text, ", from the camera \"%s\"", first->camera);
    return lm_text_get(&text);
}

static const char *describe_frames(lm_arena *arena, const lm_ranking *ranking)
{
    size_t fewest = SIZE_MAX, most = 0;
    bool fixed = false;
    for (const lm_ranked *row = ranking->rows; row < ranking->rows + ranking->count; row++) {
        fewest = row->frames < fewest ? row->frames : fewest;
        most = row->frames > most ? row->frames : most;
        fixed |= isnan(lm_json_get_number(row->shot->extras, "lumaError"));
    }
    const char *frames = fewest == most ? lm_format(arena, "%zu frame%s", most, most > 1 ? "s" : "")
                                        : lm_format(arena, "%zu to %zu frames", fewest, most);
    const double span = lm_json_get_number(ranking->rows[0].shot->sampling, "span");
    return fixed       ? lm_format(arena, "Each shot is %s, as asked. The cycle lasts %.3g s.", frames, span)
           : most == 1 ? "Nothing depends on time, so each shot is one frame."
                       : lm_format(arena, "Each shot is the average of %s over %.3g s.", frames, span);
}

static void describe_sizes(lm_arena *arena, lm_ranking *ranking)
{
    bool reduced = false;
    lm_strings rough = {0};
    for (const lm_ranked *row = ranking->rows; row < ranking->rows + ranking->count; row++) {
        reduced |= lm_json_get_number(row->shot->sampling, "pixelRatio") < row->shot->pixel_ratio;
        const cJSON *key = NULL;
        cJSON_ArrayForEach (key, lm_json_get(row->shot->extras, "roughMeasures"))
            if (lm_names_find(LM_STRING_NAMES(rough.items, rough.count), key->valuestring) == LM_NONE)
                *LM_PUSH(arena, rough) = key->valuestring;
    }
    if (reduced)
        *LM_PUSH(arena, ranking->notes) = "Small frames were checked against full-size ones; give --pixel-ratio to "
                                          "draw all at full size.";
    lm_text text = {.arena = arena};
    for (size_t i = 0; i < rough.count; i++)
        lm_text_format(&text, "%s%s", i ? ", " : "Only rough at that size: ", rough.items[i]);
    if (rough.count)
        *LM_PUSH(arena, ranking->notes) = lm_format(arena, "%s.", text.chars);
}

lm_ranking lm_ranking_of(lm_arena *arena, const lm_result *result)
{
    lm_ranking ranking = {.rows = LM_NEW(arena, lm_ranked, result->shots.count),
                          .count = result->shots.count,
                          .heading = describe_axis(arena, result)};
    lm_map by_name = {.arena = arena};
    for (size_t i = 0; i < ranking.count; i++) {
        ranking.rows[i] = read_row(result->shots.items[i], i);
        lm_map_put_text(&by_name, result->shots.items[i]->name, &ranking.rows[i]);
    }
    bool too_dark = false;
    for (lm_ranked *row = ranking.rows; row < ranking.rows + ranking.count; row++) {
        const lm_ranked *reference = lm_map_get_text(&by_name, extra_text(row->shot, "reference"));
        row->reference = reference->shot;
        row->group = reference->index;
        too_dark |= isnan(row->ratio);
    }
    qsort(ranking.rows, ranking.count, sizeof(lm_ranked), by_group_then_rank);
    const char *frames = describe_frames(arena, &ranking);
    *LM_PUSH(arena, ranking.notes) = frames;
    describe_sizes(arena, &ranking);
    if (too_dark)
        *LM_PUSH(arena, ranking.notes) = "A reference with a mean luma under 1 is too dark to give ratios.";
    return ranking;
}

const char *lm_ranked_ratio(lm_arena *arena, const lm_ranked *row)
{
    return isnan(row->ratio) ? "-" : lm_format(arena, "%.2f×", row->ratio);
}

const char *lm_ranked_range(lm_arena *arena, const lm_ranked *row)
{
    return lm_format(arena, "%.1f to %.1f", row->luma_min, row->luma_max);
}

static const char *bar_of(lm_arena *arena, double share)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const long length = lround(fmin(fmax(share, 0), 1) * BAR_CELLS * 8);
    lm_text bar = {.arena = arena};
    for (long i = 0; i < length / 8; i++)
        lm_text_add(&bar, "█");
    lm_text_add(&bar, eighths[length % 8]);
    return lm_text_get(&bar);
}

static void write_group(lm_page *page, lm_arena *arena, const lm_ranked *rows, size_t count, double brightest)
{
    lm_table table = {.arena = arena};
    lm_table_add_column(&table, "", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "shot", LM_ALIGN_LEFT);
    lm_table_add_column(&table, "ratio", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "meanLuma", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "range", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    for (const lm_ranked *row = rows; row < rows + count; row++) {
        const lm_style style = row->shot == row->reference ? LM_BOLD : LM_PLAIN;
        const char *name = row->shot->name;
        lm_table_add_cell(&table, LM_DIM, lm_format(arena, "%zu", row->rank));
        lm_table_add_cell(&table, style, row->shot->origin->look_edited ? lm_format(arena, "%s (edited)", name) : name);
        lm_table_add_cell(&table, style, lm_ranked_ratio(arena, row));
        lm_table_add_cell(&table, style, lm_format(arena, "%.2f", row->luma));
        lm_table_add_cell(&table, LM_DIM, lm_ranked_range(arena, row));
        lm_table_add_cell(&table, style, bar_of(arena, brightest > 0 ? row->luma / brightest : 0));
    }
    lm_text_add(&page->text, "\n");
    lm_table_write(page, &table);
}

void lm_ranking_write(lm_page *page, const lm_ranking *ranking)
{
    lm_arena scratch = {0};
    double brightest = 0;
    for (size_t i = 0; i < ranking->count; i++)
        brightest = fmax(brightest, ranking->rows[i].luma);
    lm_page_add_line(page, LM_BOLD, ranking->heading);
    for (size_t first = 0, end = 0; first < ranking->count; first = end) {
        while (end < ranking->count && ranking->rows[end].group == ranking->rows[first].group)
            end++;
        write_group(page, &scratch, ranking->rows + first, end - first, brightest);
    }
    lm_text_add(&page->text, "\n");
    for (size_t i = 0; i < ranking->notes.count; i++)
        lm_page_add_line(page, LM_DIM, ranking->notes.items[i]);
    lm_arena_release(&scratch);
}
