/* settings.c: what belongs to the whole picture: background, fog, and the renderer of an editor project or export. */
#include "core/base/limits.h"
#include "source/scene/read/planes.h"
#include "source/scene/read/three/reader.h"

static void leave_out(lm_three *three, const char *feature)
{
    lm_warn_unsupported(&three->scene->warnings, feature, NULL);
}

static void read_fog(lm_three *three, lm_cursor at)
{
    lm_error *err = three->err;
    if (!lm_cursor_given(at) || !lm_cursor_is_object(at, err))
        return;
    const char *type = lm_cursor_string(lm_cursor_key(at, "type"), err);
    if (!lm_text_equal(type, "Fog") && !lm_text_equal(type, "FogExp2")) {
        leave_out(three, lm_format(three->scratch, "fog of type %s", type));
        return;
    }
    lm_fog *fog = &three->scene->state.fog;
    *fog = (lm_fog){.type = lm_text_equal(type, "Fog") ? LM_FOG_LINEAR : LM_FOG_EXP2,
                    .color = LM_WHITE,
                    .near = lm_cursor_number_or(lm_cursor_key(at, "near"), 1, err),
                    .far = lm_cursor_number_or(lm_cursor_key(at, "far"), 1000, err),
                    .density = lm_cursor_number_or(lm_cursor_key(at, "density"), 0.00025, err)};
    lm_three_color(three, at, "color", &fog->color);
    /* Fog is mixed in after the encoding, and an unmanaged colour is taken as it is. */
    const lm_cursor renderer = lm_cursor_key(lm_cursor_key(three->file, "lookmeterExport"), "renderer");
    const bool is_managed = lm_cursor_bool_or(lm_cursor_key(renderer, "colorManagement"), !three->has_raw_hex, err) &&
                            !LM_BEFORE(three->revision, ENCODED_FOG);
    if (!is_managed && lm_draws_are_encoded(&three->scene->state.renderer))
        fog->color = lm_rgb_decode(fog->color);
}

void lm_three_read_backdrop(lm_three *three, lm_cursor scene)
{
    read_fog(three, lm_cursor_key(scene, "fog"));
    lm_frame_state *state = &three->scene->state;
    const lm_cursor renderer = lm_cursor_key(lm_cursor_key(three->file, "lookmeterExport"), "renderer");
    lm_three_read_surroundings(three, scene);
    if (!cJSON_IsString(lm_cursor_key(scene, "background").node) && !lm_three_is_set(renderer, "clear")) {
        lm_three_color(three, scene, "background", &state->background);
        if (three->has_raw_hex && lm_draws_are_encoded(&state->renderer))
            state->background = lm_rgb_decode(state->background);
    }
}

/* An editor project and our export both spell these as the editor does, with three.js's constants. */
static void read_renderer(lm_three *three, lm_cursor at)
{
    enum { CUSTOM_TONE_MAPPING = 5, BASIC_SHADOWS = 0, PCF_SHADOWS = 1, SOFT_SHADOWS = 2, VSM_SHADOWS = 3 };
    static const lm_tone_mapping mappings[] = {LM_TONE_NONE, LM_TONE_LINEAR, LM_TONE_REINHARD, LM_TONE_CINEON,
                                               LM_TONE_ACES, LM_TONE_NONE,   LM_TONE_AGX,      LM_TONE_NEUTRAL};
    lm_render_settings *renderer = &three->scene->state.renderer;
    const int mapping = lm_three_constant(at, "toneMapping", 0, LM_COUNT(mappings), -1, three->err);
    if (mapping >= 0) {
        renderer->tone_mapping = mappings[mapping];
        three->scene->assumed_tone_mapping = false;
    }
    if (mapping == CUSTOM_TONE_MAPPING)
        leave_out(three, "CustomToneMapping");
    lm_three_number(at, "toneMappingExposure", &renderer->exposure, three->err);
    lm_three_flag(at, "shadows", &renderer->shadows, three->err);
    const int shadow_type = lm_three_constant(at, "shadowType", 0, 4, PCF_SHADOWS, three->err);
    /* The release that dropped soft shadows drew basic ones in their place; later ones draw PCF. */
    const bool is_soft = shadow_type == SOFT_SHADOWS;
    renderer->hard_shadows = shadow_type == BASIC_SHADOWS || (is_soft && three->revision == LM_SINCE_DEPTH_SHADOWS);
    renderer->soft_shadows = is_soft && LM_BEFORE(three->revision, DEPTH_SHADOWS);
    renderer->variance_shadows = shadow_type == VSM_SHADOWS;
}

