/* material.c: three.js's materials, and which of their features are not drawn. */
#include "core/frame/material_table.h"
#include "source/scene/read/planes.h"
#include "source/scene/read/three/reader.h"

static const struct {
    const char *name;
    lm_material_type type;
} types[] = {
    {"MeshBasicMaterial", LM_MATERIAL_BASIC},       {"MeshLambertMaterial", LM_MATERIAL_LAMBERT},
    {"MeshPhongMaterial", LM_MATERIAL_PHONG},       {"MeshStandardMaterial", LM_MATERIAL_STANDARD},
    {"MeshPhysicalMaterial", LM_MATERIAL_STANDARD}, {"MeshToonMaterial", LM_MATERIAL_TOON},
    {"MeshMatcapMaterial", LM_MATERIAL_MATCAP},     {"MeshNormalMaterial", LM_MATERIAL_NORMAL},
    {"ShadowMaterial", LM_MATERIAL_SHADOW},         {"SpriteMaterial", LM_MATERIAL_SPRITE},
    {"PointsMaterial", LM_MATERIAL_POINTS},         {"PointCloudMaterial", LM_MATERIAL_POINTS},
    {"LineBasicMaterial", LM_MATERIAL_LINE},        {"LineDashedMaterial", LM_MATERIAL_LINE},
    {"MeshDepthMaterial", LM_MATERIAL_DEPTH},       {"ShaderMaterial", LM_MATERIAL_SHADER},
    {"RawShaderMaterial", LM_MATERIAL_SHADER},
};

static void read_blending(const lm_three *three, lm_cursor at, lm_material_state *state)
{
    lm_error *err = three->err;
    enum { FACTORS = LM_FACTOR_ONE_MINUS_CONSTANT_ALPHA + 1, EQUATIONS = LM_EQUATION_MAX + 1 };
    lm_blend *blend = &state->custom_blend;
    state->blending = lm_three_constant(at, "blending", 0, LM_BLEND_CUSTOM + 1, state->blending, err);
    blend->color.equation = lm_three_constant(at, "blendEquation", 100, EQUATIONS, blend->color.equation, err);
    blend->color.source = lm_three_constant(at, "blendSrc", 200, FACTORS, blend->color.source, err);
    blend->color.destination = lm_three_constant(at, "blendDst", 200, FACTORS, blend->color.destination, err);
    blend->alpha.equation = lm_three_constant(at, "blendEquationAlpha", 100, EQUATIONS, blend->alpha.equation, err);
    blend->alpha.source = lm_three_constant(at, "blendSrcAlpha", 200, FACTORS, blend->alpha.source, err);
    blend->alpha.destination = lm_three_constant(at, "blendDstAlpha", 200, FACTORS, blend->alpha.destination, err);
    lm_three_color(three, at, "blendColor", &blend->constant);
    lm_three_number(at, "blendAlpha", &blend->constant_alpha, err);
    lm_three_number(at, "opacity", &state->opacity, err);
    lm_three_number(at, "alphaTest", &state->alpha_test, err);
    lm_three_flag(at, "transparent", &state->transparent, err);
    lm_three_flag(at, "premultipliedAlpha", &state->premultiplied_alpha, err);
    lm_three_flag(at, "alphaToCoverage", &state->alpha_to_coverage, err);
    lm_three_flag(at, "alphaHash", &state->alpha_hash, err);
}

/* three.js's constants for these are GL's. */
static lm_stencil_op read_stencil_op(lm_cursor at, const char *key, lm_error *err)
{
    static const double codes[] = {7680, 0, 7681, 7682, 7683, 34055, 34056, 5386};
    const double code = lm_cursor_number_or(lm_cursor_key(at, key), codes[LM_STENCIL_KEEP], err);
    for (size_t op = 0; op < LM_COUNT(codes); op++)
        if (codes[op] == code)
            return (lm_stencil_op)op;
    lm_fail_type(err, lm_cursor_key(at, key), "one of three.js's stencil operations");
    return LM_STENCIL_KEEP;
}

