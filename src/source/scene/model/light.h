/* light.h: a light as its file has it, with three.js's defaults. */
#ifndef LM_SOURCE_SCENE_MODEL_LIGHT_H
#define LM_SOURCE_SCENE_MODEL_LIGHT_H

#include "core/expr/property.h"
#include "core/frame/light.h"
#include "core/frame/material.h"

typedef struct {
    lm_light_type type;
    lm_light_state state;
    lm_bindings bindings;
    const lm_texture *map;        /* that a spot light projects; may be NULL */
    const struct lm_node *target; /* if set, aims at this object, in place of the state's target */
} lm_light;

lm_light *lm_light_new(lm_arena *arena, lm_light_type type);

#endif
