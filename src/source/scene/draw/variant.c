/* Choosing the variant of a draw. variant_text.c writes its GLSL. */
#include "source/scene/draw/variant.h"

#include <string.h>

#include "core/frame/env_map.h"
#include "core/frame/material_table.h"
#include "core/frame/post.h"

static bool is_among(lm_material_type type, unsigned types)
{
    return types & LM_BIT(type);
}

static bool same_transform(const double *a, const double *b)
{
    for (size_t i = 0; i < 9; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

/* The environment has a sampler of its own. */
static bool is_read(const lm_frame_material *material, size_t slot, int revision)
{
    const lm_map_row *row = &lm_map_rows[slot];
    if (!material->maps[slot] || !is_among(material->type, row->types) || slot == LM_MAP_ENVIRONMENT)
        return false;
    if (slot == LM_MAP_BUMP && material->state.wireframe)
        return LM_BEFORE(revision, PLAIN_WIREFRAMES);
    if (slot == LM_MAP_SPECULAR && material->type != LM_MATERIAL_PHONG)
        return material->maps[LM_MAP_ENVIRONMENT] != NULL;
    return !row->lobe || *(const double *)((const char *)&material->state + row->lobe) > 0;
}

/* Maps that lie alike on the surface share one varying. Those that change less than `least` are left out. */
static void choose_maps(lm_variant *variant, const lm_draw *draw, lm_map_effect least)
{
    const lm_frame_material *material = draw->material;
    const bool is_points = variant->type == LM_MATERIAL_POINTS;
    size_t set_count = 0, first_slots[LM_MAP_COUNT];
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        const lm_texture *map = material->maps[slot];
        const lm_map_row *row = &lm_map_rows[slot];
        if (!is_read(material, slot, variant->revision) || row->changes < least)
            continue;
        variant->decoded_late[slot] = map->decoded_late && row->holds != LM_TEXELS_DATA;
        if (is_points && (LM_BEFORE(variant->revision, MAP_TRANSFORMS) || !lm_geometry_find(draw->geometry, "uv")))
            variant->has.LM_POINT_COORDS = true;
        if (row->has_no_uv || variant->has.LM_POINT_COORDS) {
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
        variant->has.USE_UV1 |= channel == 1;
        variant->has.USE_UV2 |= channel == 2;
        variant->has.USE_UV3 |= channel == 3;
    }
}

/* An id pass draws with a plainer type than the material's, and both must have the switch. */
static void choose_switches(lm_variant *variant, const lm_frame_material *material)
{
#define LM_SWITCH(name, field, types) \
    variant->has.name = material->state.field > 0 && is_among(material->type, types) && is_among(variant->type, types);
#include "core/frame/material_table.def"
}

static void choose_colors(lm_features *has, const lm_draw *draw)
{
    has->USE_COLOR = draw->material->state.vertex_colors && draw->object->type != LM_NODE_SPRITE;
    const lm_attribute *colors = has->USE_COLOR ? lm_geometry_find(draw->geometry, "color") : NULL;
    has->USE_COLOR_ALPHA = colors && colors->size == 4;
    has->USE_INSTANCING_COLOR = draw->instances && draw->instances->colors;
}

static void choose_normals(lm_features *has, const lm_draw *draw, int revision)
{
    const lm_material_type type = draw->material->type;
    const lm_material_state *state = &draw->material->state;
    const bool has_normals = lm_geometry_find(draw->geometry, "normal");
    const lm_texture *map = draw->material->maps[LM_MAP_NORMAL];
    const bool mapped = map && is_among(type, LM_TYPES_SHADED);
    const bool must_be_flat = !has_normals && !mapped && is_among(type, LM_TYPES_LIT & ~LM_TYPE(TOON)) &&
                              !LM_BEFORE(revision, FLAT_WITHOUT_NORMALS);
    const bool may_be_flat = !state->wireframe || LM_BEFORE(revision, SMOOTH_WIREFRAMES);
    has->HAS_NORMAL = has_normals || LM_BEFORE(revision, SHADOWS_WITHOUT_NORMALS);
    has->FLAT_SHADED = may_be_flat && (state->flat_shading || must_be_flat);
    const bool is_brushed = type == LM_MATERIAL_STANDARD && state->anisotropy > 0;
    has->USE_TANGENT = (mapped || is_brushed) && lm_geometry_find(draw->geometry, "tangent");
    has->LM_OBJECT_SPACE_NORMALS = mapped && state->object_space_normals;
    has->LM_PACKED_NORMALS = mapped && map->red_green && !LM_BEFORE(revision, PACKED_NORMALS);
    has->DOUBLE_SIDED = draw->side == LM_SIDE_DOUBLE;
    has->FLIP_SIDED = draw->side == LM_SIDE_BACK;
}

static void choose_lights(lm_variant *variant, const lm_render_settings *settings, const lm_draw *draw,
                          const lm_light_set *lights)
{
    /* A shadow's normal bias moves its light's map too, even on what receives no shadow. */
    variant->has.LM_UNSHADOWED = !draw->state.receive_shadow && strchr(lights->kinds, 'M');
    variant->lights =
        draw->state.receive_shadow || variant->has.LM_UNSHADOWED ? lights->kinds : lights->kinds_unshadowed;
    variant->has.LM_HARD_SHADOWS = settings->hard_shadows;
    variant->has.LM_SOFT_SHADOWS = settings->soft_shadows;
    variant->has.LM_VARIANCE_SHADOWS = settings->variance_shadows;
    variant->has.LM_LEGACY_LIGHTS = settings->legacy_lights;
    variant->has.LM_PROBES = lights->has_probes;
    variant->area_lights = variant->type == LM_MATERIAL_STANDARD ? (uint16_t)lights->area_count : 0;
    variant->has.LM_VERTEX_LIT = variant->type == LM_MATERIAL_LAMBERT && LM_BEFORE(variant->revision, PIXEL_LAMBERT);
    variant->has.LM_SQUARE_FALLOFF = lights->square_falloff;
}

static void choose_environment(lm_variant *variant, const lm_frame *frame, const lm_draw *draw)
{
    const lm_env_map map = lm_env_map_of_material(frame, draw->material);
    const lm_combine combine = draw->material->state.combine;
    lm_features *has = &variant->has;
    has->LM_ENV_BLURRED = map.is_blurred;
    if (!map.texture || map.is_blurred)
        return;
    has->LM_ENV_CUBE = true;
    has->LM_ENV_BY_VERTEX = variant->type == LM_MATERIAL_BASIC || has->LM_VERTEX_LIT;
    has->LM_ENV_REFRACTS = map.texture->refracts;
    has->LM_ENV_MIXED = combine == LM_COMBINE_MIX;
    has->LM_ENV_ADDED = combine == LM_COMBINE_ADD;
    has->FLIP_SIDED = draw->side == LM_SIDE_BACK;
}

/* The renderer's planes leave shadows whole. */
static void choose_clipping(lm_variant *variant, const lm_frame *frame, const lm_draw *draw, lm_pass_kind pass)
{
    const lm_material_state *state = &draw->material->state;
    const bool casts = pass == LM_PASS_DEPTH;
    if (casts ? !state->clip_shadows : state->ignores_clipping)
        return;
    const size_t own = state->clipping_planes.count, shared = casts ? 0 : frame->state.renderer.clipping_planes.count;
    variant->cutting_planes = (uint8_t)(shared + (state->clip_intersection ? 0 : own));
    variant->joint_planes = (uint8_t)(state->clip_intersection ? own : 0);
}

/* three.js's shaders for some types lack some steps, whatever the material asks. */
static void choose_output(lm_variant *variant, const lm_frame *frame, const lm_draw *draw)
{
    const lm_material_type type = draw->material->type;
    const lm_material_state *state = &draw->material->state;
    const bool composer = frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER && !lm_post_tone_maps_early(frame);
    const bool premultiplies = type != LM_MATERIAL_SPRITE &&
                               !(type == LM_MATERIAL_SHADOW && LM_BEFORE(variant->revision, PREMULTIPLIED_SHADOW));
    lm_features *has = &variant->has;
    variant->tone = state->tone_mapped && !composer ? frame->state.renderer.tone_mapping : LM_TONE_NONE;
    has->LM_LINEAR_OUTPUT = !lm_draws_are_encoded(&frame->state.renderer);
    has->USE_FOG = state->fog && frame->state.fog.type != LM_FOG_NONE;
    has->FOG_EXP2 = has->USE_FOG && frame->state.fog.type == LM_FOG_EXP2;
    has->PREMULTIPLIED_ALPHA = state->premultiplied_alpha && premultiplies;
    has->DITHERING = state->dithering && !is_among(type, LM_TYPE(SHADOW) | LM_TYPE(SPRITE) | LM_TYPE(POINTS));
}

/* A shadow is cast by the plain shape, cut by its alpha test, whatever the material's own shaders do. */
static void choose_caster(lm_variant *variant, const lm_draw *draw)
{
    const lm_material_state *state = &draw->material->state;
    const bool by_coverage = state->alpha_to_coverage && !LM_BEFORE(variant->revision, COVERAGE_SHADOWS);
    const bool cut = (state->alpha_test > 0 || by_coverage) && !LM_BEFORE(variant->revision, CUT_OUT_SHADOWS);
    variant->type = LM_MATERIAL_BASIC;
    variant->has.LM_LINEAR_OUTPUT = true;
    variant->has.USE_ALPHATEST = cut;
    choose_maps(variant, draw, cut ? LM_CHANGES_ALPHA : LM_CHANGES_SHAPE);
}

void lm_variant_of_draw(lm_variant *variant, const lm_frame *frame, const lm_draw *draw, lm_pass_kind pass,
                        const lm_light_set *lights)
{
    const lm_frame_material *material = draw->material;
    const lm_material_type type = material->type;
    const lm_render_settings *settings = &frame->state.renderer;
    const int revision = settings->revision;
    lm_features *has = &variant->has;
    memset(variant, 0, sizeof *variant);
    variant->revision = (uint16_t)revision;
    has->USE_INSTANCING = draw->instances;
    has->LM_POINTS = draw->object->type == LM_NODE_POINTS;
    choose_clipping(variant, frame, draw, pass);
    if (pass == LM_PASS_DEPTH) {
        choose_caster(variant, draw);
        return;
    }

    const bool reads_normals = is_among(type, LM_TYPES_SHADED | LM_TYPE(SHADOW));
    variant->type = pass == LM_PASS_IDS && reads_normals ? LM_MATERIAL_BASIC : type;
    choose_switches(variant, material);
    if (!is_among(type, LM_TYPE(SHADOW) | LM_TYPE(NORMAL) | LM_TYPE(DEPTH)))
        choose_colors(has, draw);
    has->ALPHA_TO_COVERAGE = material->state.alpha_to_coverage && !LM_BEFORE(revision, SMOOTH_COVERAGE);
    /* A solid line is tested against 0, whatever its `alphaTest`. Smoothed for coverage, that makes it opaque. */
    has->USE_ALPHATEST |=
        type == LM_MATERIAL_LINE && material->state.alpha_test > 0 && has->ALPHA_TO_COVERAGE && !has->LM_DASHED;
    has->OPAQUE = draw->opaque && type != LM_MATERIAL_SHADOW && type != LM_MATERIAL_DEPTH;
    has->LM_IDS = pass == LM_PASS_IDS;

    if (type == LM_MATERIAL_SHADER) {
        variant->shader = material->shader;
        variant->lights = lights->kinds;
        has->LM_LEGACY_LIGHTS = settings->legacy_lights;
        choose_normals(has, draw, revision);
        choose_output(variant, frame, draw);
    } else if (pass == LM_PASS_IDS) {
        choose_maps(variant, draw, LM_CHANGES_ALPHA);
    } else {
        if (is_among(type, LM_TYPES_LIT | LM_TYPE(SHADOW)))
            choose_lights(variant, settings, draw, lights);
        if (reads_normals)
            choose_normals(has, draw, revision);
        choose_environment(variant, frame, draw);
        choose_maps(variant, draw, LM_CHANGES_SHADING);
        choose_output(variant, frame, draw);
    }
}

void lm_variant_of_screen(lm_variant *variant, lm_screen_source source, lm_tone_mapping tone, bool linear_output)
{
    memset(variant, 0, sizeof *variant);
    variant->type = LM_VARIANT_SCREEN;
    variant->tone = tone;
    variant->has.LM_LINEAR_OUTPUT = linear_output;
    variant->has.LM_SAMPLES = source != LM_SCREEN_TEXTURE;
    variant->has.LM_OWN_OUTPUT = source == LM_SCREEN_PACKED_SAMPLES;
}

void lm_variant_of_filter(lm_variant *variant, const char *chunk)
{
    lm_variant_of_screen(variant, LM_SCREEN_TEXTURE, LM_TONE_NONE, true);
    variant->screen = chunk;
}
