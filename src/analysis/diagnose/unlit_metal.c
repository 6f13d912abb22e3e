/* unlit-metal: a metal with nothing to reflect is nearly black, where the same light would show any other material. */
#include "analysis/diagnose/cure.h"

static const lm_warning_code code = LM_WARNING_UNLIT_METAL;

enum { DARK = 24, LEAST_GAIN = 40 };
static const double least_metalness = 0.8, least_dark_share = 0.5, least_coverage = 0.002;

static bool is_bare_metal(const lm_draw *draw)
{
    const lm_frame_material *material = draw->material;
    return material->type == LM_MATERIAL_STANDARD && material->state.metalness >= least_metalness &&
           !material->has_environment;
}

static bool comes_to_light(const uint8_t *before, const uint8_t *after)
{
    return lm_pixel_luma(before) <= DARK && lm_pixel_luma(after) >= lm_pixel_luma(before) + LEAST_GAIN;
}

/* Bloom lays the metal's highlights over its dark parts. */
static bool is_shown_darker(const uint8_t *shown, const uint8_t *cured)
{
    return lm_pixel_luma(shown) <= lm_pixel_luma(cured) - LEAST_GAIN;
}

void lm_diagnose_unlit_metal(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    if (!frame->lights.count || lm_light_is_left_out(diagnosis))
        return;
    lm_suspects suspects = lm_suspects_new(diagnosis);
    for (size_t i = 0; i < frame->draws.count; i++)
        if (is_bare_metal(&frame->draws.items[i]))
            lm_suspects_add(diagnosis, &suspects, code, i);
    const int level = lm_diagnosis_has_passes(diagnosis) ? 4 * DARK : 2 * DARK;
    if (lm_dark_share(diagnosis->picture, lm_suspects_extent(&suspects), level) < least_coverage / 2)
        return;
    lm_suspects_limit(diagnosis, &suspects);
    lm_frame cured = lm_cure_frame(diagnosis);
    for (size_t i = 0; i < suspects.list.count; i++)
        lm_cure_material(diagnosis, &cured, suspects.list.items[i].draw)->state.metalness = 0;

    const lm_preview glance = lm_preview_of_all(diagnosis, LM_GLANCE),
                     preview = lm_preview_of_all(diagnosis, LM_CLOSER);
    const lm_image alone = lm_cure_draw(diagnosis, &glance, &cured, suspects.marked);
    lm_hits likely = lm_hits_of(diagnosis, lm_preview_finished(diagnosis, &glance), alone, is_shown_darker);
    if (lm_hits_share(likely) < least_coverage / 2)
        return;
    lm_hits_keep(&likely, lm_hits_of(diagnosis, lm_preview_draw(diagnosis, &glance, suspects.marked, false), alone,
                                     comes_to_light));
    if (lm_hits_share(likely) < least_coverage / 2)
        return;

    const lm_image now = lm_preview_draw(diagnosis, &preview, NULL, false);
    const lm_image lit = lm_cure_draw(diagnosis, &preview, &cured, NULL);
    lm_hits hits = lm_hits_of(diagnosis, now, lit, comes_to_light);
    const lm_culprits all = lm_culprits_find(diagnosis, &preview, suspects.marked, &hits);
    if (lm_hits_luma(hits, lm_preview_in_browser(diagnosis, &preview)) > lm_hits_luma(hits, lit) - LEAST_GAIN)
        return;
    lm_culprits dark = {0};
    size_t count = 0;
    for (const lm_culprit *culprit = all.items; culprit < all.items + all.count; culprit++)
        if ((double)culprit->hits >= least_dark_share * (double)culprit->seen) {
            *LM_PUSH(diagnosis->arena, dark) = *culprit;
            count += culprit->hits;
        }
    if (dark.count && (double)count >= least_coverage * (double)hits.total)
        lm_diagnosis_warn(
            diagnosis, code, lm_culprit_names(diagnosis, dark),
            LM_EVIDENCE(diagnosis->arena, LM_FACT_NUMBER("metalness", dark.items->draw->material->state.metalness),
                        LM_FACT_NUMBER("darkPercent", 100 * (double)dark.items->hits / (double)dark.items->seen),
                        LM_FACT_NUMBER("luma", lm_hits_luma(hits, now)),
                        LM_FACT_NUMBER("curedLuma", lm_hits_luma(hits, lit))));
}
