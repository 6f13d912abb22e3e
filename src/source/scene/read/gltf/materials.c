/* Materials. three.js reads each once, then makes a copy for each kind of shape that it is drawn on. */
#include "core/frame/material_table.h"
#include "source/scene/read/gltf/reader.h"

enum { OPAQUE, MASK, BLEND };
static const lm_choice alpha_mode_names[] = {{"OPAQUE", OPAQUE, NULL}, {"MASK", MASK, NULL}, {"BLEND", BLEND, NULL}};
static const lm_choices alpha_modes = LM_CHOICES("alpha mode", alpha_mode_names);

static lm_cursor follow(lm_cursor material, const lm_gltf_path path)
{
    lm_cursor at = path[0] ? material : (lm_cursor){0};
    for (size_t i = 0; i < sizeof(lm_gltf_path) / sizeof *path && path[i]; i++)
        at = lm_cursor_key(at, path[i]);
    return at;
}

static void read_map(lm_gltf *gltf, lm_cursor at, size_t slot, lm_gltf_surface *surface)
{
    const lm_map_row *row = &lm_map_rows[slot];
    const lm_cursor info = follow(at, row->gltf);
    surface->material.maps[slot] = lm_gltf_read_texture(gltf, info, row->holds == LM_TEXELS_COLOR, &surface->left_out);
    surface->textured |= lm_cursor_given(info);
}

static void read_value(lm_gltf *gltf, lm_cursor at, const lm_value_row *row, lm_material_state *state)
{
    const lm_cursor given = follow(at, row->gltf);
    void *field = (char *)state + row->offset;
    double *numbers = field;
    if (!lm_cursor_given(given))
        return;
    if (row->kind == LM_PROPERTY_COLOR)
        lm_gltf_color(gltf, given, field);
    else
        numbers[0] = lm_cursor_number(given, gltf->err);
    if (row->kind == LM_PROPERTY_PAIR)
        numbers[1] = numbers[0];
    if (row->is_angle)
        numbers[0] = lm_degrees(numbers[0]);
}

static void read_base(lm_gltf *gltf, lm_cursor at, lm_gltf_surface *surface)
{
    lm_material_state *state = &surface->material.state;
    const lm_cursor pbr = lm_cursor_key(at, "pbrMetallicRoughness"), mode_at = lm_cursor_key(at, "alphaMode");
    if (lm_cursor_given(pbr))
        lm_cursor_is_object(pbr, gltf->err);
    double rgba[4] = {1, 1, 1, 1};
    lm_gltf_numbers(gltf, lm_cursor_key(pbr, "baseColorFactor"), rgba, 4);
    state->color = (lm_rgb){rgba[0], rgba[1], rgba[2]};
    state->opacity = rgba[3];
    read_map(gltf, at, LM_MAP_COLOR, surface);

    const int mode = lm_cursor_given(mode_at) ? lm_cursor_choice(mode_at, &alpha_modes, gltf->err) : OPAQUE;
    state->transparent = mode == BLEND;
    state->depth_write = mode != BLEND;
    state->alpha_test = mode == MASK ? lm_cursor_number_or(lm_cursor_key(at, "alphaCutoff"), 0.5, gltf->err) : 0;
    if (lm_cursor_bool_or(lm_cursor_key(at, "doubleSided"), false, gltf->err))
        state->side = LM_SIDE_DOUBLE;
}

static void read_lit(lm_gltf *gltf, lm_cursor at, lm_gltf_surface *surface)
{
    lm_material_state *state = &surface->material.state;
    const lm_cursor film = lm_gltf_extension(at, "KHR_materials_iridescence");
    double *thickness = state->iridescence_thickness_range;
    thickness[0] = lm_cursor_number_or(lm_cursor_key(film, "iridescenceThicknessMinimum"), thickness[0], gltf->err);
    thickness[1] = lm_cursor_number_or(lm_cursor_key(film, "iridescenceThicknessMaximum"), thickness[1], gltf->err);
    /* Where glTF's defaults are not three.js's. */
    state->metalness = 1;
    if (lm_cursor_given(lm_gltf_extension(at, "KHR_materials_sheen"))) {
        state->sheen = 1;
        state->sheen_roughness = 0;
    }
    for (size_t i = 0; i < LM_VALUE_ROW_COUNT; i++)
        read_value(gltf, at, &lm_value_rows[i], state);
    if (state->ior == 0) /* glTF's word for infinity */
        state->ior = 1000;
    if (state->attenuation_distance == 0)
        state->attenuation_distance = INFINITY;
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++)
        if (slot != LM_MAP_COLOR)
            read_map(gltf, at, slot, surface);
}

