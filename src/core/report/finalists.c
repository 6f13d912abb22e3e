#include "core/report/finalists.h"

#include <math.h>

#include "core/measure/comparison.h"
#include "core/report/table.h"

static const char *score_text(lm_arena *arena, const cJSON *finalist)
{
    const double score = lm_json_get_number(finalist, "score");
    return isnan(score) ? "none" : lm_format(arena, "%.5g", score);
}

/* The best, or else the nearest miss; then the runners-up. */
static const cJSON *finalist_at(const cJSON *report, size_t index)
{
    const cJSON *nearest = lm_json_get(report, "nearest");
    return index     ? cJSON_GetArrayItem(lm_json_get(report, "runnersUp"), (int)index - 1)
           : nearest ? nearest
                     : lm_json_get(report, "best");
}

static const char *describe_goal(lm_arena *arena, const cJSON *report)
{
    const cJSON *objective = lm_json_get(report, "objective");
    const char *goal = lm_json_get_string(objective, "goal"), *expression = lm_json_get_string(objective, "expression");
    if (lm_text_equal(goal, "match"))
        return lm_format(arena, "Nearest to %s, by the mean difference in levels",
                         lm_json_get_string(objective, "picture"));
    if (lm_text_equal(goal, "target"))
        return lm_format(arena, "Nearest to %s = %s", expression,
                         lm_format_number(arena, lm_json_get_number(objective, "value")));
    return lm_format(arena, "%s %s", lm_text_equal(goal, "maximize") ? "Highest" : "Lowest", expression);
}

static const char *describe_effort(lm_arena *arena, const cJSON *report)
{
    const double evaluated = lm_json_get_number(report, "evaluated"),
                 confirmed = lm_json_get_number(report, "confirmed");
    if (evaluated == confirmed)
        return lm_format(arena, "Tried %.0f at full size", evaluated);
    return lm_format(arena, "Tried %.0f, at a pixel ratio of %g; confirmed %.0f at full size", evaluated,
                     lm_json_get_number(report, "trialPixelRatio"), confirmed);
}

static void write_table(lm_page *page, const cJSON *report)
{
    lm_arena *arena = page->text.arena;
    lm_table table = {.arena = arena};
    const cJSON *value = NULL, *finalist = NULL;
    lm_table_add_column(&table, "", LM_ALIGN_RIGHT);
    lm_table_add_column(&table, "score", LM_ALIGN_RIGHT);
    cJSON_ArrayForEach (value, lm_json_get(finalist_at(report, 0), "values"))
        lm_table_add_column(&table, value->string, LM_ALIGN_RIGHT);
    for (size_t i = 0; (finalist = finalist_at(report, i)); i++) {
        const lm_style style = i ? LM_PLAIN : LM_BOLD;
        lm_table_add_cell(&table, LM_DIM, lm_format(arena, "%zu", i + 1));
        lm_table_add_cell(&table, style, score_text(arena, finalist));
        cJSON_ArrayForEach (value, lm_json_get(finalist, "values"))
            lm_table_add_cell(&table, style, lm_format_number(arena, value->valuedouble));
    }
    lm_table_write(page, &table);
}

static void write_ends_reached(lm_page *page, const cJSON *report)
{
    lm_arena *arena = page->text.arena;
    const cJSON *range = NULL, *values = lm_json_get(finalist_at(report, 0), "values");
    lm_text names = {.arena = arena};
    cJSON_ArrayForEach (range, lm_json_get(report, "vary")) {
        const double value = lm_json_get_number(values, lm_json_get_string(range, "name"));
        if ((value == lm_json_get_number(range, "low")) != (value == lm_json_get_number(range, "high")))
            lm_text_format(&names, "%s%s", names.length ? ", " : "", lm_json_get_string(range, "name"));
    }
    if (names.length)
        lm_page_add_line(page, LM_DIM,
                         lm_format(arena, "At an end of its range, so a wider one may do better: %s", names.chars));
}

static void write_infeasible(lm_page *page, const cJSON *report)
{
    lm_arena *arena = page->text.arena;
    const cJSON *item = NULL, *nearest = lm_json_get(report, "nearest");
    lm_page_add_line(page, LM_RED,
                     lm_json_get(nearest, "unmet") ? "No feasible point: no candidate meets every --where."
                                                   : "No feasible point: no candidate has a score.");
    cJSON_ArrayForEach (item, lm_json_get(report, "where"))
        lm_page_add_line(page, LM_PLAIN,
                         lm_format(arena, "  %.0f failed: %s", lm_json_get_number(item, "unmetBy"),
                                   lm_json_get_string(item, "expression")));
    lm_page_add_line(page, LM_PLAIN, lm_format(arena, "The nearest is %s", lm_json_get_string(nearest, "flags")));
    cJSON_ArrayForEach (item, lm_json_get(nearest, "unmet"))
        lm_page_add_line(page, LM_PLAIN, lm_format(arena, "  which fails: %s", item->valuestring));
}

