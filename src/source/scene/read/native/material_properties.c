#include "source/scene/read/native/properties.h"

static const lm_choice material_types[] = {
    {"basic", LM_MATERIAL_BASIC, "MeshBasicMaterial"},
    {"lambert", LM_MATERIAL_LAMBERT, "MeshLambertMaterial"},
    {"phong", LM_MATERIAL_PHONG, "MeshPhongMaterial"},
    {"standard", LM_MATERIAL_STANDARD, "MeshStandardMaterial physical MeshPhysicalMaterial"},
    {"toon", LM_MATERIAL_TOON, "MeshToonMaterial"},
    {"matcap", LM_MATERIAL_MATCAP, "MeshMatcapMaterial"},
    {"normal", LM_MATERIAL_NORMAL, "MeshNormalMaterial"},
    {"shadow", LM_MATERIAL_SHADOW, "ShadowMaterial"},
    {"sprite", LM_MATERIAL_SPRITE, "SpriteMaterial"},
    {"points", LM_MATERIAL_POINTS, "PointsMaterial"},
    {"line", LM_MATERIAL_LINE, "LineBasicMaterial LineDashedMaterial"},
    {"shader", LM_MATERIAL_SHADER, "ShaderMaterial"},
    {"rawShader", LM_MATERIAL_RAW_SHADER, "RawShaderMaterial"},
};
const lm_choices lm_material_types = LM_CHOICES("material type", material_types);

static const lm_choice side_words[] = {{"front", LM_SIDE_FRONT, "FrontSide"},
                                       {"back", LM_SIDE_BACK, "BackSide"},
                                       {"double", LM_SIDE_DOUBLE, "DoubleSide"}};
static const lm_choices sides = LM_CHOICES("side", side_words);

static const lm_choice depth_words[] = {
    {"never", LM_DEPTH_NEVER, "NeverDepth"},       {"always", LM_DEPTH_ALWAYS, "AlwaysDepth"},
    {"less", LM_DEPTH_LESS, "LessDepth"},          {"lessEqual", LM_DEPTH_LESS_EQUAL, "LessEqualDepth"},
    {"equal", LM_DEPTH_EQUAL, "EqualDepth"},       {"greaterEqual", LM_DEPTH_GREATER_EQUAL, "GreaterEqualDepth"},
    {"greater", LM_DEPTH_GREATER, "GreaterDepth"}, {"notEqual", LM_DEPTH_NOT_EQUAL, "NotEqualDepth"},
};
static const lm_choices depth_funcs = LM_CHOICES("depth function", depth_words);

static const lm_choice stencil_words[] = {
    {"keep", LM_STENCIL_KEEP, "KeepStencilOp"},
    {"zero", LM_STENCIL_ZERO, "ZeroStencilOp"},
    {"replace", LM_STENCIL_REPLACE, "ReplaceStencilOp"},
    {"increment", LM_STENCIL_INCREMENT, "IncrementStencilOp"},
    {"decrement", LM_STENCIL_DECREMENT, "DecrementStencilOp"},
    {"incrementWrap", LM_STENCIL_INCREMENT_WRAP, "IncrementWrapStencilOp"},
    {"decrementWrap", LM_STENCIL_DECREMENT_WRAP, "DecrementWrapStencilOp"},
    {"invert", LM_STENCIL_INVERT, "InvertStencilOp"},
};
static const lm_choices stencil_ops = LM_CHOICES("stencil operation", stencil_words);
static const lm_choices stencil_funcs = LM_CHOICES("stencil function", depth_words);

static const lm_choice combine_words[] = {{"multiply", LM_COMBINE_MULTIPLY, "MultiplyOperation"},
                                          {"mix", LM_COMBINE_MIX, "MixOperation"},
                                          {"add", LM_COMBINE_ADD, "AddOperation"}};
static const lm_choices combines = LM_CHOICES("way to combine", combine_words);

