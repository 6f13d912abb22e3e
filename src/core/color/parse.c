/* parse.c: colours as people type them. It allocates nothing, since expressions call it for every instance. */
#include "core/color/color.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "core/color/css_names.h"

enum { LONGEST_COLOR = 160 };

#define SPACES " \t\r\n"
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define FORMS "\"#ffc98a\", \"hotpink\", \"rgb(255, 201, 138)\" or \"hsl(32, 100%, 77%)\""

static bool refuse(const char *text, const char *hint, lm_error *err)
{
    return lm_fail(err, NULL, hint, "\"%.100s\" is not a colour", text);
}

static lm_css_color from_rgba_bytes(unsigned long bytes)
{
    double channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (double)(bytes >> (24 - 8 * i) & 255) / 255;
    return (lm_css_color){{channels[0], channels[1], channels[2]}, channels[3]};
}

static bool is_hex(const char *digits)
{
    const size_t count = strspn(digits, HEX_DIGITS);
    return !digits[count] && (count == 3 || count == 4 || count == 6 || count == 8);
}

static lm_css_color from_hex_digits(const char *digits)
{
    const size_t count = strlen(digits);
    unsigned long bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const int letter = tolower((unsigned char)digits[i]);
        const unsigned long digit = (unsigned long)(letter <= '9' ? letter - '0' : letter - 'a' + 10);
        bytes = count <= 4 ? bytes << 8 | digit * 17 : bytes << 4 | digit;
    }
    return from_rgba_bytes(count % 3 == 0 ? bytes << 8 | 255 : bytes);
}

typedef struct {
    const char *name;
    double scale;
} unit;

/* What may stand in one place between the brackets. Scaled, it lies from 0 to 1, or is a hue in degrees. */
typedef struct {
    const char *hint;
    bool wraps;
    unit units[5];
} component;

static const component channel = {"red, green and blue run from 0 to 255, or to 100%", false, {{"", 255}, {"%", 100}}};
static const component opacity = {"alpha runs from 0 to 1, or to 100%", false, {{"", 1}, {"%", 100}}};
static const component share = {"saturation and lightness run from 0% to 100%, with the % sign", false, {{"%", 100}}};
static const component hue = {"give the hue in degrees, as in \"hsl(32, 100%, 77%)\"",
                              true,
                              {{"", 1}, {"deg", 1}, {"turn", 1 / 360.0}, {"rad", M_PI / 180}, {"grad", 1 / 0.9}}};

static bool read_component(const char **at, const component *kind, double *value)
{
    char *end = NULL;
    const double number = strtod(*at, &end);
    if (end == *at)
        return false;
    const size_t length = strcspn(end, SPACES ",/)");
    *at = end + length + strspn(end + length, SPACES);
    for (size_t i = 0; i < LM_COUNT(kind->units) && kind->units[i].name; i++) {
        if (strlen(kind->units[i].name) == length && strncasecmp(end, kind->units[i].name, length) == 0) {
            *value = number / kind->units[i].scale;
            return kind->wraps ? isfinite(*value) : *value >= 0 && *value <= 1;
        }
    }
    return false;
}

/* Takes both of CSS's forms: rgba(1, 2, 3, 0.5) and rgb(1 2 3 / 50%). */
static bool parse_function(const char *text, bool is_hsl, lm_css_color *color, lm_error *err)
{
    const char *shape = "give three numbers and, if you like, an alpha, as in \"rgba(255, 201, 138, 0.5)\"";
    const component *kinds[] = {is_hsl ? &hue : &channel, is_hsl ? &share : &channel, is_hsl ? &share : &channel,
                                &opacity};
    double values[] = {0, 0, 0, 1};
    const char *at = strchr(text, '(') + 1;
    size_t count = 0;
    for (; count < 4 && *at && *at != ')'; count++) {
        if ((count > 0 && *at == ',') || (count == 3 && *at == '/'))
            at++;
        if (!read_component(&at, kinds[count], &values[count]))
            return refuse(text, kinds[count]->hint, err);
    }
    if (count < 3 || strcmp(at, ")") != 0)
        return refuse(text, shape, err);
    color->encoded =
        is_hsl ? lm_encoded_from_hsl(values[0], values[1], values[2]) : (lm_rgb){values[0], values[1], values[2]};
    color->alpha = values[3];
    return true;
}

static bool parse_name(const char *text, lm_css_color *color, lm_error *err)
{
    const lm_css_name *named = lm_css_name_find(text);
    if (named || strcasecmp(text, "transparent") == 0) {
        *color = from_rgba_bytes(named ? (unsigned long)named->hex << 8 | 255 : 0);
        return true;
    }
    char hint[2 * LONGEST_COLOR];
    const char *nearest = is_hex(text) ? text : lm_names_nearest(lm_css_names(), text);
    if (!nearest)
        return refuse(text, "write it like " FORMS, err);
    snprintf(hint, sizeof hint, "did you mean \"%s%.100s\"?", is_hex(text) ? "#" : "", nearest);
    return refuse(text, hint, err);
}

static bool begins(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static bool parse_trimmed(const char *text, lm_css_color *color, lm_error *err)
{
    if (text[0] == '#') {
        if (!is_hex(text + 1))
            return refuse(text, "give 3, 4, 6 or 8 hexadecimal digits after the #, as in \"#ffc98a\"", err);
        *color = from_hex_digits(text + 1);
        return true;
    }
    if (begins(text, "0x")) {
        /* 0xfff is 0x000fff to three.js and white to a reader, so neither is guessed. */
        if (strlen(text + 2) != 6 || !is_hex(text + 2))
            return refuse(text, "give 6 hexadecimal digits after the 0x, as in \"0xffc98a\"", err);
        *color = from_hex_digits(text + 2);
        return true;
    }
    const bool is_hsl = begins(text, "hsl(") || begins(text, "hsla(");
    if (is_hsl || begins(text, "rgb(") || begins(text, "rgba("))
        return parse_function(text, is_hsl, color, err);
    return parse_name(text, color, err);
}

bool lm_color_parse(const char *text, lm_css_color *color, lm_error *err)
{
    const char *start = text + strspn(text, SPACES);
    size_t length = strlen(start);
    while (length > 0 && isspace((unsigned char)start[length - 1]))
        length--;
    if (length >= LONGEST_COLOR)
        return refuse(text, "write it like " FORMS, err);
    char trimmed[LONGEST_COLOR];
    memcpy(trimmed, start, length);
    trimmed[length] = '\0';
    return parse_trimmed(trimmed, color, err);
}
