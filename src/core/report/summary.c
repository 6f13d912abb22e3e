#include "core/report/summary.h"

#include <math.h>
#include <string.h>

#include "core/base/map.h"
#include "core/report/table.h"
#include "core/report/warning_groups.h"

enum { MOST_SHOTS_NAMED = 3 };

/* One set of numbers: a whole picture's, or a ring's or another probe's. */
typedef struct {
    const lm_shot_result *shot;
    const char *probe; /* NULL for the whole picture */
    const cJSON *values;
} row;

/* Rows that have the same keys. */
typedef struct {
    lm_strings keys;
    LM_LIST(row) rows;
    bool has_probes;
} section;
typedef LM_LIST(section) sections;

static bool is_record_list(const cJSON *value)
{
    return cJSON_IsArray(value) && !cJSON_IsNumber(value->child);
}

const char *lm_summary_value(lm_arena *arena, const cJSON *value)
{
    if (cJSON_IsNumber(value)) {
        const double number = value->valuedouble;
        /* A few warm pixels must not read as none. */
        const bool tiny = number > 0 && number < 0.005;
        return tiny ? "<0.01" : lm_format(arena, "%.2f", fabs(number) < 0.005 ? 0 : number);
    }
    if (!cJSON_IsArray(value))
        return cJSON_IsString(value) ? value->valuestring : "-";
    lm_text text = {.arena = arena};
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value)
        lm_text_format(&text, "%s%g", text.length ? "," : "", round(item->valuedouble * 100) / 100);
    return lm_text_get(&text);
}

static void add_to_section(lm_arena *arena, sections *all, row added, lm_strings keys)
{
    section *home = NULL;
    for (size_t i = 0; i < all->count && !home; i++) {
        const lm_strings known = all->items[i].keys;
        if (known.count == keys.count && (!keys.count || lm_text_equal(known.items[0], keys.items[0])))
            home = &all->items[i];
    }
    if (!home) {
        home = LM_PUSH(arena, *all);
        *home = (section){.keys = keys};
    }
    *LM_PUSH(arena, home->rows) = added;
    home->has_probes |= added.probe != NULL;
}

/* Coverages get a table of their own, so that each fits a terminal. */
static void add_row(lm_arena *arena, sections *all, row added)
{
    lm_strings levels = {0}, coverages = {0};
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, added.values) {
        const bool is_probe = !added.probe && !cJSON_IsNumber(value);
        if (is_probe || cJSON_IsObject(value) || is_record_list(value))
            continue;
        lm_strings *keys = strstr(value->string, "Coverage") ? &coverages : &levels;
        *LM_PUSH(arena, *keys) = value->string;
    }
    add_to_section(arena, all, added, levels);
    if (coverages.count)
        add_to_section(arena, all, added, coverages);
}

static void add_shot(lm_arena *arena, sections *all, const lm_shot_result *shot)
{
    add_row(arena, all, (row){shot, NULL, shot->measures});
    const cJSON *value = NULL, *item = NULL;
    cJSON_ArrayForEach (value, shot->measures) {
        if (cJSON_IsArray(value)) {
            cJSON_ArrayForEach (item, value)
                add_row(arena, all, (row){shot, value->string, item});
        } else if (!cJSON_IsNumber(value)) {
            add_row(arena, all, (row){shot, value->string, value});
        }
    }
}

static void write_section(lm_page *page, lm_arena *arena, const section *part, bool with_size)
{
    lm_table table = {.arena = arena};
    lm_table_add_column(&table, "shot", LM_ALIGN_LEFT);
    if (part->has_probes)
        lm_table_add_column(&table, "probe", LM_ALIGN_LEFT);
    if (with_size)
        lm_table_add_column(&table, "size", LM_ALIGN_RIGHT);
    for (size_t k = 0; k < part->keys.count; k++)
        lm_table_add_column(&table, part->keys.items[k], LM_ALIGN_RIGHT);
    if (!part->keys.count)
        lm_table_add_column(&table, "", LM_ALIGN_LEFT);
    for (size_t i = 0; i < part->rows.count; i++) {
        const row *each = &part->rows.items[i];
        lm_table_add_cell(&table, LM_PLAIN, each->shot->name);
        if (part->has_probes)
            lm_table_add_cell(&table, LM_PLAIN, each->probe ? each->probe : "");
        if (with_size)
            lm_table_add_cell(&table, LM_DIM,
                              each->probe ? "" : lm_format(arena, "%zux%zu", each->shot->width, each->shot->height));
        for (size_t k = 0; k < part->keys.count; k++)
            lm_table_add_cell(&table, LM_PLAIN,
                              lm_summary_value(arena, lm_json_get(each->values, part->keys.items[k])));
        const char *why = each->probe ? lm_json_get_string(each->shot->unmeasured, each->probe) : NULL;
        if (!part->keys.count)
            lm_table_add_cell(&table, LM_YELLOW, lm_format(arena, "null: %s", why ? why : "it has nothing to measure"));
    }
    lm_table_write(page, &table);
}

void lm_summary_write(lm_page *page, const lm_result *result)
{
    lm_arena scratch = {0};
    sections all = {0};
    for (size_t i = 0; i < result->shots.count; i++)
        add_shot(&scratch, &all, result->shots.items[i]);
    for (size_t i = 0; i < all.count; i++) {
        lm_text_add(&page->text, i ? "\n" : "");
        write_section(page, &scratch, &all.items[i], i == 0);
    }
    lm_summary_write_notes(page, result);
    lm_arena_release(&scratch);
}

void lm_summary_write_notes(lm_page *page, const lm_result *result)
{
    bool framed = false, lit = false;
    const char *edits = NULL;
    for (size_t i = 0; i < result->shots.count; i++) {
        const lm_shot_origin *source = result->shots.items[i]->origin;
        framed |= source && source->framed_camera;
        lit |= source && source->default_environment;
        edits = source && source->edits_file ? source->edits_file : edits;
    }
    if (framed || lit || edits)
        lm_text_add(&page->text, "\n");
    if (framed)
        lm_page_add_line(page, LM_YELLOW, "The file has no camera, so one was framed around its objects.");
    if (lit)
        lm_page_add_line(page, LM_YELLOW, "The file has no lights, so the environment \"studio\" lights it.");
    if (edits)
        lm_page_add_line(page, LM_YELLOW, lm_format(page->text.arena, "The looks were read with %s.", edits));
}

static void write_warning(lm_page *page, const lm_warning_group *entry)
{
    const lm_strings shots = entry->shots;
    lm_page_add(page, LM_YELLOW, "warning");
    lm_text_format(&page->text, " [%s]", entry->code);
    for (size_t i = 0; i < shots.count && i < MOST_SHOTS_NAMED; i++) {
        lm_text_add(&page->text, i ? ", " : " ");
        lm_page_add(page, LM_BOLD, shots.items[i]);
    }
    if (shots.count > MOST_SHOTS_NAMED)
        lm_text_format(&page->text, " and %zu more", shots.count - MOST_SHOTS_NAMED);
    lm_text_add(&page->text, ": ");
    lm_page_add_line(page, LM_PLAIN, entry->message);
}

void lm_summary_write_warnings(lm_page *page, const lm_result *result)
{
    lm_arena scratch = {0};
    const lm_warning_groups groups = lm_group_warnings(&scratch, result);
    for (size_t i = 0; i < groups.count; i++)
        write_warning(page, groups.items[i]);
    lm_arena_release(&scratch);
}
