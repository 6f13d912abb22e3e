/* light-too-weak: a point or spot light has an intensity in the units of before r155, which did not fade with distance.
 * It adds almost nothing to a dark scene, and would light it at the intensity that matches those units. */
#include "analysis/diagnose/cure.h"
#include "analysis/probes/subjects.h"

static const lm_warning_code code = LM_WARNING_LIGHT_TOO_WEAK;

enum { MOST_LUMA = 80, LEAST_GAIN = 40, MOST_ADDED = 40 };
/* As irradiance, of which pi lights a white surface fully. */
static const double most_from_one = 0.15, most_from_all = 1.2, least_factor = 16;
static const double least_coverage = 0.01, most_lit_share = 0.02;

/* The middle of what is lit and in view, with each draw weighed by its area. False if there is none, or it has light
 * that is not among the frame's lights. */
static bool find_middle(const lm_frame *frame, lm_vec3 *middle)
{
    double weights = 0;
    *middle = (lm_vec3){0};
    for (const lm_draw *draw = frame->draws.items; draw < frame->draws.items + frame->draws.count; draw++) {
        if (draw->material->has_environment || draw->material->maps[LM_MAP_LIGHT])
            return false;
        if (!lm_draw_is_lit(draw) || draw->is_unplaced)
            continue;
        const double area = (double)lm_extent_area(lm_draw_extent(frame, draw));
        *middle = lm_vec3_add(*middle, lm_vec3_scale(lm_draw_sphere(draw).center, area));
        weights += area;
    }
    *middle = lm_vec3_scale(*middle, 1 / fmax(weights, 1));
    return weights > 0;
}

static double fading_of(const lm_frame_light *light, lm_vec3 place)
{
    return light->type < LM_LIGHT_POINT ? 1
                                        : fmax(pow(lm_vec3_distance(light->position, place), light->state.decay), 0.01);
}

static double strength_of(const lm_frame_light *light)
{
    return light->state.intensity * lm_rgb_luma(light->state.color);
}

static bool comes_to_light(const uint8_t *before, const uint8_t *after)
{
    return lm_pixel_luma(after) >= lm_pixel_luma(before) + LEAST_GAIN;
}

static bool is_lit_already(const uint8_t *without, const uint8_t *with)
{
    return lm_pixel_difference(without, with) > MOST_ADDED;
}

static bool has_fading_light(const lm_frame *frame)
{
    bool fades = false;
    for (size_t i = 0; i < frame->lights.count; i++) {
        /* What it gives depends on its size, which is not known. */
        if (frame->lights.items[i].is_area)
            return false;
        fades |= frame->lights.items[i].type >= LM_LIGHT_POINT;
    }
    return fades && !frame->state.renderer.legacy_lights;
}

/* The share of the picture that the cure lights, or 0 if the light is not at fault. */
static lm_hits try_cure(lm_diagnosis *diagnosis, const lm_frame *off, const lm_frame *cured, double lumas[2])
{
    const lm_preview preview = lm_preview_of_all(diagnosis, LM_GLANCE);
    const lm_image finished = lm_preview_in_browser(diagnosis, &preview);
    const lm_image now = lm_preview_draw(diagnosis, &preview, NULL, false);
    const lm_image lit = lm_cure_draw(diagnosis, &preview, cured, NULL);
    lm_hits hits = lm_hits_of(diagnosis, now, lit, comes_to_light);
    lumas[0] = lm_hits_luma(hits, now);
    lumas[1] = lm_hits_luma(hits, lit);
    if (lm_hits_share(hits) < least_coverage || fmax(lumas[0], lm_hits_luma(hits, finished)) > MOST_LUMA)
        return (lm_hits){0};
    /* A lamp that makes a pool of light near it is as strong as it was meant to be. */
    const lm_hits pool = lm_hits_of(diagnosis, lm_cure_draw(diagnosis, &preview, off, NULL), now, is_lit_already);
    return (double)pool.count > most_lit_share * (double)hits.count ? (lm_hits){0} : hits;
}

void lm_diagnose_weak_light(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    lm_vec3 middle;
    if (!has_fading_light(frame) || lm_light_is_left_out(diagnosis) || !find_middle(frame, &middle))
        return;
    lm_frame off = lm_cure_frame(diagnosis), cured = lm_cure_frame(diagnosis);
    lm_strings names = {0};
    size_t first = LM_NONE;
    double all = 0;
    for (size_t i = 0; i < frame->lights.count; i++) {
        const lm_frame_light *light = &frame->lights.items[i];
        const double fading = fading_of(light, middle), reaching = strength_of(light) / fading;
        all += reaching;
        if (!(reaching > 0 && reaching < most_from_one && M_PI * fading >= least_factor) ||
            lm_is_ignored(diagnosis->warnings->ignored, code, light->object->label))
            continue;
        off.lights.items[i].state.intensity = 0;
        cured.lights.items[i].state.intensity = lm_round_up(M_PI * fading * fmin(light->state.intensity, 1), 2);
        cured.lights.items[i].state.intensity = fmax(cured.lights.items[i].state.intensity, light->state.intensity);
        *LM_PUSH(diagnosis->arena, names) = light->object->label;
        first = first == LM_NONE ? i : first;
    }
    if (!names.count || !(all <= most_from_all))
        return;
    double lumas[2];
    const lm_hits hits = try_cure(diagnosis, &off, &cured, lumas);
    const lm_frame_light *light = &frame->lights.items[first];
    if (hits.count)
        lm_diagnosis_warn(diagnosis, code, names,
                          LM_EVIDENCE(diagnosis->arena, LM_FACT_NUMBER("intensity", light->state.intensity),
                                      LM_FACT_NUMBER("distance", lm_vec3_distance(light->position, middle)),
                                      LM_FACT_NUMBER("neededIntensity", cured.lights.items[first].state.intensity),
                                      LM_FACT_NUMBER("coveredPercent", 100 * lm_hits_share(hits)),
                                      LM_FACT_NUMBER("luma", lumas[0]), LM_FACT_NUMBER("curedLuma", lumas[1])));
}
