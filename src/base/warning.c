#include "base/warning.h"

#include <string.h>

#include "base/names.h"

enum { MOST_OF_ONE_FORMAT = 5 };

/* Like warnings, kept as one. */
typedef struct {
    size_t position;     /* in the list */
    const char *opening; /* the first one's message */
    size_t siblings;     /* for a format: how many warnings of their own it has given */
} gathering;

/* Texts are joined by their terminators, so that no two lists of them give one key. */
static lm_text key_of(lm_arena *arena, const char *kind, const char *first, const char *second)
{
    lm_text key = {.arena = arena};
    lm_text_add_span(&key, kind, strlen(kind) + 1);
    lm_text_add_span(&key, first, strlen(first) + 1);
    if (second)
        lm_text_add_span(&key, second, strlen(second) + 1);
    return key;
}

static void *look_up(const lm_map *map, const char *kind, const char *first, const char *second)
{
    lm_arena scratch = {0};
    const lm_text key = key_of(&scratch, kind, first, second);
    void *found = lm_map_get(map, key.chars, key.length);
    lm_arena_release(&scratch);
    return found;
}

static void enter(lm_map *map, const char *kind, const char *first, const char *second, const void *value)
{
    lm_arena scratch = {0};
    const lm_text key = key_of(&scratch, kind, first, second);
    lm_map_put(map, key.chars, key.length, value);
    lm_arena_release(&scratch);
}

void lm_ignore(lm_ignored *ignored, const char *code, const char *object)
{
    enter(&ignored->pairs, "", code, object, "");
}

bool lm_is_ignored(const lm_ignored *ignored, const char *code, const char *object)
{
    return ignored && ignored->pairs.count &&
           (look_up(&ignored->pairs, "", code, NULL) || look_up(&ignored->pairs, "", code, object));
}

/* Notes the texts, and says whether they are new to the list. */
static bool is_first(lm_warnings *warnings, const char *kind, const char *first, const char *second)
{
    warnings->index.arena = warnings->arena;
    if (look_up(&warnings->index, kind, first, second))
        return false;
    enter(&warnings->index, kind, first, second, "");
    return true;
}

static gathering *gathering_of(lm_warnings *warnings, const char *kind, const char *first, const char *second)
{
    warnings->index.arena = warnings->arena;
    gathering *found = look_up(&warnings->index, kind, first, second);
    if (!found) {
        found = LM_NEW(warnings->arena, gathering, 1);
        found->position = LM_NONE;
        enter(&warnings->index, kind, first, second, found);
    }
    return found;
}

static bool all_are_ignored(const lm_ignored *ignored, const lm_warning *warning)
{
    if (warning->objects.count == 0 || warning->object_count > warning->objects.count)
        return lm_is_ignored(ignored, warning->code, NULL);
    for (size_t i = 0; i < warning->objects.count; i++)
        if (!lm_is_ignored(ignored, warning->code, warning->objects.items[i]))
            return false;
    return true;
}

static void append(lm_warnings *warnings, const lm_warning *warning)
{
    lm_arena *arena = warnings->arena;
    lm_warning copy = {.code = lm_copy_text(arena, warning->code),
                       .message = lm_copy_text(arena, warning->message),
                       .feature = lm_copy_text(arena, warning->feature),
                       .object_count = warning->object_count};
    for (size_t i = 0; i < warning->objects.count; i++)
        *LM_PUSH(arena, copy.objects) = lm_copy_text(arena, warning->objects.items[i]);
    *LM_PUSH(arena, *warnings) = copy;
}

void lm_warnings_add(lm_warnings *warnings, const lm_warning *warning)
{
    if (all_are_ignored(warnings->ignored, warning) || !is_first(warnings, "message", warning->code, warning->message))
        return;
    append(warnings, warning);
    gathering *group = warning->feature ? gathering_of(warnings, "feature", warning->feature, NULL) : NULL;
    if (group && group->position == LM_NONE)
        group->position = warnings->count - 1;
}

void lm_warnings_add_all(lm_warnings *warnings, const lm_warnings *more)
{
    for (size_t i = 0; i < more->count; i++)
        lm_warnings_add(warnings, &more->items[i]);
}

/* The first sentence holds what was seen. Its numbers and colours are left out, but not those in a quoted name. */
const char *lm_warning_gist(lm_arena *arena, const lm_warning *warning)
{
    if (warning->feature)
        return warning->message;
    lm_text gist = {.arena = arena};
    lm_text_format(&gist, "%s %s ", warning->code, warning->objects.count ? warning->objects.items[0] : "");
    bool quoted = false;
    for (const char *at = warning->message; *at && (quoted || !lm_text_starts_with(at, ". ")); at++) {
        quoted ^= *at == '"';
        if (!quoted && *at == '#')
            at += strspn(at + 1, "0123456789abcdef");
        else if (quoted || !strchr("0123456789+-.", *at))
            lm_text_add_span(&gist, at, 1);
    }
    return lm_text_get(&gist);
}