const lm_gltf_surface *lm_gltf_read_surface(lm_gltf *gltf, lm_cursor reference)
{
    lm_gltf_item *item =
        lm_cursor_given(reference) ? lm_gltf_follow(gltf, LM_GLTF_MATERIALS, reference) : &gltf->default_material;
    if (!item || item->made)
        return item ? item->made : NULL;
    const bool unlit = lm_cursor_given(lm_gltf_extension(item->at, "KHR_materials_unlit"));
    const lm_material_type type = unlit ? LM_MATERIAL_BASIC : LM_MATERIAL_STANDARD;
    lm_gltf_surface *surface = item->made = LM_NEW(gltf->scratch, lm_gltf_surface, 1);
    surface->material =
        (lm_material){.name = lm_gltf_name(gltf, item->at), .type = type, .state = lm_material_defaults(type)};
    read_base(gltf, item->at, surface);
    if (!unlit) {
        read_lit(gltf, item->at, surface);
        lm_gltf_find_left_out(gltf, item->at, &surface->left_out);
    }
    return lm_failed(gltf->err) ? NULL : surface;
}

/* Points and lines are never lit. */
static lm_material *new_unlit(lm_gltf *gltf, const lm_material *from, lm_material_type type)
{
    lm_material *material = lm_scene_add_material(gltf->scene, type, from->name);
    lm_material_state *state = &material->state;
    state->color = from->state.color;
    state->opacity = from->state.opacity;
    state->alpha_test = from->state.alpha_test;
    state->transparent = from->state.transparent;
    state->depth_write = from->state.depth_write;
    state->side = from->state.side;
    state->size_attenuation = false;
    material->maps[LM_MAP_COLOR] = from->maps[LM_MAP_COLOR];
    return material;
}

static lm_material *new_copy(lm_gltf *gltf, const lm_material *from)
{
    lm_material *material = lm_scene_add_material(gltf->scene, from->type, from->name);
    material->state = from->state;
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++)
        material->maps[slot] = from->maps[slot];
    return material;
}

const lm_material *lm_gltf_fit_material(lm_gltf *gltf, const lm_gltf_surface *surface, const lm_gltf_shape *shape,
                                        bool instanced, bool waits)
{
    const bool no_tangents = !lm_geometry_find(shape->geometry, "tangent");
    const bool no_normals = !lm_geometry_find(shape->geometry, "normal");
    const bool colored = lm_geometry_find(shape->geometry, "color");
    const bool copied = no_tangents || no_normals || colored || shape->type != LM_NODE_MESH;
    const uintptr_t key[] = {(uintptr_t)surface, shape->type, no_tangents, no_normals, colored, copied && instanced};
    lm_material *material = lm_map_get(&gltf->materials, key, sizeof key);
    if (material)
        return material;

    if (shape->type == LM_NODE_MESH)
        material = new_copy(gltf, &surface->material);
    else
        material =
            new_unlit(gltf, &surface->material, shape->type == LM_NODE_LINE ? LM_MATERIAL_LINE : LM_MATERIAL_POINTS);
    material->state.vertex_colors = colored;
    material->state.flat_shading = no_normals && material->type == LM_MATERIAL_STANDARD;
    /* A frame made from derivatives has v the other way up. For instances three.js turns it twice. */
    if (no_tangents && !instanced) {
        material->state.normal_scale[1] *= -1;
        material->state.clearcoat_normal_scale[1] *= material->maps[LM_MAP_CLEARCOAT_NORMAL] ? -1 : 1;
    }

    const lm_gltf_moment moment = (copied ? waits : surface->textured) ? LM_GLTF_WITH_IMAGES
                                  : copied                             ? LM_GLTF_WITH_GEOMETRY
                                                                       : LM_GLTF_AT_ONCE;
    *LM_PUSH(gltf->scratch, gltf->materials_made[moment]) = material;
    lm_map_put(&gltf->materials, key, sizeof key, material);
    return material;
}

void lm_gltf_order_materials(lm_gltf *gltf, size_t first_order)
{
    for (size_t moment = 0; moment < LM_GLTF_MOMENTS; moment++)
        for (size_t i = 0; i < gltf->materials_made[moment].count; i++)
            gltf->materials_made[moment].items[i]->order = first_order++;
}
