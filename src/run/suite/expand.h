/* expand.h: a suite's lists and globs expanded into named shots. */
#ifndef LM_RUN_SUITE_EXPAND_H
#define LM_RUN_SUITE_EXPAND_H

#include "analysis/average/average.h"
#include "core/gate/shot_list.h"
#include "run/planner.h"
#include "source/loader.h"

typedef struct lm_suite_render {
    const lm_plan *plan;
    const lm_planned_shot *planned;
    const lm_average_options *averaging; /* NULL for a single frame */
} lm_suite_render;

/* Reads the scenes and expands the globs. Every shot starts as wanted, and every rendered one takes the assignments
 * of `typed` after its own. */
bool lm_shot_list_make(lm_arena *arena, const lm_suite *suite, const lm_request *typed, lm_loader *loader,
                       lm_shot_list *shot_list, lm_error *err);

/* Leaves wanted only the shots whose name, or whose entry's or suite's, fits a pattern. One that fits none is a
 * failure. */
bool lm_shot_lists_select(lm_shot_list *shot_lists, size_t count, lm_strings patterns, lm_error *err);

#endif
