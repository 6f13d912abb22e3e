/* no-lights: nothing lights the scene, and an ambient light would show what is black. */
#include "analysis/diagnose/cure.h"

static const lm_warning_code code = LM_WARNING_NO_LIGHTS;

enum { BLACK = 8, LEAST_GAIN = 24 };
static const double least_coverage = 0.001;

static bool has_light(const lm_frame *frame)
{
    for (const lm_frame_light *light = frame->lights.items; light < frame->lights.items + frame->lights.count; light++)
        if (light->state.intensity != 0)
            return true;
    return false;
}

/* A glTF model is known to need light as soon as it is read. */
static bool is_said(const lm_warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        if (warnings->items[i].code == code)
            return true;
    return false;
}

static bool needs_light(const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    return lm_draw_is_lit(draw) && !material->has_environment && !material->maps[LM_MAP_LIGHT] &&
           lm_rgb_luma(material->state.emissive) * material->state.emissive_intensity == 0;
}

static bool comes_to_light(const uint8_t *before, const uint8_t *after)
{
    return lm_pixel_difference(before, (uint8_t[3]){0}) <= BLACK && lm_pixel_difference(before, after) >= LEAST_GAIN;
}

void lm_diagnose_no_lights(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    if (has_light(frame) || lm_light_is_left_out(diagnosis) || is_said(&diagnosis->source->warnings))
        return;
    lm_suspects suspects = lm_suspects_new(diagnosis);
    for (size_t i = 0; i < frame->draws.count; i++)
        if (needs_light(&frame->draws.items[i]))
            lm_suspects_add(diagnosis, &suspects, code, i);
    if (lm_dark_share(diagnosis->picture, lm_suspects_extent(&suspects), BLACK) < least_coverage / 2)
        return;

    lm_frame cured = lm_cure_frame(diagnosis);
    lm_frame_light ambient = {frame->objects.items, .type = LM_LIGHT_AMBIENT, .state = lm_light_defaults()};
    ambient.state.intensity = M_PI;
    *LM_PUSH(diagnosis->arena, cured.lights) = ambient;
    /* Ambient light does nothing for a metal. */
    for (size_t i = 0; i < suspects.list.count; i++)
        if (frame->draws.items[suspects.list.items[i].draw].material->type == LM_MATERIAL_STANDARD)
            lm_cure_material(diagnosis, &cured, suspects.list.items[i].draw)->state.metalness = 0;

    const lm_preview preview = lm_preview_of_all(diagnosis, LM_CLOSER);
    const lm_image now = lm_preview_draw(diagnosis, &preview, NULL, false);
    const lm_image lit = lm_cure_draw(diagnosis, &preview, &cured, NULL);
    lm_hits hits = lm_hits_of(diagnosis, now, lit, comes_to_light);
    lm_hits_keep(&hits, lm_hits_of(diagnosis, lm_preview_in_browser(diagnosis, &preview), lit, comes_to_light));
    const lm_culprits culprits = lm_culprits_find(diagnosis, &preview, suspects.marked, &hits);
    if (culprits.count && lm_hits_share(hits) >= least_coverage)
        lm_diagnosis_warn(diagnosis, code, lm_culprit_names(diagnosis, culprits),
                          LM_EVIDENCE(diagnosis->arena, LM_FACT_NUMBER("coveredPercent", 100 * lm_hits_share(hits)),
                                      LM_FACT_NUMBER("luma", lm_hits_luma(hits, now)),
                                      LM_FACT_NUMBER("curedLuma", lm_hits_luma(hits, lit))));
}
