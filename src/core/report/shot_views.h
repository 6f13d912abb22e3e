/* shot_views.h: the pictures of one checked shot, as files in the report's folder. The page is made from those files
 * and the result alone, so a shot's pixels need not outlive its job. */
#ifndef LM_CORE_REPORT_SHOT_VIEWS_H
#define LM_CORE_REPORT_SHOT_VIEWS_H

#include "core/base/bytes.h"
#include "core/report/annotate.h"
#include "core/result/result.h"

enum { LM_HISTOGRAM_BINS = 64 };

/* The percentage of pixels in each bin of luma. */
typedef struct {
    double bins[LM_HISTOGRAM_BINS];
} lm_luma_histogram;

lm_luma_histogram lm_count_lumas(lm_image image);

typedef struct {
    lm_image image;
    lm_luma_histogram histogram;
    lm_marks marks;
    int warm_threshold;
    lm_image golden;                 /* no pixels where there is none */
    lm_image compared;               /* what was held against it: usually `image` */
    const lm_comparison *comparison; /* NULL unless the two are of one size */
} lm_shot_views;

/* The path of one of a shot's pictures: "picture" for the whole one, or a view's key. */
const char *lm_shot_views_path(lm_arena *arena, const char *folder, const char *view, const char *file_name);

/* A rendered shot's whole picture, then reduced views. The last four are there only where it differs from its golden
 * picture, and the close-up only for a small change. */
enum {
    LM_VIEW_PICTURE,
    LM_VIEW_PROBES,
    LM_VIEW_FALSE_COLOR,
    LM_VIEW_GOLDEN,
    LM_VIEW_CURRENT,
    LM_VIEW_HEAT,
    LM_VIEW_CLOSE_UP,
    LM_VIEW_COUNT
};

/* Encodes the views, but for any of the first three that `pngs` has. It gives the shot the extra `histogram`, and
 * maybe `goldenHistogram`. `arena` is the result's. */
void lm_shot_views_draw(lm_arena *arena, lm_fonts *fonts, const lm_shot_views *shot_views, lm_shot_result *shot,
                        lm_bytes pngs[LM_VIEW_COUNT]);
/* Gives each one that was drawn a path, and the others NULL, and notes them in the shot's `image` and `views`. */
bool lm_shot_views_name(lm_arena *arena, const char *folder, const char *file_name, const lm_bytes pngs[LM_VIEW_COUNT],
                        lm_shot_result *shot, const char *paths[LM_VIEW_COUNT], lm_error *err);
/* Takes back what drawing gave the shot, when no page is wanted after all. */
void lm_shot_views_forget(lm_shot_result *shot);

#endif