#define MATERIAL(...) LM_PROPERTY(lm_material_state, __VA_ARGS__, )
static const lm_property material[] = {
    MATERIAL("color", COLOR, color, .only_for = LM_TYPES_MAPPED | LM_TYPE(SHADOW)),
    MATERIAL("opacity", NUMBER, opacity),
    MATERIAL("transparent", BOOL, transparent),
    MATERIAL("blending", CHOICE, blending, .choices = &lm_blendings),
    MATERIAL("premultipliedAlpha", BOOL, premultiplied_alpha),
    MATERIAL("alphaTest", NUMBER, alpha_test),
    MATERIAL("alphaToCoverage", BOOL, alpha_to_coverage),
    MATERIAL("visible", BOOL, visible),
    MATERIAL("vertexColors", BOOL, vertex_colors),
    MATERIAL("toneMapped", BOOL, tone_mapped),
    MATERIAL("fog", BOOL, fog),
    MATERIAL("side", CHOICE, side, .choices = &sides),
    MATERIAL("depthTest", BOOL, depth_test),
    MATERIAL("depthWrite", BOOL, depth_write),
    MATERIAL("size", NUMBER, size, LM_AT_LEAST(0), .only_for = LM_TYPE(POINTS)),
    MATERIAL("sizeAttenuation", BOOL, size_attenuation, .only_for = LM_TYPE(POINTS) | LM_TYPE(SPRITE)),
    MATERIAL("rotation", NUMBER, rotation, .only_for = LM_TYPE(SPRITE)),
    MATERIAL("flatShading", BOOL, flat_shading, .only_for = LM_TYPES_SHADED),
    MATERIAL("wireframe", BOOL, wireframe, .only_for = LM_TYPES_SHADED | LM_TYPE(BASIC) | LM_TYPE(SHADER)),
#define LM_VALUE(field, key, kind, range, types, ...) MATERIAL(key, kind, field, range, .only_for = (types)),
#include "core/frame/material_table.def"
    MATERIAL("dithering", BOOL, dithering),
    MATERIAL("shadowSide", CHOICE, shadow_side, .choices = &sides),
    MATERIAL("forceSinglePass", BOOL, force_single_pass),
    MATERIAL("depthFunc", CHOICE, depth_func, .choices = &depth_funcs),
    MATERIAL("colorWrite", BOOL, color_write),
    MATERIAL("polygonOffset", BOOL, polygon_offset),
    MATERIAL("polygonOffsetFactor", NUMBER, polygon_offset_factor),
    MATERIAL("polygonOffsetUnits", NUMBER, polygon_offset_units),
    MATERIAL("alphaHash", BOOL, alpha_hash, .only_for = LM_TYPES_HASHED),
    MATERIAL("envMapRotation", VEC3, env_map_rotation, .only_for = LM_TYPES_REFLECTING),
    MATERIAL("combine", CHOICE, combine, .choices = &combines, .only_for = LM_TYPES_MIRRORING),
    MATERIAL("clipIntersection", BOOL, clip_intersection),
    MATERIAL("clipShadows", BOOL, clip_shadows),
    MATERIAL("stencilWrite", BOOL, stencil.is_on),
    MATERIAL("stencilFunc", CHOICE, stencil.func, .choices = &stencil_funcs),
    MATERIAL("stencilRef", WHOLE, stencil.reference, LM_RANGE(0, 255)),
    MATERIAL("stencilFuncMask", WHOLE, stencil.func_mask, LM_RANGE(0, 255)),
    MATERIAL("stencilWriteMask", WHOLE, stencil.write_mask, LM_RANGE(0, 255)),
    MATERIAL("stencilFail", CHOICE, stencil.fail, .choices = &stencil_ops),
    MATERIAL("stencilZFail", CHOICE, stencil.depth_fail, .choices = &stencil_ops),
    MATERIAL("stencilZPass", CHOICE, stencil.pass, .choices = &stencil_ops),
};
const lm_property_table lm_material_properties = LM_PROPERTY_TABLE(material);

static const lm_property custom_blend[] = {
    MATERIAL("blendSrc", CHOICE, custom_blend.color.source, .choices = &lm_blend_factors),
    MATERIAL("blendDst", CHOICE, custom_blend.color.destination, .choices = &lm_blend_factors),
    MATERIAL("blendEquation", CHOICE, custom_blend.color.equation, .choices = &lm_blend_equations),
    MATERIAL("blendSrcAlpha", CHOICE, custom_blend.alpha.source, .choices = &lm_blend_factors),
    MATERIAL("blendDstAlpha", CHOICE, custom_blend.alpha.destination, .choices = &lm_blend_factors),
    MATERIAL("blendEquationAlpha", CHOICE, custom_blend.alpha.equation, .choices = &lm_blend_equations),
    MATERIAL("blendColor", COLOR, custom_blend.constant),
    MATERIAL("blendAlpha", NUMBER, custom_blend.constant_alpha),
};
const lm_property_table lm_custom_blend_properties = LM_PROPERTY_TABLE(custom_blend);

static const lm_choice wrap_words[] = {{"clamp", LM_WRAP_CLAMP, "clampToEdge ClampToEdgeWrapping"},
                                       {"repeat", LM_WRAP_REPEAT, "RepeatWrapping"},
                                       {"mirror", LM_WRAP_MIRROR, "mirroredRepeat MirroredRepeatWrapping"}};
const lm_choices lm_wraps = LM_CHOICES("wrapping", wrap_words);

static const lm_choice filter_words[] = {
    {"nearest", LM_FILTER_NEAREST, "NearestFilter"},
    {"linear", LM_FILTER_LINEAR, "LinearFilter"},
    {"nearestMipmapNearest", LM_FILTER_NEAREST_MIPMAP_NEAREST, "NearestMipmapNearestFilter"},
    {"nearestMipmapLinear", LM_FILTER_NEAREST_MIPMAP_LINEAR, "NearestMipmapLinearFilter"},
    {"linearMipmapNearest", LM_FILTER_LINEAR_MIPMAP_NEAREST, "LinearMipmapNearestFilter"},
    {"linearMipmapLinear", LM_FILTER_LINEAR_MIPMAP_LINEAR, "LinearMipmapLinearFilter"},
};
static const lm_choices min_filters = LM_CHOICES("filter", filter_words);
static const lm_choices mag_filters = {"magnifying filter", filter_words, 2};

#define SAMPLING(...) LM_PROPERTY(lm_texture, __VA_ARGS__, )
static const lm_property sampling[] = {
    SAMPLING("wrapS", CHOICE, wrap_s, .choices = &lm_wraps),
    SAMPLING("wrapT", CHOICE, wrap_t, .choices = &lm_wraps),
    SAMPLING("minFilter", CHOICE, min_filter, .choices = &min_filters),
    SAMPLING("magFilter", CHOICE, mag_filter, .choices = &mag_filters),
    SAMPLING("anisotropy", NUMBER, anisotropy, LM_AT_LEAST(1)),
    SAMPLING("flipY", BOOL, flip_y),
    SAMPLING("premultiplyAlpha", BOOL, premultiply_alpha),
};
const lm_property_table lm_sampling_properties = LM_PROPERTY_TABLE(sampling);

#define TEXTURE(...) LM_PROPERTY(lm_texture_state, __VA_ARGS__, )
static const lm_property texture[] = {
    TEXTURE("offset", VEC2, offset),
    TEXTURE("repeat", PAIR, repeat),
    TEXTURE("center", VEC2, center),
    TEXTURE("rotation", NUMBER, rotation),
};
const lm_property_table lm_texture_properties = LM_PROPERTY_TABLE(texture);
