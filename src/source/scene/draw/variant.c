/* Choosing the variant of a draw. variant_text.c writes its GLSL. */
#include "source/scene/draw/variant.h"

#include <string.h>

#include "source/scene/draw/features.h"

#define WHEN(condition, name) ((condition) ? LM_FEATURE(name) : 0)
#define SLOT(name) (1U << LM_MAP_##name)

static bool is_lit(lm_material_type type)
{
    return type == LM_MATERIAL_LAMBERT || type == LM_MATERIAL_PHONG || type == LM_MATERIAL_STANDARD ||
           type == LM_MATERIAL_TOON;
}

static bool uses_normals(lm_material_type type)
{
    return is_lit(type) || type == LM_MATERIAL_MATCAP || type == LM_MATERIAL_NORMAL;
}

static unsigned slots_read_by(lm_material_type type)
{
    const unsigned colour = SLOT(COLOR) | SLOT(ALPHA), baked = SLOT(OCCLUSION) | SLOT(LIGHT);
    const unsigned relief = SLOT(NORMAL) | SLOT(BUMP) | SLOT(DISPLACEMENT);
    const unsigned lit = colour | baked | relief | SLOT(EMISSIVE);
    switch (type) {
    case LM_MATERIAL_BASIC:
        return colour | baked;
    case LM_MATERIAL_LAMBERT:
        return lit;
    case LM_MATERIAL_PHONG:
        return lit | SLOT(SPECULAR);
    case LM_MATERIAL_STANDARD:
        return lit | SLOT(ROUGHNESS) | SLOT(METALNESS);
    case LM_MATERIAL_TOON:
        return lit | SLOT(GRADIENT);
    case LM_MATERIAL_MATCAP:
        return colour | relief | SLOT(MATCAP);
    case LM_MATERIAL_NORMAL:
        return relief;
    case LM_MATERIAL_SPRITE:
    case LM_MATERIAL_POINTS:
        return colour;
    case LM_MATERIAL_LINE:
        return SLOT(COLOR);
    default:
        return 0;
    }
}

