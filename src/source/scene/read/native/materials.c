#include "source/scene/read/native/materials.h"

#include "core/frame/material_table.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/native/shader.h"
#include "source/scene/read/native/surroundings.h"
#include "source/scene/read/native/texture.h"
#include "source/scene/read/planes.h"

static bool read_maps(lm_reader *reader, lm_fields *fields, lm_material *material)
{
    for (size_t i = 0; i < LM_MAP_COUNT; i++) {
        const lm_map_row *row = &lm_map_rows[i];
        if (!(row->types & LM_BIT(material->type)))
            continue;
        const lm_cursor at = lm_fields_get(fields, row->name);
        const lm_texture **map = &material->maps[i];
        if (at.node && !lm_cursor_given(at))
            *map = NULL;
        else if (at.node && i == LM_MAP_ENVIRONMENT)
            *map = lm_read_env_map(reader, at, *map, material->type == LM_MATERIAL_STANDARD);
        else if (at.node)
            *map = lm_read_texture(reader, at, row->holds == LM_TEXELS_COLOR, *map);
    }
    if (lm_map_rows[LM_MAP_NORMAL].types & LM_BIT(material->type)) {
        static const lm_choice words[] = {{"tangentSpace", false, "TangentSpaceNormalMap"},
                                          {"objectSpace", true, "ObjectSpaceNormalMap"}};
        static const lm_choices types = LM_CHOICES("normal map type", words);
        const lm_cursor type = lm_fields_get(fields, "normalMapType");
        if (lm_cursor_given(type))
            material->state.object_space_normals = lm_cursor_choice(type, &types, reader->err);
    }
    return !lm_failed(reader->err);
}

static bool read_custom_blend(lm_reader *reader, lm_fields *fields, lm_material *material)
{
    const lm_property_table *table = &lm_custom_blend_properties;
    const bool may_be_custom =
        material->state.blending == LM_BLEND_CUSTOM || lm_bindings_have(&material->bindings, "blending");
    for (size_t i = 0; i < table->count && !may_be_custom; i++) {
        const lm_cursor at = lm_cursor_key(fields->object, table->items[i].name);
        if (lm_cursor_given(at))
            return lm_fail_at(reader->err, at, "add \"blending\": \"custom\"",
                              "\"%s\" has no effect unless the blending is custom", at.key);
    }
    return lm_read_properties(reader, fields, table, (int)material->type, &material->state, &material->bindings);
}

bool lm_read_material_fields(lm_reader *reader, lm_fields *fields, lm_material *material, lm_map *changed_uniforms)
{
    return (material->type != LM_MATERIAL_SHADER || lm_read_shader(reader, fields, material, changed_uniforms)) &&
           read_maps(reader, fields, material) &&
           lm_read_planes(reader->arena, lm_fields_get(fields, "clippingPlanes"), &material->state.clipping_planes,
                          reader->err) &&
           lm_read_properties(reader, fields, &lm_material_properties, (int)material->type, &material->state,
                              &material->bindings) &&
           read_custom_blend(reader, fields, material);
}

static unsigned types_with_key(const char *key)
{
    const lm_property_table *table = &lm_material_properties;
    const size_t property = lm_names_find(LM_NAMES(table->items, table->count), key);
    const size_t map = lm_names_find(LM_NAMES(lm_map_rows, LM_MAP_COUNT), key);
    return property != LM_NONE ? table->items[property].only_for : map != LM_NONE ? lm_map_rows[map].types : 0;
}

/* A key of another type of material is no slip of the finger, so it gets a better message than an unknown one. */
static bool check_keys_suit(lm_reader *reader, lm_cursor at, lm_material_type type)
{
    LM_EACH (member, at) {
        const unsigned types = types_with_key(member.key);
        if (!types || (types & LM_BIT(type)))
            continue;
        lm_text hint = {.arena = reader->scratch};
        for (size_t i = 0; i < lm_material_types.count; i++)
            if (types & LM_BIT(lm_material_types.items[i].value))
                lm_text_format(&hint, "%s%s", hint.length ? ", " : "remove it, or choose a \"type\" that has it: ",
                               lm_material_types.items[i].name);
        return lm_fail_at(reader->err, member, lm_text_get(&hint), "a %s material has no \"%s\"",
                          lm_choices_name(&lm_material_types, (int)type), member.key);
    }
    return true;
}

