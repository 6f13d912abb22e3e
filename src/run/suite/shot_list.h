/* shot list.h: a suite's lists and globs expanded into named shots, and what became of each. Shooting fills in the
 * results; judging reads only names, entries and results, so it needs no scene, picture or GL. */
#ifndef LM_RUN_SUITE_SHOT_LIST_H
#define LM_RUN_SUITE_SHOT_LIST_H

#include "analysis/average/average.h"
#include "core/gate/goldens.h"
#include "core/gate/suite.h"
#include "run/planner.h"
#include "source/loader.h"

typedef struct {
    const char *name; /* the entry's, or "entry/choice" */
    const lm_entry *entry;
    const lm_shot_result *result; /* NULL until it is measured, and for good if it is left out */

    const lm_golden *golden;    /* as it was when the run began; NULL if there is none */
    const char *golden_picture; /* its path; NULL for a shot that keeps none */

    bool wanted;
    const lm_request *request; /* the entry's, with the command line's settings */
    const lm_plan *plan;       /* these two for a rendered shot */
    const lm_planned_shot *planned;
    const lm_average_options *averaging; /* NULL for a single frame */
    const char *image;                   /* these two for a screenshot */
    lm_probes probes;
} lm_suite_shot;

typedef struct {
    const lm_suite *suite;
    LM_LIST(lm_suite_shot *) shots;
    lm_map by_name;
} lm_shot_list;

/* Reads the scenes and expands the globs. Every shot starts as wanted, and every rendered one takes the assignments
 * of `typed` after its own. */
bool lm_shot_list_make(lm_arena *arena, const lm_suite *suite, const lm_request *typed, lm_loader *loader,
                       lm_shot_list *shot_list, lm_error *err);

/* Leaves wanted only the shots whose name, or whose entry's or suite's, fits a pattern. One that fits none is a
 * failure. */
bool lm_shot_lists_select(lm_shot_list *shot_lists, size_t count, lm_strings patterns, lm_error *err);

/* How many shots, from `first` on, come from its entry. */
size_t lm_shot_list_siblings(const lm_shot_list *shot_list, size_t first);

/* Where the golden picture of a shot with this name is kept, unless another shot's name gives the same path. */
const char *lm_golden_picture_path(lm_arena *arena, const lm_suite *suite, const char *name);

/* The path of the picture that a shot is compared with, or NULL. A golden that was stored with none asks for none. */
const char *lm_shot_picture_to_match(const lm_suite_shot *shot, bool updating);

/* `name`, or else "name-2" and so on: one that `taken` did not hold, and now does. */
const char *lm_unique_name(lm_map *taken, const char *name);

#endif