static void write_out_of_reach(lm_page *page, const cJSON *report)
{
    const double score = lm_json_get_number(finalist_at(report, 0), "score");
    const bool passed = cJSON_IsTrue(lm_json_get(report, "bracketed"));
    lm_page_add_line(page, LM_RED,
                     lm_format(page->text.arena, "The target is out of reach: the nearest score is %.5g%s.", score,
                               passed ? ", and others jump past it. --tolerance says how near will do" : ""));
}

static void write_match(lm_page *page, const cJSON *match, bool solved)
{
    const lm_strings lines = lm_comparison_lines(page->text.arena, match);
    if (!solved)
        lm_page_add_line(page, LM_RED, "The best still differs from the picture: another value may have changed.");
    else if (!lm_json_get_string(match, "summary"))
        lm_page_add_line(page, LM_PLAIN, "The best matches the picture in every pixel.");
    for (size_t i = 0; i < lines.count && lm_json_get_string(match, "summary"); i++)
        lm_page_add_line(page, LM_PLAIN, lines.items[i]);
}

/* A grid's nearest point counts as a solution, however far off it is. */
static void write_miss(lm_page *page, const cJSON *report)
{
    const double target = lm_json_get_number(lm_json_get(report, "objective"), "value");
    const double miss = fabs(lm_json_get_number(finalist_at(report, 0), "score") - target), notable = 0.02;
    if (miss > notable * fmax(fabs(target), 1))
        lm_page_add_line(page, LM_YELLOW,
                         lm_format(page->text.arena,
                                   "The best misses the target by %.3g. --tolerance says how near will do, and a range "
                                   "with no step is refined.",
                                   miss));
}

void lm_finalists_write(lm_page *page, const lm_result *result)
{
    lm_arena *arena = page->text.arena;
    const cJSON *report = result->extras;
    const bool solved = cJSON_IsTrue(lm_json_get(report, "solved"));
    if (lm_json_get(report, "nearest")) {
        write_infeasible(page, report);
        lm_page_add_line(page, LM_DIM, describe_effort(arena, report));
        return;
    }
    lm_page_add_line(page, LM_BOLD, describe_goal(arena, report));
    write_table(page, report);
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_DIM, describe_effort(arena, report));
    const cJSON *match = lm_json_get(result->shots.items[0]->extras, "match");
    if (!solved || !(match || lm_json_get(lm_json_get(report, "objective"), "value")))
        write_ends_reached(page, report);
    if (match)
        write_match(page, match, solved);
    else if (!solved)
        write_out_of_reach(page, report);
    if (!solved)
        return;
    const cJSON *value = NULL, *best = finalist_at(report, 0);
    write_miss(page, report);
    lm_text members = {.arena = arena};
    cJSON_ArrayForEach (value, lm_json_get(best, "values"))
        lm_text_format(&members, "%s\"%s\": %s", members.length ? ", " : "", value->string,
                       lm_format_number(arena, value->valuedouble));
    lm_text_add(&page->text, "\nOn the command line:  ");
    lm_page_add_line(page, LM_GREEN, lm_json_get_string(best, "flags"));
    lm_text_add(&page->text, "In a suite's set:     ");
    lm_page_add_line(page, LM_GREEN, lm_text_get(&members));
}

lm_image lm_finalists_sheet(lm_arena *arena, lm_fonts *fonts, const lm_result *result, const lm_image *pictures)
{
    const cJSON *report = result->extras, *value = NULL;
    const bool feasible = !lm_json_get(report, "nearest");
    lm_sheet_item *items = LM_NEW(arena, lm_sheet_item, result->shots.count);
    for (size_t i = 0; i < result->shots.count; i++) {
        lm_text caption = {.arena = arena};
        cJSON_ArrayForEach (value, lm_json_get(finalist_at(report, i), "values"))
            lm_text_format(&caption, "%s%s %s", caption.length ? ", " : "", value->string,
                           lm_format_number(arena, value->valuedouble));
        items[i] = (lm_sheet_item){pictures[i], result->shots.items[i]->name, score_text(arena, finalist_at(report, i)),
                                   caption.chars, feasible && i == 0};
    }
    const lm_heading heading = {feasible ? describe_goal(arena, report) : "No feasible point",
                                describe_effort(arena, report)};
    return lm_sheet_draw(arena, fonts, heading, items, result->shots.count);
}
