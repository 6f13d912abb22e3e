#include "core/report/history.h"

#include <math.h>

#include "core/color/color.h"
#include "core/report/shading.h"
#include "core/report/swatches.h"

enum { MOST_REJECTED_NAMED = 8 };

static bool is_true(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(lm_json_get(object, key));
}

static const char *name_of(lm_arena *arena, const cJSON *draw)
{
    const double instance = lm_json_get_number(draw, "instance"), primitive = lm_json_get_number(draw, "primitive");
    lm_text name = {.arena = arena};
    lm_text_add(&name, lm_json_get_string(draw, "object"));
    if (!isnan(instance))
        lm_text_format(&name, "[%.0f]", instance);
    if (!isnan(primitive))
        lm_text_format(&name, ", primitive %.0f", primitive);
    return lm_text_get(&name);
}

static const char *path_of(lm_arena *arena, const cJSON *draw, const cJSON *renderer)
{
    const char *path = lm_json_get_string(draw, "path");
    if (lm_text_equal(path, "raw"))
        return path;
    if (!is_true(draw, "encoded"))
        return lm_format(arena, "%s, not encoded", path);
    const bool skips_curve =
        !is_true(draw, "toneMapped") && !lm_text_equal(lm_json_get_string(renderer, "toneMapping"), "none");
    return skips_curve ? lm_format(arena, "%s, not tone mapped", path) : path;
}

static const char *blend_of(lm_arena *arena, const cJSON *draw)
{
    const double coverage = lm_json_get_number(draw, "coverage"), layers = lm_json_get_number(draw, "layers");
    lm_text words = {.arena = arena};
    if (lm_json_get(draw, "colorWrite"))
        lm_text_add(&words, "no colour");
    else if (is_true(draw, "blended"))
        lm_text_format(&words, "%s at %.3f", lm_json_get_string(draw, "blending"), lm_json_get_number(draw, "alpha"));
    else
        lm_text_add(&words, "opaque");
    if (coverage < 1)
        lm_text_format(&words, ", %.0f%% covered", 100 * coverage);
    if (layers > 1)
        lm_text_format(&words, ", last of %.3g layers", layers);
    return lm_text_get(&words);
}

/* The last cells of a row: the pixel as it now stands. */
static void end_row(lm_table *table, lm_style style, const cJSON *rgb)
{
    const double r = cJSON_GetArrayItem(rgb, 0)->valuedouble, g = cJSON_GetArrayItem(rgb, 1)->valuedouble;
    const double b = cJSON_GetArrayItem(rgb, 2)->valuedouble;
    lm_swatches_add_cell(table, style, rgb, 0);
    lm_table_add_cell(table, style, lm_format(table->arena, "%+.0f", r - b));
    lm_table_add_cell(table, style, lm_format(table->arena, "%.0f", lm_rgb_luma((lm_rgb){r, g, b})));
}

static void add_plain_row(lm_table *table, lm_style style, const char *name, const char *how, const cJSON *rgb)
{
    const char *cells[] = {name, "", "", "", how};
    for (size_t i = 0; i < LM_COUNT(cells); i++)
        lm_table_add_cell(table, style, cells[i]);
    end_row(table, style, rgb);
}

static void add_draw_row(lm_table *table, const cJSON *draw, const cJSON *renderer)
{
    lm_arena *arena = table->arena;
    const cJSON *after = lm_json_get(draw, "after");
    const lm_style style = cJSON_Compare(lm_json_get(draw, "before"), after, true) ? LM_DIM : LM_PLAIN;
    if (lm_text_equal(lm_json_get_string(draw, "path"), "pass")) {
        add_plain_row(table, style, name_of(arena, draw), "post-processing", after);
        return;
    }
    lm_table_add_cell(table, style, name_of(arena, draw));
    lm_swatches_add_cell(table, style, lm_json_get(draw, "authored"), 0);
    lm_table_add_cell(table, style, path_of(arena, draw, renderer));
    lm_swatches_add_cell(table, style, lm_json_get(draw, "source"), 0);
    lm_table_add_cell(table, style, blend_of(arena, draw));
    end_row(table, style, after);
}

