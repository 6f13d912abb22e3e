/* ranking.h: the result of `compare`, in the order and the words in which people read it. */
#ifndef LM_CORE_REPORT_RANKING_H
#define LM_CORE_REPORT_RANKING_H

#include "core/report/terminal.h"
#include "core/result/result.h"

typedef struct {
    const lm_shot_result *shot, *reference;
    size_t index; /* among the result's shots */
    size_t group, rank, frames;
    const char *title; /* the look's, or NULL */
    double luma, luma_min, luma_max;
    double ratio; /* NaN against a reference that is too dark */
} lm_ranked;

/* Those with one reference stand together, brightest first. */
typedef struct {
    lm_ranked *rows;
    size_t count;
    const char *heading; /* what is ranked against what */
    lm_strings notes;    /* how it was sampled, in sentences */
} lm_ranking;

lm_ranking lm_ranking_of(lm_arena *arena, const lm_result *result);

/* "0.32×", or a dash. */
const char *lm_ranked_ratio(lm_arena *arena, const lm_ranked *row);
/* "12.0 to 31.5" */
const char *lm_ranked_range(lm_arena *arena, const lm_ranked *row);

void lm_ranking_write(lm_page *page, const lm_ranking *ranking);

#endif
