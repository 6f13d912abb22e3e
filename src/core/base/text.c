#include "core/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

/* Returns where `length` more bytes and a terminator may be written. */
static char *extend(lm_text *text, size_t length)
{
    if (!text->chars || text->length + length >= text->capacity) {
        text->capacity = 2 * text->length + length + 64;
        char *larger = lm_alloc(text->arena, text->capacity, 1);
        if (text->chars)
            memcpy(larger, text->chars, text->length);
        text->chars = larger;
    }
    char *end = text->chars + text->length;
    text->length += length;
    end[length] = '\0';
    return end;
}

void lm_text_add_span(lm_text *text, const void *more, size_t length)
{
    if (length > 0)
        memcpy(extend(text, length), more, length);
}

void lm_text_add(lm_text *text, const char *more)
{
    lm_text_add_span(text, more, strlen(more));
}

void lm_text_add_base64(lm_text *text, lm_bytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *out = extend(text, (bytes.size + 2) / 3 * 4);
    for (size_t at = 0; at < bytes.size; at += 3, out += 4) {
        const bool two = at + 1 < bytes.size, three = at + 2 < bytes.size;
        const int bits = bytes.data[at] << 16 | (two ? bytes.data[at + 1] << 8 : 0) | (three ? bytes.data[at + 2] : 0);
        out[0] = digits[bits >> 18];
        out[1] = digits[bits >> 12 & 63];
        out[2] = (char)(two ? digits[bits >> 6 & 63] : '=');
        out[3] = (char)(three ? digits[bits & 63] : '=');
    }
}

void lm_text_format(lm_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0)
        lm_out_of_memory();
    va_start(arguments, format);
    vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
    va_end(arguments);
}

static bool steers_terminal(utf8proc_int32_t code)
{
    const utf8proc_category_t category = utf8proc_category(code);
    const bool sets_direction = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
           sets_direction;
}

void lm_text_add_printable(lm_text *text, const char *more)
{
    const char *end = more + strlen(more);
    while (more < end) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)more, end - more, &code);
        if (size < 0)
            lm_text_format(text, "\\x%02x", (unsigned char)*more);
        else if (steers_terminal(code))
            lm_text_format(text, code < 0x80 ? "\\x%02x" : "\\u%04x", (unsigned)code);
        else
            lm_text_add_span(text, more, (size_t)size);
        more += size < 0 ? 1 : size;
    }
}

const char *lm_text_as_utf8(lm_arena *arena, const char *bytes)
{
    lm_text text = {.arena = arena};
    for (const char *end = bytes + strlen(bytes); bytes < end;) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)bytes, end - bytes, &code);
        if (size < 0)
            lm_text_format(&text, "\\x%02x", (unsigned char)*bytes);
        else
            lm_text_add_span(&text, bytes, (size_t)size);
        bytes += size < 0 ? 1 : size;
    }
    return lm_text_get(&text);
}

char *lm_text_from_utf8(lm_arena *arena, const char *text)
{
    char *bytes = lm_copy_text(arena, text), *out = bytes;
    while (*text) {
        const bool spelt = lm_text_starts_with(text, "\\x") && strspn(text + 2, "89abcdef") >= 1 &&
                           strspn(text + 3, "0123456789abcdef") >= 1;
        if (spelt)
            *out++ = (char)strtol((char[]){text[2], text[3], '\0'}, NULL, 16);
        else
            *out++ = *text;
        text += spelt ? 4 : 1;
    }
    *out = '\0';
    return bytes;
}

const char *lm_text_get(const lm_text *text)
{
    return text->chars ? text->chars : "";
}

lm_number_text lm_number_to_text(double number)
{
    lm_number_text text;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text.chars, sizeof text.chars, "%.*g", digits, number == 0 ? 0.0 : number);
        if (strtod(text.chars, NULL) == number)
            break;
    }
    return text;
}

char *lm_format_number(lm_arena *arena, double number)
{
    return lm_copy_text(arena, lm_number_to_text(number).chars);
}

bool lm_text_to_number(const char *text, double *number)
{
    if (strpbrk(text, "xX"))
        return false;
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || end[strspn(end, " \t\r\n")] != '\0' || !isfinite(value))
        return false;
    *number = value;
    return true;
}

lm_strings lm_text_split(lm_arena *arena, const char *text, char separator)
{
    lm_strings parts = {0};
    for (;;) {
        const char *next = strchrnul(text, separator);
        const char *end = next;
        while (text < end && isspace((unsigned char)*text))
            text++;
        while (end > text && isspace((unsigned char)end[-1]))
            end--;
        *LM_PUSH(arena, parts) = lm_copy_span(arena, text, (size_t)(end - text));
        if (!*next)
            return parts;
        text = next + 1;
    }
}

bool lm_text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool lm_text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool lm_text_ends_with(const char *text, const char *ending)
{
    const size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(text + length - ending_length, ending) == 0;
}

const char *lm_shell_quote(lm_arena *arena, const char *word)
{
    bool plain = word[0] && word[0] != '=';
    for (const char *c = word; *c; c++)
        plain &= isalnum((unsigned char)*c) || strchr("_-+=.,/:@%", *c);
    if (plain)
        return word;
    lm_text printable = {.arena = arena}, quoted = {.arena = arena};
    lm_text_add_printable(&printable, word);
    const bool needs_escapes = !lm_text_equal(lm_text_get(&printable), word);
    lm_text_add(&quoted, needs_escapes ? "$'" : "'");
    for (const unsigned char *c = (const unsigned char *)word; *c; c++) {
        if (needs_escapes && (!isprint(*c) || *c == '\'' || *c == '\\'))
            lm_text_format(&quoted, "\\%03o", *c);
        else if (*c == '\'')
            lm_text_add(&quoted, "'\\''");
        else
            lm_text_add_span(&quoted, c, 1);
    }
    lm_text_add(&quoted, "'");
    return lm_text_get(&quoted);
}

bool lm_is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}
