#include "render/shadows.h"

static bool draw_map(lm_pass *pass, lm_target *target, const lm_frame_light *light, lm_error *err)
{
    const bool is_cube = light->type == LM_LIGHT_POINT;
    pass->width = (size_t)lm_clamp(light->state.shadow.map_size[0], 1, LM_MAX_PICTURE_SIDE);
    pass->height = is_cube ? pass->width : (size_t)lm_clamp(light->state.shadow.map_size[1], 1, LM_MAX_PICTURE_SIDE);
    const lm_target_shape shape = {pass->width, pass->height, .samples = 1, .has_depth = true, .is_cube = is_cube};
    if (!lm_target_bind(target, shape, err))
        return false;
    const GLenum kind = is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    lm_gl.BindTexture(kind, target->depth);
    lm_gl.TexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    lm_texture_set_filter(kind, pass->frame->state.renderer.hard_shadows ? GL_NEAREST : GL_LINEAR);

    for (size_t face = 0; face < light->shadow->view_count; face++) {
        const lm_draws *casters = &light->shadow->casters[face];
        if (is_cube)
            lm_target_choose_face(target, face);
        pass->view = &light->shadow->views[face];
        lm_pass_begin(pass, LM_WHITE, 1);
        for (size_t i = 0; i < casters->count; i++) {
            const lm_raster_state state = lm_raster_state_of(&casters->items[i], LM_PASS_DEPTH);
            if (!lm_pass_draw(pass, &casters->items[i], &state, 0, err))
                return false;
        }
    }
    return true;
}

static bool any_receiver(const lm_frame *frame)
{
    for (size_t i = 0; i < frame->draws.count; i++)
        if (frame->draws.items[i].state.receive_shadow)
            return true;
    return false;
}

bool lm_shadows_draw(lm_renderer *renderer, lm_arena *scratch, const lm_frame *frame, lm_light_set *lights,
                     lm_error *err)
{
    if (lights->shadow_count == 0 || !any_receiver(frame))
        return true;
    lm_pass pass = {.renderer = renderer, .scratch = scratch, .frame = frame, .kind = LM_PASS_DEPTH, .lights = lights};
    for (size_t i = 0; i < lights->shadow_count; i++) {
        lm_target *target = &renderer->targets.shadows[i];
        if (!draw_map(&pass, target, lights->lights[i], err))
            return false;
        lights->shadow_maps[i] = target->depth;
    }
    return true;
}
