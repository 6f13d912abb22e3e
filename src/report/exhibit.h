/* exhibit.h: the pictures of one checked shot, as files in the report's folder. The page is made from those files and
 * the result alone, so a shot's pixels need not outlive its job. */
#ifndef LM_REPORT_EXHIBIT_H
#define LM_REPORT_EXHIBIT_H

#include "base/stage.h"
#include "report/annotate.h"
#include "result/result.h"

enum { LM_HISTOGRAM_BINS = 64 };

typedef struct {
    lm_image image;
    lm_marks marks;
    int warm_threshold;
    lm_image golden;                 /* no pixels where there is none */
    const lm_difference *difference; /* NULL unless the two were compared */
} lm_exhibit;

/* The path of one of a shot's pictures: "picture" for the whole one, or a view's key. */
const char *lm_exhibit_path(lm_arena *arena, const char *folder, const char *view, const char *file_name);

/* Stages a rendered shot's picture as its `image`, and gives the shot the extras `histogram` (the percentage of pixels
 * in each bin of luma) and `views`: the paths of reduced pictures, under `probes` and `falseColor` and, where there is
 * a golden picture, `golden`, `current` and `heat`. `arena` is the result's. */
bool lm_exhibit_stage(lm_arena *arena, lm_stage *stage, lm_fonts *fonts, const char *folder, const char *file_name,
                      const lm_exhibit *exhibit, lm_shot_result *shot, lm_error *err);

#endif
