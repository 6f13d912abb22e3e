#include "core/base/cursor.h"

#include <assert.h>
#include <math.h>

#include "core/base/text.h"

lm_cursor lm_cursor_root(const lm_document *document)
{
    return (lm_cursor){.document = document, .node = document->root};
}

lm_cursor lm_cursor_key(lm_cursor object, const char *key)
{
    const cJSON *node = cJSON_IsObject(object.node) ? cJSON_GetObjectItemCaseSensitive(object.node, key) : NULL;
    return (lm_cursor){object.document, node, object.node ? object.node : object.parent, key};
}

lm_cursor lm_cursor_first(lm_cursor container)
{
    const cJSON *node = container.node ? container.node->child : NULL;
    return (lm_cursor){container.document, node, container.node, node ? node->string : NULL};
}

lm_cursor lm_cursor_next(lm_cursor item)
{
    const cJSON *node = item.node ? item.node->next : NULL;
    return (lm_cursor){item.document, node, item.parent, node ? node->string : NULL};
}

bool lm_cursor_is_comment(lm_cursor member)
{
    return lm_text_equal(member.key, "comment") && cJSON_IsString(member.node);
}

size_t lm_cursor_count(lm_cursor container)
{
    return (size_t)cJSON_GetArraySize(container.node);
}

const char *lm_cursor_place(lm_arena *arena, lm_cursor at)
{
    return at.document ? lm_document_place(arena, at.document, at.node ? at.node : at.parent) : NULL;
}

bool lm_error_locate_at(lm_error *err, lm_cursor at)
{
    if (!lm_failed(err) || err->place[0])
        return false;
    lm_arena scratch = {0};
    lm_error_locate(err, lm_cursor_place(&scratch, at));
    lm_arena_release(&scratch);
    return false;
}

bool lm_fail_at(lm_error *err, lm_cursor at, const char *hint, const char *format, ...)
{
    if (lm_failed(err))
        return false;
    va_list arguments;
    va_start(arguments, format);
    lm_vfail(err, LM_BAD_INPUT, NULL, hint, format, arguments);
    va_end(arguments);
    return lm_error_locate_at(err, at);
}

bool lm_fail_unknown_at(lm_error *err, lm_cursor at, const char *kind, const char *typed, lm_names names)
{
    if (lm_failed(err))
        return false;
    lm_fail_unknown(err, NULL, kind, typed, names);
    return lm_error_locate_at(err, at);
}

static const char *describe(lm_arena *arena, const cJSON *node)
{
    if (cJSON_IsString(node))
        return lm_format(arena, "the text \"%.60s\"", node->valuestring);
    if (cJSON_IsNumber(node))
        return lm_format(arena, "the number %g", node->valuedouble);
    if (cJSON_IsArray(node))
        return lm_format(arena, "a list of %d", cJSON_GetArraySize(node));
    if (cJSON_IsBool(node))
        return cJSON_IsTrue(node) ? "true" : "false";
    return cJSON_IsObject(node) ? "an object" : "null";
}

/* A required key is most often missing because it is misspelt. */
static void fail_missing(lm_arena *arena, lm_cursor at, const char *expected, lm_error *err)
{
    const char *key = at.key ? at.key : "value";
    const char *hint = lm_format(arena, "add \"%s\", as %s", key, expected);
    for (const cJSON *other = cJSON_IsObject(at.parent) ? at.parent->child : NULL; other; other = other->next)
        if (lm_names_nearest(LM_STRING_NAMES(&key, 1), other->string))
            hint = lm_format(arena, "did you mean \"%s\" where it says \"%s\"?", key, other->string);
    lm_fail_at(err, at, hint, "\"%s\" is missing", key);
}

bool lm_fail_type(lm_error *err, lm_cursor at, const char *expected)
{
    if (lm_failed(err))
        return false;
    lm_arena scratch = {0};
    if (at.node) {
        const char *text = cJSON_GetStringValue(at.node);
        double number = 0;
        const bool quoted =
            text && (lm_text_to_number(text, &number) || lm_text_equal(text, "true") || lm_text_equal(text, "false"));
        lm_fail_at(err, at, lm_format(&scratch, "give %s%s", expected, quoted ? ", without quotes" : ""),
                   "expected %s, found %s", expected, describe(&scratch, at.node));
    } else {
        fail_missing(&scratch, at, expected, err);
    }
    lm_arena_release(&scratch);
    return false;
}

bool lm_cursor_is_object(lm_cursor at, lm_error *err)
{
    return cJSON_IsObject(at.node) || lm_fail_type(err, at, "an object in { }");
}

