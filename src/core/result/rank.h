/* rank.h: averaged shots ranked against a reference. It knows only the result, so shots that were measured apart can
 * be ranked together. */
#ifndef LM_CORE_RESULT_RANK_H
#define LM_CORE_RESULT_RANK_H

#include "core/result/result.h"
#include "core/shot/shot.h"

/* Shots that differ only on `axis` are ranked together, against the one called `reference`. */
typedef struct {
    lm_axis axis;
    const char *reference; /* NULL on an axis that the scene lacks */
    bool by_file;   /* two files are compared shot by shot, in place of an axis; the reference is the first's path */
    bool by_camera; /* several cameras were chosen; otherwise a camera is only part of its phase */
} lm_against;

/* To and from the `shard` of a report. The reference is borrowed from it. */
void lm_against_store(lm_arena *arena, lm_against against, cJSON *shard);
bool lm_against_read(lm_cursor shard, lm_against *against, lm_error *err);

/* Whether a shot that was read back has all that ranking needs. */
bool lm_compare_can_rank(const lm_shot_result *shot);

/* Gives each shot its `ratio`, `rank` and `reference`, and the result `against` and any `looks-indistinct`. */
void lm_compare_rank(lm_result *result, lm_against against);

#endif
