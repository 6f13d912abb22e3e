/* shadow-acne: a surface that is in its own shadow map shades itself. A normal bias of a few texels ends that, and
 * twice as much changes little more; whereas the edge of a true shadow moves as far at each step. */
#include "analysis/diagnose/cure.h"
#include "analysis/probes/subjects.h"

static const lm_warning_code code = LM_WARNING_SHADOW_ACNE;

enum { MOST_LIGHTS_TRIED = 3, LEAST_GAIN = 4 };
static const double least_coverage = 0.005, most_further_share = 0.25, least_own_share = 0.1;

/* In the world, at this place. */
static double texel_size(const lm_frame_light *light, lm_vec3 place)
{
    const lm_view *view = &light->shadow->views[0];
    const double *size = light->state.shadow.map_size;
    return 2 * (view->orthographic ? 1 : lm_vec3_distance(light->position, place)) /
           fmin(fabs(view->projection.m[0]) * size[0], fabs(view->projection.m[5]) * size[1]);
}

/* The filter reads as far as its radius, and a texel beyond. */
static double needed_bias(const lm_frame_light *light, lm_vec3 place)
{
    return 1.5 * (1 + fmin(fabs(light->state.shadow.radius), 4)) * texel_size(light, place);
}

static double thickness_of(const lm_draw *draw)
{
    const lm_vec3 size = lm_vec3_sub(draw->geometry->box.max, draw->geometry->box.min);
    return fmin(size.x * lm_vec3_length(lm_mat4_column(&draw->world, 0)),
                fmin(size.y * lm_vec3_length(lm_mat4_column(&draw->world, 1)),
                     size.z * lm_vec3_length(lm_mat4_column(&draw->world, 2))));
}

/* By default only back faces cast, which keeps a lit face out of the map unless the object is thin. */
static bool may_shade_itself(const lm_frame_light *light, const lm_draw *caster)
{
    const double thickness = thickness_of(caster);
    return caster->side != LM_SIDE_BACK || light->state.shadow.bias > 0 ||
           (thickness > 0 && thickness < texel_size(light, lm_mat4_column(&caster->world, 3)));
}

static lm_suspects find_suspects(const lm_diagnosis *diagnosis, const lm_frame_light *light)
{
    const lm_frame *frame = diagnosis->frame;
    bool *casts = LM_NEW(diagnosis->arena, bool, frame->objects.count);
    for (size_t view = 0; view < light->shadow->view_count; view++) {
        const lm_draws casters = light->shadow->casters[view];
        for (size_t i = 0; i < casters.count; i++)
            casts[casters.items[i].object->id] |= may_shade_itself(light, &casters.items[i]);
    }
    lm_suspects suspects = lm_suspects_new(diagnosis);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if (casts[draw->object->id] && draw->state.receive_shadow && lm_draw_is_lit(draw))
            lm_suspects_add(diagnosis, &suspects, code, i);
    }
    lm_suspects_limit(diagnosis, &suspects);
    return suspects;
}

static bool brightens(const uint8_t *before, const uint8_t *after)
{
    return lm_pixel_luma(after) >= lm_pixel_luma(before) + LEAST_GAIN;
}

static lm_image draw_biased(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *kept, size_t light,
                            double bias)
{
    const lm_frame trial = lm_cure_frame(diagnosis);
    lm_shadow_state *shadow = &trial.lights.items[light].state.shadow;
    shadow->normal_bias = bias;
    shadow->bias = fmin(shadow->bias, 0);
    return lm_cure_draw(diagnosis, preview, &trial, kept);
}

typedef struct {
    lm_hits hits;
    double gain;
} acne;

/* No hits if there is none. */
static acne find_acne(lm_diagnosis *diagnosis, const lm_preview *preview, const bool *kept, size_t light, double bias)
{
    const lm_image now = lm_preview_draw(diagnosis, preview, kept, false);
    const lm_image cured = draw_biased(diagnosis, preview, kept, light, bias);
    const lm_hits hits = lm_hits_of(diagnosis, now, cured, brightens);
    if (lm_hits_share(hits) < least_coverage)
        return (acne){0};
    const lm_hits further =
        lm_hits_of(diagnosis, cured, draw_biased(diagnosis, preview, kept, light, 2 * bias), brightens);
    if ((double)further.count > most_further_share * (double)hits.count)
        return (acne){0};
    return (acne){hits, lm_hits_luma(hits, cured) - lm_hits_luma(hits, now)};
}

static void examine(lm_diagnosis *diagnosis, size_t index)
{
    const lm_frame_light *light = &diagnosis->frame->lights.items[index];
    const lm_shadow_state *shadow = &light->state.shadow;
    const lm_suspects suspects = find_suspects(diagnosis, light);
    if (!suspects.list.count)
        return;
    const lm_draw *largest = &diagnosis->frame->draws.items[suspects.list.items->draw];
    const double bias = lm_round_up(needed_bias(light, lm_draw_sphere(largest).center), 2);
    const double along = light->type == LM_LIGHT_DIRECTIONAL ? -shadow->bias * (shadow->far - shadow->near) : 0;
    if (!isfinite(bias) || (shadow->bias <= 0 && (shadow->normal_bias >= bias / 2 || along >= 2 * bias)))
        return;
    const lm_preview glance = lm_preview_of_all(diagnosis, LM_GLANCE),
                     preview = lm_preview_of_all(diagnosis, LM_CLOSER);
    if (!find_acne(diagnosis, &glance, suspects.marked, index, bias).hits.count)
        return;
    acne found = find_acne(diagnosis, &preview, NULL, index, bias);
    const lm_culprits all = lm_culprits_find(diagnosis, &preview, suspects.marked, &found.hits);
    lm_culprits striped = {0};
    for (const lm_culprit *culprit = all.items; culprit < all.items + all.count; culprit++)
        if ((double)culprit->hits >= least_own_share * (double)culprit->seen)
            *LM_PUSH(diagnosis->arena, striped) = *culprit;
    if (striped.count && lm_hits_share(found.hits) >= least_coverage)
        lm_diagnosis_warn(diagnosis, code, lm_culprit_names(diagnosis, striped),
                          LM_EVIDENCE(diagnosis->arena, LM_FACT_TEXT("light", light->object->label),
                                      LM_FACT_NUMBER("coveredPercent", 100 * lm_hits_share(found.hits)),
                                      LM_FACT_NUMBER("lumaChange", found.gain),
                                      LM_FACT_NUMBER("normalBias", shadow->normal_bias),
                                      LM_FACT_NUMBER("neededNormalBias", bias), LM_FACT_NUMBER("bias", shadow->bias)));
}

void lm_diagnose_shadow_acne(lm_diagnosis *diagnosis)
{
    for (size_t i = 0, tried = 0; i < diagnosis->frame->lights.count && tried < MOST_LIGHTS_TRIED; i++)
        if (diagnosis->frame->lights.items[i].shadow) {
            examine(diagnosis, i);
            tried++;
        }
}