void lm_three_read_project(lm_three *three, lm_cursor project)
{
    read_renderer(three, project);
    if (lm_text_equal(cJSON_GetStringValue(lm_cursor_key(project, "renderer").node), "WebGPURenderer"))
        leave_out(three, "the shading of WebGPURenderer");
}

static void read_size(lm_three *three, lm_cursor export)
{
    lm_viewport *size = &three->scene->size;
    const lm_cursor at = lm_cursor_key(export, "size"), ratio = lm_cursor_key(export, "pixelRatio");
    double sides[2];
    if (!lm_cursor_numbers(at, sides, 2, three->err))
        return;
    LM_EACH (side, at)
        lm_cursor_number_in(side, 1, LM_MAX_PICTURE_SIDE, three->err);
    size->width = sides[0];
    size->height = sides[1];
    size->pixel_ratio = lm_cursor_number_in(ratio, 0.01, 100, three->err);
}

/* The numbers that GL cleared to, which are in the same encoding as the draws. */
static void read_clear(lm_cursor at, lm_frame_state *state, lm_error *err)
{
    double clear[4];
    if (!lm_cursor_given(at) || !lm_cursor_numbers(at, clear, 4, err))
        return;
    const lm_rgb color = {clear[0], clear[1], clear[2]};
    state->background = lm_draws_are_encoded(&state->renderer) ? lm_rgb_decode(color) : color;
    state->background_transparency = 1 - lm_clamp(clear[3], 0, 1);
}

void lm_three_read_export(lm_three *three, lm_cursor export)
{
    lm_error *err = three->err;
    lm_frame_state *state = &three->scene->state;
    const lm_cursor renderer = lm_cursor_key(export, "renderer");
    read_size(three, export);
    read_renderer(three, renderer);
    state->renderer.samples = lm_cursor_bool_or(lm_cursor_key(renderer, "antialias"), true, err) ? 4 : 1;
    lm_three_flag(renderer, "legacyLights", &state->renderer.legacy_lights, err);
    lm_three_flag(renderer, "linearOutput", &state->renderer.linear_output, err);
    lm_three_flag(renderer, "sortObjects", &state->renderer.sort_objects, err);
    lm_three_flag(renderer, "whiteBehindGlass", &state->renderer.white_behind_glass, err);
    state->renderer.lacks_stencil = !lm_cursor_bool_or(lm_cursor_key(renderer, "stencil"), true, err);
    state->renderer.glass_lacks_stencil =
        !lm_cursor_bool_or(lm_cursor_key(renderer, "canvasStencil"), !state->renderer.lacks_stencil, err);
    lm_read_planes(three->scene->arena, lm_cursor_key(renderer, "clippingPlanes"), &state->renderer.clipping_planes,
                   err);
    lm_three_color(three, renderer, "clearColor", &state->background);
    if (lm_three_is_set(renderer, "pipeline"))
        state->renderer.pipeline = lm_cursor_choice(lm_cursor_key(renderer, "pipeline"), &lm_pipelines, err);
    read_clear(lm_cursor_key(renderer, "clear"), state, err);
    lm_three_read_page(three, export);
    lm_three_read_post(three, lm_cursor_key(renderer, "post"));
    LM_EACH (feature, lm_cursor_key(export, "unsupported"))
        leave_out(three, lm_cursor_string(feature, err));
}
