#include "core/frame/value_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORDS(...)        \
    (const char *const[]) \
    {                     \
        __VA_ARGS__, NULL \
    }
#define NUMBERS(name, member, count, types)                                 \
    {                                                                       \
        name, LM_HOLDS_NUMBERS, offsetof(OWNER, member), count, types, NULL \
    }
#define NUMBER(name, member, types) NUMBERS(name, member, 1, types)
#define PAIR(name, member, types) NUMBERS(name, member, 2, types)
#define COLOR(name, member, types)                                    \
    {                                                                 \
        name, LM_HOLDS_COLOR, offsetof(OWNER, member), 3, types, NULL \
    }
#define FLAG(name, member, types)                                    \
    {                                                                \
        name, LM_HOLDS_FLAG, offsetof(OWNER, member), 0, types, NULL \
    }
#define WORD(name, member, ...)                                                \
    {                                                                          \
        name, LM_HOLDS_WORD, offsetof(OWNER, member), 0, 0, WORDS(__VA_ARGS__) \
    }
#define TABLE(fields)            \
    {                            \
        fields, LM_COUNT(fields) \
    }

const char *const lm_node_type_words[] = {"object", "group", "mesh", "sprite", "points", "line", "light", NULL};
const char *const lm_light_type_words[] = {"ambient", "hemisphere", "directional", "point",
                                           "spot",    "rectArea",   "probe",       NULL};
const char *const lm_material_type_words[] = {"basic",  "lambert", "phong",  "standard", "toon",  "matcap", "normal",
                                              "shadow", "sprite",  "points", "line",     "depth", "shader", NULL};

#define OWNER lm_material_state
#define TESTS "never", "always", "less", "lessEqual", "equal", "greaterEqual", "greater", "notEqual"
#define STENCIL_OPS "keep", "zero", "replace", "increment", "decrement", "incrementWrap", "decrementWrap", "invert"
static const lm_value_field material[] = {
    COLOR("color", color, 0),
    NUMBER("opacity", opacity, 0),
    NUMBER("alphaTest", alpha_test, 0),
#define LM_VALUE(field, key, kind, range, types, ...) kind(key, field, types),
#include "core/frame/material_table.def"
    NUMBER("size", size, LM_TYPE(POINTS)),
    NUMBER("rotation", rotation, LM_TYPE(SPRITE)),
    FLAG("sizeAttenuation", size_attenuation, LM_TYPE(POINTS) | LM_TYPE(SPRITE)),
    FLAG("transparent", transparent, 0),
    WORD("blending", blending, "none", "normal", "additive", "subtractive", "multiply", "custom"),
    FLAG("premultipliedAlpha", premultiplied_alpha, 0),
    FLAG("alphaToCoverage", alpha_to_coverage, 0),
    WORD("side", side, "front", "back", "double"),
    FLAG("depthTest", depth_test, 0),
    FLAG("depthWrite", depth_write, 0),
    WORD("depthFunc", depth_func, TESTS),
    FLAG("colorWrite", color_write, 0),
    FLAG("polygonOffset", polygon_offset, 0),
    NUMBER("polygonOffsetFactor", polygon_offset_factor, 0),
    NUMBER("polygonOffsetUnits", polygon_offset_units, 0),
    FLAG("vertexColors", vertex_colors, 0),
    FLAG("flatShading", flat_shading, LM_TYPES_SHADED),
    FLAG("wireframe", wireframe, 0),
    FLAG("toneMapped", tone_mapped, 0),
    FLAG("fog", fog, 0),
    FLAG("dithering", dithering, 0),
    FLAG("alphaHash", alpha_hash, LM_TYPES_HASHED),
    NUMBERS("envMapRotation", env_map_rotation, 3, LM_TYPES_REFLECTING),
    {"combine", LM_HOLDS_WORD, offsetof(OWNER, combine), 0, LM_TYPES_MIRRORING, WORDS("multiply", "mix", "add")},
    FLAG("clipIntersection", clip_intersection, 0),
    FLAG("clipShadows", clip_shadows, 0),
    FLAG("stencilWrite", stencil.is_on, 0),
    WORD("stencilFunc", stencil.func, TESTS),
    NUMBER("stencilRef", stencil.reference, 0),
    NUMBER("stencilFuncMask", stencil.func_mask, 0),
    NUMBER("stencilWriteMask", stencil.write_mask, 0),
    WORD("stencilFail", stencil.fail, STENCIL_OPS),
    WORD("stencilZFail", stencil.depth_fail, STENCIL_OPS),
    WORD("stencilZPass", stencil.pass, STENCIL_OPS),
};
#undef OWNER

#define OWNER lm_texture
#define FILTERS \
    "nearest", "linear", "nearestMipmapNearest", "nearestMipmapLinear", "linearMipmapNearest", "linearMipmapLinear"
