/* A suspect as data and as one line of words. */
#include <string.h>

#include "analysis/causes/suspects.h"

enum { MOST_OBJECTS_LISTED = 20, MOST_NUMBERS_SHOWN = 4 };

static const lm_digest_object *object_of(const lm_match *match, const lm_difference_of_value *each)
{
    return each->after != LM_NONE ? &match->after.digest->objects.items[each->after]
                                  : &match->before.digest->objects.items[each->before];
}

/* What helps to find an object that has no name. */
static const char *tell_kind(lm_arena *arena, const lm_digest_object *object)
{
    const char *light = lm_json_get_string(object->values, "light");
    const char *material = object->materials.count ? object->materials.items->name : NULL;
    if (!lm_label_is_made_up(object->label))
        return "";
    if (light)
        return lm_format(arena, " (%s %.20s light)", *light == 'a' ? "an" : "a", light);
    return material && *material && !lm_text_starts_with(material, "material")
               ? lm_format(arena, " (made of %.100s)", material)
               : "";
}

static void add_value(lm_text *out, const cJSON *value, int digits)
{
    if (cJSON_IsNumber(value)) {
        lm_text_format(out, "%.*g", digits, value->valuedouble);
    } else if (cJSON_IsArray(value)) {
        for (const cJSON *item = value->child; item; item = item->next) {
            lm_text_add(out, item == value->child ? "(" : ", ");
            add_value(out, item, digits);
        }
        lm_text_add(out, ")");
    } else {
        lm_text_format(out, "%.100s",
                       cJSON_IsString(value) ? value->valuestring
                       : cJSON_IsNull(value) ? "none"
                       : cJSON_IsTrue(value) ? "true"
                                             : "false");
    }
}

/* With as few digits as tell the two apart. */
static const char *show_change(lm_arena *arena, const lm_difference_of_value *each)
{
    lm_text from = {.arena = arena}, to = from;
    for (int digits = 4; digits <= 7 && lm_text_equal(from.chars, to.chars); digits += 3) {
        from.length = to.length = 0;
        add_value(&from, each->from, digits);
        add_value(&to, each->to, digits);
    }
    return lm_format(arena, "%s → %s", from.chars, to.chars);
}

static const char *tell_value(lm_arena *arena, const lm_difference_of_value *each, bool values_differ)
{
    const bool is_hash = lm_value_is_hash(each->from) || lm_value_is_hash(each->to);
    if (is_hash && cJSON_IsNull(each->from))
        return "is new";
    if (is_hash && cJSON_IsNull(each->to))
        return "is gone";
    return is_hash || values_differ || cJSON_GetArraySize(each->from) > MOST_NUMBERS_SHOWN ||
                   cJSON_GetArraySize(each->to) > MOST_NUMBERS_SHOWN
               ? "changed"
               : show_change(arena, each);
}

static const char *tell_camera(lm_arena *arena, const lm_suspect *suspect)
{
    const lm_difference_of_value *first = suspect->differences.items;
    const char *verb = lm_text_equal(first->property, "camera.rotation") ? "turned" : "moved";
    return lm_format(arena, "the camera %s, %s", verb, show_change(arena, first));
}

static const char *tell_engine(lm_arena *arena, const lm_difference_of_value *each)
{
    const char *from = cJSON_GetStringValue(each->from), *to = cJSON_GetStringValue(each->to);
    const char *version = from ? strrchr(from, ' ') : NULL;
    if (!version || !to || strncmp(from, to, (size_t)(version - from) + 1) != 0)
        return lm_format(arena, "the engine changed, %s", show_change(arena, each));
    return lm_format(arena, "%.*s went from%.50s to%.50s", (int)(version - from), from, version, to + (version - from));
}

/* Its objects, each once. */
static lm_strings list_objects(lm_arena *arena, const lm_match *match, const lm_suspect *suspect)
{
    lm_strings labels = {0};
    const lm_difference_of_value *all = suspect->differences.items;
    for (size_t i = 0; i < suspect->differences.count; i++)
        if (i == 0 || all[i].after != all[i - 1].after)
            *LM_PUSH(arena, labels) = object_of(match, &all[i])->label;
    return labels;
}

static const char *tell(lm_arena *arena, const lm_suspect *suspect, const char *name, const char *label, size_t objects)
{
    const lm_difference_of_value *first = suspect->differences.items, *last = first + suspect->differences.count - 1;
    if (first->before == 0 && lm_is_transform_property(first->property))
        return tell_camera(arena, suspect);
    if (lm_text_equal(first->property, "renderer.engine"))
        return tell_engine(arena, first);
    if (lm_text_equal(first->property, "present"))
        return lm_format(arena, "%s is %s", label, cJSON_IsTrue(first->to) ? "new" : "gone");
    if (lm_text_equal(first->property, "drawn"))
        return lm_format(arena, "%s is %s drawn", label, cJSON_IsTrue(first->to) ? "now" : "no longer");
    lm_text text = {.arena = arena};
    lm_text_format(&text, "%s %s", name,
                   tell_value(arena, first, objects > 1 && !cJSON_Compare(first->to, last->to, true)));
    if (objects > 1)
        lm_text_format(&text, ", and on %zu more object%s", objects - 1, objects > 2 ? "s" : "");
    for (const lm_difference_of_value *each = first + 1; each <= last && objects == 1; each++) {
        const char *dot = strrchr(each->property, '.');
        if (lm_text_equal(each->property, "drawn"))
            lm_text_add(&text, ", out of view");
        else if (!lm_text_starts_with(each->property, "material"))
            lm_text_format(&text, ", with its %s", dot ? dot + 1 : each->property);
    }
    return text.chars;
}

cJSON *lm_suspect_describe(lm_arena *arena, const lm_match *match, const lm_suspect *suspect)
{
    const lm_difference_of_value *first = suspect->differences.items;
    lm_strings objects = list_objects(arena, match, suspect);
    const size_t count = objects.count, part = strcspn(first->property, ".");
    /* A value of the whole frame starts with what has it: "camera.position". */
    const bool of_frame = first->before == 0 && first->property[part];
    const char *object = of_frame || !count ? lm_copy_span(arena, first->property, part) : objects.items[0];
    const char *property = of_frame ? first->property + part + 1 : first->property;
    cJSON *json = lm_json_object(arena);
    lm_json_add_string(arena, json, "object", object);
    lm_json_add_string(arena, json, "property", property);
    lm_json_add(arena, json, "from", lm_json_copy(arena, first->from));
    lm_json_add(arena, json, "to", lm_json_copy(arena, first->to));
    objects.count = count < MOST_OBJECTS_LISTED ? count : MOST_OBJECTS_LISTED;
    if (count > 1)
        lm_json_add(arena, json, "objects", lm_json_strings(arena, objects));
    const char *words = tell(arena, suspect, lm_format(arena, "%s.%s", object, property), object, count);
    lm_json_add_string(arena, json, "summary",
                       lm_format(arena, "%s%s", words, tell_kind(arena, object_of(match, first))));
    return json;
}
