/* The GLSL of a variant: its defines, the prefix, then the built-in body or the user's. */
#include <ctype.h>
#include <string.h>

#include "core/frame/material_table.h"
#include "source/scene/draw/variant.h"

enum { FEWEST_LOOPED_LAMPS = 10, FEWEST_LOOPED_GLOSSY_LAMPS = 4, LAMPS_IN_A_MASK = 31 };
/* Compiling takes time with the square of a shader's length, so more lights than this are not written out. */
enum { MOST_UNROLLED_LIGHTS = 2 * LAMPS_IN_A_MASK };

static const char *const tone_curves[] = {
    [LM_TONE_LINEAR] = "Linear",   [LM_TONE_REINHARD] = "Reinhard", [LM_TONE_CINEON] = "Cineon",
    [LM_TONE_ACES] = "ACESFilmic", [LM_TONE_AGX] = "AgX",           [LM_TONE_NEUTRAL] = "Neutral",
};

static const char *const kinds_of_material[LM_MATERIAL_SHADER + 1] = {
    [LM_MATERIAL_LAMBERT] = "LM_NORMALS,LM_LIT",
    [LM_MATERIAL_PHONG] = "LM_NORMALS,LM_LIT,LM_PHONG",
    [LM_MATERIAL_STANDARD] = "LM_NORMALS,LM_LIT,LM_STANDARD",
    [LM_MATERIAL_TOON] = "LM_NORMALS,LM_LIT,LM_TOON",
    [LM_MATERIAL_MATCAP] = "LM_NORMALS,LM_MATCAP",
    [LM_MATERIAL_NORMAL] = "LM_NORMALS,LM_NORMAL",
    [LM_MATERIAL_DEPTH] = "LM_DEPTH",
    [LM_MATERIAL_SHADOW] = "LM_SHADOW_CATCHER",
    [LM_MATERIAL_SPRITE] = "LM_SPRITE",
    [LM_MATERIAL_POINTS] = "LM_SIZED_POINTS",
};

static void define_features(lm_text *out, const lm_variant *variant)
{
#define DEFINE(name) lm_text_add(out, variant->has.name ? "#define " #name "\n" : "");
    LM_FEATURES(DEFINE)
#define LM_SWITCH(name, ...) DEFINE(name)
#include "core/frame/material_table.def"
#define CHANGE(name, revision) {#name, revision},
    static const struct {
        const char *name;
        int since;
    } changes[] = {LM_CHANGES(CHANGE)};
    for (size_t i = 0; i < LM_COUNT(changes); i++)
        if (lm_revision_is_before(variant->revision, changes[i].since))
            lm_text_format(out, "#define LM_BEFORE_%s\n", changes[i].name);
    if (variant->cutting_planes || variant->joint_planes)
        lm_text_format(out, "#define LM_CUTTING_PLANES %d\n#define LM_CLIPPING_PLANES %d\n", variant->cutting_planes,
                       variant->cutting_planes + variant->joint_planes);
    if (variant->has.LM_NO_DISCARD)
        lm_text_add(out, "#define discard\n");
    if (variant->tone != LM_TONE_NONE)
        lm_text_format(out, "#define TONE_MAPPING\n#define LM_TONE_CURVE %sToneMapping\n", tone_curves[variant->tone]);
}

static void define_maps(lm_text *out, const lm_variant *variant)
{
    size_t samplers = 0, sets = 0;
    for (size_t slot = 0; slot < LM_MAP_COUNT; slot++) {
        const size_t set = variant->uv_sets[slot];
        const char *name = lm_map_rows[slot].slot_name;
        if (set == 0)
            continue;
        lm_text_format(out, "#define LM_%s_MAP lmMaps[%zu]\n", name, samplers++);
        lm_text_format(out, "#define LM_%s_DECODED %s\n", name, variant->decoded_late[slot] ? "sRGBTransferEOTF" : "");
        if (set == LM_NO_UV_SET) {
            lm_text_format(out, "#define LM_%s_UV LM_POINT_UV\n", name);
        } else {
            lm_text_format(out, "#define LM_%s_UV lmUv[%zu]\n", name, set - 1);
            sets = set > sets ? set : sets;
        }
    }
    lm_text_format(out, "#define LM_SAMPLERS %zu\n#define LM_UV_SETS %zu\n#define LM_SET_UVS", samplers, sets);
    static const char *const attributes[] = {"uv", "uv1", "uv2", "uv3"};
    for (size_t set = 0; set < sets; set++)
        lm_text_format(out, " lmUv[%zu] = (lmUvTransforms[%zu] * vec3(%s, 1.0)).xy;", set, set,
                       attributes[variant->channels[set] % LM_COUNT(attributes)]);
    lm_text_add(out, "\n");
}