const char *lm_quote_objects(lm_arena *arena, lm_strings named, size_t count)
{
    lm_text text = {.arena = arena};
    for (size_t i = 0; i < named.count; i++)
        lm_text_format(&text, "%s\"%s\"", i == 0 ? "" : i + 1 == count ? " and " : ", ", named.items[i]);
    if (count > named.count)
        lm_text_format(&text, " and %zu more", count - named.count);
    return lm_text_get(&text);
}

static bool names(const lm_warning *warning, const char *object)
{
    return lm_names_find(LM_STRING_NAMES(warning->objects.items, warning->objects.count), object) != LM_NONE;
}

/* Counts the object, and says whether that changes what the message should name. */
static bool gather(lm_arena *arena, lm_warning *warning, const char *object)
{
    if (names(warning, object))
        return false;
    if (++warning->object_count <= LM_MOST_OBJECTS_NAMED)
        *LM_PUSH(arena, warning->objects) = lm_copy_text(arena, object);
    return warning->object_count <= LM_MOST_OBJECTS_NAMED + 1;
}

static void join(lm_warnings *warnings, gathering *group, const char *object)
{
    lm_warning *warning = &warnings->items[group->position];
    if (!gather(warnings->arena, warning, object))
        return;
    lm_text text = {.arena = warnings->arena};
    lm_text_format(&text, "%s%s Likewise", group->opening, lm_text_ends_with(group->opening, ".") ? "" : ".");
    for (size_t i = 1; i < warning->objects.count; i++)
        lm_text_format(&text, "%s \"%s\"", i > 1 ? "," : "", warning->objects.items[i]);
    lm_text_add(&text, warning->object_count > warning->objects.count ? " and others" : "");
    warning->message = lm_text_get(&text);
}

/* The message with the object's quoted name cut out. */
static const char *without_name(lm_arena *arena, const char *message, const char *object)
{
    const char *quoted = lm_format(arena, "\"%s\"", object);
    lm_text text = {.arena = arena};
    for (const char *at = NULL; (at = strstr(message, quoted)); message = at + strlen(quoted))
        lm_text_add_span(&text, message, (size_t)(at - message) + 1);
    lm_text_add(&text, message);
    return lm_text_get(&text);
}

static void add_or_join(lm_warnings *warnings, lm_arena *scratch, const lm_warning *warning, const char *format)
{
    const char *code = warning->code, *object = warning->objects.items[0];
    gathering *twins = gathering_of(warnings, "twins", code, without_name(scratch, warning->message, object));
    gathering *kin = gathering_of(warnings, "format", code, format);
    /* A second thing to say of one object is no flood. */
    const bool is_new_object = is_first(warnings, "object", format, object);
    if (twins->position == LM_NONE && is_new_object && kin->siblings >= MOST_OF_ONE_FORMAT)
        *twins = *kin;
    if (twins->position != LM_NONE) {
        join(warnings, twins, object);
        return;
    }
    append(warnings, warning);
    *twins = (gathering){warnings->count - 1, warnings->items[warnings->count - 1].message, kin->siblings + 1};
    *kin = *twins;
}

void lm_warn(lm_warnings *warnings, const char *code, const char *object, const char *format, ...)
{
    if (lm_is_ignored(warnings->ignored, code, object))
        return;
    lm_arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    const lm_warning warning = {.code = code,
                                .message = lm_vformat(&scratch, format, arguments),
                                .objects = {.items = &object, .count = object ? 1 : 0},
                                .object_count = object ? 1 : 0};
    va_end(arguments);
    if (!object)
        lm_warnings_add(warnings, &warning);
    else if (is_first(warnings, "message", code, warning.message))
        add_or_join(warnings, &scratch, &warning, format);
    lm_arena_release(&scratch);
}

static const char *describe_unsupported(lm_arena *arena, const lm_warning *warning)
{
    lm_text text = {.arena = arena};
    lm_text_format(&text, "not drawn: %s", warning->feature);
    for (size_t i = 0; i < warning->objects.count; i++)
        lm_text_format(&text, "%s\"%s\"", i ? ", " : ", on ", warning->objects.items[i]);
    if (warning->object_count > warning->objects.count)
        lm_text_add(&text, " and others");
    lm_text_add(&text, ". The browser's picture will differ there; measure a screenshot if that part matters");
    return lm_text_get(&text);
}

void lm_warn_unsupported(lm_warnings *warnings, const char *feature, const char *object)
{
    lm_arena *arena = warnings->arena;
    gathering *group = gathering_of(warnings, "feature", feature, NULL);
    if (group->position == LM_NONE) {
        group->position = warnings->count;
        append(warnings, &(lm_warning){.code = "unsupported", .feature = feature});
    }
    lm_warning *warning = &warnings->items[group->position];
    if ((object && gather(arena, warning, object)) || !warning->message) {
        warning->message = describe_unsupported(arena, warning);
        is_first(warnings, "message", warning->code, warning->message);
    }
}
