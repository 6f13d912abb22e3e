#include "core/base/warning.h"

#include <math.h>
#include <string.h>

#include "core/base/names.h"
#include "core/base/warning_message.h"

const lm_warning_row lm_warning_table[] = {
#define WARNING(id, name, section, ignorable, rule, evidence, ...) \
    {name, LM_IGNORE_##ignorable, (const char *const[]){__VA_ARGS__, NULL}},
#include "core/base/warning_table.def"
#undef WARNING
};

enum { MOST_OF_ONE_FORM = 5 };

/* Like warnings, kept as one. */
typedef struct {
    size_t position;     /* in the list */
    const char *opening; /* the first one's message */
    size_t siblings;     /* for a form: how many warnings of their own it has given */
} gathering;

cJSON *lm_evidence(lm_arena *arena, const lm_fact *facts, size_t count)
{
    cJSON *evidence = lm_json_object(arena);
    for (const lm_fact *fact = facts; fact < facts + count; fact++) {
        if (fact->type == LM_FACT_IS_NUMBER && isfinite(fact->number))
            lm_json_add_number(arena, evidence, fact->name, fact->number);
        else if (fact->type == LM_FACT_IS_FLAG)
            lm_json_add(arena, evidence, fact->name, lm_json_bool(arena, fact->number != 0));
        else if (fact->text)
            lm_json_add_string(arena, evidence, fact->name, fact->text);
        else if (fact->count)
            lm_json_add(arena, evidence, fact->name, lm_json_numbers(arena, fact->numbers, fact->count));
        else if (fact->json)
            lm_json_add(arena, evidence, fact->name, lm_json_copy(arena, fact->json));
    }
    return evidence;
}

/* `text` may be NULL. */
static const char *key_of(lm_arena *arena, const char *kind, lm_warning_code code, const char *text)
{
    return lm_format(arena, "%s %d%s%s", kind, (int)code, text ? " " : "", text ? text : "");
}

static void *look_up(const lm_map *map, const char *kind, lm_warning_code code, const char *text)
{
    lm_arena scratch = {0};
    void *found = lm_map_get_text(map, key_of(&scratch, kind, code, text));
    lm_arena_release(&scratch);
    return found;
}

static void enter(lm_map *map, const char *kind, lm_warning_code code, const char *text, const void *value)
{
    lm_arena scratch = {0};
    lm_map_put_text(map, key_of(&scratch, kind, code, text), value);
    lm_arena_release(&scratch);
}

void lm_ignore(lm_ignored *ignored, lm_warning_code code, const char *object)
{
    enter(&ignored->pairs, "", code, object, "");
    lm_hasher hasher;
    lm_hasher_start(&hasher);
    LM_HASH(&hasher, ignored->fingerprint);
    LM_HASH(&hasher, code);
    lm_hasher_add_text(&hasher, object);
    ignored->fingerprint = lm_hasher_result(&hasher);
}

bool lm_is_ignored(const lm_ignored *ignored, lm_warning_code code, const char *object)
{
    return ignored && ignored->pairs.count &&
           (look_up(&ignored->pairs, "", code, NULL) || look_up(&ignored->pairs, "", code, object));
}

/* Notes the text, and says whether it is new to the list. */
static bool is_first(lm_warnings *warnings, const char *kind, lm_warning_code code, const char *text)
{
    warnings->index.arena = warnings->arena;
    if (look_up(&warnings->index, kind, code, text))
        return false;
    enter(&warnings->index, kind, code, text, "");
    return true;
}

static gathering *gathering_of(lm_warnings *warnings, const char *kind, lm_warning_code code, const char *text)
{
    warnings->index.arena = warnings->arena;
    gathering *found = look_up(&warnings->index, kind, code, text);
    if (!found) {
        found = LM_NEW(warnings->arena, gathering, 1);
        found->position = LM_NONE;
        enter(&warnings->index, kind, code, text, found);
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
    lm_warning copy = {.code = warning->code,
                       .evidence = warning->evidence ? lm_json_copy(arena, warning->evidence) : NULL,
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
    gathering *group = warning->feature ? gathering_of(warnings, "feature", warning->code, warning->feature) : NULL;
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
    lm_text_format(&gist, "%d %s ", (int)warning->code, warning->objects.count ? warning->objects.items[0] : "");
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
    if (gather(warnings->arena, warning, object))
        warning->message = lm_warning_joined_message(warnings->arena, group->opening, warning);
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

static void add_or_join(lm_warnings *warnings, lm_arena *scratch, const lm_warning *warning, const char *form)
{
    const lm_warning_code code = warning->code;
    const char *object = warning->objects.items[0];
    gathering *twins = gathering_of(warnings, "twins", code, without_name(scratch, warning->message, object));
    gathering *kin = gathering_of(warnings, "form", code, form);
    /* A second thing to say of one object is no flood. */
    const bool is_new_object = is_first(warnings, "object", code, lm_format(scratch, "%s %s", form, object));
    if (twins->position == LM_NONE && is_new_object && kin->siblings >= MOST_OF_ONE_FORM)
        *twins = *kin;
    if (twins->position != LM_NONE) {
        join(warnings, twins, object);
        return;
    }
    append(warnings, warning);
    *twins = (gathering){warnings->count - 1, warnings->items[warnings->count - 1].message, kin->siblings + 1};
    *kin = *twins;
}

void lm_warn(lm_warnings *warnings, lm_warning_code code, const char *object, const cJSON *evidence)
{
    if (lm_is_ignored(warnings->ignored, code, object))
        return;
    lm_arena scratch = {0};
    const size_t count = object ? 1 : 0;
    lm_warning warning = {code, evidence, .objects = {.items = &object, .count = count}, .object_count = count};
    const char *form = lm_warning_write_message(&scratch, &warning);
    if (!object)
        lm_warnings_add(warnings, &warning);
    else if (is_first(warnings, "message", code, warning.message))
        add_or_join(warnings, &scratch, &warning, form);
    lm_arena_release(&scratch);
}

void lm_warn_of_facts(lm_warnings *warnings, lm_warning_code code, const char *object, const lm_fact *facts,
                      size_t count)
{
    lm_arena scratch = {0};
    lm_warn(warnings, code, object, lm_evidence(&scratch, facts, count));
    lm_arena_release(&scratch);
}

void lm_warn_of_objects(lm_warnings *warnings, lm_warning_code code, lm_strings objects, const cJSON *evidence)
{
    lm_arena scratch = {0};
    lm_warning warning = {.code = code, .evidence = evidence};
    lm_map seen = {.arena = &scratch};
    for (size_t i = 0; i < objects.count; i++) {
        if (!lm_map_get_text(&seen, objects.items[i]))
            gather(&scratch, &warning, objects.items[i]);
        lm_map_put_text(&seen, objects.items[i], "");
    }
    lm_warning_write_message(&scratch, &warning);
    lm_warnings_add(warnings, &warning);
    lm_arena_release(&scratch);
}

void lm_warn_unsupported(lm_warnings *warnings, const char *feature, const char *object)
{
    lm_arena *arena = warnings->arena;
    gathering *group = gathering_of(warnings, "feature", LM_WARNING_UNSUPPORTED, feature);
    if (group->position == LM_NONE) {
        group->position = warnings->count;
        append(warnings, &(lm_warning){.code = LM_WARNING_UNSUPPORTED, .feature = feature});
    }
    lm_warning *warning = &warnings->items[group->position];
    if ((object && gather(arena, warning, object)) || !warning->message) {
        warning->evidence = LM_EVIDENCE(arena, LM_FACT_TEXT("feature", feature));
        lm_warning_write_message(arena, warning);
        is_first(warnings, "message", warning->code, warning->message);
    }
}
