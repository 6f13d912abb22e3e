#include "source/scene/read/native/over_base.h"

#include "source/scene/read/native/shader.h"
#include "source/scene/read/native/texture.h"

static const char *const file_keys[] = {"lookmeter", "extends",   "params",   "functions", "curves",
                                        "phases",    "tempo",     "cycle",    "looks",     "zones",
                                        "renderer",  "overrides", "overlays", "probes",    "ignoreWarnings"};
static const char *const renderer_keys[] = {"exposure", "toneMappingExposure"};
static const char *const object_keys[] = {"visible", "color", "groundColor", "intensity", "material"};
/* Those that three.js hands to a shader in a uniform. */
static const char *const material_keys[] = {"color",
                                            "opacity",
                                            "emissive",
                                            "emissiveIntensity",
                                            "roughness",
                                            "metalness",
                                            "specular",
                                            "shininess",
                                            "alphaTest",
                                            "size",
                                            "ior",
                                            "specularIntensity",
                                            "specularColor",
                                            "normalScale",
                                            "bumpScale",
                                            "aoMapIntensity",
                                            "lightMapIntensity",
                                            "displacementScale",
                                            "displacementBias",
                                            "uniforms"};
#define KEYS(list) LM_STRING_NAMES(list, LM_COUNT(list))

static bool refuse_key(lm_reader *reader, lm_cursor member, lm_names allowed)
{
    lm_text hint = {.arena = reader->scratch};
    const char *nearest = lm_names_nearest(allowed, member.key);
    if (nearest)
        lm_text_format(&hint, "did you mean \"%s\"? Or ", nearest);
    lm_text_add(&hint, LM_BASE_WAY_OUT ". Here a recording takes");
    for (size_t i = 0; i < allowed.count; i++)
        lm_text_format(&hint, "%s %s", i ? "," : "", lm_names_at(allowed, i));
    return lm_fail_at(reader->err, member, lm_text_get(&hint), "a recording cannot take \"%.200s\"", member.key);
}

/* Even with a null, which would remove a map. */
static bool allow_only(lm_reader *reader, lm_cursor at, lm_names allowed)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    LM_EACH (member, at) {
        const bool is_note = lm_text_equal(member.key, "comment") || lm_text_equal(member.key, "$schema");
        if (!is_note && lm_names_find(allowed, member.key) == LM_NONE)
            return refuse_key(reader, member, allowed);
    }
    return true;
}

bool lm_check_keys_over_base(lm_reader *reader, lm_cursor root)
{
    return allow_only(reader, root, KEYS(file_keys));
}

/* A constant is also stored in `trial`, so that a fault in it is found at once. */
static bool bind(lm_reader *reader, lm_cursor object, const lm_property_table *table, void *trial,
                 lm_bindings *bindings)
{
    for (size_t i = 0; i < table->count; i++) {
        const lm_property *property = &table->items[i];
        const lm_cursor at = lm_cursor_key(object, property->name);
        if (!lm_cursor_given(at))
            continue;
        const lm_expr *expr = lm_read_expr(reader, at);
        const lm_value *constant = expr ? lm_expr_constant_value(expr) : NULL;
        if (!expr || (constant && !lm_property_store(property, *constant, trial, reader->err)))
            return lm_error_locate_at(reader->err, at);
        *LM_PUSH(reader->arena, *bindings) = (lm_binding){property, expr};
    }
    return true;
}

bool lm_read_renderer_over_base(lm_reader *reader, lm_cursor at)
{
    return allow_only(reader, at, KEYS(renderer_keys)) &&
           bind(reader, at, &lm_renderer_properties, &(lm_frame_state){0}, &reader->scene->base.renderer);
}

static bool refuse_textures(lm_reader *reader, lm_cursor at)
{
    LM_EACH (part, at) {
        if (lm_is_texture(part))
            return lm_fail_at(reader->err, part, LM_BASE_WAY_OUT, "a recording cannot take a texture");
        if (!refuse_textures(reader, part))
            return false;
    }
    return true;
}

static bool read_material(lm_reader *reader, lm_cursor at, lm_base_override *override)
{
    if (!cJSON_IsObject(at.node))
        return lm_fail_at(reader->err, at, "give the values to change, as in {\"color\": \"red\"}; or " LM_BASE_WAY_OUT,
                          "a recording cannot take another material");
    const lm_cursor uniforms = lm_cursor_key(at, "uniforms");
    return allow_only(reader, at, KEYS(material_keys)) &&
           bind(reader, at, &lm_material_properties, &(lm_material_state){0}, &override->material) &&
           (!lm_cursor_given(uniforms) ||
            (refuse_textures(reader, uniforms) && lm_read_uniforms(reader, uniforms, &override->uniforms)));
}

/* What holds in every moment. Which values a light or a material has is known only once a moment is chosen. */
static bool check_matches(lm_reader *reader, const lm_base_override *override, lm_reach *reach)
{
    const lm_objects objects = reader->scene->base.source->objects;
    const char *pattern = override->at.key;
    if (!lm_base_override_reach(override, objects, reach)) {
        lm_scene_fail_unknown_node(reader->scene, pattern, reader->err);
        return lm_error_locate_at(reader->err, override->at);
    }
    bool has_light = false, has_material = false;
    for (size_t id = 0; id < objects.count; id++) {
        has_light = has_light || (reach[id] && objects.items[id].type == LM_NODE_LIGHT);
        has_material = has_material || (reach[id] && objects.items[id].is_drawable);
    }
    if (override->light.count > 0 && !has_light)
        return lm_fail_at(reader->err, lm_expr_source(override->light.items[0].expr),
                          "name a light, or put a material's values under \"material\"",
                          "\"%s\" is no light, and holds none", pattern);
    const lm_cursor material = lm_cursor_key(override->at, "material");
    return !lm_cursor_given(material) || has_material ||
           lm_fail_at(reader->err, material, "name something that is drawn; a light's values stand beside \"visible\"",
                      "\"%s\" has no material, and holds nothing that has", pattern);
}

static bool read_override(lm_reader *reader, lm_cursor entry, lm_base_override *override)
{
    *override = (lm_base_override){.at = entry};
    const lm_cursor material = lm_cursor_key(entry, "material");
    lm_bindings own = {0};
    if (!allow_only(reader, entry, KEYS(object_keys)) ||
        !bind(reader, entry, &lm_object_properties, &(lm_node_state){0}, &own))
        return false;
    override->visible = own.count > 0 ? own.items[0].expr : NULL;
    return bind(reader, entry, &lm_light_properties, &(lm_light_state){0}, &override->light) &&
           (!lm_cursor_given(material) || read_material(reader, material, override));
}

bool lm_read_overrides_over_base(lm_reader *reader, lm_cursor at)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    lm_base *base = &reader->scene->base;
    lm_reach *reach = LM_NEW(reader->scratch, lm_reach, base->source->objects.count);
    LM_EACH_ENTRY (entry, at) {
        lm_base_override *override = LM_PUSH(reader->arena, base->overrides);
        if (!read_override(reader, entry, override) || !check_matches(reader, override, reach))
            return false;
    }
    return true;
}
