/* compare.h: shots averaged over time and ranked against a reference. Measuring knows of one shot and ranking only of
 * the result, so shots that were measured apart can be ranked together. */
#ifndef LM_STUDY_COMPARE_H
#define LM_STUDY_COMPARE_H

#include "shot/average.h"

/* Shots that differ only on `axis` are ranked together, against the one called `reference`. */
typedef struct {
    lm_axis axis;
    const char *reference; /* NULL on an axis that the scene lacks */
    bool by_camera;        /* several cameras were chosen; otherwise a camera is only part of its phase */
} lm_against;

/* `typed` is AXIS, AXIS=NAME, or not given. All of that axis is planned unless the request chooses among it, and the
 * reference always is. */
bool lm_compare_plan(lm_arena *arena, const lm_scene *scene, const lm_request *request, lm_input typed,
                     lm_against *against, lm_plan *plan, lm_error *err);

/* To and from the `shard` of a report. The reference is borrowed from it. */
void lm_against_store(lm_arena *arena, lm_against against, cJSON *shard);
bool lm_against_read(lm_cursor shard, lm_against *against, lm_error *err);

/* Adds an averaged shot to the result, with the warnings of its look and of its recipe. */
lm_shot_result *lm_compare_record(lm_result *result, const lm_planned_shot *planned, const lm_average *average);

/* Whether a shot that was read back has all that ranking needs. */
bool lm_compare_can_rank(const lm_shot_result *shot);

/* Gives each shot its `ratio`, `rank` and `reference`, and the result `against` and any `looks-indistinct`. */
void lm_compare_rank(lm_result *result, lm_against against);

#endif
