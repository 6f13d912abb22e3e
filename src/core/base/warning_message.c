#include "core/base/warning_message.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/json.h"

typedef struct {
    lm_text out;
    const lm_warning *warning;
    bool fits; /* the form has asked for nothing that the evidence lacks */
} writer;

/* The objects from `first` on. With `counts`, it ends in "and 3 more" and not in "and others". */
static const char *quote_objects(lm_arena *arena, const lm_warning *warning, size_t first, bool counts)
{
    const lm_strings named = warning->objects;
    lm_text text = {.arena = arena};
    for (size_t i = first; i < named.count; i++) {
        const char *joint = counts && i + 1 == warning->object_count ? " and " : ", ";
        lm_text_format(&text, "%s\"%s\"", i == first ? "" : joint, named.items[i]);
    }
    if (warning->object_count > named.count)
        lm_text_add(&text,
                    counts ? lm_format(arena, " and %zu more", warning->object_count - named.count) : " and others");
    return lm_text_get(&text);
}

static const cJSON *find_value(const writer *to, const cJSON *record, const char *name)
{
    lm_arena *arena = to->out.arena;
    const lm_strings objects = to->warning->objects;
    if (lm_text_equal(name, "object"))
        return objects.count ? lm_json_string(arena, objects.items[0]) : NULL;
    if (lm_text_equal(name, "objects") || lm_text_equal(name, "allObjects"))
        return lm_json_string(arena, quote_objects(arena, to->warning, 0, lm_text_equal(name, "allObjects")));
    if (!lm_text_equal(name, "others"))
        return lm_json_get(record, name);
    size_t named = 1;
    while (named < objects.count && strstr(lm_text_get(&to->out), lm_format(arena, "\"%s\"", objects.items[named])))
        named++;
    return lm_json_string(arena, quote_objects(arena, to->warning, named, true));
}

static const char *show_number(lm_arena *arena, double number, const char *style)
{
    const char *point = strchr(style, '.');
    if (!point)
        return lm_format(arena, "%g", number);
    char *kind;
    const int digits = (int)strtol(point + 1, &kind, 10);
    if (*kind == 'f')
        return lm_format(arena, strchr(style, '+') ? "%+.*f" : "%.*f", digits, number);
    /* Printed twice, so that 100 to two digits is not 1e+02. */
    return lm_format(arena, "%.*g", digits > 6 ? digits : 6, strtod(lm_format(arena, "%.*g", digits, number), NULL));
}

static const char *show(lm_arena *arena, const cJSON *value, const char *style)
{
    if (cJSON_IsString(value))
        return lm_text_equal(style, "shell") ? lm_shell_quote(arena, value->valuestring) : value->valuestring;
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "true" : "false";
    if (!cJSON_IsArray(value))
        return cJSON_IsNumber(value) ? show_number(arena, value->valuedouble, style) : "unknown";
    lm_text text = {.arena = arena};
    size_t i = 0;
    for (const cJSON *item = value->child; item; item = item->next, i++) {
        const char *joint = i == 0 ? "" : *style == ',' ? "," : ", ";
        if (lm_text_equal(style, "hex"))
            lm_text_format(&text, "%s%02lx", i ? "" : "#", lround(item->valuedouble));
        else if (!cJSON_IsString(item))
            lm_text_format(&text, "%s%s", joint, show(arena, item, style));
        else if (i < LM_MOST_OBJECTS_NAMED)
            lm_text_format(&text, "%s\"%s\"", joint, item->valuestring);
        else if (i == LM_MOST_OBJECTS_NAMED)
            lm_text_add(&text, " and others");
    }
    return lm_text_get(&text);
}

static bool is_set(const cJSON *value)
{
    return cJSON_IsString(value) ? *value->valuestring != 0
                                 : value && (cJSON_IsTrue(value) || value->valuedouble != 0 || value->child);
}

/* The first `wanted` that is outside any braces, or `end`. */
static const char *find_outside_braces(const char *at, const char *end, char wanted)
{
    for (int depth = 0; at < end && (depth || *at != wanted); at++)
        depth += (*at == '{') - (*at == '}');
    return at;
}

static void write_span(writer *to, const cJSON *record, const char *at, const char *end);

/* What stands between a pair of braces. */
static void write_field(writer *to, const cJSON *record, const char *at, const char *end)
{
    lm_arena *arena = to->out.arena;
    const char *mark = at + strcspn(at, ":=?*}");
    const cJSON *value = find_value(to, record, lm_copy_span(arena, at, (size_t)(mark - at)));
    bool holds = is_set(value);
    if (*mark == '=') {
        const char *word = mark + 1;
        mark = word + strcspn(word, "?}");
        holds = lm_text_equal(show(arena, value, ""), lm_copy_span(arena, word, (size_t)(mark - word)));
        if (mark == end) {
            to->fits &= holds;
            return;
        }
    }
    if (*mark == '?') {
        const char *bar = find_outside_braces(mark, end, '|');
        write_span(to, record, holds ? mark + 1 : bar + 1, holds ? bar : end);
    } else if (*mark == '*' && value) {
        for (const cJSON *item = value->child; item; item = item->next) {
            write_span(to, item, mark + 1, end);
            lm_text_add(&to->out, item->next ? ", " : "");
        }
    } else {
        to->fits &= value != NULL;
        const char *style = *mark == ':' ? lm_copy_span(arena, mark + 1, (size_t)(end - mark - 1)) : "";
        lm_text_add(&to->out, show(arena, value, style));
    }
}

/* Only the form is scanned, never a value, so a name that holds braces comes out as typed. */
static void write_span(writer *to, const cJSON *record, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '{' && lm_is_word_character(at[1])) {
            const char *close = find_outside_braces(at + 1, end, '}');
            write_field(to, record, at + 1, close);
            at = close;
        } else {
            lm_text_add_span(&to->out, at, 1);
        }
    }
}

const char *lm_warning_write_message(lm_arena *arena, lm_warning *warning)
{
    for (const char *const *form = lm_warning_table[warning->code].forms;; form++) {
        writer to = {{.arena = arena}, warning, true};
        write_span(&to, warning->evidence, *form, *form + strlen(*form));
        warning->message = lm_text_get(&to.out);
        if (to.fits || !form[1])
            return *form;
    }
}

const char *lm_warning_joined_message(lm_arena *arena, const char *first, const lm_warning *warning)
{
    return lm_format(arena, "%s%s Likewise %s", first, lm_text_ends_with(first, ".") ? "" : ".",
                     quote_objects(arena, warning, 1, false));
}
