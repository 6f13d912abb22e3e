/* values.c: single values of three.js's JSON, and its uuids. */
#include "core/frame/transform.h"
#include "source/scene/read/three/reader.h"

bool lm_three_index(lm_three *three, const char *list, lm_map *entries)
{
    *entries = (lm_map){.arena = three->scratch};
    const lm_cursor items = lm_cursor_key(three->file, list);
    if (!lm_cursor_given(items))
        return true;
    if (!lm_cursor_is_array(items, three->err))
        return false;
    size_t count = 0;
    LM_EACH (item, items) {
        const size_t index = count++;
        if (!lm_cursor_is_object(item, three->err))
            return false;
        const char *uuid = lm_cursor_string(lm_cursor_key(item, "uuid"), three->err);
        if (lm_failed(three->err))
            return false;
        /* Of two with one uuid, three.js keeps the first material and the last of anything else. */
        if (entries == &three->materials && lm_map_get_text(entries, uuid))
            continue;
        lm_three_entry *entry = LM_NEW(three->scratch, lm_three_entry, 1);
        *entry = (lm_three_entry){.at = item, .index = index};
        lm_map_put_text(entries, uuid, entry);
    }
    return true;
}

lm_three_entry *lm_three_find(lm_three *three, const lm_map *entries, lm_cursor at, const char *kind)
{
    const char *uuid = lm_cursor_string(at, three->err);
    if (lm_failed(three->err))
        return NULL;
    lm_three_entry *entry = lm_map_get_text(entries, uuid);
    if (!entry)
        lm_fail_at(three->err, at, "a part of the file is missing; export the scene again",
                   "the file has no %s with the uuid \"%s\"", kind, uuid);
    return entry;
}

void lm_three_leave_out(lm_arena *arena, lm_strings *left_out, const char *feature)
{
    if (lm_names_find(LM_STRING_NAMES(left_out->items, left_out->count), feature) == LM_NONE)
        *LM_PUSH(arena, *left_out) = lm_copy_text(arena, feature);
}

void lm_three_leave_out_all(lm_arena *arena, lm_strings *left_out, lm_strings features)
{
    for (size_t i = 0; i < features.count; i++)
        lm_three_leave_out(arena, left_out, features.items[i]);
}

bool lm_three_is_set(lm_cursor object, const char *key)
{
    const lm_cursor at = lm_cursor_key(object, key);
    if (cJSON_IsNumber(at.node))
        return at.node->valuedouble != 0;
    if (cJSON_IsString(at.node))
        return at.node->valuestring[0] != '\0';
    return lm_cursor_given(at) && !cJSON_IsFalse(at.node);
}

void lm_three_number(lm_cursor object, const char *key, double *value, lm_error *err)
{
    *value = lm_cursor_number_or(lm_cursor_key(object, key), *value, err);
}

void lm_three_degrees(lm_cursor object, const char *key, double *value, lm_error *err)
{
    const lm_cursor at = lm_cursor_key(object, key);
    if (lm_cursor_given(at))
        *value = lm_degrees(lm_cursor_number(at, err));
}

void lm_three_numbers(lm_cursor object, const char *key, double *values, size_t count, lm_error *err)
{
    const lm_cursor at = lm_cursor_key(object, key);
    if (lm_cursor_given(at))
        lm_cursor_numbers(at, values, count, err);
}

void lm_three_flag(lm_cursor object, const char *key, bool *value, lm_error *err)
{
    const lm_cursor at = lm_cursor_key(object, key);
    /* `vertexColors` was once a constant. */
    *value = cJSON_IsNumber(at.node) ? at.node->valuedouble != 0 : lm_cursor_bool_or(at, *value, err);
}

lm_rgb lm_three_hex(const lm_three *three, unsigned hex)
{
    if (!three->has_raw_hex)
        return lm_rgb_from_hex(hex);
    return (lm_rgb){(hex >> 16 & 255) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0};
}

void lm_three_color(const lm_three *three, lm_cursor object, const char *key, lm_rgb *color)
{
    lm_error *err = three->err;
    /* Our export keeps each colour's full value beside three.js's eight bits. */
    const lm_cursor linear = lm_cursor_key(lm_cursor_key(object, "linear"), key);
    const lm_cursor at = lm_cursor_key(object, key);
    double rgb[3];
    lm_css_color typed;
    if (lm_cursor_given(linear)) {
        if (lm_cursor_numbers(linear, rgb, 3, err))
            *color = (lm_rgb){rgb[0], rgb[1], rgb[2]};
    } else if (cJSON_IsString(at.node)) {
        if (lm_color_parse(at.node->valuestring, &typed, err))
            *color = three->has_raw_hex ? typed.encoded : lm_rgb_decode(typed.encoded);
        else
            lm_error_locate_at(err, at);
    } else if (lm_cursor_given(at)) {
        /* Some exporters write an alpha byte above the colour, which three.js masks off. */
        const double hex = floor(lm_cursor_number_in(at, INT32_MIN, UINT32_MAX, err));
        if (!lm_failed(err))
            *color = lm_three_hex(three, (unsigned)((int64_t)hex & 0xffffff));
    }
}

lm_quat lm_three_euler(lm_cursor at, lm_error *err)
{
    static const char *const orders[] = {"XYZ", "YXZ", "ZXY", "ZYX", "YZX", "XZY"};
    static const lm_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double angles[3];
    lm_cursor item = lm_cursor_first(at);
    if (!lm_cursor_is_array(at, err))
        return LM_QUAT_IDENTITY;
    for (size_t i = 0; i < 3; i++, item = lm_cursor_next(item))
        angles[i] = lm_cursor_number(item, err);
    const char *order = lm_cursor_string_or(item, "XYZ", err);
    const lm_names names = LM_STRING_NAMES(orders, LM_COUNT(orders));
    if (lm_names_find(names, order) == LM_NONE)
        lm_fail_unknown_at(err, item, "order of rotations", order, names);
    lm_quat rotation = LM_QUAT_IDENTITY;
    for (size_t i = 0; i < 3 && !lm_failed(err); i++)
        rotation = lm_quat_multiply(rotation, lm_quat_from_axis(axes[order[i] - 'X'], angles[order[i] - 'X']));
    return rotation;
}

void lm_three_angles(lm_cursor object, const char *key, lm_vec3 *degrees, lm_error *err)
{
    const lm_cursor at = lm_cursor_key(object, key);
    if (!lm_cursor_given(at))
        return;
    const lm_mat4 turn = lm_mat4_compose((lm_vec3){0}, lm_three_euler(at, err), (lm_vec3){1, 1, 1});
    *degrees = lm_vec3_from_doubles(lm_transform_of(&turn).parts[LM_ROTATION]);
}

int lm_three_constant(lm_cursor object, const char *key, int first, int count, int fallback, lm_error *err)
{
    const lm_cursor at = lm_cursor_key(object, key);
    if (!lm_cursor_given(at))
        return fallback;
    const size_t value = lm_cursor_whole(at, (size_t)first, (size_t)(first + count - 1), err);
    return lm_failed(err) ? fallback : (int)value - first;
}
