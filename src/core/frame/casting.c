#include "core/frame/frame.h"

bool lm_light_can_cast(const lm_render_settings *settings, lm_light_type type)
{
    if (type == LM_LIGHT_POINT)
        return !settings->variance_shadows || LM_BEFORE(settings->revision, DEPTH_SHADOWS);
    return type == LM_LIGHT_DIRECTIONAL || type == LM_LIGHT_SPOT;
}

/* A variance map must hold the surfaces that receive too, and their near sides. */

bool lm_object_casts(const lm_render_settings *settings, const lm_node_state *state)
{
    return state->cast_shadow || (state->receive_shadow && settings->variance_shadows);
}

lm_side lm_casting_side(const lm_render_settings *settings, const lm_material_state *state)
{
    static const lm_side opposite[] = {
        [LM_SIDE_FRONT] = LM_SIDE_BACK, [LM_SIDE_BACK] = LM_SIDE_FRONT, [LM_SIDE_DOUBLE] = LM_SIDE_DOUBLE};
    if (state->shadow_side >= 0)
        return (lm_side)state->shadow_side;
    return settings->variance_shadows ? state->side : opposite[state->side];
}