static bool same_transform(const double *a, const double *b)
{
    for (size_t i = 0; i < 9; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

/* Maps that lie alike on the surface share one varying. */
static void choose_maps(lm_variant *variant, const lm_draw *draw, unsigned slots)
{
    const lm_frame_material *material = draw->material;
    const bool is_points = variant->type == LM_MATERIAL_POINTS;
    size_t set_count = 0, first_slots[LM_MAP_COUNT];
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        const lm_texture *map = material->maps[slot];
        if (!map || !(slots & 1U << slot))
            continue;
        if (map->decoded_late && (1U << slot & (SLOT(COLOR) | SLOT(EMISSIVE) | SLOT(LIGHT) | SLOT(MATCAP))))
            variant->decoded_late |= 1U << slot;
        if (is_points && (LM_BEFORE(variant->revision, MAP_TRANSFORMS) || !lm_geometry_find(draw->geometry, "uv")))
            variant->features |= LM_FEATURE(LM_POINT_COORDS);
        if (slot == LM_MAP_GRADIENT || slot == LM_MAP_MATCAP || variant->features & LM_FEATURE(LM_POINT_COORDS)) {
            variant->uv_sets[slot] = LM_NO_UV_SET;
            continue;
        }
        const size_t channel = is_points ? 0 : map->channel; /* three.js's points read no other */
        size_t set = 0;
        while (set < set_count && !is_points &&
               (variant->channels[set] != channel ||
                !same_transform(material->map_transforms[first_slots[set]], material->map_transforms[slot])))
            set++;
        if (set == set_count) {
            first_slots[set_count] = slot;
            variant->channels[set_count++] = (uint8_t)channel;
        }
        variant->uv_sets[slot] = (uint8_t)(set + 1);
        variant->features |= WHEN(channel == 1, USE_UV1) | WHEN(channel == 2, USE_UV2) | WHEN(channel == 3, USE_UV3);
    }
}

/* What three.js does not do for each kind, whatever the material asks. */
static uint64_t features_ignored_by(lm_material_type type)
{
    const uint64_t colours = LM_FEATURE(USE_COLOR) | LM_FEATURE(USE_COLOR_ALPHA) | LM_FEATURE(USE_INSTANCING_COLOR);
    switch (type) {
    case LM_MATERIAL_SHADOW:
        return colours | LM_FEATURE(USE_ALPHATEST) | LM_FEATURE(OPAQUE) | LM_FEATURE(DITHERING);
    case LM_MATERIAL_NORMAL:
        return colours | LM_FEATURE(USE_ALPHATEST);
    case LM_MATERIAL_SPRITE:
        return LM_FEATURE(PREMULTIPLIED_ALPHA) | LM_FEATURE(DITHERING);
    case LM_MATERIAL_POINTS:
        return LM_FEATURE(DITHERING);
    case LM_MATERIAL_LINE:
        return LM_FEATURE(USE_ALPHATEST);
    default:
        return 0;
    }
}

static uint64_t colour_features(const lm_draw *draw)
{
    const bool by_vertex = draw->material->state.vertex_colors && draw->object->type != LM_NODE_SPRITE;
    const lm_attribute *colors = by_vertex ? lm_geometry_find(draw->geometry, "color") : NULL;
    return WHEN(by_vertex, USE_COLOR) | WHEN(colors && colors->size == 4, USE_COLOR_ALPHA) |
           WHEN(draw->instances && draw->instances->colors, USE_INSTANCING_COLOR);
}

static uint64_t normal_features(const lm_draw *draw, lm_material_type type, int revision)
{
    const lm_material_state *state = &draw->material->state;
    const bool has_normals = lm_geometry_find(draw->geometry, "normal");
    const lm_texture *map = draw->material->maps[LM_MAP_NORMAL];
    const bool mapped = map && uses_normals(type);
    const bool flat_for_want = !has_normals && !mapped && is_lit(type) && type != LM_MATERIAL_TOON &&
                               !LM_BEFORE(revision, FLAT_WITHOUT_NORMALS);
    const bool may_be_flat = !state->wireframe || LM_BEFORE(revision, SMOOTH_WIREFRAMES);
    return WHEN(has_normals || LM_BEFORE(revision, SHADOWS_WITHOUT_NORMALS), HAS_NORMAL) |
           WHEN(may_be_flat && (state->flat_shading || flat_for_want), FLAT_SHADED) |
           WHEN(mapped && lm_geometry_find(draw->geometry, "tangent"), USE_TANGENT) |
           WHEN(mapped && state->object_space_normals, LM_OBJECT_SPACE_NORMALS) |
           WHEN(mapped && map->red_green && !LM_BEFORE(revision, PACKED_NORMALS), LM_PACKED_NORMALS) |
           WHEN(draw->side == LM_SIDE_DOUBLE, DOUBLE_SIDED) | WHEN(draw->side == LM_SIDE_BACK, FLIP_SIDED);
}

static void choose_output(lm_variant *variant, const lm_frame *frame, const lm_draw *draw)
{
    const lm_material_state *state = &draw->material->state;
    const bool composer = frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER;
    const bool fogged = state->fog && frame->state.fog.type != LM_FOG_NONE;
    variant->tone = state->tone_mapped && !composer ? frame->state.renderer.tone_mapping : LM_TONE_NONE;
    variant->features |= WHEN(!lm_draws_are_encoded(&frame->state.renderer), LM_LINEAR_OUTPUT) | WHEN(fogged, USE_FOG) |
                         WHEN(fogged && frame->state.fog.type == LM_FOG_EXP2, FOG_EXP2) |
                         WHEN(state->premultiplied_alpha, PREMULTIPLIED_ALPHA) | WHEN(state->dithering, DITHERING);
}

/* A shadow is cast by the plain shape, cut by its alpha test, whatever the material's own shaders do. */
static void choose_caster(lm_variant *variant, const lm_draw *draw)
{
    const lm_material_state *state = &draw->material->state;
    const bool by_coverage = state->alpha_to_coverage && !LM_BEFORE(variant->revision, COVERAGE_SHADOWS);
    const bool cut = (state->alpha_test > 0 || by_coverage) && !LM_BEFORE(variant->revision, CUT_OUT_SHADOWS);
    const unsigned slots = SLOT(DISPLACEMENT) | (cut ? SLOT(COLOR) | SLOT(ALPHA) : 0);
    variant->type = LM_MATERIAL_BASIC;
    variant->features |= LM_FEATURE(LM_LINEAR_OUTPUT) | WHEN(cut, USE_ALPHATEST);
    choose_maps(variant, draw, slots & slots_read_by(draw->material->type));
}

void lm_variant_of_draw(lm_variant *variant, const lm_frame *frame, const lm_draw *draw, lm_pass_kind pass,
                        const lm_light_set *lights)
{
    const lm_frame_material *material = draw->material;
    const lm_material_state *state = &draw->material->state;
    const lm_material_type type = material->type;
    const lm_render_settings *settings = &frame->state.renderer;
    const int revision = settings->revision;
    memset(variant, 0, sizeof *variant);
    variant->revision = (uint16_t)revision;
    variant->features = WHEN(draw->instances, USE_INSTANCING) | WHEN(draw->object->type == LM_NODE_POINTS, LM_POINTS);
    if (pass == LM_PASS_DEPTH) {
        choose_caster(variant, draw);
        return;
    }

    variant->type = type;
    variant->features |= colour_features(draw) | WHEN(state->alpha_test > 0, USE_ALPHATEST) |
                         WHEN(state->alpha_to_coverage && !LM_BEFORE(revision, SMOOTH_COVERAGE), ALPHA_TO_COVERAGE) |
                         WHEN(draw->opaque, OPAQUE) | WHEN(pass == LM_PASS_IDS, LM_IDS);
    if (type == LM_MATERIAL_SPRITE || type == LM_MATERIAL_POINTS)
        variant->features |= WHEN(state->size_attenuation, USE_SIZEATTENUATION);

    if (type == LM_MATERIAL_SHADER) {
        variant->shader = material->shader;
        variant->lights = lights->kinds;
        variant->features |= normal_features(draw, type, revision) | WHEN(settings->legacy_lights, LM_LEGACY_LIGHTS);
        choose_output(variant, frame, draw);
    } else if (pass == LM_PASS_IDS) {
        /* Only the shape and the alpha matter. */
        variant->type = uses_normals(type) || type == LM_MATERIAL_SHADOW ? LM_MATERIAL_BASIC : type;
        choose_maps(variant, draw, slots_read_by(type) & (SLOT(COLOR) | SLOT(ALPHA) | SLOT(DISPLACEMENT)));
    } else {
        if (is_lit(type) || type == LM_MATERIAL_SHADOW) {
            variant->lights = draw->state.receive_shadow ? lights->kinds : lights->kinds_unshadowed;
            variant->features |=
                WHEN(settings->hard_shadows, LM_HARD_SHADOWS) | WHEN(settings->soft_shadows, LM_SOFT_SHADOWS) |
                WHEN(settings->legacy_lights, LM_LEGACY_LIGHTS) |
                WHEN(type == LM_MATERIAL_LAMBERT && LM_BEFORE(revision, PIXEL_LAMBERT), LM_VERTEX_LIT) |
                WHEN(lights->square_falloff, LM_SQUARE_FALLOFF);
        }
        if (uses_normals(type) || type == LM_MATERIAL_SHADOW)
            variant->features |= normal_features(draw, type, revision);
        choose_maps(variant, draw, slots_read_by(type));
        choose_output(variant, frame, draw);
    }
    variant->features &= ~features_ignored_by(type);
    if (type == LM_MATERIAL_SHADOW && LM_BEFORE(revision, PREMULTIPLIED_SHADOW))
        variant->features &= ~LM_FEATURE(PREMULTIPLIED_ALPHA);
}

void lm_variant_of_screen(lm_variant *variant, lm_screen_source source, lm_tone_mapping tone, bool linear_output)
{
    memset(variant, 0, sizeof *variant);
    variant->type = LM_VARIANT_SCREEN;
    variant->tone = tone;
    variant->features = WHEN(linear_output, LM_LINEAR_OUTPUT) | WHEN(source != LM_SCREEN_TEXTURE, LM_SAMPLES) |
                        WHEN(source == LM_SCREEN_PACKED_SAMPLES, LM_OWN_OUTPUT);
}

bool lm_variant_has_fog(const lm_variant *variant)
{
    return variant->features & LM_FEATURE(USE_FOG);
}