static const char *shadow_call(lm_arena *arena, char kind, size_t light)
{
    if (!isupper((unsigned char)kind))
        return "1.0";
    return lm_format(arena, "%s_SHADOW(lmShadowMap%zu, %zu)", kind == 'P' ? "CUBE" : "FLAT", light, light);
}

/* Lights with shadows come first, so a shadow has its light's index. */
static void define_shadows(lm_text *out, const char *kinds)
{
    const size_t count = strspn(kinds, LM_SHADOWED_KINDS);
    lm_text_format(out, "#define LM_SHADOWS %zu\n%s#define LM_SHADOW_SAMPLERS", count,
                   count ? "#define USE_SHADOWMAP\n" : "");
    for (size_t i = 0; i < count; i++)
        lm_text_format(out, " uniform %s_MAP lmShadowMap%zu;", kinds[i] == 'P' ? "CUBE" : "FLAT", i);
    lm_text_add(out, "\n#define LM_SHADOW_MASK 1.0");
    for (size_t i = 0; i < count; i++)
        lm_text_format(out, " * %s", shadow_call(out->arena, kinds[i], i));
    lm_text_add(out, "\n");
}

/* A light that has a shadow reads its map where it reads that. */
static void define_light_maps(lm_text *out, const char *kinds)
{
    size_t count = 0;
    for (size_t i = 0; kinds[i]; i++) {
        if (kinds[i] == 'M')
            lm_text_format(out, "#define LM_LIGHT_MAP_%zu lmSpotMaps[%zu], lmShadowPlaces[%zu]\n", i, count, i);
        if (kinds[i] == 'm')
            lm_text_format(out, "#define LM_LIGHT_MAP_%zu lmSpotMaps[%zu], placeOnSpotMap(%zu)\n", i, count, count);
        count += kinds[i] == 'M' || kinds[i] == 'm';
    }
    lm_text_format(out, "#define LM_SPOT_MAPS %zu\n", count);
}

/* Lamps are the point and spot lights with no shadow. See lighting.glsl for why a few of them are better in a loop. */
static void define_lights(lm_text *out, const char *kinds, lm_material_type type)
{
    const size_t count = strcspn(kinds, "h");
    size_t first_lamp = count;
    while (first_lamp > 0 && strchr("ps", kinds[first_lamp - 1]))
        first_lamp--;
    const bool glossy = type == LM_MATERIAL_STANDARD || type == LM_MATERIAL_PHONG;
    if (count - first_lamp < (glossy ? FEWEST_LOOPED_GLOSSY_LAMPS : FEWEST_LOOPED_LAMPS))
        first_lamp = count;

    lm_text_format(out, "%s#define LM_LIGHTS %zu\n#define LM_ADD_LIGHTS", kinds[count] ? "#define LM_SKY\n" : "",
                   count);
    for (size_t i = 0; i < first_lamp; i++) {
        const int kind = tolower((unsigned char)kinds[i]);
        const size_t alike = strspn(kinds + i, kind == 'd' ? "d" : "ps");
        if (alike > MOST_UNROLLED_LIGHTS) {
            lm_text_format(out, " %s(%zu, %zu);", kind == 'd' ? "addManyDirectional" : "addManyLamps", i, i + alike);
            i += alike - 1;
            continue;
        }
        const char *function = kind == 'd' ? "addDirectional" : kind == 'p' ? "addPoint" : "addSpot";
        const char *shadow = shadow_call(out->arena, kinds[i], i);
        if (kind == 'm')
            lm_text_format(out, " addMappedSpot(%zu, %s, LM_LIGHT_MAP_%zu);", i, shadow, i);
        else
            lm_text_format(out, " %s(%zu, %s);", function, i, shadow);
    }
    if (count - first_lamp > MOST_UNROLLED_LIGHTS) {
        lm_text_format(out, " addManyLamps(%zu, %zu);", first_lamp, count);
        first_lamp = count;
    }
    for (size_t group = first_lamp; group < count; group += LAMPS_IN_A_MASK) {
        lm_text_format(out, " addLamps(%zu, 0u", group);
        for (size_t i = group; i < count && i < group + LAMPS_IN_A_MASK; i++)
            lm_text_format(out, " | (reaches(%zu, %s) ? %uu : 0u)", i, kinds[i] == 's' ? "true" : "false",
                           1U << (i - group));
        lm_text_add(out, ");");
    }
    lm_text_add(out, "\n");
}

