#include "core/expr/lexer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "core/base/text.h"

typedef struct {
    const char *typed, *meaning;
} spelling;

/* Longer signs come first. JavaScript's === and !== mean what == and != do. */
static const spelling signs[] = {
    {"===", "=="}, {"!==", "!="}, {"==", "=="}, {"!=", "!="}, {"<=", "<="}, {">=", ">="}, {"&&", "&&"},
    {"||", "||"},  {"^^", "^^"},  {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},   {"%", "%"},
    {"<", "<"},    {">", ">"},    {"!", "!"},   {"?", "?"},   {":", ":"},   {"(", "("},   {")", ")"},
    {"[", "["},    {"]", "]"},    {",", ","},   {".", "."},
};

/* What people bring from other languages and from word processors, and the way out. */
static const spelling strangers[] = {
    {"**", "write pow(x, y) for a power"},
    {"^", "write pow(x, y) for a power"},
    {"=>", "did you mean \">=\"?"},
    {"=<", "did you mean \"<=\"?"},
    {"=", "did you mean \"==\"?"},
    {"&", "did you mean \"&&\"?"},
    {"|", "did you mean \"||\"?"},
    {"#", "put a colour in quotes, as in '#ffc98a'"},
    {";", "an expression is one value, with no semicolon"},
    {"‘", "use straight quotes"},
    {"’", "use straight quotes"},
    {"“", "use straight quotes"},
    {"”", "use straight quotes"},
    {"−", "did you mean \"-\"?"},
    {"–", "did you mean \"-\"?"},
    {"×", "did you mean \"*\"?"},
    {"≥", "did you mean \">=\"?"},
    {"≤", "did you mean \"<=\"?"},
};

static const spelling *find_spelling(const spelling *table, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].typed[0] == text[0] && lm_text_starts_with(text, table[i].typed))
            return &table[i];
    return NULL;
}

/* Broken UTF-8 reads as one replacement character. */
static size_t read_character(const char *text, utf8proc_int32_t *code)
{
    const utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), code);
    if (size > 0)
        return (size_t)size;
    *code = *text ? 0xfffd : 0;
    return 1;
}

static size_t space_length(const char *text)
{
    for (size_t length = 0;;) {
        utf8proc_int32_t code = 0;
        const size_t size = read_character(text + length, &code);
        if (!isspace((unsigned char)text[length]) && utf8proc_category(code) != UTF8PROC_CATEGORY_ZS)
            return length;
        length += size;
    }
}

size_t lm_name_length(const char *text)
{
    for (size_t length = 0;;) {
        utf8proc_int32_t code = 0;
        const size_t size = read_character(text + length, &code);
        const utf8proc_category_t category = utf8proc_category(code);
        const bool starts = code == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO);
        const bool continues = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ND;
        if (!starts && !(continues && length > 0))
            return length;
        length += size;
    }
}

bool lm_keyword_value(const char *name, lm_value *value)
{
    const bool is_null = strcmp(name, "null") == 0, is_true = strcmp(name, "true") == 0;
    *value = is_null ? (lm_value){.type = LM_NULL} : lm_value_bool(is_true);
    return is_null || is_true || strcmp(name, "false") == 0;
}

/* Each of these returns the length of its token, or 0 after a failure. */

static size_t read_hex_color(const char *text, lm_value *value, lm_error *err)
{
    const size_t length = 1 + lm_name_length(text + 1);
    if (length != strlen("0xffc98a") || strspn(text + 2, "0123456789abcdefABCDEF") != length - 2)
        return lm_fail(err, NULL, "give 6 hexadecimal digits, as in 0xffc98a", "0x starts a colour, and this is none");
    *value = lm_value_color(lm_rgb_from_hex((unsigned)strtoul(text, NULL, 16)));
    return length;
}

static size_t read_number(const char *text, lm_value *value, lm_error *err)
{
    if (text[0] == '0' && tolower((unsigned char)text[1]) == 'x')
        return read_hex_color(text, value, err);
    if (text[0] == '0' && isdigit((unsigned char)text[1]))
        return lm_fail(err, NULL, "leave the zero out", "a number with a leading zero would be octal in GLSL");
    char *end = NULL;
    *value = lm_value_number(strtod(text, &end));
    if (!isfinite(value->number))
        return lm_fail(err, NULL, "use a number below 1e308", "the number is too large");
    if (tolower((unsigned char)*end) == 'f' && lm_name_length(end) == 1)
        end++;
    if (lm_name_length(end) > 0 || *end == '.')
        return lm_fail(err, NULL, "write numbers like 2, 0.5 or 1e3, with no unit, and products like 2 * x",
                       "the number runs into other characters");
    return (size_t)(end - text);
}

static size_t read_string(lm_arena *arena, const char *text, lm_value *value, lm_error *err)
{
    static const char escapes[] = "\\'\"nt", meanings[] = "\\'\"\n\t";
    lm_text string = {.arena = arena};
    size_t at = 1;
    for (; text[at] != text[0]; at++) {
        if (!text[at] || (text[at] == '\\' && !text[at + 1]))
            return lm_fail(err, NULL, "end it with the quote that it starts with", "the string is never closed");
        const char *character = &text[at];
        if (*character == '\\') {
            const char *escape = strchr(escapes, text[++at]);
            if (!escape)
                return lm_fail(err, NULL, "the escapes are \\\\, \\', \\\", \\n and \\t",
                               "the string has an unknown escape");
            character = &meanings[escape - escapes];
        }
        lm_text_add_span(&string, character, 1);
    }
    *value = lm_value_string(lm_text_get(&string));
    return at + 1;
}

static size_t read_sign(const char *text, const char **meaning, lm_error *err)
{
    const spelling *sign = find_spelling(signs, LM_COUNT(signs), text);
    const spelling *stranger = find_spelling(strangers, LM_COUNT(strangers), text);
    if (stranger && (!sign || strlen(stranger->typed) > strlen(sign->typed)))
        return lm_fail(err, NULL, stranger->meaning, "unexpected \"%s\"", stranger->typed);
    if (!sign) {
        utf8proc_int32_t code = 0;
        const size_t size = read_character(text, &code);
        return lm_fail(err, NULL, "remove it, or put it in a quoted string", "unexpected \"%.*s\" (U+%04X)", (int)size,
                       text, (unsigned)code);
    }
    *meaning = sign->meaning;
    return strlen(sign->typed);
}

bool lm_token_read(lm_arena *arena, const char *text, size_t offset, lm_token *token, lm_error *err)
{
    offset += space_length(text + offset);
    const char *at = text + offset;
    *token = (lm_token){.kind = LM_TOKEN_END, .start = offset, .end = offset};
    if (!*at)
        return true;
    size_t length = lm_name_length(at);
    lm_token_kind kind = LM_TOKEN_LITERAL;
    if (length > 0) {
        kind = LM_TOKEN_NAME;
        token->text = lm_copy_span(arena, at, length);
    } else if (isdigit((unsigned char)at[at[0] == '.'])) {
        length = read_number(at, &token->value, err);
    } else if (*at == '\'' || *at == '"') {
        length = read_string(arena, at, &token->value, err);
    } else {
        kind = LM_TOKEN_SIGN;
        length = read_sign(at, &token->text, err);
    }
    token->kind = length > 0 ? kind : LM_TOKEN_END;
    token->end += length;
    return length > 0;
}
