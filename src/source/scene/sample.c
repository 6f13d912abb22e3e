#include "source/scene/sample.h"

#include <string.h>

/* The composer leaves out of three.js's chunks what a shader's own code would still do. */
static bool shows_light_in_composer(const lm_frame_material *material)
{
    if (material->type != LM_MATERIAL_SHADER)
        return !lm_material_shows_data(material->type) && material->type != LM_MATERIAL_SHADOW;
    const char *text = material->shader->fragment.text;
    return text && (strstr(text, "<tonemapping_fragment>") || strstr(text, "<colorspace_fragment>"));
}

/* Makes it white and unlit. An unlit mesh is not displaced, and would show another texel. */
static bool show_map_alone(lm_arena *arena, lm_draw *draw)
{
    lm_frame_material *material = lm_duplicate(arena, draw->material, 1, sizeof *material);
    if (!material->maps[LM_MAP_COLOR] || material->maps[LM_MAP_DISPLACEMENT])
        return false;
    const lm_texture **maps = LM_NEW(arena, const lm_texture *, LM_MAP_COUNT);
    maps[LM_MAP_COLOR] = material->maps[LM_MAP_COLOR];
    maps[LM_MAP_ALPHA] = material->maps[LM_MAP_ALPHA];
    material->maps = maps;
    material->type = 1U << material->type & LM_TYPES_SHADED ? LM_MATERIAL_BASIC : material->type;
    material->state.color = draw->color = LM_WHITE;
    material->state.transmission = 0;
    material->state.vertex_colors = material->has_environment = false;
    draw->material = material;
    if (draw->instances) {
        lm_frame_instances *instances = lm_duplicate(arena, draw->instances, 1, sizeof *instances);
        instances->colors = NULL;
        draw->instances = instances;
    }
    return true;
}

/* The draws that are kept, of which the sampled one is the last. False if it has no such colour. */
static bool change_frame(lm_arena *arena, const lm_frame *frame, lm_shader_sample sample, lm_frame *changed)
{
    *changed = *frame;
    changed->draws = (lm_draws){0};
    changed->kept = NULL;
    /* Glass shows objects that do not cover its own pixel. */
    const bool transmits = frame->draws.items[sample.step->draw].material->state.transmission > 0;
    for (size_t i = 0; i < sample.step->draw; i++)
        if (transmits || lm_frame_keeps(frame, i))
            *LM_PUSH(arena, changed->draws) = frame->draws.items[i];
    lm_draw *draw = LM_PUSH(arena, changed->draws);
    *draw = frame->draws.items[sample.step->draw];
    if (sample.stage == LM_SAMPLE_OUTPUT)
        return true;
    changed->state.renderer.pipeline = LM_PIPELINE_COMPOSER;
    changed->state.fog.type = LM_FOG_NONE;
    lm_frame_material *material = lm_duplicate(arena, draw->material, 1, sizeof *material);
    material->state.premultiplied_alpha = material->state.dithering = false;
    draw->material = material;
    return sample.stage == LM_SAMPLE_LIGHT ? shows_light_in_composer(material) : show_map_alone(arena, draw);
}

bool lm_scene_sample(const lm_source *source, const lm_frame *frame, lm_shader_sample sample, lm_rgb *color,
                     lm_error *err)
{
    lm_arena scratch = {0};
    lm_frame changed;
    lm_trace trace = {0};
    bool is_found = false;
    if (change_frame(&scratch, frame, sample, &changed))
        lm_source_trace(source, &changed, sample.x, sample.y, &scratch, &trace, err);
    for (size_t i = 0; i < trace.steps.count && !lm_failed(err); i++) {
        const lm_trace_step *step = &trace.steps.items[i];
        if (step->draw + 1 == changed.draws.count && step->outcome == LM_TRACE_DRAWN &&
            step->instance == sample.step->instance && step->primitive == sample.step->primitive) {
            *color = step->source.rgb;
            is_found = true;
        }
    }
    lm_arena_release(&scratch);
    return is_found;
}