static void read_stencil(lm_cursor at, lm_stencil *stencil, lm_error *err)
{
    static const lm_depth_func tests[] = {LM_DEPTH_NEVER,         LM_DEPTH_LESS,    LM_DEPTH_EQUAL,
                                          LM_DEPTH_LESS_EQUAL,    LM_DEPTH_GREATER, LM_DEPTH_NOT_EQUAL,
                                          LM_DEPTH_GREATER_EQUAL, LM_DEPTH_ALWAYS};
    lm_three_flag(at, "stencilWrite", &stencil->is_on, err);
    if (!stencil->is_on)
        return;
    stencil->func = tests[lm_three_constant(at, "stencilFunc", 512, LM_COUNT(tests), LM_COUNT(tests) - 1, err)];
    lm_three_number(at, "stencilRef", &stencil->reference, err);
    lm_three_number(at, "stencilFuncMask", &stencil->func_mask, err);
    lm_three_number(at, "stencilWriteMask", &stencil->write_mask, err);
    stencil->fail = read_stencil_op(at, "stencilFail", err);
    stencil->depth_fail = read_stencil_op(at, "stencilZFail", err);
    stencil->pass = read_stencil_op(at, "stencilZPass", err);
}

static void read_clipping(lm_three *three, lm_cursor at, lm_material *material)
{
    lm_material_state *state = &material->state;
    lm_read_planes(three->scene->arena, lm_cursor_key(at, "clippingPlanes"), &state->clipping_planes, three->err);
    lm_three_flag(at, "clipIntersection", &state->clip_intersection, three->err);
    lm_three_flag(at, "clipShadows", &state->clip_shadows, three->err);
    state->ignores_clipping |= material->type == LM_MATERIAL_SHADER && !lm_three_is_set(at, "clipping");
}

static void read_missing_attributes(lm_three *three, lm_cursor at, lm_material_state *state)
{
    if (!lm_cursor_given(at) || !lm_cursor_is_object(at, three->err))
        return;
    lm_arena *arena = three->scene->arena;
    lm_attribute *attributes = LM_NEW(arena, lm_attribute, lm_cursor_count(at));
    state->missing_attributes.items = attributes;
    LM_EACH (value, at) {
        size_t count;
        float *numbers = lm_three_floats(arena, value, &count, three->err);
        if (count == 4)
            attributes[state->missing_attributes.count++] =
                (lm_attribute){lm_copy_text(arena, value.key), 4, 1, numbers, 0};
        else
            lm_fail_type(three->err, value, "four numbers");
    }
}

static void read_rasterising(lm_cursor at, lm_material_state *state, lm_error *err)
{
    state->side = lm_three_constant(at, "side", 0, 3, state->side, err);
    state->shadow_side = lm_three_constant(at, "shadowSide", 0, 3, state->shadow_side, err);
    state->depth_func = lm_three_constant(at, "depthFunc", 0, LM_DEPTH_NOT_EQUAL + 1, state->depth_func, err);
    lm_three_flag(at, "visible", &state->visible, err);
    lm_three_flag(at, "wireframe", &state->wireframe, err);
    lm_three_flag(at, "forceSinglePass", &state->force_single_pass, err);
    lm_three_flag(at, "depthTest", &state->depth_test, err);
    lm_three_flag(at, "depthWrite", &state->depth_write, err);
    lm_three_flag(at, "colorWrite", &state->color_write, err);
    lm_three_flag(at, "polygonOffset", &state->polygon_offset, err);
    lm_three_number(at, "polygonOffsetFactor", &state->polygon_offset_factor, err);
    lm_three_number(at, "polygonOffsetUnits", &state->polygon_offset_units, err);
    lm_three_number(at, "size", &state->size, err);
    lm_three_flag(at, "sizeAttenuation", &state->size_attenuation, err);
    lm_three_degrees(at, "rotation", &state->rotation, err);
}

static void read_shading(const lm_three *three, lm_cursor at, lm_material_state *state)
{
    lm_error *err = three->err;
    lm_three_color(three, at, "color", &state->color);
    lm_three_flag(at, "vertexColors", &state->vertex_colors, err);
    lm_three_flag(at, "toneMapped", &state->tone_mapped, err);
    lm_three_flag(at, "fog", &state->fog, err);
    lm_three_flag(at, "dithering", &state->dithering, err);
    state->flat_shading = lm_cursor_number_or(lm_cursor_key(at, "shading"), 0, err) == 1; /* the older spelling */
    lm_three_flag(at, "flatShading", &state->flat_shading, err);
    state->object_space_normals = lm_three_constant(at, "normalMapType", 0, 2, 0, err) == 1;
    state->combine = lm_three_constant(at, "combine", 0, LM_COMBINE_ADD + 1, state->combine, err);
    lm_three_angles(at, "envMapRotation", &state->env_map_rotation, err);
}