bool lm_cursor_is_array(lm_cursor at, lm_error *err)
{
    return cJSON_IsArray(at.node) || lm_fail_type(err, at, "a list in [ ]");
}

double lm_cursor_number(lm_cursor at, lm_error *err)
{
    if (at.node && cJSON_IsNumber(at.node))
        return at.node->valuedouble;
    lm_fail_type(err, at, "a number");
    return 0;
}

double lm_cursor_number_in(lm_cursor at, double min, double max, lm_error *err)
{
    const double number = lm_cursor_number(at, err);
    if (number >= min && number <= max)
        return number;
    if (isinf(max))
        lm_fail_at(err, at, "give a number in that range", "%.15g is below the least allowed, %.15g", number, min);
    else
        lm_fail_at(err, at, "give a number in that range", "%.15g is not between %.15g and %.15g", number, min, max);
    return min;
}

size_t lm_cursor_whole(lm_cursor at, size_t min, size_t max, lm_error *err)
{
    const double largest_exact = 0x1p53;
    const double number = lm_cursor_number_in(at, (double)min, fmin((double)max, largest_exact), err);
    if (number != floor(number))
        lm_fail_type(err, at, "a whole number");
    return (size_t)number;
}

bool lm_cursor_bool(lm_cursor at, lm_error *err)
{
    return cJSON_IsBool(at.node) ? cJSON_IsTrue(at.node) : lm_fail_type(err, at, "true or false");
}

const char *lm_cursor_string(lm_cursor at, lm_error *err)
{
    if (at.node && cJSON_IsString(at.node))
        return at.node->valuestring;
    lm_fail_type(err, at, "text in double quotes");
    return "";
}

int lm_cursor_choice(lm_cursor at, const lm_choices *choices, lm_error *err)
{
    int value = choices->items[0].value;
    const char *typed = lm_cursor_string(at, err);
    if (!lm_failed(err) && !lm_choices_parse(choices, typed, &value, err))
        lm_error_locate_at(err, at);
    return value;
}

bool lm_cursor_numbers(lm_cursor at, double *numbers, size_t count, lm_error *err)
{
    if (!cJSON_IsArray(at.node) || lm_cursor_count(at) != count) {
        lm_arena scratch = {0};
        lm_fail_type(err, at, lm_format(&scratch, "a list of %zu numbers", count));
        lm_arena_release(&scratch);
        return false;
    }
    LM_EACH (item, at)
        *numbers++ = lm_cursor_number(item, err);
    return !lm_failed(err);
}

double lm_cursor_number_or(lm_cursor at, double fallback, lm_error *err)
{
    return lm_cursor_given(at) ? lm_cursor_number(at, err) : fallback;
}

bool lm_cursor_bool_or(lm_cursor at, bool fallback, lm_error *err)
{
    return lm_cursor_given(at) ? lm_cursor_bool(at, err) : fallback;
}

const char *lm_cursor_string_or(lm_cursor at, const char *fallback, lm_error *err)
{
    return lm_cursor_given(at) ? lm_cursor_string(at, err) : fallback;
}

bool lm_fields_open(lm_fields *fields, lm_cursor object, lm_error *err)
{
    fields->object = object;
    fields->err = err;
    fields->asked_count = 0;
    return lm_cursor_is_object(object, err);
}

lm_cursor lm_fields_get(lm_fields *fields, const char *key)
{
    assert(fields->asked_count < LM_COUNT(fields->asked));
    fields->asked[fields->asked_count++] = key;
    return lm_cursor_key(fields->object, key);
}

bool lm_fields_close(lm_fields *fields)
{
    if (lm_failed(fields->err))
        return false;
    const lm_names asked = LM_STRING_NAMES(fields->asked, fields->asked_count);
    LM_EACH (member, fields->object) {
        const bool is_note = lm_text_equal(member.key, "comment") || lm_text_equal(member.key, "$schema");
        if (!is_note && lm_names_find(asked, member.key) == LM_NONE)
            return lm_fail_unknown_at(fields->err, member, "key", member.key, asked);
    }
    return true;
}

bool lm_fields_check_version(lm_fields *fields)
{
    const lm_cursor at = lm_fields_get(fields, "lookmeter");
    if (!at.node || !cJSON_IsNumber(at.node))
        return lm_fail_type(fields->err, at, "the format's version, 1");
    if (at.node->valuedouble != LM_FORMAT_VERSION)
        return lm_fail_at(fields->err, at,
                          "write \"lookmeter\": 1, or install the newer lookmeter that wrote this file",
                          "format %g is not known to this lookmeter", at.node->valuedouble);
    return true;
}
