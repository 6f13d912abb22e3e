/* text.h: building text, and numbers to and from it. The locale is never set, so the decimal mark is a point. */
#ifndef LM_CORE_BASE_TEXT_H
#define LM_CORE_BASE_TEXT_H

#include <stdbool.h>

#include "core/base/arena.h"
#include "core/base/bytes.h"

/* Growing text or bytes. Start with `lm_text text = {.arena = arena}`; `chars` is NULL until something is added. */
typedef struct {
    lm_arena *arena;
    char *chars;
    size_t length, capacity;
} lm_text;

void lm_text_add(lm_text *text, const char *more);
void lm_text_add_span(lm_text *text, const void *more, size_t length);
void lm_text_format(lm_text *text, const char *format, ...) LM_PRINTF(2, 3);
void lm_text_add_base64(lm_text *text, lm_bytes bytes);
/* Adds `more` with control characters, direction overrides and broken UTF-8 spelt as escapes, for a terminal. */
void lm_text_add_printable(lm_text *text, const char *more);
/* A file name as JSON holds it: a byte that is not UTF-8 is spelt like \xe9, so that different names stay different. */
const char *lm_text_as_utf8(lm_arena *arena, const char *bytes);
/* The bytes of such a name again. */
char *lm_text_from_utf8(lm_arena *arena, const char *text);
/* `word` as a shell reads it back. It is printable, so a terminal shows it unchanged. */
const char *lm_shell_quote(lm_arena *arena, const char *word);
/* The text so far, terminated and never NULL. */
const char *lm_text_get(const lm_text *text);

/* The shortest decimal that reads back as the same double. */
typedef struct {
    char chars[32];
} lm_number_text;
lm_number_text lm_number_to_text(double number);
/* The same, kept in the arena. */
char *lm_format_number(lm_arena *arena, double number);

/* Reads a whole text, spaces aside, as one finite decimal number. */
bool lm_text_to_number(const char *text, double *number);

typedef LM_LIST(const char *) lm_strings;
/* The parts between separators, without the spaces around them. */
lm_strings lm_text_split(lm_arena *arena, const char *text, char separator);

/* Whether both are NULL or both spell the same. */
bool lm_text_equal(const char *a, const char *b);
bool lm_text_starts_with(const char *text, const char *start);
/* Ignores ASCII letter case, as people do with file endings. */
bool lm_text_ends_with(const char *text, const char *ending);
/* An ASCII letter, a digit or `_`. */
bool lm_is_word_character(char c);

#endif
