#include "core/frame/value_names.h"

#include <stdlib.h>
#include <string.h>

static const char *last_part(const char *key)
{
    const char *dot = strrchr(key, '.');
    return dot ? dot + 1 : key;
}

static bool only_describes(const char *key, const cJSON *value)
{
    enum { HASH_DIGITS = 8 };
    const char *text = cJSON_GetStringValue(value);
    if (!text)
        return lm_text_equal(key, "renderer.size");
    return (strspn(text, "0123456789abcdef") == HASH_DIGITS && !text[HASH_DIGITS]) ||
           lm_text_equal(last_part(key), "type") || lm_text_equal(key, "light") ||
           lm_text_equal(key, "renderer.engine");
}

static void add_all(const lm_value_reader *reader, size_t id, const char *prefix, const cJSON *values,
                    lm_named_values *list)
{
    lm_arena *arena = reader->arena;
    for (const cJSON *value = values->child; value; value = value->next) {
        const char *key = lm_format(arena, "%s%s", prefix, value->string);
        const char *name = id ? lm_format(arena, "%s.%s", reader->frame->objects.items[id].label, key) : key;
        if (!only_describes(key, value))
            *LM_PUSH(arena, *list) = (lm_named_value){name, id, key, value, LM_NONE};
    }
}

lm_named_values lm_named_values_of(lm_value_reader *reader, size_t id)
{
    lm_named_values list = {0};
    add_all(reader, id, "", id ? lm_values_of_object(reader, id) : lm_values_of_frame(reader), &list);
    const lm_draws parts = id ? lm_parts_of_object(reader, id) : (lm_draws){0};
    for (size_t i = 0; i < parts.count; i++)
        add_all(reader, id, lm_material_prefix(reader->arena, i), lm_values_of_material(reader, &parts.items[i]),
                &list);
    return list;
}

size_t lm_value_numbers(lm_arena *arena, const cJSON *whole, double **numbers)
{
    const size_t count = cJSON_IsArray(whole) ? (size_t)cJSON_GetArraySize(whole) : 1;
    lm_rgb color;
    if (cJSON_IsString(whole) && lm_color_from_json(whole, &color)) {
        *numbers = lm_duplicate(arena, (double[]){color.r, color.g, color.b}, 3, sizeof **numbers);
        return 3;
    }
    *numbers = LM_NEW(arena, double, count);
    return lm_numbers_from_json(whole, *numbers, count) ? count : 0;
}

/* The one of so many that this suffix names, or LM_NONE. */
static size_t component_named(const char *suffix, size_t count)
{
    static const char letters[] = "xyzwrgba";
    const char *letter = suffix[0] == '.' && suffix[1] && !suffix[2] ? strchr(letters, suffix[1]) : NULL;
    const size_t digits = suffix[0] == '[' ? strspn(suffix + 1, "0123456789") : 0;
    const size_t index = letter                                              ? (size_t)(letter - letters) % 4
                         : digits && lm_text_equal(suffix + 1 + digits, "]") ? strtoul(suffix + 1, NULL, 10)
                                                                             : LM_NONE;
    return count > 1 && index < count ? index : LM_NONE;
}

const char *lm_component_suffix(lm_arena *arena, const lm_named_value *value, size_t component)
{
    return cJSON_GetArraySize(value->whole) > 4
               ? lm_format(arena, "[%zu]", component)
               : lm_format(arena, ".%c", (lm_named_value_is_color(value) ? "rgb" : "xyzw")[component]);
}

/* Without "renderer.", "scene.", or "material." and then "uniforms.". */
static const char *short_key(const lm_named_value *value)
{
    const char *key = value->key, *dot = strchr(key, '.');
    const bool has_prefix = value->id ? lm_text_starts_with(key, "material.") || lm_text_starts_with(key, "material[")
                                      : lm_text_starts_with(key, "renderer.") || lm_text_starts_with(key, "scene.");
    key = has_prefix && dot ? dot + 1 : key;
    return lm_text_starts_with(key, "uniforms.") ? key + strlen("uniforms.") : key;
}

/* A short form counts only where no full one fits, so a sprite's "rotation" is not its material's. */
static void add_matches(lm_value_reader *reader, size_t id, const char *typed, lm_named_values *found)
{
    lm_arena *arena = reader->arena;
    const lm_named_values all = lm_named_values_of(reader, id);
    const size_t before = found->count;
    for (int is_short = 0; is_short <= 1 && found->count == before; is_short++) {
        for (size_t i = 0; i < all.count; i++) {
            lm_named_value value = all.items[i];
            const char *key = is_short ? short_key(&value) : value.key;
            const char *suffix = lm_text_starts_with(typed, key) ? typed + strlen(key) : NULL;
            double *numbers = NULL;
            if (suffix && *suffix)
                value.component = component_named(suffix, lm_value_numbers(arena, value.whole, &numbers));
            if (value.component != LM_NONE)
                value.name = lm_format(arena, "%s%s", value.name, lm_component_suffix(arena, &value, value.component));
            if (suffix && (!*suffix || value.component != LM_NONE))
                *LM_PUSH(arena, *found) = value;
        }
    }
}

static const char *after_label(const lm_object *object, const char *name)
{
    const size_t length = strlen(object->label);
    return strncmp(name, object->label, length) == 0 && name[length] == '.' ? name + length + 1 : NULL;
}

lm_named_values lm_named_values_find(lm_value_reader *reader, const char *name)
{
    lm_named_values found = {0};
    add_matches(reader, 0, name, &found);
    const bool is_the_frames = found.count > 0;
    for (size_t id = 1; id < reader->frame->objects.count && !is_the_frames; id++) {
        const char *rest = after_label(&reader->frame->objects.items[id], name);
        if (rest)
            add_matches(reader, id, rest, &found);
    }
    return found;
}

const lm_object *lm_named_value_owner(lm_objects objects, const char *name)
{
    const lm_object *owner = NULL;
    for (size_t id = 1; id < objects.count; id++)
        if (after_label(&objects.items[id], name) && (!owner || strlen(objects.items[id].label) > strlen(owner->label)))
            owner = &objects.items[id];
    return owner;
}

const cJSON *lm_named_value_get(lm_arena *arena, const lm_named_value *value)
{
    double *numbers = NULL;
    return value->component < lm_value_numbers(arena, value->whole, &numbers)
               ? lm_numbers_to_json(arena, numbers + value->component, 1)
               : value->whole;
}

bool lm_named_value_is_color(const lm_named_value *value)
{
    const char *last = last_part(value->key);
    const lm_value_field *field = lm_value_field_find(&lm_material_values, last);
    if (cJSON_IsString(value->whole))
        return value->whole->valuestring[0] == '#';
    return cJSON_GetArraySize(value->whole) == 3 &&
           (strstr(last, "olor") || lm_text_equal(last, "background") || (field && field->form == LM_HOLDS_COLOR));
}

lm_names lm_named_value_words(const lm_named_value *value)
{
    const lm_value_table *tables[] = {&lm_material_values, &lm_texture_values, &lm_renderer_values, &lm_fog_values};
    for (size_t i = 0; i < LM_COUNT(tables) && cJSON_IsString(value->whole); i++) {
        const lm_value_field *field = lm_value_field_find(tables[i], last_part(value->key));
        size_t count = 0;
        while (field && field->words && field->words[count])
            count++;
        if (count)
            return LM_STRING_NAMES(field->words, count);
    }
    return (lm_names){0};
}
