#include "core/expr/value.h"

#include <string.h>

#include "core/base/json.h"
#include "core/base/names.h"

enum { LONGEST_DESCRIPTION = 400 };

static bool has_items(lm_value value)
{
    return value.type == LM_ARRAY || value.type == LM_RECORD;
}

lm_value lm_value_list(size_t count, const lm_value *values)
{
    const lm_value list = {.type = LM_ARRAY, .items = {count, values, NULL}};
    if (count < 2 || count > 4)
        return list;
    lm_value vector = {.type = lm_type_of_width(count)};
    for (size_t i = 0; i < count; i++) {
        if (values[i].type != LM_NUMBER)
            return list;
        vector.v[i] = values[i].number;
    }
    return vector;
}

bool lm_value_fail_type(lm_value value, const char *expected, lm_error *err)
{
    lm_arena scratch = {0};
    const char *hint = lm_format(&scratch, "give %s", expected);
    double number = 0;
    if (value.type == LM_STRING && lm_text_to_number(value.string, &number))
        hint = "a number is written without quotes";
    else if (value.type == LM_STRING && strpbrk(value.string, "(*+"))
        hint = lm_format(&scratch, "%s; an expression starts with \"=\"", hint);
    if (value.type == LM_NULL)
        lm_fail_no_value(err, hint, "expected %s, found null", expected);
    else
        lm_fail(err, NULL, hint, "expected %s, found %s: %s", expected, lm_type_name(value.type),
                lm_value_describe(&scratch, value));
    lm_arena_release(&scratch);
    return false;
}

bool lm_value_check_finite(lm_value value, lm_error *err)
{
    if (value.type == LM_NULL)
        return lm_fail_no_value(err, "isNull(x) tells whether a value is there", "a value is null");
    for (size_t i = 0; i < lm_type_width(value.type); i++)
        if (!isfinite(value.v[i]))
            return lm_fail_no_value(err, "look for a division by zero", "a value is %s",
                                    isnan(value.v[i]) ? "not a number (NaN)" : "infinite");
    return true;
}

bool lm_value_to_number(lm_value value, double *number, lm_error *err)
{
    if (value.type != LM_NUMBER)
        return lm_value_fail_type(value, "a number", err);
    if (!lm_value_check_finite(value, err))
        return false;
    *number = value.number;
    return true;
}

bool lm_value_to_bool(lm_value value, bool *boolean, lm_error *err)
{
    if (value.type != LM_BOOL && value.type != LM_NUMBER)
        return lm_value_fail_type(value, "true or false", err);
    if (!lm_value_check_finite(value, err))
        return false;
    *boolean = value.type == LM_BOOL ? value.boolean : value.number != 0;
    return true;
}

bool lm_value_to_string(lm_value value, const char **string, lm_error *err)
{
    if (value.type != LM_STRING)
        return lm_value_fail_type(value, "a string", err);
    *string = value.string;
    return true;
}

bool lm_value_to_vector(lm_value value, size_t count, double *components, lm_error *err)
{
    static const char *const expected[] = {"a list of 2 numbers", "a list of 3 numbers", "a list of 4 numbers"};
    if (lm_type_width(value.type) != count)
        return lm_value_fail_type(value, expected[count - 2], err);
    if (!lm_value_check_finite(value, err))
        return false;
    memcpy(components, value.v, count * sizeof *components);
    return true;
}

bool lm_value_to_color(lm_value value, lm_rgb *color, double *alpha, lm_error *err)
{
    if (value.type == LM_STRING) {
        lm_css_color typed;
        if (!lm_color_parse(value.string, &typed, err))
            return false;
        const lm_rgb linear = lm_rgb_decode(typed.encoded);
        value = (lm_value){.type = LM_VEC4, .v = {linear.r, linear.g, linear.b, typed.alpha}};
    }
    if (lm_type_width(value.type) < 3)
        return lm_value_fail_type(value, "a colour such as \"#ffc98a\" or [1, 0.5, 0.25]", err);
    if (!lm_value_check_finite(value, err))
        return false;
    const double given_alpha = value.type == LM_VEC4 ? value.v[3] : 1;
    if (!alpha && given_alpha != 1)
        return lm_fail(err, NULL, "leave the alpha out, and use \"opacity\" to see through something",
                       "the colour has an alpha of %.3g, which would be lost here", given_alpha);
    *color = (lm_rgb){value.v[0], value.v[1], value.v[2]};
    if (alpha)
        *alpha = given_alpha;
    return true;
}

static bool items_equal(lm_items a, lm_items b)
{
    if (a.count != b.count)
        return false;
    for (size_t i = 0; i < a.count; i++) {
        const bool same_place = !a.keys || strcmp(a.keys[i], b.keys[i]) == 0;
        const size_t other = same_place ? i : lm_names_find(LM_STRING_NAMES(b.keys, b.count), a.keys[i]);
        if (other == LM_NONE || !lm_value_equal(a.values[i], b.values[other]))
            return false;
    }
    return true;
}

bool lm_value_equal(lm_value a, lm_value b)
{
    if (a.type != b.type)
        return false;
    if (has_items(a))
        return items_equal(a.items, b.items);
    if (a.type == LM_STRING)
        return strcmp(a.string, b.string) == 0;
    if (a.type == LM_BOOL)
        return a.boolean == b.boolean;
    for (size_t i = 0; i < lm_type_width(a.type); i++)
        if (a.v[i] != b.v[i])
            return false;
    return true;
}

