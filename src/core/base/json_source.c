#include "core/base/json_source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/limits.h"
#include "core/base/text.h"

/* cJSON reads no more of a number than this. */
enum { LONGEST_NUMBER = 63 };

typedef struct {
    lm_arena *arena;
    const char *path;
    const char *start, *end;
    const char *at;
    char *out; /* where the cleaned text goes on */
    lm_error *err;
} scanner;

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static bool fail(const scanner *s, const char *at, const char *hint, const char *message)
{
    size_t line = 1, column = 1;
    for (const char *c = s->start; c < at; c++) {
        line += ends_line(c);
        column = ends_line(c) ? 1 : column + ((*c & 0xc0) != 0x80);
    }
    return lm_fail(s->err, lm_format(s->arena, "%s:%zu:%zu", s->path, line, column), hint, "%s", message);
}

static void copy(scanner *s, size_t length)
{
    memcpy(s->out, s->at, length);
    s->out += length;
    s->at += length;
}

static void drop_until(scanner *s, const char *end)
{
    for (; s->at < end; s->at++)
        if (ends_line(s->at))
            *s->out++ = '\n';
}

/* Passes spaces and comments. No-break spaces count, since they come with text copied from a web page. */
static bool skip_blank(scanner *s)
{
    for (;;) {
        const char *at = s->at;
        if (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r') {
            drop_until(s, at + 1);
        } else if (at[0] == '\xc2' && at[1] == '\xa0') {
            s->at += 2;
        } else if (at[0] == '/' && at[1] == '/') {
            s->at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = strstr(at + 2, "*/");
            if (!close)
                return fail(s, at, "end it with */", "this comment is never closed");
            drop_until(s, close + 2);
        } else {
            return true;
        }
    }
}

static bool fail_expecting(const scanner *s, const char *expected, const char *hint)
{
    const char *at = s->at;
    if (at == s->end)
        return fail(s, at, "a closing bracket is missing, or the file was cut short",
                    lm_format(s->arena, "the file ends where %s should be", expected));
    if (*at == '\'' || *at == '`' || lm_text_starts_with(at, "\u201c") || lm_text_starts_with(at, "\u201d"))
        hint = "JSON uses straight double quotes: \"like this\"";
    else if (*at == '#')
        hint = "put a colour in double quotes; start a comment with //";
    else if (lm_text_starts_with(at, "<<<<<<<"))
        hint = "resolve the merge conflict";
    const size_t word = strcspn(at + 1, " \t\r\n,:]}") + 1;
    return fail(s, at, hint,
                lm_format(s->arena, "expected %s, found %.*s", expected, (int)(word < 24 ? word : 24), at));
}

/* The code unit of a \uXXXX escape, or -1. */
static long escaped_unit(const char *at)
{
    char digits[5] = {0};
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)at[2 + i]))
            return -1;
        digits[i] = at[2 + i];
    }
    return strtol(digits, NULL, 16);
}

/* The length of a sound escape, or 0. */
static size_t escape_length(const char *at)
{
    if (at[1] && strchr("\"\\/bfnrt", at[1]))
        return 2;
    const long unit = escaped_unit(at);
    if (unit >= 0xd800 && unit < 0xdc00)
        return (escaped_unit(at + 6) & ~0x3ffL) == 0xdc00 ? 12 : 0;
    return unit > 0 && (unit < 0xdc00 || unit > 0xdfff) ? 6 : 0;
}

static bool scan_string(scanner *s)
{
    const char *at = s->at + 1;
    while (*at != '"') {
        if (!*at || *at == '\n' || *at == '\r')
            return fail(s, s->at,
                        at == s->end ? "the file may have been cut short"
                                     : "add the closing quote; write \\n for a line break",
                        "this string is not closed on its line");
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t length = 1;
        if (*at == '\\')
            length = (utf8proc_ssize_t)escape_length(at);
        else if (*at & 0x80)
            length = utf8proc_iterate((const utf8proc_uint8_t *)at, s->end - at, &code);
        if (length == 0)
            return fail(s, at, "write \\\\ for a backslash, and / in paths", "this escape is not a character");
        if (length < 0)
            return fail(s, at, "save the file as UTF-8", "this text is not UTF-8");
        at += length;
    }
    copy(s, (size_t)(at + 1 - s->at));
    return true;
}

static const char *after_digits(const char *at)
{
    while (*at >= '0' && *at <= '9')
        at++;
    return at;
}

/* JavaScript's spellings .5, 5. and +5 mean one thing, so they pass. */
static bool scan_number(scanner *s)
{
    const char *digits = s->at + (*s->at == '-' || *s->at == '+');
    const char *whole_end = after_digits(digits);
    const char *end = *whole_end == '.' ? after_digits(whole_end + 1) : whole_end;
    if (whole_end == digits && end - whole_end < 2)
        return fail_expecting(s, "a number", "write it like 12, -0.5 or 1e-3");
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        end = isdigit((unsigned char)*exponent) ? after_digits(exponent) : end;
    }
    if (digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X'))
        return fail(s, s->at, "put a colour in double quotes: \"0xffc98a\"", "JSON has no hexadecimal numbers");
    if (digits[0] == '0' && whole_end - digits > 1)
        return fail(s, s->at, "drop the zero; the decimal mark is a point", "a number may not start with 0");
    if (end - s->at >= LONGEST_NUMBER)
        return fail(s, s->at, "17 digits hold any double", "this number has too many digits");
    s->at += *s->at == '+';
    if (*s->at == '.')
        *s->out++ = '0';
    copy(s, (size_t)(end - s->at));
    return true;
}