static void write_table(lm_page *page, lm_arena *arena, const cJSON *json, const cJSON *renderer)
{
    static const char *const headings[] = {"", "authored", "path", "source", "blending", "pixel", "rMinusB", "luma"};
    enum { FIRST_NUMBER = 6 };
    lm_table table = {.arena = arena, .swatches = page->color};
    for (size_t i = 0; i < LM_COUNT(headings); i++)
        lm_table_add_column(&table, headings[i], i < FIRST_NUMBER ? LM_ALIGN_LEFT : LM_ALIGN_RIGHT);
    add_plain_row(&table, LM_PLAIN, "background", "", lm_json_get(json, "background"));
    const cJSON *each = NULL, *grade = lm_json_get(json, "grade");
    cJSON_ArrayForEach (each, lm_json_get(json, "draws"))
        add_draw_row(&table, each, renderer);
    if (cJSON_IsObject(grade))
        add_plain_row(&table, LM_PLAIN, "grade", "", lm_json_get(grade, "after"));
    cJSON_ArrayForEach (each, lm_json_get(json, "overlays"))
        add_plain_row(&table, LM_PLAIN, lm_json_get_string(each, "name"),
                      lm_format(arena, "overlay at %.3f", lm_json_get_number(each, "alpha")),
                      lm_json_get(each, "after"));
    add_plain_row(&table, LM_BOLD, "final", "", lm_json_get(json, "final"));
    lm_table_write(page, &table);
}

static void note_rejected(lm_arena *arena, lm_strings *notes, const cJSON *json, const char *reason, const char *lead)
{
    lm_text names = {.arena = arena};
    size_t count = 0;
    const cJSON *each = NULL;
    cJSON_ArrayForEach (each, lm_json_get(json, "rejected"))
        if (lm_text_equal(lm_json_get_string(each, "reason"), reason) && count++ < MOST_REJECTED_NAMED)
            lm_text_format(&names, "%s%s", names.length ? "; " : "", name_of(arena, each));
    if (count > MOST_REJECTED_NAMED)
        lm_text_format(&names, "; and %zu more", count - MOST_REJECTED_NAMED);
    if (count)
        *LM_PUSH(arena, *notes) = lm_format(arena, "%s: %s.", lead, lm_text_get(&names));
}

static void write_notes(lm_page *page, lm_arena *arena, const cJSON *json, const cJSON *renderer)
{
    lm_strings notes = {0};
    lm_text grade = {.arena = arena};
    const cJSON *each = NULL;
    cJSON_ArrayForEach (each, lm_json_get(lm_json_get(json, "grade"), "channels"))
        lm_text_format(&grade, "%s%s %g", grade.length ? ", " : "", each->string, each->valuedouble);
    if (grade.length)
        *LM_PUSH(arena, notes) = lm_format(arena, "The grade has %s.", lm_text_get(&grade));
    note_rejected(arena, &notes, json, "depth", "Failed the depth test");
    note_rejected(arena, &notes, json, "discard", "Discarded by the shader");
    if (lm_text_equal(lm_json_get_string(renderer, "pipeline"), "composer"))
        *LM_PUSH(arena, notes) = "The composer blends linear light, which --json gives. Here it is shown tone mapped.";
    lm_text_add(&page->text, notes.count ? "\n" : "");
    for (size_t i = 0; i < notes.count; i++)
        lm_page_add_line(page, LM_DIM, notes.items[i]);
}

void lm_history_write(lm_page *page, const lm_result *result)
{
    lm_arena scratch = {0};
    const lm_shot_result *shot = result->shots.items[0];
    const cJSON *at = lm_json_get(result->extras, "pixel");
    lm_page_add_line(page, LM_BOLD,
                     lm_format(&scratch, "Pixel %g,%g of \"%s\"", cJSON_GetArrayItem(at, 0)->valuedouble,
                               cJSON_GetArrayItem(at, 1)->valuedouble, shot->name));
    lm_text_add(&page->text, "\n");
    write_table(page, &scratch, result->extras, shot->origin->renderer);
    write_notes(page, &scratch, result->extras, shot->origin->renderer);
    const cJSON *shading = lm_json_get(result->extras, "shading");
    if (cJSON_IsObject(shading))
        lm_shading_write(page, name_of(&scratch, shading), shading);
    lm_arena_release(&scratch);
}