lm_value lm_value_copy(lm_arena *arena, lm_value value)
{
    if (value.type == LM_STRING)
        return lm_value_string(lm_copy_text(arena, value.string));
    if (!has_items(value))
        return value;
    const size_t count = value.items.count;
    lm_value *values = LM_NEW(arena, lm_value, count);
    const char **keys = value.type == LM_RECORD ? LM_NEW(arena, const char *, count) : NULL;
    for (size_t i = 0; i < count; i++) {
        values[i] = lm_value_copy(arena, value.items.values[i]);
        if (keys)
            keys[i] = lm_copy_text(arena, value.items.keys[i]);
    }
    return (lm_value){.type = value.type, .items = {count, values, keys}};
}

const char *lm_type_name(lm_type type)
{
    static const char *const names[] = {
        [LM_NULL] = "null",    [LM_NUMBER] = "a number", [LM_VEC2] = "a vec2",    [LM_VEC3] = "a vec3",
        [LM_VEC4] = "a vec4",  [LM_COLOR] = "a colour",  [LM_BOOL] = "a boolean", [LM_STRING] = "a string",
        [LM_ARRAY] = "a list", [LM_RECORD] = "a record",
    };
    return names[type];
}

static void describe_number(lm_text *out, double number)
{
    if (isfinite(number))
        lm_text_format(out, "%.6g", number == 0 ? 0.0 : number);
    else if (isnan(number))
        lm_text_add(out, "NaN");
    else
        lm_text_add(out, number > 0 ? "infinity" : "-infinity");
}

static void describe_string(lm_text *out, const char *string)
{
    lm_text_add(out, "'");
    for (; *string; string++) {
        if (*string == '\'' || *string == '\\')
            lm_text_add(out, "\\");
        lm_text_add_span(out, string, 1);
    }
    lm_text_add(out, "'");
}

static void describe(lm_text *out, lm_value value);

static void describe_items(lm_text *out, lm_value value)
{
    const bool is_record = value.type == LM_RECORD;
    lm_text_add(out, is_record ? "{" : "[");
    for (size_t i = 0; i < value.items.count; i++) {
        lm_text_add(out, i > 0 ? ", " : "");
        if (out->length > LONGEST_DESCRIPTION) {
            lm_text_add(out, "...");
            break;
        }
        if (is_record)
            lm_text_format(out, "%s: ", value.items.keys[i]);
        describe(out, value.items.values[i]);
    }
    lm_text_add(out, is_record ? "}" : "]");
}

static void describe(lm_text *out, lm_value value)
{
    const size_t width = lm_type_width(value.type);
    if (width > 1) {
        lm_text_format(out, value.type == LM_COLOR ? "color(" : "vec%zu(", width);
        for (size_t i = 0; i < width; i++) {
            describe_number(out, value.v[i]);
            lm_text_add(out, i + 1 < width ? ", " : ")");
        }
    } else if (value.type == LM_NUMBER) {
        describe_number(out, value.number);
    } else if (value.type == LM_STRING) {
        describe_string(out, value.string);
    } else if (value.type == LM_BOOL) {
        lm_text_add(out, value.boolean ? "true" : "false");
    } else if (has_items(value)) {
        describe_items(out, value);
    } else {
        lm_text_add(out, "null");
    }
}

const char *lm_value_describe(lm_arena *arena, lm_value value)
{
    lm_text out = {.arena = arena};
    describe(&out, value);
    return lm_text_get(&out);
}

lm_value lm_value_from_json(lm_arena *arena, const cJSON *node)
{
    if (!node || cJSON_IsNull(node))
        return (lm_value){.type = LM_NULL};
    if (cJSON_IsNumber(node))
        return lm_value_number(node->valuedouble);
    if (cJSON_IsBool(node))
        return lm_value_bool(cJSON_IsTrue(node));
    if (cJSON_IsString(node))
        return lm_value_string(node->valuestring);
    const size_t count = (size_t)cJSON_GetArraySize(node);
    lm_value *values = LM_NEW(arena, lm_value, count);
    const char **keys = cJSON_IsObject(node) ? LM_NEW(arena, const char *, count) : NULL;
    size_t i = 0;
    for (const cJSON *child = node->child; child; child = child->next, i++) {
        values[i] = lm_value_from_json(arena, child);
        if (keys)
            keys[i] = child->string;
    }
    return keys ? lm_value_record(count, keys, values) : lm_value_list(count, values);
}

cJSON *lm_value_to_json(lm_arena *arena, lm_value value)
{
    if (value.type == LM_NULL)
        return lm_json_null(arena);
    if (value.type == LM_NUMBER)
        return lm_json_number(arena, value.number);
    if (value.type == LM_BOOL)
        return lm_json_bool(arena, value.boolean);
    if (value.type == LM_STRING)
        return lm_json_string(arena, value.string);
    if (!has_items(value))
        return lm_json_numbers(arena, value.v, lm_type_width(value.type));
    const bool is_record = value.type == LM_RECORD;
    cJSON *node = is_record ? lm_json_object(arena) : lm_json_array(arena);
    for (size_t i = 0; i < value.items.count; i++)
        lm_json_add(arena, node, is_record ? value.items.keys[i] : NULL,
                    lm_value_to_json(arena, value.items.values[i]));
    return node;
}