static bool scan_value(scanner *s, int depth);

static bool scan_key(scanner *s, bool after_number)
{
    if (*s->at != '"')
        return fail_expecting(s, "a key in double quotes",
                              after_number && isdigit((unsigned char)*s->at)
                                  ? "the decimal mark is a point, not a comma"
                                  : "write members as \"key\": value");
    if (!scan_string(s) || !skip_blank(s))
        return false;
    if (*s->at != ':')
        return fail_expecting(s, "a colon", "write members as \"key\": value");
    copy(s, 1);
    return skip_blank(s);
}

static bool scan_container(scanner *s, int depth)
{
    if (depth >= LM_MAX_JSON_DEPTH)
        return fail(s, s->at, "flatten the file",
                    lm_format(s->arena, "nesting passes the limit of %d levels", LM_MAX_JSON_DEPTH));
    const char close = *s->at == '{' ? '}' : ']';
    char *comma = NULL;
    copy(s, 1);
    while (skip_blank(s) && *s->at != close) {
        if (close == '}' && !scan_key(s, comma && isdigit((unsigned char)comma[-1])))
            return false;
        if (!scan_value(s, depth + 1) || !skip_blank(s))
            return false;
        comma = *s->at == ',' ? s->out : NULL;
        if (comma)
            copy(s, 1);
        else if (*s->at != close)
            return fail_expecting(s, close == '}' ? "a comma or }" : "a comma or ]",
                                  "a comma or a closing bracket is missing before this");
    }
    if (lm_failed(s->err))
        return false;
    if (comma)
        *comma = ' ';
    copy(s, 1);
    return true;
}

static bool scan_value(scanner *s, int depth)
{
    const char first = *s->at;
    if (first == '{' || first == '[')
        return scan_container(s, depth);
    if (first == '"')
        return scan_string(s);
    if (isdigit((unsigned char)first) || first == '-' || first == '+' || first == '.')
        return scan_number(s);
    static const char *const words[] = {"true", "false", "null"};
    for (size_t i = 0; i < LM_COUNT(words); i++) {
        if (lm_text_starts_with(s->at, words[i])) {
            copy(s, strlen(words[i]));
            return true;
        }
    }
    return fail_expecting(s, "a value", "text goes in double quotes; true, false and null are lower case");
}

static bool scan_file(scanner *s)
{
    if (memchr(s->start, 0, (size_t)(s->end - s->start)))
        return lm_fail(s->err, s->path, "if it is UTF-16 text, save it as UTF-8",
                       "this is not UTF-8 JSON: it holds zero bytes");
    if (lm_text_starts_with(s->at, "\xef\xbb\xbf"))
        s->start = s->at += 3;
    if (!skip_blank(s))
        return false;
    if (s->at == s->end)
        return lm_fail(s->err, s->path, "it should hold a JSON object", "the file is empty");
    if (lm_text_starts_with(s->at, "version https://git-lfs"))
        return lm_fail(s->err, s->path, "run: git lfs pull", "this is a Git LFS pointer, not the file itself");
    if (!scan_value(s, 0) || !skip_blank(s))
        return false;
    return s->at == s->end ||
           fail_expecting(s, "the end of the file", "look for a closing bracket too many above this");
}

const char *lm_json_source_clean(lm_arena *arena, const char *path, lm_bytes bytes, lm_error *err)
{
    lm_arena scratch = {0};
    const char *source = lm_copy_span(&scratch, (const char *)bytes.data, bytes.size);
    /* Only ".5" grows, by one byte in two. */
    char *cleaned = lm_alloc(arena, bytes.size + bytes.size / 2 + 1, 1);
    scanner s = {&scratch, path, source, source + bytes.size, source, cleaned, err};
    const bool done = scan_file(&s);
    lm_arena_release(&scratch);
    return done ? cleaned : NULL;
}

size_t lm_json_source_line_of_value(const char *text, size_t values_before)
{
    size_t line = 1;
    for (const char *at = text; *at;) {
        if (strchr("\n ,:]}", *at)) {
            line += *at++ == '\n';
            continue;
        }
        if (*at == '"') {
            for (at++; *at != '"'; at++)
                at += *at == '\\';
            at++;
        } else {
            at += *at == '{' || *at == '[' ? 1 : strcspn(at, "\n ,]}");
        }
        const bool is_key = at[strspn(at, "\n")] == ':';
        if (!is_key && values_before-- == 0)
            break;
    }
    return line;
}
