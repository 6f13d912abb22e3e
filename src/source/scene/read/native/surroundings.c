#include "source/scene/read/native/surroundings.h"

#include <ctype.h>
#include <string.h>

#include "core/frame/env_map.h"
#include "source/scene/read/native/env_map_size.h"
#include "source/scene/read/native/properties.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/native/texture.h"

const lm_texture *lm_read_env_map(lm_reader *reader, lm_cursor at, const lm_texture *base, bool is_blurred)
{
    if (!lm_check_env_map_size(reader, at, is_blurred))
        return NULL;
    const lm_texture *texture = lm_read_surroundings(reader, at, base);
    if (texture && !lm_env_map_check(texture, is_blurred, reader->err))
        lm_error_locate_at(reader->err, at);
    return lm_failed(reader->err) ? NULL : texture;
}

/* No colour has a dot with a letter after it. */
static bool names_a_file(const char *text)
{
    const char *dot = strrchr(text, '.');
    return lm_text_starts_with(text, "data:") || (text[0] != '=' && dot && isalpha((unsigned char)dot[1]));
}

/* A picture that is named alone is a panorama. In an object it is stretched flat, unless that says otherwise. */
static bool lies_all_round(lm_cursor at, const lm_texture *base)
{
    const char *text = cJSON_GetStringValue(at.node);
    const lm_cursor file = lm_cursor_key(at, "file");
    if (text)
        return lm_text_equal(text, "studio") || names_a_file(text);
    if (cJSON_IsArray(at.node)) {
        const char *first = cJSON_GetStringValue(lm_cursor_first(at).node);
        return first && names_a_file(first);
    }
    const bool changes_base = cJSON_IsObject(at.node) && !file.node && !lm_cursor_key(at, "stops").node;
    return lm_cursor_key(at, "mapping").node || cJSON_IsArray(file.node) ||
           lm_text_equal(cJSON_GetStringValue(file.node), "studio") ||
           (changes_base && base && base->mapping != LM_MAPPING_UV);
}

bool lm_read_background(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    const lm_texture *base = scene->background_texture;
    scene->background_texture = NULL;
    if (lies_all_round(at, base))
        scene->background_texture = lm_read_env_map(reader, at, base, false);
    else if (cJSON_IsObject(at.node))
        scene->background_texture = lm_read_texture(reader, at, true, base);
    else
        lm_read_property(reader, at, &lm_background_property, &scene->state, &scene->bindings);
    return !lm_failed(reader->err);
}

bool lm_read_environment(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    scene->environment = cJSON_IsFalse(at.node) ? NULL : lm_read_env_map(reader, at, scene->environment, true);
    return !lm_failed(reader->err);
}

bool lm_read_surround_setting(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    const lm_property_table *table = &lm_surround_properties;
    const lm_texture *background = scene->background_texture;
    if (lm_text_starts_with(at.key, "environment") && !scene->environment)
        return lm_fail_at(reader->err, at, "add \"environment\": \"studio\", or the path of a panorama",
                          "\"%s\" has no effect, since the scene has no environment", at.key);
    if (lm_text_starts_with(at.key, "background") &&
        (!background || (background->mapping == LM_MAPPING_UV && !lm_text_equal(at.key, "backgroundIntensity"))))
        return lm_fail_at(reader->err, at, "make \"background\" the path of a panorama, six paths or \"studio\"",
                          "\"%s\" has no effect on this kind of background", at.key);
    return lm_read_property(reader, at, &table->items[lm_names_find(LM_LIST_NAMES(*table), at.key)], &scene->state,
                            &scene->bindings);
}
