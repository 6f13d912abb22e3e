#include "run/suite/views.h"

#include <string.h>

static lm_memo memo_of(const lm_measurement *measurement, const lm_fonts *fonts, int warm_threshold)
{
    lm_memo memo = measurement->memo;
    if (!memo.reuse)
        return memo;
    lm_hasher_add_text(&memo.key, "views");
    lm_memo_add_image(&memo, measurement->image);
    lm_hasher_add_fingerprint(&memo.key, lm_fonts_fingerprint(fonts));
    LM_HASH(&memo.key, warm_threshold);
    for (const lm_mark *mark = measurement->marks.items; mark < measurement->marks.items + measurement->marks.count;
         mark++) {
        LM_HASH(&memo.key, mark->shape), LM_HASH(&memo.key, mark->patch);
        lm_hasher_add_text(&memo.key, mark->label);
    }
    return memo;
}

static lm_luma_histogram histogram_of(lm_arena *arena, lm_memo memo, lm_image image)
{
    lm_luma_histogram histogram;
    if (memo.reuse)
        lm_hasher_add_text(&memo.key, "histogram");
    const lm_bytes kept = lm_memo_find(&memo, arena);
    if (kept.size == sizeof histogram) {
        memcpy(&histogram, kept.data, sizeof histogram);
    } else {
        histogram = lm_count_lumas(image);
        lm_memo_keep(&memo, (lm_bytes){(const uint8_t *)&histogram, sizeof histogram});
    }
    return histogram;
}

void lm_checked_views(lm_arena *arena, lm_fonts *fonts, const lm_checked_shot *checked, int warm_threshold,
                      lm_bytes pngs[LM_VIEW_COUNT])
{
    enum { KEPT = LM_VIEW_FALSE_COLOR + 1 };
    const lm_measurement *measurement = &checked->measurement;
    const lm_memo all = memo_of(measurement, fonts, warm_threshold);
    lm_memo memos[KEPT];
    bool is_found[KEPT];
    for (size_t view = 0; view < KEPT; view++) {
        memos[view] = all;
        if (all.reuse)
            lm_hasher_add_count(&memos[view].key, view);
        pngs[view] = lm_memo_find(&memos[view], arena);
        is_found[view] = pngs[view].size > 0;
    }
    const lm_shot_views views = {measurement->image,
                                 histogram_of(arena, all, measurement->image),
                                 measurement->marks,
                                 warm_threshold,
                                 checked->golden,
                                 checked->shown,
                                 checked->comparison.json ? &checked->comparison : NULL};
    lm_shot_views_draw(arena, fonts, &views, checked->result, pngs);
    for (size_t view = 0; view < KEPT; view++)
        if (!is_found[view])
            lm_memo_keep(&memos[view], pngs[view]);
}
