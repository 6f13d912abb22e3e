/* additive.h: the light that an additive draw adds, for the two warnings that judge it. */
#ifndef LM_ANALYSIS_DIAGNOSE_ADDITIVE_H
#define LM_ANALYSIS_DIAGNOSE_ADDITIVE_H

#include "analysis/diagnose/diagnosis.h"

/* Three pictures of the same samples. */
typedef struct {
    lm_image added;    /* the draw alone, over black */
    lm_image finished; /* the whole frame */
    /* All that is not additive. Until it is drawn, its pixels are NULL and `added` includes what is hidden. */
    lm_image behind;
    double sample_area; /* in CSS pixels */
} lm_glow;

typedef struct {
    lm_warning_code code;
    /* Whether a light of this colour, in levels from 0 to 255, can have the fault. */
    bool (*is_prone)(double r, double g, double b);
    /* Whether a finished pixel can show it; and the least share of a draw's pixels that must, before it is redrawn. An
     * even light has no faint tail to water that down. */
    bool (*is_sign)(const uint8_t *rgb);
    double least_signs, least_even_signs;
    /* Whether a pixel behind the light can cause it. */
    bool (*is_cause)(const uint8_t *rgb);
    /* With nothing `behind`, whether the fault is worth a closer look. With it, the evidence, or NULL for no fault. */
    bool (*suspects)(const lm_glow *glow);
    cJSON *(*convicts)(lm_arena *arena, const lm_glow *glow);
} lm_additive_rule;

extern const lm_additive_rule lm_no_headroom, lm_cool_additive;

typedef struct {
    size_t draw;
    double area;  /* a guess, in pixels */
    double signs; /* the share of its spots that show a sign of the fault */
} lm_glow_survey;
/* Of the draw at `index`. `behind` may be NULL, or all that is not additive, at any size: then a sign needs a cause. */
lm_glow_survey lm_survey_glow(const lm_diagnosis *diagnosis, const lm_additive_rule *rule, size_t index,
                              size_t spot_count, const lm_image *behind);

/* Whether the sample has light that reaches the finished picture. */
static inline bool lm_glow_shows(const lm_glow *glow, size_t sample)
{
    const uint8_t *added = glow->added.pixels + 4 * sample, *finished = glow->finished.pixels + 4 * sample;
    const size_t c = added[0] >= added[1] && added[0] >= added[2] ? 0 : added[1] >= added[2] ? 1 : 2;
    if (added[c] < 2 || finished[c] < added[c] / 2)
        return false;
    /* A tone curve after the blend, or a later see-through draw, passes on only a part. */
    return !glow->behind.pixels || finished[c] >= 250 ||
           finished[c] > glow->behind.pixels[4 * sample + c] + added[c] / 8;
}

#endif
