#include "core/frame/material.h"

#define INITIAL_NUMBER(value) (value)
#define INITIAL_COLOR(value) (value)
/* clang-format off */
#define BOTH(first, second) {first, second}
#define INITIAL_PAIR(pair) BOTH pair
/* clang-format on */

lm_material_state lm_material_defaults(lm_material_type type)
{
    return (lm_material_state){
        .color = type == LM_MATERIAL_SHADOW ? (lm_rgb){0} : LM_WHITE,
        .opacity = 1,
        .visible = true,
        .transparent = type == LM_MATERIAL_SPRITE || type == LM_MATERIAL_SHADOW,
        .tone_mapped = true,
        .fog = type != LM_MATERIAL_SHADER && !lm_material_shows_data(type),
        .blending = LM_BLEND_NORMAL,
        .custom_blend = {.enabled = true,
                         .color = {LM_EQUATION_ADD, LM_FACTOR_SRC_ALPHA, LM_FACTOR_ONE_MINUS_SRC_ALPHA},
                         .alpha = {(lm_blend_equation)-1, (lm_blend_factor)-1, (lm_blend_factor)-1}},
        .force_single_pass = type == LM_MATERIAL_SHADER,
        .depth_test = true,
        .depth_write = true,
        .color_write = true,
        .depth_func = LM_DEPTH_LESS_EQUAL,
        .shadow_side = -1,
        .stencil = {.func = LM_DEPTH_ALWAYS, .func_mask = 255, .write_mask = 255},
        .ignores_clipping = type == LM_MATERIAL_SHADOW,
#define LM_VALUE(field, key, kind, range, types, initial, ...) .field = INITIAL_##kind(initial),
#include "core/frame/material_table.def"
        .size = 1,
        .size_attenuation = true,
    };
}
