#include "run/suite/command.h"

#include <ctype.h>
#include <string.h>

static void add_word(lm_text *line, const char *word)
{
    lm_text_format(line, " %s", lm_shell_quote(line->arena, word));
}

static const char *flag_of(lm_arena *arena, const char *key)
{
    lm_text flag = {.arena = arena};
    for (const char *c = key; *c; c++)
        lm_text_format(&flag, "%s%c", isupper((unsigned char)*c) ? "-" : "", tolower((unsigned char)*c));
    return lm_text_get(&flag);
}

static void add_option(lm_text *line, const char *key, const char *value)
{
    lm_text_format(line, " --%s%s%s", flag_of(line->arena, key), value[0] == '-' ? "=" : " ",
                   lm_shell_quote(line->arena, value));
}

static void add_string_literal(lm_text *out, const char *string)
{
    lm_text_add(out, "\"");
    for (const char *c = string; *c; c++)
        lm_text_format(out, "%s%c", strchr("\"\\\n", *c) ? "\\" : "", *c == '\n' ? 'n' : *c);
    lm_text_add(out, "\"");
}

/* A value that holds a record is written as JSON, since expressions cannot spell one. */
static void add_value(lm_text *out, const cJSON *value, bool as_json)
{
    const char *string = cJSON_GetStringValue(value);
    if (string && !as_json && string[0] == '=' && string[1] != '=') {
        lm_text_format(out, "(%s)", string + 1);
    } else if (string) {
        add_string_literal(out, string + (!as_json && string[0] == '='));
    } else if (cJSON_IsNumber(value)) {
        lm_text_add(out, lm_number_to_text(value->valuedouble).chars);
    } else if (cJSON_IsBool(value) || cJSON_IsNull(value)) {
        lm_text_add(out, cJSON_IsNull(value) ? "null" : cJSON_IsTrue(value) ? "true" : "false");
    } else {
        lm_text_add(out, cJSON_IsObject(value) ? "{" : "[");
        for (const cJSON *item = value->child; item; item = item->next) {
            if (cJSON_IsObject(value)) {
                add_string_literal(out, item->string);
                lm_text_add(out, ":");
            }
            add_value(out, item, as_json);
            lm_text_add(out, item->next ? "," : "");
        }
        lm_text_add(out, cJSON_IsObject(value) ? "}" : "]");
    }
}

static bool holds_record(const cJSON *value)
{
    bool holds = cJSON_IsObject(value);
    for (const cJSON *item = value->child; item && !holds; item = item->next)
        holds = holds_record(item);
    return holds;
}

/* Whether --set would take the bare string for what the suite means by it. */
static bool reads_back(lm_arena *arena, const char *string)
{
    lm_error ignored = {0};
    const lm_expr *read = string[0] && string[0] != '=' ? lm_expr_from_argument(arena, string, NULL, &ignored) : NULL;
    const lm_value *value = read ? lm_expr_constant_value(read) : NULL;
    return string[0] == '=' || (value && value->type == LM_STRING);
}

static void add_setting(lm_text *line, lm_cursor at)
{
    lm_text word = {.arena = line->arena};
    const char *string = cJSON_GetStringValue(at.node);
    lm_text_format(&word, "%s=", at.key);
    if (string && reads_back(line->arena, string)) {
        lm_text_add(&word, string);
    } else {
        lm_text_add(&word, string || cJSON_IsNull(at.node) ? "=" : "");
        add_value(&word, at.node, holds_record(at.node));
    }
    add_option(line, "set", lm_text_get(&word));
}

static bool shapes_the_picture(const char *key)
{
    static const char *const others[] = {"scene",    "image",     "average", "probes", "reference", "golden",
                                         "pictures", "tolerance", "failOn",  "allow",  "comment",   "$schema"};
    return lm_names_find(LM_STRING_NAMES(others, LM_COUNT(others)), key) == LM_NONE;
}

static void add_key(lm_text *line, const lm_suite *suite, const lm_suite_shot *shot, lm_cursor at)
{
    lm_arena *arena = line->arena;
    lm_error ignored = {0}; /* the suite's reader has checked every value */
    const size_t axis = lm_names_find(LM_STRING_NAMES(lm_axis_names, LM_AXIS_COUNT), at.key);
    /* The span of an average may come from the other looks that it was taken with. */
    if (axis != LM_NONE && !(axis == LM_AXIS_LOOK && shot->entry->average)) {
        if (shot->render && shot->render->planned->labels[axis])
            add_option(line, at.key, shot->render->planned->labels[axis]);
    } else if (lm_text_equal(at.key, "set")) {
        LM_EACH (setting, at)
            add_setting(line, setting);
    } else if (lm_text_equal(at.key, "looks")) {
        add_option(line, at.key, lm_path_beside(arena, suite->path, lm_cursor_string(at, &ignored)));
    } else if (lm_text_equal(at.key, "pixel")) {
        const lm_measure_options *measures = &shot->request->measures;
        for (size_t i = 0; i < measures->pixel_count; i++)
            add_option(line, at.key, lm_format(arena, "%.15g,%.15g", measures->pixels[i].x, measures->pixels[i].y));
    } else if (cJSON_IsBool(at.node)) {
        /* A switch is off by default, but for these two. */
        if (cJSON_IsTrue(at.node) ? !lm_text_equal(at.key, "overlays") : !lm_text_equal(at.key, "raw"))
            lm_text_format(line, " --%s%s", cJSON_IsTrue(at.node) ? "" : "no-", flag_of(arena, at.key));
    } else {
        add_option(line, at.key, lm_input_text(arena, (lm_input){.at = at}, &ignored));
    }
}

const char *lm_command_for_shot(lm_arena *arena, const char *program, const lm_suite *suite, const lm_suite_shot *shot)
{
    lm_text line = {.arena = arena};
    const char *path = shot->render ? shot->render->planned->source->path : shot->image;
    lm_text_add(&line, lm_shell_quote(arena, program));
    add_word(&line, !shot->render ? "measure" : shot->entry->average ? "compare" : "render");
    add_word(&line, path[0] == '-' ? lm_format(arena, "./%s", path) : path);
    LM_EACH (member, shot->entry->at)
        if (lm_cursor_given(member) && shapes_the_picture(member.key) &&
            !(shot->render && lm_text_equal(member.key, "pixel"))) /* only `measure` has that flag */
            add_key(&line, suite, shot, member);
    if (shot->render && shot->entry->average && !shot->request->looks.count &&
        shot->render->planned->labels[LM_AXIS_LOOK])
        add_option(&line, "look", shot->render->planned->labels[LM_AXIS_LOOK]);
    for (size_t i = shot->entry->request.assignments.count; i < shot->request->assignments.count; i++) {
        const lm_assignment *typed = &shot->request->assignments.items[i];
        add_option(&line, "set", lm_format(arena, "%s=%s", typed->name, typed->value.text));
    }
    return lm_text_get(&line);
}
