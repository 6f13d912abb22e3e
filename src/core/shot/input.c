#include "core/shot/input.h"

#include <math.h>

bool lm_input_locate(lm_error *err, lm_input input)
{
    if (!lm_input_given(input))
        return false;
    return input.flag ? lm_error_locate(err, input.flag) : lm_error_locate_at(err, input.at);
}

bool lm_input_fail(lm_error *err, lm_input input, const char *hint, const char *format, ...)
{
    if (lm_failed(err))
        return false;
    va_list arguments;
    va_start(arguments, format);
    lm_vfail(err, LM_BAD_INPUT, NULL, hint, format, arguments);
    va_end(arguments);
    return lm_input_locate(err, input);
}

static const char *plain_text(lm_arena *arena, lm_cursor at, lm_error *err)
{
    if (cJSON_IsNumber(at.node))
        return lm_format_number(arena, at.node->valuedouble);
    if (cJSON_IsString(at.node))
        return at.node->valuestring;
    lm_fail_type(err, at, "a number or a string");
    return "";
}

const char *lm_input_text(lm_arena *arena, lm_input input, lm_error *err)
{
    if (input.text)
        return input.text;
    if (!cJSON_IsArray(input.at.node))
        return plain_text(arena, input.at, err);
    lm_text joined = {.arena = arena};
    LM_EACH (item, input.at)
        lm_text_format(&joined, "%s%s", joined.chars ? "," : "", plain_text(arena, item, err));
    return lm_text_get(&joined);
}

bool lm_input_numbers(lm_arena *arena, lm_input input, double *numbers, size_t count, const char *example,
                      lm_error *err)
{
    const char *text = lm_input_text(arena, input, err);
    const lm_strings parts = lm_text_split(arena, text, ',');
    bool read = parts.count == count;
    for (size_t i = 0; i < count && read; i++)
        read = lm_text_to_number(parts.items[i], &numbers[i]);
    return read || lm_input_fail(err, input, lm_format(arena, "write them like %s", example),
                                 "\"%.200s\" is not %zu numbers", text, count);
}

double lm_input_number_in(lm_arena *arena, lm_input input, double min, double max, lm_error *err)
{
    const char *text = lm_input_text(arena, input, err);
    const char *range = lm_format(arena, "give a number from %.10g to %.10g", min, max);
    double number = min;
    if (!lm_text_to_number(text, &number))
        lm_input_fail(err, input, lm_format(arena, "%s, with a point as its decimal mark", range),
                      "\"%.200s\" is not a number", text);
    else if (number < min || number > max)
        lm_input_fail(err, input, range, "%.200s is out of range", text);
    return lm_failed(err) ? min : number;
}

double lm_input_whole(lm_arena *arena, lm_input input, double min, double max, lm_error *err)
{
    const double number = lm_input_number_in(arena, input, min, max, err);
    if (number != floor(number))
        lm_input_fail(err, input, lm_format(arena, "try %.0f", round(number)), "%g is not a whole number", number);
    return floor(number);
}

bool lm_input_bool(lm_input input, lm_error *err)
{
    return input.text ? lm_text_equal(input.text, "true") : lm_cursor_bool(input.at, err);
}

int lm_input_choice(lm_arena *arena, lm_input input, const lm_choices *choices, lm_error *err)
{
    int value = choices->items[0].value;
    if (!lm_choices_parse(choices, lm_input_text(arena, input, err), &value, err))
        lm_input_locate(err, input);
    return value;
}

lm_inputs lm_input_split(lm_arena *arena, lm_input input, lm_error *err)
{
    lm_inputs parts = {0};
    if (!input.text && cJSON_IsArray(input.at.node)) {
        LM_EACH (item, input.at)
            *LM_PUSH(arena, parts) = (lm_input){.at = item, .text = plain_text(arena, item, err)};
        if (!parts.count)
            lm_input_fail(err, input, "give at least one value, or leave the key out", "the list is empty");
        return parts;
    }
    const lm_strings texts = lm_text_split(arena, lm_input_text(arena, input, err), ',');
    for (size_t i = 0; i < texts.count; i++)
        *LM_PUSH(arena, parts) = (lm_input){input.flag, texts.items[i], input.at};
    return parts;
}