static void read_values(const lm_three *three, lm_cursor at, bool is_physical, lm_material_state *state)
{
    lm_error *err = three->err;
    if (is_physical) {
        /* The file holds the index of refraction as a reflectivity from 0 to 1. Our export also has it whole. */
        const double reflectivity = lm_cursor_number_or(lm_cursor_key(at, "reflectivity"), 0.5, err);
        state->ior = (1 + 0.4 * reflectivity) / (1 - 0.4 * reflectivity);
    }
    for (const lm_value_row *row = lm_value_rows; row < lm_value_rows + LM_VALUE_ROW_COUNT; row++) {
        if (row->is_physical && !is_physical)
            continue;
        void *field = (char *)state + row->offset;
        double *numbers = field;
        const cJSON *given = lm_cursor_key(at, row->name).node;
        if (row->kind == LM_PROPERTY_COLOR)
            lm_three_color(three, at, row->name, field);
        else if (row->is_angle)
            lm_three_degrees(at, row->name, numbers, err);
        else if (row->kind == LM_PROPERTY_NUMBER)
            lm_three_number(at, row->name, numbers, err);
        else if (cJSON_IsNumber(given))
            numbers[0] = numbers[1] = given->valuedouble;
        else
            lm_three_numbers(at, row->name, numbers, 2, err);
    }
    if (state->attenuation_distance == 0) /* an older release's word for infinity */
        state->attenuation_distance = INFINITY;
}

static const lm_texture *on_second_uv(lm_arena *arena, const lm_texture *texture)
{
    lm_texture *moved = lm_duplicate(arena, texture, 1, sizeof *texture);
    moved->channel = 2;
    return moved;
}

static void read_maps(lm_three *three, lm_three_entry *entry, lm_material *material)
{
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        if (!(lm_map_rows[slot].types & 1U << material->type) || !lm_three_is_set(entry->at, lm_map_rows[slot].name))
            continue;
        const lm_three_entry *texture = lm_three_use_texture(three, lm_cursor_key(entry->at, lm_map_rows[slot].name));
        if (!texture)
            return;
        lm_three_leave_out_all(three->scratch, &entry->left_out, texture->left_out);
        material->maps[slot] = slot == LM_MAP_ENVIRONMENT
                                   ? texture->built
                                   : lm_three_flat_texture(three->scratch, texture, &entry->left_out);
        if (material->maps[slot] && three->has_old_second_uv && (slot == LM_MAP_OCCLUSION || slot == LM_MAP_LIGHT) &&
            !lm_cursor_key(texture->at, "channel").node)
            material->maps[slot] = on_second_uv(three->scene->arena, texture->built);
    }
}

/* The first of `slots` that the material has lends its transform to the rest. */
static void share_transform(lm_arena *arena, lm_material *material, const lm_map_slot *slots, size_t count,
                            size_t channel)
{
    const lm_texture *leader = NULL;
    for (size_t i = 0; i < count; i++) {
        const lm_texture *own = material->maps[slots[i]];
        if (!own)
            continue;
        leader = leader ? leader : own;
        lm_texture *moved = lm_duplicate(arena, own, 1, sizeof *own);
        moved->state = leader->state;
        moved->matrix = leader->matrix;
        moved->channel = channel;
        material->maps[slots[i]] = moved;
    }
}

static void share_transforms(lm_arena *arena, lm_material *material)
{
    static const lm_map_slot on_uv[] = {LM_MAP_COLOR,
                                        LM_MAP_SPECULAR,
                                        LM_MAP_DISPLACEMENT,
                                        LM_MAP_NORMAL,
                                        LM_MAP_BUMP,
                                        LM_MAP_ROUGHNESS,
                                        LM_MAP_METALNESS,
                                        LM_MAP_ALPHA,
                                        LM_MAP_EMISSIVE,
                                        LM_MAP_CLEARCOAT,
                                        LM_MAP_CLEARCOAT_NORMAL,
                                        LM_MAP_CLEARCOAT_ROUGHNESS,
                                        LM_MAP_IRIDESCENCE,
                                        LM_MAP_IRIDESCENCE_THICKNESS,
                                        LM_MAP_SPECULAR_INTENSITY,
                                        LM_MAP_SPECULAR_COLOR,
                                        LM_MAP_TRANSMISSION,
                                        LM_MAP_THICKNESS,
                                        LM_MAP_SHEEN_COLOR,
                                        LM_MAP_SHEEN_ROUGHNESS};
    static const lm_map_slot on_uv2[] = {LM_MAP_OCCLUSION, LM_MAP_LIGHT};
    share_transform(arena, material, on_uv, LM_COUNT(on_uv), 0);
    share_transform(arena, material, on_uv2, LM_COUNT(on_uv2), 2);
}

