#include "core/base/json.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

static cJSON *new_node(lm_arena *arena, int type)
{
    cJSON *node = LM_NEW(arena, cJSON, 1);
    node->type = type;
    return node;
}

cJSON *lm_json_object(lm_arena *arena)
{
    return new_node(arena, cJSON_Object);
}

cJSON *lm_json_array(lm_arena *arena)
{
    return new_node(arena, cJSON_Array);
}

cJSON *lm_json_null(lm_arena *arena)
{
    return new_node(arena, cJSON_NULL);
}

cJSON *lm_json_bool(lm_arena *arena, bool value)
{
    return new_node(arena, value ? cJSON_True : cJSON_False);
}

cJSON *lm_json_number(lm_arena *arena, double value)
{
    if (!isfinite(value))
        return lm_json_null(arena);
    cJSON *node = new_node(arena, cJSON_Number);
    node->valuedouble = value;
    return node;
}

cJSON *lm_json_numbers(lm_arena *arena, const double *values, size_t count)
{
    cJSON *array = lm_json_array(arena);
    for (size_t i = 0; i < count; i++)
        lm_json_append(array, lm_json_number(arena, values[i]));
    return array;
}

cJSON *lm_json_string(lm_arena *arena, const char *text)
{
    cJSON *node = new_node(arena, text ? cJSON_String : cJSON_NULL);
    node->valuestring = lm_copy_text(arena, text);
    return node;
}

cJSON *lm_json_strings(lm_arena *arena, lm_strings texts)
{
    cJSON *list = lm_json_array(arena);
    for (size_t i = 0; i < texts.count; i++)
        lm_json_append(list, lm_json_string(arena, texts.items[i]));
    return list;
}

cJSON *lm_json_copy(lm_arena *arena, const cJSON *node)
{
    cJSON *copy = new_node(arena, node->type);
    copy->valuedouble = node->valuedouble;
    copy->valuestring = lm_copy_text(arena, node->valuestring);
    for (const cJSON *child = node->child; child; child = child->next)
        lm_json_add(arena, copy, child->string, lm_json_copy(arena, child));
    return copy;
}

cJSON *lm_json_append(cJSON *array, cJSON *value)
{
    cJSON_AddItemToArray(array, value);
    return value;
}

cJSON *lm_json_add(lm_arena *arena, cJSON *object, const char *key, cJSON *value)
{
    value->string = lm_copy_text(arena, key);
    return lm_json_append(object, value);
}

void lm_json_add_number(lm_arena *arena, cJSON *object, const char *key, double value)
{
    lm_json_add(arena, object, key, lm_json_number(arena, value));
}

void lm_json_add_string(lm_arena *arena, cJSON *object, const char *key, const char *text)
{
    lm_json_add(arena, object, key, lm_json_string(arena, text));
}

cJSON *lm_json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *lm_json_get_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(lm_json_get(object, key));
}

double lm_json_get_number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(lm_json_get(object, key));
}

static void write_string(lm_text *out, const char *text)
{
    const char *end = text + strlen(text);
    lm_text_add(out, "\"");
    while (text < end) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, end - text, &code);
        if (size < 0)
            lm_text_format(out, "\\\\x%02x", (unsigned char)*text);
        else if (code == '"' || code == '\\')
            lm_text_format(out, "\\%c", code);
        else if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            lm_text_format(out, "\\u%04x", (unsigned)code);
        else
            lm_text_add_span(out, text, (size_t)size);
        text += size < 0 ? 1 : size;
    }
    lm_text_add(out, "\"");
}

static bool fits_one_line(const cJSON *container)
{
    for (const cJSON *child = container->child; child; child = child->next)
        if (cJSON_IsObject(container) || cJSON_IsObject(child) || cJSON_IsArray(child))
            return false;
    return true;
}

static void write_value(lm_text *out, const cJSON *node, int indent);

static void write_container(lm_text *out, const cJSON *node, int indent)
{
    const bool is_object = cJSON_IsObject(node), one_line = fits_one_line(node);
    lm_text_add(out, is_object ? "{" : "[");
    for (const cJSON *child = node->child; child; child = child->next) {
        if (!one_line)
            lm_text_format(out, "\n%*s", indent + 2, "");
        if (is_object) {
            write_string(out, child->string);
            lm_text_add(out, ": ");
        }
        write_value(out, child, indent + 2);
        if (child->next)
            lm_text_add(out, one_line ? ", " : ",");
    }
    if (!one_line)
        lm_text_format(out, "\n%*s", indent, "");
    lm_text_add(out, is_object ? "}" : "]");
}

static void write_value(lm_text *out, const cJSON *node, int indent)
{
    if (cJSON_IsObject(node) || cJSON_IsArray(node))
        write_container(out, node, indent);
    else if (cJSON_IsString(node))
        write_string(out, node->valuestring);
    else if (cJSON_IsNumber(node))
        lm_text_add(out, lm_number_to_text(node->valuedouble).chars);
    else if (cJSON_IsBool(node))
        lm_text_add(out, cJSON_IsTrue(node) ? "true" : "false");
    else
        lm_text_add(out, "null");
}

void lm_json_write(lm_text *out, const cJSON *node)
{
    write_value(out, node, 0);
    lm_text_add(out, "\n");
}
