/* cursor.h: a place in a JSON document. It is small, is passed by value, and can always say where it is.
 * Each reader returns its value or, after recording a failure, a harmless one; check `err` before relying on it. */
#ifndef LM_CORE_BASE_CURSOR_H
#define LM_CORE_BASE_CURSOR_H

#include "core/base/document.h"
#include "core/base/names.h"

typedef struct {
    const lm_document *document; /* NULL for a value that came from no file */
    const cJSON *node;           /* NULL where the key or item is absent */
    const cJSON *parent;
    const char *key; /* in an object */
} lm_cursor;

lm_cursor lm_cursor_root(const lm_document *document);
/* Absent unless `object` is an object with this key. */
lm_cursor lm_cursor_key(lm_cursor object, const char *key);
lm_cursor lm_cursor_first(lm_cursor container);
lm_cursor lm_cursor_next(lm_cursor item);
/* Walks an array's items or an object's members. cJSON keeps lists, so there is no indexing. */
#define LM_EACH(item, container) \
    for (lm_cursor item = lm_cursor_first(container); (item).node; (item) = lm_cursor_next(item))
size_t lm_cursor_count(lm_cursor container);

/* In an object whose keys are the user's own names, a string under "comment" is no entry. */
bool lm_cursor_is_comment(lm_cursor member);
#define LM_EACH_ENTRY(entry, object) \
    LM_EACH (entry, object)          \
        if (!lm_cursor_is_comment(entry))

/* Whether there is a value other than null. */
static inline bool lm_cursor_given(lm_cursor at)
{
    return at.node && !cJSON_IsNull(at.node);
}

const char *lm_cursor_place(lm_arena *arena, lm_cursor at);
/* These record a failure at the cursor and return false. */
bool lm_fail_at(lm_error *err, lm_cursor at, const char *hint, const char *format, ...) LM_PRINTF(4, 5);
/* `expected` reads like "a number"; the message adds what was found. */
bool lm_fail_type(lm_error *err, lm_cursor at, const char *expected);
bool lm_fail_unknown_at(lm_error *err, lm_cursor at, const char *kind, const char *typed, lm_names names);
/* Gives the cursor's place to a failure that has none. */
bool lm_error_locate_at(lm_error *err, lm_cursor at);

/* An absent value is a failure for these. Strings are borrowed from the document. */
bool lm_cursor_is_object(lm_cursor at, lm_error *err);
bool lm_cursor_is_array(lm_cursor at, lm_error *err);
double lm_cursor_number(lm_cursor at, lm_error *err);
double lm_cursor_number_in(lm_cursor at, double min, double max, lm_error *err);
size_t lm_cursor_whole(lm_cursor at, size_t min, size_t max, lm_error *err);
bool lm_cursor_bool(lm_cursor at, lm_error *err);
const char *lm_cursor_string(lm_cursor at, lm_error *err);
int lm_cursor_choice(lm_cursor at, const lm_choices *choices, lm_error *err);
/* An array of exactly `count` numbers. */
bool lm_cursor_numbers(lm_cursor at, double *numbers, size_t count, lm_error *err);

/* An absent or null value gives the fallback; a wrong type is still a failure. */
double lm_cursor_number_or(lm_cursor at, double fallback, lm_error *err);
bool lm_cursor_bool_or(lm_cursor at, bool fallback, lm_error *err);
const char *lm_cursor_string_or(lm_cursor at, const char *fallback, lm_error *err);

/* Reads one object and remembers the keys asked for, so that closing it catches a misspelt one. */
typedef struct {
    lm_cursor object;
    lm_error *err;
    const char *asked[128];
    size_t asked_count;
} lm_fields;

/* Fails unless the cursor is at an object. */
bool lm_fields_open(lm_fields *fields, lm_cursor object, lm_error *err);
lm_cursor lm_fields_get(lm_fields *fields, const char *key);
/* Fails on a key never asked for; "comment" and "$schema" may stand anywhere. Returns whether all went well. */
bool lm_fields_close(lm_fields *fields);

/* Checks the "lookmeter" key that starts each of our files. */
enum { LM_FORMAT_VERSION = 1 };
bool lm_fields_check_version(lm_fields *fields);

#endif