static void note_left_out(lm_three *three, lm_three_entry *entry, const lm_material *material)
{
    enum { FIRST_WITH_TODAYS_LOBES = 139, FIRST_WITH_TODAYS_PACKING = 167 };
    const lm_material_state *state = &material->state;
    if ((state->clearcoat > 0 || state->sheen > 0 || state->transmission > 0) &&
        lm_revision_is_before(three->revision, FIRST_WITH_TODAYS_LOBES))
        lm_three_leave_out(three->scratch, &entry->left_out, "clearcoat, sheen or transmission before r139");
    if (state->depth_packing && lm_revision_is_before(three->revision, FIRST_WITH_TODAYS_PACKING))
        lm_three_leave_out(three->scratch, &entry->left_out, "the colours of packed depth before r167");
    if (material->type == LM_MATERIAL_STANDARD)
        lm_three_note_blurring(three, material->maps[LM_MAP_ENVIRONMENT], &entry->left_out);
}

static void build_material(lm_three *three, lm_three_entry *entry)
{
    lm_error *err = three->err;
    const char *type = lm_cursor_string(lm_cursor_key(entry->at, "type"), err);
    const char *name = lm_cursor_string_or(lm_cursor_key(entry->at, "name"), NULL, err);
    if (lm_failed(err))
        return;
    const size_t found = lm_names_find(LM_NAMES(types, LM_COUNT(types)), type);
    if (found == LM_NONE) {
        if (lm_cursor_bool_or(lm_cursor_key(entry->at, "visible"), true, err))
            lm_three_leave_out(three->scratch, &entry->left_out,
                               lm_format(three->scratch, "material of type %s", type));
        lm_material *hidden = lm_scene_add_material(three->scene, LM_MATERIAL_BASIC, name);
        hidden->state.visible = false;
        entry->built = hidden;
        return;
    }
    lm_material *material = lm_scene_add_material(three->scene, types[found].type, name);
    entry->built = material;
    read_blending(three, entry->at, &material->state);
    read_rasterising(entry->at, &material->state, err);
    read_shading(three, entry->at, &material->state);
    read_stencil(entry->at, &material->state.stencil, err);
    read_clipping(three, entry->at, material);
    read_missing_attributes(three, lm_cursor_key(entry->at, "missingAttributes"), &material->state);
    if (material->type == LM_MATERIAL_DEPTH)
        material->state.depth_packing = lm_three_constant(entry->at, "depthPacking", 3200, 4, 0, err);
    if (lm_text_equal(type, "LineDashedMaterial")) {
        material->state.alpha_hash = false; /* its shader ignores that */
        material->state.gap_size = 1;
        lm_three_number(entry->at, "scale", &material->state.dash_scale, err);
    }
    read_values(three, entry->at, lm_text_equal(type, "MeshPhysicalMaterial"), &material->state);
    material->shader.raw = lm_text_equal(type, "RawShaderMaterial");
    if (material->type == LM_MATERIAL_SHADER)
        lm_three_read_shader(three, entry, material);
    read_maps(three, entry, material);
    if (LM_BEFORE(three->revision, MAP_TRANSFORMS))
        share_transforms(three->scene->arena, material);
    note_left_out(three, entry, material);
    if (!material->state.visible)
        entry->left_out.count = 0;
}

bool lm_three_read_materials(lm_three *three)
{
    LM_EACH (at, lm_cursor_key(three->file, "materials")) {
        lm_three_entry *entry = lm_three_find(three, &three->materials, lm_cursor_key(at, "uuid"), "material");
        if (!entry)
            return false;
        if (!entry->is_built)
            build_material(three, entry);
        entry->is_built = true;
    }
    return !lm_failed(three->err);
}