static const lm_value_field texture[] = {
    {"colorSpace", LM_HOLDS_FLAG, offsetof(OWNER, srgb), .words = WORDS("linear", "srgb")},
    WORD("wrapS", wrap_s, "clamp", "repeat", "mirror"),
    WORD("wrapT", wrap_t, "clamp", "repeat", "mirror"),
    WORD("minFilter", min_filter, FILTERS),
    WORD("magFilter", mag_filter, FILTERS),
    NUMBER("anisotropy", anisotropy, 0),
    FLAG("flipY", flip_y, 0),
    FLAG("premultiplyAlpha", premultiply_alpha, 0),
    FLAG("refracts", refracts, 0),
};
#undef OWNER

#define OWNER lm_light_state
#define LIGHT(type) (1U << LM_LIGHT_##type)
static const lm_value_field light[] = {
    NUMBER("intensity", intensity, 0),
    COLOR("color", color, 0),
    COLOR("groundColor", ground_color, LIGHT(HEMISPHERE)),
    NUMBER("distance", distance, LIGHT(POINT) | LIGHT(SPOT)),
    NUMBER("decay", decay, LIGHT(POINT) | LIGHT(SPOT)),
    NUMBER("angle", angle, LIGHT(SPOT)),
    NUMBER("penumbra", penumbra, LIGHT(SPOT)),
    NUMBERS("target", target, 3, LIGHT(DIRECTIONAL) | LIGHT(SPOT)),
    NUMBER("width", width, LIGHT(RECT_AREA)),
    NUMBER("height", height, LIGHT(RECT_AREA)),
    NUMBERS("sh", harmonics, 27, LIGHT(PROBE)),
};
#undef OWNER

#define OWNER lm_shadow_state
static const lm_value_field shadow[] = {
    NUMBER("shadow.bias", bias, 0),
    NUMBER("shadow.normalBias", normal_bias, 0),
    NUMBER("shadow.radius", radius, 0),
    NUMBER("shadow.blurSamples", blur_samples, LIGHT(DIRECTIONAL) | LIGHT(SPOT)),
    NUMBER("shadow.intensity", intensity, 0),
    PAIR("shadow.mapSize", map_size, 0),
    NUMBER("shadow.focus", focus, LIGHT(SPOT)),
    NUMBER("shadow.camera.near", near, 0),
    NUMBER("shadow.camera.far", far, 0),
    NUMBER("shadow.camera.zoom", zoom, 0),
    NUMBER("shadow.camera.left", left, LIGHT(DIRECTIONAL)),
    NUMBER("shadow.camera.right", right, LIGHT(DIRECTIONAL)),
    NUMBER("shadow.camera.top", top, LIGHT(DIRECTIONAL)),
    NUMBER("shadow.camera.bottom", bottom, LIGHT(DIRECTIONAL)),
};
#undef OWNER

#define OWNER lm_node_state
static const lm_value_field node[] = {
    FLAG("castShadow", cast_shadow, 0),
    FLAG("receiveShadow", receive_shadow, 0),
    NUMBER("renderOrder", render_order, 0),
    PAIR("center", center, 1U << LM_NODE_SPRITE),
};
#undef OWNER

#define OWNER lm_render_settings
static const lm_value_field renderer[] = {
    NUMBER("exposure", exposure, 0),
    WORD("toneMapping", tone_mapping, "none", "linear", "reinhard", "cineon", "aces", "agx", "neutral"),
    WORD("pipeline", pipeline, "direct", "composer"),
    FLAG("shadows", shadows, 0),
    FLAG("hardShadows", hard_shadows, 0),
    FLAG("softShadows", soft_shadows, 0),
    FLAG("varianceShadows", variance_shadows, 0),
    FLAG("legacyLights", legacy_lights, 0),
    FLAG("linearOutput", linear_output, 0),
};
#undef OWNER

#define OWNER lm_fog
static const lm_value_field fog[] = {
    WORD("fog", type, "none", "linear", "exp2"),
    COLOR("fog.color", color, 1U << LM_FOG_LINEAR | 1U << LM_FOG_EXP2),
    NUMBER("fog.near", near, 1U << LM_FOG_LINEAR),
    NUMBER("fog.far", far, 1U << LM_FOG_LINEAR),
    NUMBER("fog.density", density, 1U << LM_FOG_EXP2),
};
#undef OWNER

#define OWNER lm_surround
static const lm_value_field environment[] = {
    NUMBER("environmentIntensity", intensity, 0),
    NUMBERS("environmentRotation", rotation, 3, 0),
};
static const lm_value_field backdrop[] = {
    NUMBER("backgroundIntensity", intensity, 0),
    NUMBERS("backgroundRotation", rotation, 3, 0),
    NUMBER("backgroundBlurriness", blurriness, 0),
};
#undef OWNER

