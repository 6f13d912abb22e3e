#include "source/scene/read/native/settings.h"

#include "core/base/limits.h"
#include "source/scene/read/native/fixed.h"
#include "source/scene/read/native/property_values.h"
#include "source/scene/read/planes.h"

static bool read_size(lm_reader *reader, lm_cursor at, lm_viewport *viewport)
{
    if (!cJSON_IsArray(at.node) || lm_cursor_count(at) != 2)
        return lm_fail_type(reader->err, at, "[width, height]");
    const lm_cursor width = lm_cursor_first(at);
    viewport->width = (double)lm_read_fixed_whole(reader, width, 1, LM_MAX_PICTURE_SIDE);
    viewport->height = (double)lm_read_fixed_whole(reader, lm_cursor_next(width), 1, LM_MAX_PICTURE_SIDE);
    return !lm_failed(reader->err);
}

static bool read_pixel_ratio(lm_reader *reader, lm_cursor at, lm_viewport *viewport)
{
    static const lm_property ratio = LM_PROPERTY(lm_viewport, "pixelRatio", NUMBER, pixel_ratio, LM_RANGE(0.01, 100));
    return lm_read_property(reader, at, &ratio, viewport, NULL);
}

bool lm_read_size(lm_reader *reader, lm_cursor at)
{
    return read_size(reader, at, &reader->scene->size);
}

bool lm_read_pixel_ratio(lm_reader *reader, lm_cursor at)
{
    return read_pixel_ratio(reader, at, &reader->scene->size);
}

static bool read_viewport(lm_reader *reader, lm_cursor at, lm_viewport *viewport)
{
    *viewport = reader->scene->size;
    viewport->name = at.key;
    if (cJSON_IsArray(at.node))
        return read_size(reader, at, viewport);
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err))
        return false;
    const lm_cursor size = lm_fields_get(&fields, "size"), ratio = lm_fields_get(&fields, "pixelRatio");
    return lm_fields_close(&fields) && (!lm_cursor_given(size) || read_size(reader, size, viewport)) &&
           (!lm_cursor_given(ratio) || read_pixel_ratio(reader, ratio, viewport));
}

bool lm_read_viewports(lm_reader *reader, lm_cursor at)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    LM_EACH_ENTRY (entry, at)
        if (lm_claim_entry(reader, "viewports", entry.key) &&
            !read_viewport(reader, entry, LM_PUSH(reader->arena, reader->scene->viewports)))
            return false;
    return true;
}

bool lm_read_renderer(lm_reader *reader, lm_cursor at)
{
    enum { PCF, BASIC, VSM };
    static const lm_choice words[] = {{"pcf", PCF, "PCFShadowMap pcfSoft PCFSoftShadowMap"},
                                      {"basic", BASIC, "BasicShadowMap"},
                                      {"vsm", VSM, "VSMShadowMap"}};
    static const lm_choices shadow_types = LM_CHOICES("shadow type", words);
    lm_scene *scene = reader->scene;
    lm_render_settings *settings = &scene->state.renderer;
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err) ||
        !lm_read_properties(reader, &fields, &lm_renderer_properties, 0, &scene->state, &scene->bindings))
        return false;
    if (lm_cursor_given(lm_cursor_key(at, "toneMapping")))
        scene->assumed_tone_mapping = false;
    const lm_cursor samples = lm_fields_get(&fields, "samples"), shadow_type = lm_fields_get(&fields, "shadowType");
    if (lm_cursor_given(samples)) {
        const double count = lm_read_fixed_number(reader, samples);
        if (count != 1 && count != 4)
            return lm_fail_at(reader->err, samples, "give 1, or 4 for antialiasing", "%g samples are not supported",
                              count);
        settings->samples = (int)count;
    }
    if (lm_cursor_given(shadow_type)) {
        const int type = lm_cursor_choice(shadow_type, &shadow_types, reader->err);
        settings->hard_shadows = type == BASIC;
        settings->variance_shadows = type == VSM;
    }
    return lm_read_planes(reader->arena, lm_fields_get(&fields, "clippingPlanes"), &settings->clipping_planes,
                          reader->err) &&
           lm_fields_close(&fields);
}

bool lm_read_fog(lm_reader *reader, lm_cursor at)
{
    static const lm_choice words[] = {{"linear", LM_FOG_LINEAR, "Fog"}, {"exp2", LM_FOG_EXP2, "FogExp2"}};
    static const lm_choices fog_types = LM_CHOICES("fog type", words);
    lm_scene *scene = reader->scene;
    lm_fog *fog = &scene->state.fog;
    if (cJSON_IsFalse(at.node)) {
        fog->type = LM_FOG_NONE;
        return true;
    }
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err))
        return false;
    const lm_cursor type = lm_fields_get(&fields, "type");
    const bool has_range = lm_cursor_key(at, "near").node || lm_cursor_key(at, "far").node;
    const lm_cursor density = lm_cursor_key(at, "density");
    if (has_range && density.node)
        return lm_fail_at(reader->err, density, "keep \"near\" and \"far\" for linear fog, or \"density\" alone",
                          "fog has a range or a density, not both");
    if (lm_cursor_given(type))
        fog->type = (lm_fog_type)lm_cursor_choice(type, &fog_types, reader->err);
    else if (density.node)
        fog->type = LM_FOG_EXP2;
    else if (has_range || fog->type == LM_FOG_NONE)
        fog->type = LM_FOG_LINEAR;
    if (!lm_cursor_given(type))
        lm_fields_get(&fields, "density"); /* so that a slip for it is recognised */
    return lm_read_properties(reader, &fields, &lm_fog_properties, (int)fog->type, &scene->state, &scene->bindings) &&
           lm_fields_close(&fields);
}

