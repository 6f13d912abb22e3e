#include "cli/project/package_json.h"

#include <string.h>

#include "core/base/json_source.h"
#include "platform/file.h"

static const char spaces[] = " \t\r\n";

static const char *after_spaces(const char *at)
{
    return at + strspn(at, spaces);
}

static const char *start_of(const char *text)
{
    return after_spaces(text + (lm_text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0));
}

/* The functions that walk the text take it to be sound JSON. */
static const char *after_string(const char *at)
{
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

static const char *after_value(const char *at)
{
    if (!strchr("{[\"", *at))
        return at + strcspn(at, ",}] \t\r\n");
    size_t depth = 0;
    do {
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = *at == '"' ? after_string(at) : at + 1;
    } while (depth);
    return at;
}

static void delete_json(void *root)
{
    cJSON_Delete(root);
}

const cJSON *lm_package_json_get(const lm_package_json *package, const char *key)
{
    const cJSON *found = NULL;
    for (const cJSON *member = package->root->child; member; member = member->next)
        found = lm_text_equal(member->string, key) ? member : found;
    return found;
}

bool lm_package_json_read(lm_arena *arena, const char *path, lm_package_json *package, lm_error *err)
{
    lm_bytes file;
    if (!lm_file_read(arena, path, &file, err) || !lm_json_source_clean(arena, path, file, err))
        return lm_error_locate(err, path);
    const char *text = (const char *)file.data;
    cJSON *root = cJSON_ParseWithOpts(start_of(text), NULL, true);
    lm_arena_defer(arena, delete_json, root);
    *package = (lm_package_json){text, root};
    if (!root)
        return lm_fail(err, path, "remove its comments and trailing commas", "npm reads only plain JSON");
    const cJSON *scripts = cJSON_IsObject(root) ? lm_package_json_get(package, "scripts") : root;
    return !scripts || cJSON_IsObject(scripts) ||
           lm_fail(err, path, "npm expects { \"scripts\": { ... } }", "%s is not an object",
                   scripts == root ? "the file" : "\"scripts\"");
}

/* Where a member lies, and how it is laid out. */
typedef struct {
    const char *gap, *colon; /* the spaces before its key, and all between that and its value */
    const char *value, *end; /* in the text */
} place;

/* `object` is where the text of the member's parent begins. */
static place place_of(lm_arena *arena, const char *object, const cJSON *parent, const cJSON *wanted)
{
    const char *before = object + 1;
    for (const cJSON *member = parent->child;; member = member->next) {
        const char *key = after_spaces(before), *key_end = after_string(key);
        const char *value = after_spaces(after_spaces(key_end) + 1), *end = after_value(value);
        if (member == wanted)
            return (place){lm_copy_span(arena, before, (size_t)(key - before)),
                           lm_copy_span(arena, key_end, (size_t)(value - key_end)), value, end};
        before = after_spaces(end) + 1;
    }
}

static place place_of_last(lm_arena *arena, const char *object, const cJSON *parent)
{
    return place_of(arena, object, parent, parent->child->prev);
}

/* One line end and the indentation after it, without blank lines. */
static const char *last_line_of(const char *gap)
{
    const char *line_end = strrchr(gap, '\n');
    return !line_end ? gap : line_end > gap && line_end[-1] == '\r' ? line_end - 1 : line_end;
}

const char *lm_package_json_member(lm_arena *arena, const char *name, const char *colon, const char *command)
{
    lm_text value = {.arena = arena};
    lm_json_write(&value, lm_json_string(arena, command));
    return lm_format(arena, "\"%s\"%s%.*s", name, colon, (int)value.length - 1, value.chars);
}

static const char *replace(lm_arena *arena, const char *text, const char *from, const char *to, const char *with)
{
    return lm_format(arena, "%.*s%s%s", (int)(from - text), text, with, to);
}

const char *lm_package_json_with_script(lm_arena *arena, const lm_package_json *package, const char *name,
                                        const char *command)
{
    const char *text = package->text, *start = start_of(text);
    const cJSON *root = package->root, *scripts = lm_package_json_get(package, "scripts");
    const place outer = scripts       ? place_of(arena, start, root, scripts)
                        : root->child ? place_of_last(arena, start, root)
                                      : (place){"", ": ", NULL, start + 1};
    if (scripts && scripts->child) {
        const place last = place_of_last(arena, outer.value, scripts);
        return replace(arena, text, last.end, last.end,
                       lm_format(arena, ",%s%s", last_line_of(last.gap),
                                 lm_package_json_member(arena, name, last.colon, command)));
    }
    /* A member of the top level is indented by one step. */
    const char *gap = last_line_of(outer.gap), *step = strchr(gap, '\n') ? strchr(gap, '\n') + 1 : "";
    const char *object =
        lm_format(arena, "{%s%s%s%s}", gap, step, lm_package_json_member(arena, name, outer.colon, command), gap);
    if (scripts)
        return replace(arena, text, outer.value, outer.end, object);
    return replace(arena, text, outer.end, outer.end,
                   lm_format(arena, "%s%s\"scripts\"%s%s", root->child ? "," : "", gap, outer.colon, object));
}