const lm_value_table lm_material_values = TABLE(material), lm_texture_values = TABLE(texture),
                     lm_light_values = TABLE(light), lm_shadow_values = TABLE(shadow), lm_node_values = TABLE(node),
                     lm_renderer_values = TABLE(renderer), lm_fog_values = TABLE(fog),
                     lm_environment_values = TABLE(environment), lm_backdrop_values = TABLE(backdrop);

const lm_value_field *lm_value_field_find(const lm_value_table *table, const char *name)
{
    const size_t index = lm_names_find(LM_LIST_NAMES(*table), name);
    return index == LM_NONE ? NULL : &table->items[index];
}

static size_t size_of(const lm_value_field *field)
{
    return field->form == LM_HOLDS_FLAG   ? sizeof(bool)
           : field->form == LM_HOLDS_WORD ? sizeof(int)
                                          : field->count * sizeof(double);
}

bool lm_value_field_equal(const lm_value_field *field, const void *a, const void *b)
{
    return memcmp((const char *)a + field->offset, (const char *)b + field->offset, size_of(field)) == 0;
}

static cJSON *number_to_json(lm_arena *arena, double number)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.7g", number + 0.0);
    return lm_json_number(arena, strtod(digits, NULL));
}

cJSON *lm_numbers_to_json(lm_arena *arena, const double *numbers, size_t count)
{
    if (count == 1)
        return number_to_json(arena, numbers[0]);
    cJSON *list = lm_json_array(arena);
    for (size_t i = 0; i < count; i++)
        lm_json_append(list, number_to_json(arena, numbers[i]));
    return list;
}

bool lm_numbers_from_json(const cJSON *value, double *numbers, size_t count)
{
    const bool is_list = cJSON_IsArray(value);
    size_t given = 0;
    for (const cJSON *item = is_list ? value->child : value; item; item = is_list ? item->next : NULL, given++)
        if (!cJSON_IsNumber(item))
            return false;
    const cJSON *item = is_list ? value->child : value;
    for (size_t i = 0; given == count && item && i < count; i++, item = item->next)
        numbers[i] = item->valuedouble;
    return given == count;
}

cJSON *lm_color_to_json(lm_arena *arena, lm_rgb color)
{
    const double linear[] = {color.r, color.g, color.b};
    unsigned hex = 0;
    for (size_t i = 0; i < 3; i++) {
        const double level = 255 * lm_srgb_encode(linear[i]);
        if (!(level >= 0 && level < 255.5 && fabs(level - round(level)) < 0.01))
            return lm_numbers_to_json(arena, linear, 3);
        hex = hex << 8 | (unsigned)round(level);
    }
    return lm_json_string(arena, lm_format(arena, "#%06x", hex));
}

bool lm_color_from_json(const cJSON *value, lm_rgb *color)
{
    enum { HEX_DIGITS = 6 };
    double linear[3];
    const char *text = cJSON_GetStringValue(value);
    if (text && text[0] == '#' && strspn(text + 1, "0123456789abcdef") == HEX_DIGITS && !text[1 + HEX_DIGITS])
        *color = lm_rgb_from_hex((unsigned)strtoul(text + 1, NULL, 16));
    else if (lm_numbers_from_json(value, linear, 3))
        *color = (lm_rgb){linear[0], linear[1], linear[2]};
    else
        return false;
    return true;
}

cJSON *lm_value_field_get(lm_arena *arena, const lm_value_field *field, const void *owner)
{
    const void *at = (const char *)owner + field->offset;
    if (field->form == LM_HOLDS_NUMBERS)
        return lm_numbers_to_json(arena, at, field->count);
    if (field->form == LM_HOLDS_COLOR)
        return lm_color_to_json(arena, *(const lm_rgb *)at);
    const int choice = field->form == LM_HOLDS_FLAG ? *(const bool *)at : *(const int *)at;
    return field->words ? lm_json_string(arena, field->words[choice]) : lm_json_bool(arena, choice);
}

bool lm_value_field_set(const lm_value_field *field, void *owner, const cJSON *value)
{
    void *at = (char *)owner + field->offset;
    if (field->form == LM_HOLDS_NUMBERS)
        return lm_numbers_from_json(value, at, field->count);
    if (field->form == LM_HOLDS_COLOR)
        return lm_color_from_json(value, at);
    int choice = field->words ? 0 : cJSON_IsTrue(value);
    while (field->words && field->words[choice] && !lm_text_equal(field->words[choice], cJSON_GetStringValue(value)))
        choice++;
    if (field->words ? !field->words[choice] : !cJSON_IsBool(value))
        return false;
    if (field->form == LM_HOLDS_FLAG)
        *(bool *)at = choice;
    else
        *(int *)at = choice;
    return true;
}