bool lm_read_tempo(lm_reader *reader, lm_cursor at)
{
    return lm_read_property_object(reader, at, &lm_tempo_properties, 0, reader->scene, NULL);
}

static bool check_camera(lm_reader *reader, lm_cursor at, const lm_camera *camera)
{
    const lm_camera_state *state = &camera->state;
    const bool has_left = !isnan(state->left) || lm_bindings_have(&camera->bindings, "left");
    const bool has_right = !isnan(state->right) || lm_bindings_have(&camera->bindings, "right");
    if (has_left != has_right)
        return lm_fail_at(reader->err, at, "give both, or neither for a width that follows the picture's shape",
                          "the camera has only one of \"left\" and \"right\"");
    if (state->far <= state->near && !lm_bindings_have(&camera->bindings, "near") &&
        !lm_bindings_have(&camera->bindings, "far"))
        return lm_fail_at(reader->err, at, "make \"far\" larger than \"near\"",
                          "the camera sees nothing: near is %g and far is %g", state->near, state->far);
    return true;
}

static bool read_camera(lm_reader *reader, lm_cursor at, lm_camera *camera)
{
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err))
        return false;
    const lm_cursor type = lm_fields_get(&fields, "type");
    if (lm_cursor_given(type))
        camera->orthographic = lm_cursor_choice(type, &lm_camera_types, reader->err) == LM_CAMERA_ORTHOGRAPHIC;
    const bool has_position = lm_cursor_given(lm_cursor_key(at, "position"));
    const bool has_target = lm_cursor_given(lm_cursor_key(at, "target"));
    if (has_position && has_target) {
        camera->object = 0;
    } else if (camera->object && (has_position || has_target || lm_cursor_key(at, "up").node)) {
        return lm_fail_at(reader->err, at, "give both \"position\" and \"target\"",
                          "the extended file places the camera \"%s\", so it can only be placed anew", camera->name);
    }
    const int kind = camera->orthographic ? LM_CAMERA_ORTHOGRAPHIC : LM_CAMERA_PERSPECTIVE;
    return lm_read_properties(reader, &fields, &lm_camera_properties, kind, &camera->state, &camera->bindings) &&
           lm_fields_close(&fields) && check_camera(reader, at, camera);
}

/* This file's cameras go first, so that its first is the default. */
bool lm_read_cameras(lm_reader *reader, lm_cursor at)
{
    lm_scene *scene = reader->scene;
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    const lm_camera *inherited = scene->cameras.items;
    const size_t inherited_count = scene->cameras.count;
    bool *changed = LM_NEW(reader->scratch, bool, inherited_count);
    scene->cameras = (__typeof__(scene->cameras)){0};
    LM_EACH_ENTRY (entry, at) {
        lm_camera *camera = lm_scene_add_camera(scene, entry.key);
        const size_t same = lm_names_find(LM_NAMES(inherited, inherited_count), entry.key);
        if (same != LM_NONE && !inherited[same].framed) {
            *camera = inherited[same];
            changed[same] = true;
        }
        if (!read_camera(reader, entry, camera))
            return false;
    }
    for (size_t i = 0; i < inherited_count; i++)
        if (!changed[i] && !(inherited[i].framed && scene->cameras.count > 0))
            *LM_PUSH(scene->arena, scene->cameras) = inherited[i];
    return true;
}

static bool read_phase_params(lm_reader *reader, lm_cursor at, lm_phase *phase)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    LM_EACH_ENTRY (entry, at) {
        if (lm_params_find_settable(&reader->scene->params, &reader->scene->param_index, entry.key, reader->err) ==
            LM_NONE)
            return lm_error_locate_at(reader->err, entry);
        *LM_PUSH(reader->arena, phase->params) = (lm_param){.name = entry.key, .value = lm_read_expr(reader, entry)};
    }
    return !lm_failed(reader->err);
}

static bool read_phase(lm_reader *reader, lm_cursor at, const lm_map *camera_index, lm_phase *phase)
{
    *phase = (lm_phase){.name = at.key};
    lm_fields fields;
    if (!lm_fields_open(&fields, at, reader->err))
        return false;
    const lm_cursor time = lm_fields_get(&fields, "time"), camera = lm_fields_get(&fields, "camera"),
                    params = lm_fields_get(&fields, "params");
    if (!lm_fields_close(&fields))
        return false;
    phase->time = lm_cursor_number_or(time, 0, reader->err);
    phase->camera = lm_cursor_string_or(camera, NULL, reader->err);
    const lm_names cameras = LM_LIST_NAMES(reader->scene->cameras);
    if (phase->camera && lm_index_find(camera_index, phase->camera) == LM_NONE)
        return lm_fail_unknown_at(reader->err, camera, "camera", phase->camera, cameras);
    return lm_cursor_given(params) ? read_phase_params(reader, params, phase) : !lm_failed(reader->err);
}

bool lm_read_phases(lm_reader *reader, lm_cursor at)
{
    if (!lm_cursor_is_object(at, reader->err))
        return false;
    lm_map camera_index = {.arena = reader->scratch};
    for (size_t i = 0; i < reader->scene->cameras.count; i++)
        lm_index_put(&camera_index, reader->scene->cameras.items[i].name, i);
    LM_EACH_ENTRY (entry, at)
        if (lm_claim_entry(reader, "phases", entry.key) &&
            !read_phase(reader, entry, &camera_index, LM_PUSH(reader->arena, reader->scene->phases)))
            return false;
    return true;
}