static const lm_material *read_material(lm_reader *reader, lm_cursor at, const char *name, int type)
{
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err))
        return NULL;
    const lm_cursor typed = lm_fields_get(&fields, "type");
    if (lm_cursor_given(typed))
        type = lm_cursor_choice(typed, &lm_material_types, reader->err);
    else if (lm_cursor_key(at, "fragmentShader").node)
        type = LM_MATERIAL_SHADER;
    name = lm_cursor_string_or(lm_fields_get(&fields, "name"), name, reader->err);
    const bool raw = type == LM_MATERIAL_RAW_SHADER;
    lm_material *material =
        lm_scene_add_material(reader->scene, raw ? LM_MATERIAL_SHADER : (lm_material_type)type, name);
    material->shader.raw = raw;
    const size_t uses_before = reader->local_uses;
    if (!check_keys_suit(reader, at, material->type) || !lm_read_material_fields(reader, &fields, material, NULL) ||
        !lm_fields_close(&fields))
        return NULL;
    material->per_copy = reader->local_uses != uses_before;
    return material;
}

bool lm_read_named_materials(lm_reader *reader, lm_cursor at)
{
    lm_file_group *file_group = reader->file_group;
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    LM_EACH_ENTRY (entry, at) {
        const lm_material *material = read_material(reader, entry, entry.key, LM_MATERIAL_BASIC);
        if (!material)
            return false;
        lm_map_put_text(&file_group->materials, entry.key, material);
        *LM_PUSH(reader->scratch, file_group->material_names) = entry.key;
    }
    return true;
}

static lm_material_type usual_type(lm_node_type type)
{
    return type == LM_NODE_SPRITE   ? LM_MATERIAL_SPRITE
           : type == LM_NODE_POINTS ? LM_MATERIAL_POINTS
           : type == LM_NODE_LINE   ? LM_MATERIAL_LINE
                                    : LM_MATERIAL_BASIC;
}

static bool suits(lm_material_type material, lm_node_type node)
{
    if (material == LM_MATERIAL_SHADER || material == usual_type(node))
        return true;
    if (node == LM_NODE_LINE)
        return material == LM_MATERIAL_BASIC;
    return node == LM_NODE_MESH && material != LM_MATERIAL_SPRITE && material != LM_MATERIAL_POINTS &&
           material != LM_MATERIAL_LINE;
}

static const lm_material *find_material(lm_reader *reader, lm_cursor at)
{
    const lm_file_group *file_group = reader->file_group;
    const lm_material *material = lm_map_get_text(&file_group->materials, at.node->valuestring);
    if (!material)
        lm_fail_unknown_at(reader->err, at, "material", at.node->valuestring,
                           LM_STRING_NAMES(file_group->material_names.items, file_group->material_names.count));
    return material;
}

static bool add_material(lm_reader *reader, lm_cursor at, lm_node *node)
{
    const lm_material_type usual = usual_type(node->type);
    const lm_material *material = NULL;
    if (!lm_cursor_given(at))
        material = lm_scene_add_material(reader->scene, usual, NULL);
    else if (cJSON_IsString(at.node))
        material = find_material(reader, at);
    else
        material = read_material(reader, at, NULL, (int)usual);
    if (!material)
        return false;
    if (!suits(material->type, node->type))
        return lm_fail_at(reader->err, at,
                          lm_format(reader->scratch, "give it a material with \"type\": \"%s\"",
                                    lm_choices_name(&lm_material_types, (int)usual)),
                          "a %s material cannot draw this kind of object",
                          lm_choices_name(&lm_material_types, (int)material->type));
    *LM_PUSH(reader->arena, node->materials) = material;
    return true;
}

bool lm_read_node_materials(lm_reader *reader, lm_cursor at, lm_node *node)
{
    node->materials = (__typeof__(node->materials)){0};
    node->uses_groups = cJSON_IsArray(at.node);
    if (!node->uses_groups)
        return add_material(reader, at, node);
    size_t needed = 0;
    for (size_t i = 0; node->geometry && i < node->geometry->groups.count; i++)
        if (node->geometry->groups.items[i].material >= needed)
            needed = node->geometry->groups.items[i].material + 1;
    if (needed == 0)
        return lm_fail_at(reader->err, at, "give one material", "a list of materials needs a geometry with groups");
    if (lm_cursor_count(at) < needed)
        return lm_fail_at(reader->err, at, "give a material for each group, or one for the whole",
                          "the geometry's groups need %zu materials, and the list has %zu", needed,
                          lm_cursor_count(at));
    LM_EACH (item, at)
        if (!add_material(reader, item, node))
            return false;
    return true;
}