static void define_builtin(lm_text *out, const lm_variant *variant)
{
    if (kinds_of_material[variant->type]) {
        const lm_strings names = lm_text_split(out->arena, kinds_of_material[variant->type], ',');
        for (size_t i = 0; i < names.count; i++)
            lm_text_format(out, "#define %s\n", names.items[i]);
    }
    define_maps(out, variant);
    define_shadows(out, variant->lights ? variant->lights : "");
    define_light_maps(out, variant->lights ? variant->lights : "");
    define_lights(out, variant->lights ? variant->lights : "", variant->type);
    lm_text_format(out, "#define LM_AREA_LIGHTS %d\n", variant->area_lights);
}

/* three.js writes these counts into every shader's text. */
enum { LIGHT_CONSTANTS = 7, CONSTANTS = LIGHT_CONSTANTS + 2 };
static void list_constants(lm_arena *arena, const lm_variant *variant, lm_define *constants)
{
    static const struct {
        const char *name, *kinds;
    } counts[LIGHT_CONSTANTS] = {{"NUM_DIR_LIGHTS", "dD"},        {"NUM_POINT_LIGHTS", "pP"},
                                 {"NUM_SPOT_LIGHTS", "sSmM"},     {"NUM_HEMI_LIGHTS", "h"},
                                 {"NUM_RECT_AREA_LIGHTS", ""},    {"NUM_DIR_LIGHT_SHADOWS", "D"},
                                 {"NUM_SPOT_LIGHT_SHADOWS", "SM"}};
    for (size_t i = 0; i < LIGHT_CONSTANTS; i++) {
        size_t count = 0;
        for (const char *kind = variant->lights; kind && *kind; kind++)
            count += strchr(counts[i].kinds, *kind) != NULL;
        constants[i] = (lm_define){counts[i].name, lm_format(arena, "%zu", count)};
    }
    const int planes = variant->cutting_planes + variant->joint_planes;
    constants[LIGHT_CONSTANTS] = (lm_define){"NUM_CLIPPING_PLANES", lm_format(arena, "%d", planes)};
    constants[LIGHT_CONSTANTS + 1] =
        (lm_define){"UNION_CLIPPING_PLANES", lm_format(arena, "%d", variant->cutting_planes)};
}

static bool add_user_body(lm_shader_text *source, const lm_variant *variant, const lm_glsl *glsl, lm_error *err)
{
    lm_arena *arena = source->text.arena;
    lm_define constants[CONSTANTS];
    list_constants(arena, variant, constants);
    /* Left out where they are not read, so that a change of lights does not mean a new program. */
    if (strstr(glsl->text, "NUM_") || strstr(glsl->text, "lights_pars_begin"))
        for (size_t i = 0; i < CONSTANTS; i++)
            lm_shader_text_add(source, lm_format(arena, "#define %s %s", constants[i].name, constants[i].value));
    return lm_shader_text_add_user(source, glsl, constants, CONSTANTS, err);
}

