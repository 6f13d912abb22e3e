/* symbols.h: the names that a scene's expressions may use. They are resolved here and given values by frame/. */
#ifndef LM_SOURCE_SCENE_MODEL_SYMBOLS_H
#define LM_SOURCE_SCENE_MODEL_SYMBOLS_H

#include "source/scene/model/scene.h"

/* The `kind` of an lm_symbol. */
typedef enum {
    LM_SYMBOL_PARAM, /* `index` in the scene's params */
    LM_SYMBOL_TIME,
    LM_SYMBOL_BEAT,
    LM_SYMBOL_SIZE,
    LM_SYMBOL_ASPECT,
    LM_SYMBOL_PIXEL_RATIO,
    LM_SYMBOL_CAMERA,
    LM_SYMBOL_LEVELS,
    LM_SYMBOL_TINT,
    /* `data` is the lm_instances that these belong to. */
    LM_SYMBOL_INDEX,
    LM_SYMBOL_COUNT,
    LM_SYMBOL_INSTANCE_PARAM, /* `index` in its params */
    /* Only in a parametric geometry. */
    LM_SYMBOL_U,
    LM_SYMBOL_V,
    /* Functions. */
    LM_SYMBOL_USER_FUNCTION,
    LM_SYMBOL_POINT_AT,
    LM_SYMBOL_TANGENT_AT,
    LM_SYMBOL_CURVE_LENGTH,
    LM_SYMBOL_WORLD_POSITION,
    LM_SYMBOL_SCREEN,
    LM_SYMBOL_HEIGHT_AT,
    LM_SYMBOL_SEQUENCE,
} lm_symbol_kind;

/* The names that any expression of a loaded scene sees, for values that come from outside its file. */
lm_scope lm_scene_scope(const lm_scene *scene);

/* How a built-in name is spelt, or NULL for a kind that the user names. */
const char *lm_symbol_shot_name(int kind);

/* pointAt, tangentAt and curveLength, which need no shot. The failure has no place. */
bool lm_scene_call_curve(const lm_scene *scene, lm_symbol_kind function, const lm_value *arguments, lm_value *result,
                         lm_error *err);

#endif
