/* views.h: the pictures of a checked shot for the report's page. */
#ifndef LM_RUN_SUITE_VIEWS_H
#define LM_RUN_SUITE_VIEWS_H

#include "core/report/shot_views.h"
#include "run/suite/shoot.h"

/* As lm_shot_views_draw. Those that every shot has are kept in the cache, since they cost more than checking it. */
void lm_checked_views(lm_arena *arena, lm_fonts *fonts, const lm_checked_shot *checked, int warm_threshold,
                      lm_bytes pngs[LM_VIEW_COUNT]);

#endif
