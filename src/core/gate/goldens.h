/* goldens.h: the golden numbers of a suite, in NAME.golden.json. */
#ifndef LM_CORE_GATE_GOLDENS_H
#define LM_CORE_GATE_GOLDENS_H

#include "core/base/document.h"
#include "core/base/map.h"
#include "core/measure/measure.h"
#include "core/result/result.h"

typedef struct {
    const char *name;
    size_t width, height;
    const cJSON *measures;
    const char *mesa; /* that drew it; NULL for a screenshot */
    bool has_picture; /* so a missing file is a failure */
    /* What a later shot is held to, where it would otherwise make a choice of its own that noise can tip. */
    bool has_ring_center;
    lm_point ring_center; /* in CSS pixels */
    double picture_time;  /* of the frame that stands for an average; otherwise NaN */
} lm_golden;

/* Start with `lm_goldens goldens = {.by_name = {.arena = arena}}`. */
typedef struct {
    bool exists; /* as a file */
    LM_LIST(const lm_golden *) shots;
    lm_map by_name;
} lm_goldens;

/* Adds those of a golden file. */
bool lm_goldens_read(lm_arena *arena, const lm_document *document, lm_goldens *goldens, lm_error *err);
void lm_goldens_add(lm_goldens *goldens, const lm_golden *golden);
/* Shots in order of name and a number a line, so that a change reads well in a diff. */
void lm_goldens_write(lm_text *out, const lm_goldens *goldens);

/* What a golden keeps of a shot: its numbers, rounded, without those that say where something was found. Rings are
 * those at the old golden's centre, if the shot has them. */
lm_golden *lm_golden_of_shot(lm_arena *arena, const lm_shot_result *shot, const char *mesa);

/* One measure that is not as it was. Either value is NULL where the measure is absent. */
typedef struct {
    const char *path; /* "ring10.luma" */
    const cJSON *before, *after;
} lm_golden_change;
typedef LM_LIST(lm_golden_change) lm_golden_changes;

lm_golden_changes lm_golden_compare(lm_arena *arena, const lm_golden *before, const lm_golden *after);
/* "meanLuma: 31.2 → 24.96 (-6.24, -20%)". */
const char *lm_golden_change_describe(lm_arena *arena, lm_golden_change change);

#endif
