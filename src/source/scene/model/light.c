#include "source/scene/model/light.h"

lm_light *lm_light_new(lm_arena *arena, lm_light_type type)
{
    lm_light *light = LM_NEW(arena, lm_light, 1);
    light->type = type;
    light->state = lm_light_defaults();
    return light;
}
