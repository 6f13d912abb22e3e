/* nan-pixels: software GL shows NaN as pure black. Where the picture has that, the colours are read back as floats. */
#include <string.h>

#include "analysis/diagnose/cure.h"

static const lm_warning_code code = LM_WARNING_NAN_PIXELS;

enum { LEAST_PIXELS = 4, RUN = 32 };
static const double least_spread = 0.01;

static bool is_black(const uint8_t *pixel)
{
    return !(pixel[0] | pixel[1] | pixel[2]);
}

static bool are_black(const uint8_t *one, const uint8_t *other)
{
    return is_black(one) && is_black(other);
}

static bool is_black_and_marked(const uint8_t *finished, const uint8_t *mark)
{
    return is_black(finished) && mark[0];
}

/* Of RUN pixels. Most have none, and a loop of a fixed length is vectorised. */
static bool has_black(const uint8_t *pixels)
{
    uint32_t color, words[RUN], count = 0;
    memcpy(&color, (const uint8_t[]){255, 255, 255, 0}, sizeof color);
    memcpy(words, pixels, sizeof words);
    for (size_t i = 0; i < RUN; i++)
        count += !(words[i] & color);
    return count;
}

static lm_extent find_black(lm_image picture, size_t *count)
{
    lm_extent all = {0};
    for (size_t y = 0; y < picture.height; y++) {
        const uint8_t *row = lm_image_at(picture, 0, y);
        size_t first = picture.width, last = 0;
        for (size_t x = 0; x < picture.width; x++)
            if (x % RUN == 0 && x + RUN <= picture.width && !has_black(row + 4 * x)) {
                x += RUN - 1;
            } else if (is_black(row + 4 * x)) {
                first = first < x ? first : x;
                last = x;
                ++*count;
            }
        if (first <= last)
            all = lm_extent_join(all, (lm_extent){(long)first, (long)y, (long)last + 1, (long)y + 1});
    }
    return all;
}

static bool has_own_shader(const lm_draw *draw)
{
    return draw->material->type == LM_MATERIAL_SHADER || draw->material->shader->fragment.text;
}

static lm_suspects find_suspects(const lm_diagnosis *diagnosis, lm_extent black)
{
    const lm_frame *frame = diagnosis->frame;
    lm_suspects suspects = lm_suspects_new(diagnosis);
    for (size_t i = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        if (lm_draw_is_swarm(draw) && lm_rgb_luma(frame->state.background) == 0)
            continue;
        if ((lm_draw_is_lit(draw) || has_own_shader(draw)) && draw->material->state.color_write &&
            lm_extent_area(lm_extent_meet(black, lm_draw_extent(frame, draw))))
            lm_suspects_add(diagnosis, &suspects, code, i);
    }
    lm_suspects_limit(diagnosis, &suspects);
    return suspects;
}

/* NaN stays black over white and with a glow added, which needs no new shader to find out. */
static bool stays_black(lm_diagnosis *diagnosis, const lm_preview *preview, const lm_suspects *suspects)
{
    lm_frame trial = lm_cure_frame(diagnosis);
    for (size_t i = 0; i < suspects->list.count; i++) {
        const size_t draw = suspects->list.items[i].draw;
        if (!lm_draw_is_lit(&trial.draws.items[draw]))
            continue;
        lm_material_state *state = &lm_cure_material(diagnosis, &trial, draw)->state;
        state->emissive = LM_WHITE;
        state->emissive_intensity = 1;
    }
    trial = lm_frame_with(&trial, (lm_change){LM_SET_BACKGROUND, .background = LM_WHITE});
    trial.state.background_transparency = 0;
    const bool can_glow = lm_source_can_draw(diagnosis->source, &trial, &(lm_error){0});
    trial.draws = can_glow ? trial.draws : diagnosis->frame->draws;
    const lm_image glowing = lm_cure_draw(diagnosis, preview, &trial, suspects->marked);
    return lm_hits_of(diagnosis, lm_preview_finished(diagnosis, preview), glowing, are_black).count > 0;
}

