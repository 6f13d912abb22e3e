/* blend.h: three.js's blend modes as factors, which GL and our own arithmetic both follow. */
#ifndef LM_CORE_COLOR_BLEND_H
#define LM_CORE_COLOR_BLEND_H

#include "core/base/names.h"
#include "core/color/color.h"

/* In three.js's numbering. */
typedef enum {
    LM_BLEND_NONE,
    LM_BLEND_NORMAL,
    LM_BLEND_ADDITIVE,
    LM_BLEND_SUBTRACTIVE,
    LM_BLEND_MULTIPLY,
    LM_BLEND_CUSTOM
} lm_blending;

/* In three.js's order, where the first is 200. */
typedef enum {
    LM_FACTOR_ZERO,
    LM_FACTOR_ONE,
    LM_FACTOR_SRC_COLOR,
    LM_FACTOR_ONE_MINUS_SRC_COLOR,
    LM_FACTOR_SRC_ALPHA,
    LM_FACTOR_ONE_MINUS_SRC_ALPHA,
    LM_FACTOR_DST_ALPHA,
    LM_FACTOR_ONE_MINUS_DST_ALPHA,
    LM_FACTOR_DST_COLOR,
    LM_FACTOR_ONE_MINUS_DST_COLOR,
    LM_FACTOR_SRC_ALPHA_SATURATE,
    LM_FACTOR_CONSTANT_COLOR,
    LM_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    LM_FACTOR_CONSTANT_ALPHA,
    LM_FACTOR_ONE_MINUS_CONSTANT_ALPHA,
} lm_blend_factor;

/* In three.js's order, where the first is 100. */
typedef enum {
    LM_EQUATION_ADD,
    LM_EQUATION_SUBTRACT,
    LM_EQUATION_REVERSE_SUBTRACT,
    LM_EQUATION_MIN,
    LM_EQUATION_MAX
} lm_blend_equation;

typedef struct {
    lm_blend_equation equation;
    lm_blend_factor source, destination;
} lm_blend_rule;

typedef struct {
    bool enabled;
    lm_blend_rule color, alpha;
    lm_rgb constant;
    double constant_alpha;
} lm_blend;

extern const lm_choices lm_blendings, lm_blend_factors, lm_blend_equations;

/* The factors of a mode other than `custom`. Multiply and subtractive are defined only for premultiplied alpha, and
 * give those factors either way. */
lm_blend lm_blend_preset(lm_blending mode, bool premultiplied);
/* The same for older releases, which define every mode for straight alpha too. */
lm_blend lm_blend_preset_before_r178(lm_blending mode, bool premultiplied);

#endif
