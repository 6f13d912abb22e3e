/* shot_list.h: a suite's shots, each with its name, its golden and, once it is measured, its result. */
#ifndef LM_CORE_GATE_SHOT_LIST_H
#define LM_CORE_GATE_SHOT_LIST_H

#include "core/gate/goldens.h"
#include "core/gate/suite.h"
#include "core/shot/probe.h"

typedef struct {
    const char *name; /* the entry's, or "entry/choice" */
    const lm_entry *entry;
    const lm_shot_result *result; /* NULL until it is measured, and for good if it is left out */

    const lm_golden *golden;    /* as it was when the run began; NULL if there is none */
    const char *golden_picture; /* its path; NULL for a shot that keeps none */

    bool wanted;
    const lm_request *request;            /* the entry's, with the command line's settings */
    const struct lm_suite_render *render; /* how it is drawn, which judging need not know; NULL for a screenshot */
    const char *image;                    /* these two for a screenshot */
    lm_probes probes;
} lm_suite_shot;

typedef struct {
    const lm_suite *suite;
    LM_LIST(lm_suite_shot *) shots;
    lm_map by_name;
    bool keeps_unused; /* an update drops no golden, even if it takes every shot */
} lm_shot_list;

/* How many shots, from `first` on, come from its entry. */
size_t lm_shot_list_siblings(const lm_shot_list *shot_list, size_t first);

/* Where the golden picture of a shot with this name is kept, unless another shot's name gives the same path. */
const char *lm_golden_picture_path(lm_arena *arena, const lm_suite *suite, const char *name);

/* Where the digest of a golden picture is kept. */
const char *lm_golden_digest_path(lm_arena *arena, const char *picture);

/* The path of the picture that a shot is compared with, or NULL. A golden that was stored with none asks for none. */
const char *lm_shot_picture_to_match(const lm_suite_shot *shot, bool updating);

#endif
