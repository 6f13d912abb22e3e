#include "core/color/blend.h"

static const lm_choice modes[] = {
    {"none", LM_BLEND_NONE, "NoBlending"},
    {"normal", LM_BLEND_NORMAL, "NormalBlending"},
    {"additive", LM_BLEND_ADDITIVE, "AdditiveBlending"},
    {"subtractive", LM_BLEND_SUBTRACTIVE, "SubtractiveBlending"},
    {"multiply", LM_BLEND_MULTIPLY, "MultiplyBlending"},
    {"custom", LM_BLEND_CUSTOM, "CustomBlending"},
};
const lm_choices lm_blendings = LM_CHOICES("blend mode", modes);

static const lm_choice factors[] = {
    {"zero", LM_FACTOR_ZERO, "ZeroFactor"},
    {"one", LM_FACTOR_ONE, "OneFactor"},
    {"srcColor", LM_FACTOR_SRC_COLOR, "SrcColorFactor"},
    {"oneMinusSrcColor", LM_FACTOR_ONE_MINUS_SRC_COLOR, "OneMinusSrcColorFactor"},
    {"srcAlpha", LM_FACTOR_SRC_ALPHA, "SrcAlphaFactor"},
    {"oneMinusSrcAlpha", LM_FACTOR_ONE_MINUS_SRC_ALPHA, "OneMinusSrcAlphaFactor"},
    {"dstAlpha", LM_FACTOR_DST_ALPHA, "DstAlphaFactor"},
    {"oneMinusDstAlpha", LM_FACTOR_ONE_MINUS_DST_ALPHA, "OneMinusDstAlphaFactor"},
    {"dstColor", LM_FACTOR_DST_COLOR, "DstColorFactor"},
    {"oneMinusDstColor", LM_FACTOR_ONE_MINUS_DST_COLOR, "OneMinusDstColorFactor"},
    {"srcAlphaSaturate", LM_FACTOR_SRC_ALPHA_SATURATE, "SrcAlphaSaturateFactor"},
    {"constantColor", LM_FACTOR_CONSTANT_COLOR, "ConstantColorFactor"},
    {"oneMinusConstantColor", LM_FACTOR_ONE_MINUS_CONSTANT_COLOR, "OneMinusConstantColorFactor"},
    {"constantAlpha", LM_FACTOR_CONSTANT_ALPHA, "ConstantAlphaFactor"},
    {"oneMinusConstantAlpha", LM_FACTOR_ONE_MINUS_CONSTANT_ALPHA, "OneMinusConstantAlphaFactor"},
};
const lm_choices lm_blend_factors = LM_CHOICES("blend factor", factors);

static const lm_choice equations[] = {
    {"add", LM_EQUATION_ADD, "AddEquation"},
    {"subtract", LM_EQUATION_SUBTRACT, "SubtractEquation"},
    {"reverseSubtract", LM_EQUATION_REVERSE_SUBTRACT, "ReverseSubtractEquation"},
    {"min", LM_EQUATION_MIN, "MinEquation"},
    {"max", LM_EQUATION_MAX, "MaxEquation"},
};
const lm_choices lm_blend_equations = LM_CHOICES("blend equation", equations);

static lm_blend adding(lm_blend_factor source, lm_blend_factor destination, lm_blend_factor source_alpha,
                       lm_blend_factor destination_alpha)
{
    return (lm_blend){.enabled = true,
                      .color = {LM_EQUATION_ADD, source, destination},
                      .alpha = {LM_EQUATION_ADD, source_alpha, destination_alpha}};
}

lm_blend lm_blend_preset(lm_blending mode, bool premultiplied)
{
    const lm_blend_factor source = premultiplied ? LM_FACTOR_ONE : LM_FACTOR_SRC_ALPHA;
    switch (mode) {
    case LM_BLEND_NORMAL:
    case LM_BLEND_CUSTOM:
        return adding(source, LM_FACTOR_ONE_MINUS_SRC_ALPHA, LM_FACTOR_ONE, LM_FACTOR_ONE_MINUS_SRC_ALPHA);
    case LM_BLEND_ADDITIVE:
        return adding(source, LM_FACTOR_ONE, LM_FACTOR_ONE, LM_FACTOR_ONE);
    case LM_BLEND_SUBTRACTIVE:
        return adding(LM_FACTOR_ZERO, LM_FACTOR_ONE_MINUS_SRC_COLOR, LM_FACTOR_ZERO, LM_FACTOR_ONE);
    case LM_BLEND_MULTIPLY:
        return adding(LM_FACTOR_DST_COLOR, LM_FACTOR_ONE_MINUS_SRC_ALPHA, LM_FACTOR_ZERO, LM_FACTOR_ONE);
    case LM_BLEND_NONE:
        break;
    }
    lm_blend replace = adding(LM_FACTOR_ONE, LM_FACTOR_ZERO, LM_FACTOR_ONE, LM_FACTOR_ZERO);
    replace.enabled = false;
    return replace;
}

lm_blend lm_blend_preset_before_r178(lm_blending mode, bool premultiplied)
{
    if (mode == LM_BLEND_MULTIPLY)
        return adding(LM_FACTOR_ZERO, LM_FACTOR_SRC_COLOR, LM_FACTOR_ZERO, LM_FACTOR_SRC_ALPHA);
    lm_blend blend = lm_blend_preset(mode, premultiplied);
    if (mode == LM_BLEND_ADDITIVE)
        blend.alpha = blend.color;
    return blend;
}
