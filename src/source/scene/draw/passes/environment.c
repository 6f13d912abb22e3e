/* Makes the cube maps and prefiltered environments that the frame reads, where no earlier frame has. */
#include "source/scene/draw/env_maps.h"
#include "source/scene/draw/passes/passes.h"

bool lm_environment_pass(const lm_rendering *rendering, lm_error *err)
{
    const lm_pass *pass = rendering->camera;
    const lm_frame *frame = pass->frame;
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_frame_material *material = frame->draws.items[i].material;
        const bool may_have_one = frame->environment || material->maps[LM_MAP_ENVIRONMENT];
        if (may_have_one && lm_frame_keeps(frame, i) &&
            !lm_env_map_prepare(pass, lm_env_map_of_material(frame, material), err))
            return false;
    }
    return lm_env_map_prepare(pass, lm_env_map_of_background(frame), err);
}
