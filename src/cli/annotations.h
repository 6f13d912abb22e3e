/* annotations.h: the two pictures that --annotate writes for each measurement. */
#ifndef LM_CLI_ANNOTATIONS_H
#define LM_CLI_ANNOTATIONS_H

#include "analysis/measurement.h"
#include "core/report/terminal.h"
#include "platform/stage.h"

typedef struct lm_annotator lm_annotator;

/* `others` are the paths that the run reads or writes besides. NULL on failure. */
lm_annotator *lm_annotator_new(lm_arena *arena, lm_stage *stage, lm_strings others, lm_error *err);
/* For "X.png", "X.KIND.png". */
const char *lm_annotation_path(lm_arena *arena, const char *picture, const char *kind);

/* The PNGs of a measurement with its marks, and in false colour. */
typedef struct {
    lm_bytes marked, false_color;
} lm_annotations;
lm_annotations lm_annotator_draw(const lm_annotator *annotator, lm_arena *arena, const lm_measurement *measurement,
                                 int warm_threshold);
/* Stages them at these paths, and names both in the shot. */
bool lm_annotator_write(lm_annotator *annotator, lm_annotations drawn, const char *marked, const char *false_color,
                        lm_shot_result *shot, lm_error *err);
/* A line that says what was written. */
void lm_annotator_tell(const lm_annotator *annotator, lm_page *page);

#endif
