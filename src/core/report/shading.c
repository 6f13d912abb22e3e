#include "core/report/shading.h"

#include <math.h>

#include "core/report/swatches.h"

enum { MOST_PARTS_LISTED = 12, MOST_DARK_NAMED = 8 };

static double channel(const cJSON *rgb, int index)
{
    return cJSON_GetNumberValue(cJSON_GetArrayItem(rgb, index));
}

static double size_of(const cJSON *rgb)
{
    return fabs(channel(rgb, 0)) + fabs(channel(rgb, 1)) + fabs(channel(rgb, 2));
}

static lm_table table_of(const lm_page *page, lm_arena *arena, const char *const *headings, size_t count)
{
    lm_table table = {.arena = arena, .swatches = page->color};
    for (size_t i = 0; i < count; i++)
        lm_table_add_column(&table, headings[i], lm_text_equal(headings[i], "share") ? LM_ALIGN_RIGHT : LM_ALIGN_LEFT);
    return table;
}

static void write_table(lm_page *page, const lm_table *table)
{
    lm_text_add(&page->text, "\n");
    lm_table_write(page, table);
}

static void write_textures(lm_page *page, lm_arena *arena, const cJSON *textures)
{
    static const char *const headings[] = {"texture", "size", "colour space", "texel", "acts as"};
    lm_table table = table_of(page, arena, headings, LM_COUNT(headings));
    const cJSON *each = NULL;
    cJSON_ArrayForEach (each, textures) {
        const cJSON *size = lm_json_get(each, "size");
        lm_table_add_cell(&table, LM_PLAIN, lm_json_get_string(each, "name"));
        lm_table_add_cell(&table, LM_PLAIN, size ? lm_format(arena, "%g×%g", channel(size, 0), channel(size, 1)) : "-");
        lm_table_add_cell(&table, LM_PLAIN, lm_json_get_string(each, "colorSpace"));
        lm_swatches_add_cell(&table, LM_PLAIN, lm_json_get(each, "texel"), 0);
        lm_swatches_add_cell(&table, LM_PLAIN, lm_json_get(each, "actsAs"), 0);
    }
    if (textures->child)
        write_table(page, &table);
}

static void add_light_row(lm_table *table, lm_style style, const char *name, const cJSON *light, double share,
                          const char *note)
{
    lm_arena *arena = table->arena;
    lm_table_add_cell(table, style, name);
    lm_table_add_cell(table, style,
                      lm_format(arena, "%.4f %.4f %.4f", channel(light, 0), channel(light, 1), channel(light, 2)));
    lm_table_add_cell(table, style,
                      isnan(share) ? "" : lm_format(arena, "%.0f%%", fabs(share) < 0.005 ? 0 : 100 * share));
    lm_table_add_cell(table, LM_DIM, note);
}

static const char *note_of(lm_arena *arena, const cJSON *part)
{
    const char *kind = lm_json_get_string(part, "kind");
    const double shadow = lm_json_get_number(part, "shadow");
    if (lm_json_get_string(part, "name"))
        return shadow >= 0.005 ? lm_format(arena, "%s light; a shadow takes %.0f%% of it", kind, 100 * shadow)
                               : lm_format(arena, "%s light%s", kind, isnan(shadow) ? "" : ", not in shadow");
    return lm_text_equal(kind, "other")
               ? "what stays with all sources off, such as transmission or a shader's own light"
           : lm_text_equal(kind, "unlit") ? "the material takes no light"
                                          : "";
}

/* What it gives, or would give but for its shadow. */
static double reach_of(const cJSON *part)
{
    return fmax(size_of(lm_json_get(part, "light")), size_of(lm_json_get(part, "unshadowed")));
}

/* How many of the parts come before this one, the strongest first. */
static size_t rank_of(const cJSON *parts, const cJSON *part)
{
    size_t rank = 0;
    bool is_earlier = true;
    for (const cJSON *other = parts->child; other; other = other->next) {
        is_earlier &= other != part;
        rank += reach_of(other) > reach_of(part) || (is_earlier && reach_of(other) == reach_of(part));
    }
    return rank;
}

