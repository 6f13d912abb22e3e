#include "core/report/csv.h"

#include <string.h>

#include "core/base/map.h"

/* Each of these ends its cell with a comma. */
static void add_text(lm_text *out, lm_arena *scratch, const char *words)
{
    lm_text shown = {.arena = scratch};
    lm_text_add_printable(&shown, words ? words : "");
    const char *text = lm_text_get(&shown);
    /* A spreadsheet would run these as formulas; an apostrophe keeps them text. */
    const char first = text[strspn(text, " ")];
    const bool formula = first && strchr("=+-@", first);
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    lm_text_format(out, "%s%s", quote, formula ? "'" : "");
    for (const char *c = text; *c; c++)
        lm_text_add_span(out, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    lm_text_format(out, "%s,", quote);
}

static void add_number(lm_text *out, double number)
{
    lm_text_format(out, "%s,", lm_number_to_text(number).chars);
}

static void add_value(lm_text *out, lm_arena *scratch, const cJSON *value)
{
    if (cJSON_IsNumber(value))
        add_number(out, value->valuedouble);
    else if (cJSON_IsBool(value))
        add_text(out, scratch, cJSON_IsTrue(value) ? "true" : "false");
    else
        add_text(out, scratch, cJSON_GetStringValue(value));
}

typedef struct {
    const char *name;
    const cJSON *value;
} leaf;
typedef LM_LIST(leaf) leaves;

static void flatten(lm_arena *arena, const char *prefix, const cJSON *container, leaves *found)
{
    size_t index = 0;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, container) {
        const char *key = cJSON_IsArray(container) ? lm_format(arena, "%zu", index++) : member->string;
        const char *name = prefix ? lm_format(arena, "%s.%s", prefix, key) : key;
        if (cJSON_IsArray(member) || cJSON_IsObject(member))
            flatten(arena, name, member, found);
        else
            *LM_PUSH(arena, *found) = (leaf){name, member};
    }
}

static leaves leaves_of(lm_arena *arena, const lm_shot_result *shot)
{
    leaves found = {0};
    flatten(arena, NULL, shot->extras, &found);
    flatten(arena, NULL, shot->measures, &found);
    return found;
}

/* The columns of all the shots, in order of first sight. */
static lm_strings gather_columns(lm_arena *arena, const lm_result *result)
{
    lm_strings names = {0};
    lm_map known = {.arena = arena};
    for (size_t i = 0; i < result->shots.count; i++) {
        lm_arena scratch = {0};
        const leaves found = leaves_of(&scratch, result->shots.items[i]);
        for (size_t k = 0; k < found.count; k++) {
            if (lm_map_get_text(&known, found.items[k].name))
                continue;
            const char *name = lm_copy_text(arena, found.items[k].name);
            *LM_PUSH(arena, names) = name;
            lm_map_put_text(&known, name, name);
        }
        lm_arena_release(&scratch);
    }
    return names;
}

/* A ring that is null in only some shots has columns for its members, and needs none of its own. */
static lm_strings find_columns(lm_arena *arena, const lm_result *result)
{
    const lm_strings all = gather_columns(arena, result);
    lm_map parents = {.arena = arena};
    for (size_t i = 0; i < all.count; i++) {
        const char *name = all.items[i], *dot = strrchr(name, '.');
        if (dot)
            lm_map_put(&parents, name, (size_t)(dot - name), name);
    }
    lm_strings names = {0};
    for (size_t i = 0; i < all.count; i++)
        if (!lm_map_get(&parents, all.items[i], strlen(all.items[i])))
            *LM_PUSH(arena, names) = all.items[i];
    return names;
}

static void add_identity(lm_text *out, lm_arena *scratch, const lm_shot_result *shot)
{
    const lm_shot_origin source = shot->origin ? *shot->origin : (lm_shot_origin){0};
    const char *const texts[] = {shot->name, source.phase, source.camera, source.look, source.viewport};
    for (size_t i = 0; i < LM_COUNT(texts); i++)
        add_text(out, scratch, texts[i]);
    if (shot->origin)
        add_number(out, source.time);
    else
        add_text(out, scratch, NULL);
    add_text(out, scratch, shot->image);
    lm_text_format(out, "%zu,%zu,", shot->width, shot->height);
}

static void add_row(lm_text *out, const lm_shot_result *shot, lm_strings names)
{
    lm_arena scratch = {0};
    add_identity(out, &scratch, shot);
    const leaves found = leaves_of(&scratch, shot);
    lm_map values = {.arena = &scratch};
    for (size_t i = 0; i < found.count; i++)
        lm_map_put_text(&values, found.items[i].name, found.items[i].value);
    for (size_t i = 0; i < names.count; i++)
        add_value(out, &scratch, lm_map_get_text(&values, names.items[i]));
    for (size_t i = 0; i < shot->warnings.count; i++)
        lm_text_format(out, "%s%s", i ? " " : "", lm_warning_table[shot->warnings.items[i].code].name);
    lm_text_add(out, "\n");
    lm_arena_release(&scratch);
}

void lm_csv_write(lm_text *out, const lm_result *result)
{
    lm_arena scratch = {0};
    const lm_strings names = find_columns(&scratch, result);
    lm_text_add(out, "name,phase,camera,look,viewport,time,image,width,height,");
    for (size_t i = 0; i < names.count; i++)
        add_text(out, &scratch, names.items[i]);
    lm_text_add(out, "warnings\n");
    for (size_t i = 0; i < result->shots.count; i++)
        add_row(out, result->shots.items[i], names);
    lm_arena_release(&scratch);
}