static const char *head_of(lm_arena *arena, const lm_variant *variant)
{
    const lm_shader *shader = variant->shader;
    lm_text head = {.arena = arena};
    if (shader && shader->raw && !shader->glsl3)
        lm_text_add(&head, "#version 100\n#ifdef GL_OES_standard_derivatives\n"
                           "#extension GL_OES_standard_derivatives : enable\n#endif\n");
    else
        lm_text_add(&head, variant->has.LM_SAMPLES ? "#version 310 es\n" : "#version 300 es\n");
    lm_text_add(&head, "#include <lm_precision>\n");

    lm_variant seen = *variant;
    if (shader && shader->raw) {
        const lm_features has = variant->has;
        seen.has = (lm_features){.LM_POINTS = has.LM_POINTS, .LM_IDS = has.LM_IDS, .LM_NO_DISCARD = has.LM_NO_DISCARD};
        seen.tone = LM_TONE_NONE;
        seen.cutting_planes = seen.joint_planes = 0;
    }
    define_features(&head, &seen);
    if (!shader && variant->type != LM_VARIANT_SCREEN)
        define_builtin(&head, variant);
    for (size_t i = 0; shader && i < shader->defines.count; i++) {
        const lm_define *define = &shader->defines.items[i];
        lm_text_format(&head, "#undef %.*s\n#define %s %s\n", (int)strcspn(define->name, "("), define->name,
                       define->name, define->value);
    }
    if (shader && shader->glsl3)
        lm_text_add(&head, "#define LM_OWN_OUTPUT\n");
    return lm_text_get(&head);
}

static bool write_vertex(lm_shader_text *source, const lm_variant *variant, lm_error *err)
{
    const lm_shader *shader = variant->shader;
    const bool wrapped = variant->has.LM_POINTS || variant->has.LM_IDS;
    if (!shader || !shader->raw)
        lm_shader_text_add(source, "#include <lm_vertex_prefix>");
    if (wrapped)
        lm_shader_text_add(source, "#define main lmMain");
    if (shader && shader->vertex.text && strstr(shader->vertex.text, "gl_InstanceID"))
        lm_shader_text_add(source, "#include <lm_instance_index>");
    if (variant->type == LM_VARIANT_SCREEN)
        lm_shader_text_add(source, "#include <lm_screen_vertex>");
    else if (!shader)
        lm_shader_text_add(source, "#include <lm_builtin_vertex>");
    else if (!shader->vertex.text)
        lm_shader_text_add(source, shader->raw ? "" : "#include <lm_default_vertex>");
    else
        add_user_body(source, variant, &shader->vertex, err);
    if (wrapped)
        lm_shader_text_add(source, "#include <lm_vertex_wrapper>");
    return !lm_failed(err);
}

static bool write_fragment(lm_shader_text *source, const lm_variant *variant, lm_error *err)
{
    lm_arena *arena = source->text.arena;
    const lm_shader *shader = variant->shader;
    const bool wrapped = variant->has.LM_IDS;
    const bool counts_turns = variant->has.LM_ONLY_CUT_LOOPS;
    const bool casts = shader && (variant->has.LM_WRITES_DEPTH || variant->has.LM_WRITES_DISTANCE);
    /* As in three.js, an instance's colour reaches the fragment shader as a vertex colour. */
    if (variant->has.USE_INSTANCING_COLOR && !(shader && shader->raw))
        lm_shader_text_add(source, "#ifndef USE_COLOR\n#define USE_COLOR\n#endif");
    if (!shader || !shader->raw)
        lm_shader_text_add(source, "#include <lm_fragment_prefix>");
    if (wrapped || counts_turns || casts)
        lm_shader_text_add(source, "#define main lmMain");
    if (shader)
        add_user_body(source, variant, &shader->fragment, err);
    else if (variant->screen)
        lm_shader_text_add(source, lm_format(arena, "#include <%s>", variant->screen));
    else
        lm_shader_text_add(source, variant->type == LM_VARIANT_SCREEN ? "#include <lm_screen_fragment>"
                                                                      : "#include <lm_builtin_fragment>");
    if (counts_turns)
        lm_shader_text_add(source, "#include <lm_cut_loop_wrapper>");
    if (wrapped || casts) {
        const char *output = shader && shader->glsl3 ? lm_shader_text_output_name(arena, shader->fragment.text) : NULL;
        lm_shader_text_add(source,
                           lm_format(arena, "#define LM_OUTPUT %s\n#include <%s>", output ? output : "gl_FragColor",
                                     casts ? "lm_caster_wrapper" : "lm_id_wrapper"));
    }
    return !lm_failed(err);
}

bool lm_variant_sources(const lm_variant *variant, lm_shader_text *vertex, lm_shader_text *fragment, lm_error *err)
{
    const char *head = head_of(vertex->text.arena, variant);
    lm_shader_text_add(vertex, head);
    lm_shader_text_add(fragment, head);
    return write_vertex(vertex, variant, err) && write_fragment(fragment, variant, err);
}