static void confirm(lm_diagnosis *diagnosis, lm_preview preview, double black_share)
{
    const lm_frame *frame = diagnosis->frame;
    preview.marks_nan = true;
    const lm_image marks = lm_preview_draw(diagnosis, &preview, NULL, false);
    lm_hits hits = lm_hits_of(diagnosis, lm_preview_finished(diagnosis, &preview), marks, is_black_and_marked);
    if (!hits.count)
        return;
    /* An object that hides nothing may only lie over the NaN, so it is marked if it gives some by itself. */
    bool *marked = LM_NEW(diagnosis->arena, bool, frame->draws.count),
         *alone = LM_NEW(diagnosis->arena, bool, frame->draws.count);
    for (size_t i = 0, tried = 0; i < frame->draws.count; i++) {
        const lm_draw *draw = &frame->draws.items[i];
        marked[i] = !lm_diagnosis_ignores(diagnosis, code, draw);
        if (!marked[i] || lm_draw_writes_depth(draw))
            continue;
        alone[i] = true;
        marked[i] = has_own_shader(draw) && tried++ < 16 &&
                    lm_hits_of(diagnosis, lm_preview_finished(diagnosis, &preview),
                               lm_preview_draw(diagnosis, &preview, alone, false), is_black_and_marked)
                        .count;
        alone[i] = false;
    }
    const lm_culprits culprits = lm_culprits_find(diagnosis, &preview, marked, &hits);
    const double share = lm_hits_share(hits);
    const bool has_passes = lm_diagnosis_has_passes(diagnosis);
    if (culprits.count)
        lm_diagnosis_warn(
            diagnosis, code, lm_culprit_names(diagnosis, culprits),
            LM_EVIDENCE(diagnosis->arena, LM_FACT_NUMBER("coveredPercent", 100 * share),
                        LM_FACT_NUMBER("blackPercent", 100 * black_share),
                        LM_FACT_TEXT("cause", has_own_shader(culprits.items->draw) ? "shader" : "normals"),
                        LM_FACT_FLAG("spreads", has_passes && black_share > 2 * share &&
                                                    lm_rgb_luma(frame->state.background) > 0)));
}

void lm_diagnose_nan_pixels(lm_diagnosis *diagnosis)
{
    const lm_frame *frame = diagnosis->frame;
    size_t count = 0;
    const lm_extent black = find_black(diagnosis->picture, &count), all = lm_extent_of_image(diagnosis->picture);
    if (count < LEAST_PIXELS)
        return;
    const double share = (double)count / (double)lm_extent_area(all);
    /* A blur makes a black block of a single pixel, which only the full size is sure to have. */
    const bool may_have_spread = lm_diagnosis_has_passes(diagnosis) &&
                                 frame->state.renderer.pipeline == LM_PIPELINE_COMPOSER &&
                                 (share == 1 || (share >= least_spread && lm_rgb_luma(frame->state.background) > 0.01));
    if (may_have_spread) {
        confirm(diagnosis, lm_preview_of(diagnosis, all, 1), share);
        return;
    }
    const lm_suspects suspects = find_suspects(diagnosis, black);
    if (!suspects.list.count)
        return;
    const lm_extent part = lm_extent_meet(black, lm_suspects_extent(&suspects));
    const double step = sqrt((double)lm_extent_area(part) / LM_GLANCE);
    lm_preview glance = lm_preview_of(diagnosis, part, step);
    if (!lm_extent_area(glance.window) || !stays_black(diagnosis, &glance, &suspects))
        return;
    glance.marks_nan = true;
    if (lm_hits_of(diagnosis, lm_preview_finished(diagnosis, &glance),
                   lm_preview_draw(diagnosis, &glance, suspects.marked, false), is_black_and_marked)
            .count)
        confirm(diagnosis, lm_preview_of(diagnosis, all, step), share);
}