static void write_parts(lm_page *page, lm_arena *arena, const cJSON *shading)
{
    static const char *const headings[] = {"from", "linear light", "share", ""};
    lm_table table = table_of(page, arena, headings, LM_COUNT(headings));
    const cJSON *parts = lm_json_get(shading, "parts"), *part = NULL, *listed[MOST_PARTS_LISTED] = {0};
    lm_text dark = {.arena = arena};
    size_t dark_count = 0, weaker = 0;
    cJSON_ArrayForEach (part, parts) {
        const char *name = lm_json_get_string(part, "name");
        const size_t rank = rank_of(parts, part);
        if (name && reach_of(part) == 0) {
            if (dark_count++ < MOST_DARK_NAMED)
                lm_text_format(&dark, "%s%s", dark.length ? "; " : "", name);
        } else if (rank < MOST_PARTS_LISTED) {
            listed[rank] = part;
        } else {
            weaker++;
        }
    }
    for (size_t i = 0; i < MOST_PARTS_LISTED; i++)
        if ((part = listed[i]))
            add_light_row(&table, LM_PLAIN,
                          lm_json_get_string(part, lm_json_get_string(part, "name") ? "name" : "kind"),
                          lm_json_get(part, "light"), lm_json_get_number(part, "share"), note_of(arena, part));
    add_light_row(&table, LM_BOLD, "all", lm_json_get(shading, "light"), NAN,
                  weaker ? lm_format(arena, "with %zu weaker parts, which --json lists", weaker) : "");
    write_table(page, &table);
    if (dark_count > MOST_DARK_NAMED)
        lm_text_format(&dark, "; and %zu more", dark_count - MOST_DARK_NAMED);
    if (dark_count)
        lm_page_add_line(page, LM_DIM, lm_format(arena, "No light here from: %s.", lm_text_get(&dark)));
    if (cJSON_IsFalse(lm_json_get(shading, "addsUp")))
        lm_page_add_line(page, LM_YELLOW,
                         "The parts cannot be told apart: each is what it gives alone, and they do not add up.");
}

static void write_steps(lm_page *page, lm_arena *arena, const cJSON *steps)
{
    static const char *const headings[] = {"then", "before", "after", ""};
    lm_table table = table_of(page, arena, headings, LM_COUNT(headings));
    const cJSON *step = NULL;
    cJSON_ArrayForEach (step, steps) {
        const char *name = lm_json_get_string(step, "name"), *curve = lm_json_get_string(step, "curve");
        const double amount = lm_json_get_number(step, "amount");
        const bool is_raw = lm_text_equal(name, "notEncoded");
        lm_table_add_cell(&table, LM_PLAIN, curve ? "tone mapping" : is_raw ? "not encoded" : name);
        lm_swatches_add_cell(&table, LM_PLAIN, lm_json_get(step, "before"), 0);
        lm_swatches_add_cell(&table, LM_PLAIN, lm_json_get(step, "after"), 0);
        lm_table_add_cell(&table, LM_DIM,
                          curve    ? lm_format(arena, "%s at exposure %g", curve, lm_json_get_number(step, "exposure"))
                          : is_raw ? "the linear value is written as it is"
                          : lm_text_equal(name, "shader") ? "its own code, or another form of the curve"
                          : isnan(amount)                 ? ""
                                          : lm_format(arena, "%.0f%% of the way to its colour", fmax(0, 100 * amount)));
    }
    if (steps && steps->child)
        write_table(page, &table);
}

void lm_shading_write(lm_page *page, const char *name, const cJSON *shading)
{
    lm_arena scratch = {0};
    lm_text_add(&page->text, "\n");
    lm_page_add_line(page, LM_BOLD,
                     lm_format(&scratch, "Shading of %s (%s material)", name, lm_json_get_string(shading, "type")));
    write_textures(page, &scratch, lm_json_get(shading, "textures"));
    if (lm_json_get(shading, "parts")) {
        write_parts(page, &scratch, shading);
        write_steps(page, &scratch, lm_json_get(shading, "steps"));
    } else {
        lm_page_add_line(page, LM_DIM, "Its shader gives no linear light here, so the parts cannot be told apart.");
    }
    lm_arena_release(&scratch);
}
